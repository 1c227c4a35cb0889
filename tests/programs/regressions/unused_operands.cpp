// Operands whose values are not used, but whose effects are.
#include <cstdio>
#include <stagecraft/stage.h>

int calls = 0;
struct Registry {
  static inline int size = 4;
  static int twice(int x) { return 2 * x; }
};
Registry registry() {
  ++calls;
  return {};
}

STAGED bool before_null_pointer(int* p) { return (++calls, nullptr) == p; }
STAGED int before_static_member(int x) {
  registry().size += x;
  return registry().twice(Registry::size);
}

int main() {
  const bool is_null = before_null_pointer(nullptr);
  const int result = before_static_member(3);
  std::printf("%d %d %d\n", is_null, result, calls);
}
