// The same text calls one overload in the helper, and another in the entry.
#include <stagecraft/stage.h>

#include <cstdio>

[[gnu::noinline]] int pick(long x) { return static_cast<int>(x) + 100; }
template <class T>
[[gnu::noinline]] int choose(T x) { return x + 100; }
int before(int x, stage::static_<int> k) { return choose(x) * k + pick(x); }
[[gnu::noinline]] int pick(int x) { return x + 200; }
[[gnu::noinline]] int choose(int x) { return x + 200; }

STAGED int f(int x) { return before(x, 2) + 1000 * (choose(x) + pick(x)); }

int main() { std::printf("%d\n", f(1)); }
