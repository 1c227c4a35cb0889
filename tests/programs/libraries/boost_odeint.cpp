// One step of Boost.Odeint's runge_kutta4 becomes straight arithmetic, with its tableau folded in.
// flags: --roll=never
// expect lorenz_step: loops=0 branches=0 calls.do_step=0 fmul>=30 fmul<=90 fdiv=0
#include <array>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <cstdio>
#include <stagecraft/stage.h>

using State = std::array<double, 3>;

STAGED void lorenz_step(double* point) {
  const auto lorenz = [](const State& x, State& rate, double) {
    rate[0] = 10.0 * (x[1] - x[0]);
    rate[1] = x[0] * (28.0 - x[2]) - x[1];
    rate[2] = x[0] * x[1] - 8.0 / 3.0 * x[2];
  };
  State x = {point[0], point[1], point[2]};
  boost::numeric::odeint::runge_kutta4<State> stepper;
  stepper.do_step(lorenz, x, 0.0, 0.01);
  for (int i = 0; i < 3; ++i) point[i] = x[i];
}

int main() {
  double point[3] = {10, 1, 1};
  for (int i = 0; i < 8; ++i) {
    lorenz_step(point);
    std::printf("%a %a %a\n", point[0], point[1], point[2]);
  }
}
