// A narrow unsigned bit-field is promoted to int, but its value, once cast or returned, stays unsigned.
#include <stagecraft/stage.h>

#include <cstdio>

struct Bits {
  unsigned narrow : 7;
  unsigned long wide : 20;
};

unsigned value_of(const Bits& bits) { return bits.narrow; }

template <class B>
void compare(B& bits, int x) {
  const auto copy = bits.narrow;
  std::printf("%ld %ld %ld %ld %ld\n", long{x % bits.narrow}, long{x % static_cast<unsigned>(bits.narrow)},
              long{x % value_of(bits)}, long{x % copy}, long{x % +bits.narrow});
  std::printf("%d %d %d\n", x < bits.wide, x < static_cast<unsigned long>(bits.wide), -1 < unsigned{bits.narrow});
  std::printf("%ld\n", long{x % static_cast<unsigned>(bits.narrow += 2)});
  std::printf("%ld\n", long{x % static_cast<unsigned>(++bits.narrow)});
  std::printf("%ld\n", long{x % (bits.narrow = 61)});
}

STAGED void first_stage() {
  Bits bits = {61, 5};
  compare(bits, -13);
}

STAGED void known_bits(int x) {
  Bits bits = {61, 5};
  compare(bits, x);
}

STAGED void second_stage(Bits& bits, int x) { compare(bits, x); }

STAGED int is_constant(int x) { return __builtin_constant_p(3 * 4) ? x : 0; }

int main() {
  Bits bits = {61, 5};
  first_stage();
  known_bits(-13);
  second_stage(bits, -13);
  std::printf("%d\n", is_constant(2));
}
