// A cast that only adds const selects the overload, in a call that stays too.
#include <cstdio>
#include <stagecraft/stage.h>
#include <string>

[[gnu::noinline]] int is_const(int& /*unused*/) { return 0; }
[[gnu::noinline]] int is_const(const int& /*unused*/) { return 1; }

struct Box {
  int content;
  [[gnu::noinline]] int get() { return ++content; }
  [[nodiscard, gnu::noinline]] int get() const { return content; }
};

STAGED int argument(int x) { return 10 * is_const(static_cast<const int&>(x)) + is_const(x); }
STAGED int object(int x) {
  Box box{x};
  const int seen = static_cast<const Box&>(box).get();
  return 10 * seen + is_const(static_cast<const Box&>(box).content);
}
STAGED int copied_not_moved(int length) {
  std::string text(length, 'a');
  const std::string copy = static_cast<const std::string&&>(text);
  return static_cast<int>(text.size() + copy.size());
}

int main() { std::printf("%d %d %d\n", argument(1), object(2), copied_not_moved(30)); }
