// Under -frounding-math inexact operations are not folded or shared, and stay on their side of a call.
// cxxflags: -frounding-math
// expect width: fdiv=2
// expect exact: ops=0
#include <stagecraft/stage.h>

#include <cfenv>
#include <cstdio>

[[gnu::noinline]] void show(double number) { std::printf("%a\n", number); }

STAGED void width(double x) {
  std::fesetround(FE_UPWARD);
  show(x / 3);
  std::fesetround(FE_DOWNWARD);
  show(x / 3);
}

STAGED void constants(double zero) {
  stage::dyn<double> one = 1;
  show(one / 10);
  show(one - one);
  show(static_cast<float>(one / 3));
  show(zero - 0.0);
}

STAGED double exact() {
  stage::dyn<double> three = 3;
  return three * 0.5;
}

int main() {
  volatile double one = 1, zero = 0;
  width(one);
  show(exact());
  std::fesetround(FE_TONEAREST);
  constants(zero);
}
