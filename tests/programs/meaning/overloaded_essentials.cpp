// A class's own `&`, `new`, `delete` and constructor from a const rvalue run just where the source calls them.
#include <stagecraft/stage.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

struct Handle {
  int value;
  const char* operator&() const { return "not an address"; }
};

struct Pooled {
  int value;
  static void* operator new(std::size_t size) { return std::puts("class new"), std::malloc(size); }
  static void operator delete(void* memory) { std::puts("class delete"), std::free(memory); }
};

struct Traced {
  int origin = 0;
  Traced() = default;
  Traced(const Traced& /*lvalue*/) : origin(1) {}
  Traced(const Traced&& /*rvalue*/) noexcept : origin(2) {}
};

Handle& choose(Handle& a, Handle& b, int x) {
  if (x != 0) return a;
  return b;
}

STAGED int through_choice(Handle& a, Handle& b, int x) { return choose(a, b, x).value += 2; }

STAGED int past_the_pool(int x) {
  const Pooled* object = ::new Pooled{x};
  const int value = object->value;
  ::delete object;
  return value;
}

STAGED int origins(const Traced& source) {
  const Traced copied(source);
  const Traced moved(std::move(source));
  return copied.origin * 10 + moved.origin;
}

int main() {
  Handle a = {1};
  Handle b = {5};
  std::printf("%d %d %d\n", through_choice(a, b, 1), past_the_pool(4), origins(Traced()));
}
