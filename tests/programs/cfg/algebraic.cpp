// With --fp=algebraic, the zeros, ones and signs of a rotation by a known quarter turn fold through a product.
// flags: --fp=algebraic
// tolerance: 1e-12
// expect turned_twice: calls.sin=1 calls.cos=1 fmul<=4 fadd<=2
// expect cancels: ops=0
// expect still_tested: calls.isnan=1
#include <stagecraft/stage.h>

#include <cmath>
#include <cstdio>
#include <numbers>

using stage::dyn;

struct Vector {
  dyn<double> x, y;
};

Vector turn(const Vector& v, dyn<double> angle) {
  return {std::cos(angle) * v.x - std::sin(angle) * v.y, std::sin(angle) * v.x + std::cos(angle) * v.y};
}

STAGED void turned_twice(double x, double y, double angle, double* out) {
  const Vector v = turn(turn({x, y}, std::numbers::pi / 2), angle - std::numbers::pi);
  out[0] = v.x;
  out[1] = v.y;
}

STAGED double cancels(double x, double y) { return -x * y + y * x + 0 / y + x; }

STAGED bool still_tested(double x) { return std::isnan(x); }

int main() {
  double out[2];
  turned_twice(0.3, -2, 0.7, out);
  std::printf("%.15f %.15f %.15f %d\n", out[0], out[1], cancels(1.5, 3), still_tested(std::nan("")));
}
