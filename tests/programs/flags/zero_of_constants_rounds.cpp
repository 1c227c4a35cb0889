// The sign of a zero difference depends on the rounding mode, even where both terms are known.
// cxxflags: -frounding-math
#include <stagecraft/stage.h>

#include <cfenv>
#include <cstdio>

STAGED double nothing() {
  double a = 1.5;
  double b = 1.5;
  return a - b;
}

int main() {
  std::fesetround(FE_DOWNWARD);
  std::printf("%g\n", nothing());
}
