#include <bit>
#include <cstring>

struct Loaded;

const Loaded* load(int number) {
  alignas(int) static unsigned char bytes[sizeof number];
  return static_cast<const Loaded*>(std::memcpy(bytes, &number, sizeof number));
}

struct Called {
  Called() : k(3) {}
  int scale(int x) const;
  const int k;
};

int call_from_outside(int number) { return std::bit_cast<Called>(number).scale(1); }
