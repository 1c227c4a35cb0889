// Falling back, `throw`, errno, constants of a first call and hashed addresses keep the meaning of the plain build.
// flags: --by-value=always -Wno-unspecialized
// cxxflags: -O2
// keeps stores_then_loads: "as_written"
// lacks loads_then_stores: "as_written"
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <stagecraft/stage.h>
#include <stdexcept>
#include <string>

struct Base { Base(int /*code*/) {} };
struct Aggregate : Base {};

template <class T>
T checked(T x) {
  if (x == 1) throw Aggregate{Base(4)};
  if (x == 2) throw std::runtime_error("bad " + std::to_string(x));
  return x * 3;
}

STAGED int stores_then_loads(int* a, const int* b) {
  *a = 6;
  return checked(*b & 3);
}
STAGED int loads_then_stores(int* a, const int* b) {
  const int before = *b;
  *a = before + 1;
  return checked(before & 3);
}
STAGED int counts_in_errno(int x) {
  ++errno;
  return checked(x);
}
STAGED int root_sets_errno(double x) {
  errno = 0;
  const double root = std::sqrt(x);
  return errno + (root > 1);
}
STAGED int pointer_sets_errno(int* place) {
  errno = 3;
  *place = 9;
  return errno;
}

struct Hits {
  Hits() : count(1) {}
  mutable int count;
};
inline int hits(int step) {
  static const Hits all;
  return step != 0 ? all.count += step : all.count;
}
STAGED int reads_hits() { return hits(0); }

STAGED int from_halves(int x) {
  int cells[] = {1, 2, 3};
  const auto address = reinterpret_cast<std::uintptr_t>(&cells[1]);
  const auto low = static_cast<std::uint32_t>(address), high = static_cast<std::uint32_t>(address >> 32);
  return *reinterpret_cast<int*>(std::uintptr_t{high} << 32 | low) + x;
}

template <class Call>
void show(Call call) {
  try {
    std::printf("%d ", call());
  } catch (const Aggregate&) {
    std::printf("aggregate ");
  } catch (const std::exception& error) {
    std::printf("%s ", error.what());
  }
}

int main() {
  hits(4);
  for (int x = 0; x < 4; ++x) {
    int cells[] = {x, 1, 0, 3};
    show([&] { return stores_then_loads(cells + 1, cells + x); });
    show([&] { return loads_then_stores(cells, cells); });
    errno = 1;
    show([&] { return counts_in_errno(x); });
    std::printf("%d %d %d ", errno, cells[0], cells[1]);
    show([&] { return root_sets_errno(x - 1.5); });
    std::printf("%d %d %d\n", pointer_sets_errno(&errno), reads_hits(), from_halves(x));
  }
}
