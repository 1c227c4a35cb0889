// A callee that reaches from a part to the object around it is given the part itself, and no copy.
#include <stagecraft/stage.h>

#include <cstdio>

struct Base {
  int tag;
};
struct Derived : Base {
  int weight;
};
struct Header {
  int tag, length;
};

[[gnu::noinline]] int weight_of(const Base& base, int x) { return static_cast<const Derived&>(base).weight + x; }
[[gnu::noinline]] int length_of(const int* tag, int x) { return reinterpret_cast<const Header*>(tag)->length + x; }

[[gnu::noinline]] int sum_from(const int& first, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += (&first)[i];
  return sum;
}

constexpr int primes[] = {2, 3, 5};

STAGED int through_first_element(int count) {
  const int inferred[] = {4, 5, 6};
  stage::static_<int[3]> marked = {70, 80, 90};
  return sum_from(inferred[0], count) + sum_from(marked[1], count) + sum_from(primes[0], count);
}

STAGED int through_base(int x) {
  const Derived object = {{2}, 30};
  const Base& base = object;
  return weight_of(base, x);
}

STAGED int through_first_member(int x) {
  const Header header = {1, 7};
  return length_of(&header.tag, x);
}

int main() { std::printf("%d %d %d\n", through_base(1), through_first_member(0), through_first_element(2)); }
