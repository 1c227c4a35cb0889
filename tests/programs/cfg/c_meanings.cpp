// What C++ defines and C does not: signed shifts, and references to temporaries. An entry that is called keeps its name.
// standalone: yes
// expect shifted:
#include <stagecraft/stage.h>

#include <cstdio>

struct Pair {
  int first, second;
};

extern "C" STAGED long shifted(int x, int count) { return (x << count) + (static_cast<long>(x) << 62) / 2; }

extern "C" STAGED int weigh(const int& factor, const Pair& pair) { return factor * pair.first + pair.second; }

extern "C" STAGED int weigh_twice(int x, const Pair* pair) { return weigh(-1, *pair) + weigh(x + 1, Pair(*pair)); }

int main() {
  const Pair pair{3, 4};
  std::printf("%ld %ld %d\n", shifted(-3, 4), shifted(7, 30), weigh_twice(5, &pair));
}
