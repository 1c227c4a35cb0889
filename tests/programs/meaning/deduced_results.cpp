// An entry whose result is deduced keeps its type.
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>
#include <type_traits>

struct Bits {
  unsigned low : 3;
  int whole;
};
int counter = 4;

STAGED auto widened(int x) { return static_cast<long>(x); }
STAGED auto constant() { return static_cast<unsigned char>(65); }
STAGED auto both(bool a, bool b) { return static_cast<bool>(a & b); }
STAGED auto field(Bits bits) { return bits.low + 0; }
STAGED auto viewed(int* p) { return static_cast<const int*>(p); }
STAGED auto nothing(int* p) {
  if (p != nullptr) return p;
  return static_cast<int*>(nullptr);
}
STAGED auto named(int x) { return std::string("n") + std::to_string(x); }
STAGED decltype(auto) place() { return (counter); }
STAGED decltype(auto) value(int* p) { return +p[0]; }
STAGED auto& read_only(Bits& bits) { return static_cast<const int&>(bits.whole); }
STAGED auto never(int x) {
  if (sizeof(int) > 100) return 1.5;
  throw x;
}

static_assert(std::is_same_v<decltype(widened(0)), long>);
static_assert(std::is_same_v<decltype(constant()), unsigned char>);
static_assert(std::is_same_v<decltype(both(0, 0)), bool>);
static_assert(std::is_same_v<decltype(field({})), int>);
static_assert(std::is_same_v<decltype(viewed(nullptr)), const int*>);
static_assert(std::is_same_v<decltype(place()), int&>);
static_assert(std::is_same_v<decltype(value(nullptr)), int>);
static_assert(std::is_same_v<decltype(read_only(std::declval<Bits&>())), const int&>);
static_assert(std::is_same_v<decltype(never(0)), double>);

int main() {
  place() += 1;
  std::printf("%ld %d %s %d\n", widened(1) << 40, value(&counter), named(2).c_str(), nothing(nullptr) == nullptr);
}
