// Under -fwrapv no pass takes signed overflow as undefined.
// cxxflags: -fwrapv
// flags: --parallel
// expect saturating_add: branches>=2
// expect folded: ops=0
#include <stagecraft/stage.h>

#include <climits>
#include <cstdio>

STAGED int saturating_add(int a, int b) {
  if (a < 0 || b < 0) return 0;
  const int sum = a + b;
  return sum < 0 ? INT_MAX : sum;
}

STAGED int trips_until_wrap(int start) {
  int trips = 0;
  if (start > 0)
    for (int i = start; i > 0; ++i) ++trips;
  return trips;
}

STAGED bool borrows(int a, int b) { return a < 0 && b > 0 && a - b >= 0; }

STAGED int folded() {
  stage::dyn<int> big = INT_MAX;
  return big * big;
}

int main() {
  std::printf("%d %d\n", saturating_add(5, 6), saturating_add(2000000000, 2000000000));
  std::printf("%d %d %d %d\n", trips_until_wrap(INT_MAX - 5), borrows(INT_MIN, 1), borrows(-1, 1), folded());
}
