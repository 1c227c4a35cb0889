// Constant members that seem to have one value, and have not. And the derivatives of a power of zero.
#include <stagecraft/diff.h>

#include <bit>
#include <cstdio>
#include <type_traits>

int next_id = 3;

struct Numbered {
  const int id = next_id++;
  Numbered() {}
  STAGED int scale(int x) const { return x * id; }
};

struct Asking {
  const int k;
  constexpr Asking() : k(std::is_constant_evaluated() ? 1 : 2) {}
  STAGED int scale(int x) const { return x * k; }
};

struct FromBytes {
  const int k;
  FromBytes() : k(3) {}
  STAGED int scale(int x) const { return x * k; }
};

STAGED double by_exponent(const double* at) {
  return stage::diff::gradient<2>([](const auto& v) { return pow(v[0], v[1]); }, at).gradient[1];
}

int main() {
  const Numbered first, second;
  constexpr Asking constant;
  std::printf("%d %d %d %d\n", first.scale(1), second.scale(1), constant.scale(1), std::bit_cast<FromBytes>(9).scale(1));
  std::printf("%d\n", __builtin_LINE());
  const double zero_squared[] = {0, 2};
  return by_exponent(zero_squared) == 0 ? 0 : 1;
}
