// A lambda has one type, one address and one function, however often the second stage mentions it.
#include <stagecraft/stage.h>

#include <cstdio>

template <class F>
[[gnu::noinline]] void once(F action) {
  static bool is_done = false;
  if (!is_done) action();
  is_done = true;
}

template <class F>
[[gnu::noinline]] const void* address_of(const F& function) {
  return &function;
}

struct FunctionRef {
  const void* object;
  int (*call)(const void*);
};

template <class F>
int call_through(const void* object) {
  return (*static_cast<const F*>(object))();
}

template <class F>
FunctionRef refer_to(const F& function) {
  return {&function, call_through<F>};
}

[[gnu::noinline]] int run(FunctionRef function) { return function.call(function.object); }

auto constant(int value) {
  return [value] { return value; };
}

constexpr auto same = [](int x) { return x; };
const auto five = constant(5);

STAGED void print_once(int x) {
  for (int i = 0; i < 3; ++i) once([&] { std::printf("once %d\n", x); });
}

STAGED bool has_one_address(int x) {
  const auto get = [x] { return x; };
  const void* first = address_of(get);
  return first == address_of(get);
}

STAGED int outlives_the_branch(int x) {
  const auto next = [x] { return x + 1; };
  FunctionRef chosen = refer_to(five);
  if (x > 0) chosen = refer_to(next);
  return run(chosen) + five();
}

STAGED const void* address_of_global() { return address_of(same); }

using Function = int (*)(int);
STAGED Function function_of_global() { return same; }

int main() {
  print_once(1);
  std::printf("%d %d %d\n", has_one_address(1), outlives_the_branch(3), outlives_the_branch(-3));
  std::printf("%d %d\n", address_of_global() == address_of(same), function_of_global() == +same);
}
