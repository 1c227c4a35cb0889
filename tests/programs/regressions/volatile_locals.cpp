// A volatile variable or reference stays volatile: it selects the overloads that it did.
#include <cstdio>
#include <stagecraft/stage.h>

[[gnu::noinline]] int is_volatile(int& /*unused*/) { return 0; }
[[gnu::noinline]] int is_volatile(volatile int& /*unused*/) { return 1; }
[[gnu::noinline]] void bump(volatile int* place) { *place = *place + 1; }

struct Pair {
  int first;
  int second;
};

STAGED int scalar(int x) {
  volatile int seen = x;
  bump(&seen);
  return 10 * seen + is_volatile(seen);
}
STAGED int array(int x) {
  volatile int cells[3] = {x, 2};
  volatile int large[100] = {};
  large[x] = cells[x & 1];
  return 10 * large[x] + is_volatile(cells[2]);
}
STAGED int record(int x) {
  volatile Pair unset;
  unset.first = x;
  volatile Pair pair = {x, 2};
  pair.second = pair.first + unset.first;
  return 10 * pair.second + is_volatile(pair.first);
}
STAGED int pointer(int x) {
  int* volatile place = &x;
  *place += 1;
  return x;
}
STAGED int reference(int x) {
  volatile int& view = x;
  view = view + 1;
  const_cast<volatile int&>(x) = 2 * view;
  return 100 * view + 10 * is_volatile(view) + is_volatile(static_cast<volatile int&>(x));
}
double rounded_product(double a, double b) {
  const volatile double product = a * b;
  return product;
}
STAGED double unfused(double a, double b, double c) {
  double sum = rounded_product(a, b);
  sum += c;
  return sum;
}
STAGED int delay(int turns) {
  volatile int turn = 0;
  while (turn < turns) turn = turn + 1;
  return turn;
}

int main() {
  std::printf("%d %d %d %d %d\n", scalar(3), array(5), record(7), pointer(9), reference(11));
  std::printf("%a %d\n", unfused(0.1, 10, -1), delay(100));
}
