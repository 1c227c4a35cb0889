// A template's arguments are written out again with all their digits and with their types.
#include <stagecraft/stage.h>

#include <climits>
#include <cstdio>
#include <type_traits>

struct Gains {
  double values[2];
  int count;
};
template <double factor>
[[gnu::noinline]] double scaled(double x) { return x * factor; }
template <Gains gains>
[[gnu::noinline]] double weighed(double x) { return x * gains.values[1] + gains.count; }
template <class T>
[[gnu::noinline]] int is_plain(int x) { return std::is_same_v<T, int*> + x; }
template <auto key>
int counter = sizeof key;
template <auto key>
struct Table {
  static inline int uses = 0;
};

template <auto key>
int count(int x) { return (counter<key> += x) * 100 + (Table<key>::uses += x); }
template <double factor, Gains gains, class T>
double apply(double x) { return scaled<factor>(x) + weighed<gains>(x) + is_plain<T>(static_cast<int>(x)); }

STAGED void show(int x) {
  std::printf("%.17g\n", apply<3.141592653589793, Gains{{0.1, 2.718281828459045}, 2}, int* __restrict>(x));
  std::printf("%d\n", count<1.0f>(x));
  std::printf("%d\n", count<1.0>(x));
  std::printf("%d\n", count<INT_MIN>(x));
  std::printf("%d\n", count<static_cast<int*>(nullptr)>(x));
  std::printf("%d\n", count<static_cast<char*>(nullptr)>(x));
}

int main() { show(1); }
