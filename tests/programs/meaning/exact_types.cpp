// Types keep what overloads and templates can tell: noexcept, and the type of a value that is a template's argument.
#include <stagecraft/stage.h>

#include <cstdio>
#include <type_traits>

int quiet(int x) noexcept { return x + 1; }
int loud(int x) { return x + 2; }
template <class F>
[[gnu::noinline]] int is_quiet(F f, int x) { return noexcept(f(x)) * 100 + f(x); }
template <auto V>
[[gnu::noinline]] int size_of(int x) { return static_cast<int>(sizeof V) + x; }
int twice(int x) { return 2 * x; }
int twice(double x) { return 3 * static_cast<int>(x); }

STAGED void types(int x) {
  auto* pointer = &quiet;
  std::printf("%d %d\n", is_quiet(pointer, x), is_quiet(&loud, x));
  std::printf("%d %d %d\n", size_of<short{1}>(x), size_of<1L>(x), size_of<'a'>(x));
  std::printf("%d\n", is_quiet(static_cast<int (*)(double)>(twice), x));
}

int main() { types(5); }
