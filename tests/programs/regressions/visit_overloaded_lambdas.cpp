// Lambdas that are the bases of a temporary need names, since its type is spelled with theirs.
#include <stagecraft/stage.h>

#include <cstdio>
#include <variant>

template <class... F>
struct overloaded : F... {
  using F::operator()...;
};
template <class... F>
overloaded(F...) -> overloaded<F...>;

STAGED long show(const std::variant<int, long, char>& cell, int scale) {
  int calls = 0;
  const long value = std::visit(overloaded{[&](int v) -> long { return v + ++calls; },
                                           [scale](long v) { return v * scale; }, [](auto) { return -1L; }},
                                cell);
  return value * 10 + calls;
}

int main() { std::printf("%ld %ld %ld\n", show(4, 2), show(5L, 3), show('c', 4)); }
