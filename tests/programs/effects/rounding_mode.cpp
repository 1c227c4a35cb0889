// Under -frounding-math, inexact arithmetic rounds in the mode that main or the entry has set.
// cxxflags: -frounding-math
#include <cfenv>
#include <cmath>
#include <cstdio>
#include <stagecraft/stage.h>

STAGED double third_of(double x) {
  double one = 1, three = 3;
  return x * (one / three);
}

STAGED double rounded_up(double x) {
  double step = 2.25;
  std::fesetround(FE_UPWARD);
  const double whole = std::nearbyint(step);
  std::fesetround(FE_TONEAREST);
  return x + whole;
}

int main() {
  std::fesetround(FE_UPWARD);
  const volatile double third = third_of(1);
  std::fesetround(FE_TONEAREST);
  std::printf("%a\n", third);
  std::printf("%a\n", rounded_up(1));
}
