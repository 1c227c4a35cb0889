#include <array>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_cash_karp54.hpp>

#include "trial.h"

using State = std::array<double, 3>;

static void lorenz(const State& x, State& rate, double /*time*/) {
  rate[0] = 10.0 * (x[1] - x[0]);
  rate[1] = x[0] * (28.0 - x[2]) - x[1];
  rate[2] = x[0] * x[1] - 8.0 / 3.0 * x[2];
}

TIMED STAGED void classic_step(const State& from, State& to) {
  boost::numeric::odeint::runge_kutta4<State>().do_step(lorenz, from, 0.0, to, 0.01);
}

TIMED STAGED void cash_karp_step(const State& from, State& to) {
  boost::numeric::odeint::runge_kutta_cash_karp54<State>().do_step(lorenz, from, 0.0, to, 0.01);
}

int main() {
  const auto states = trial::inputs([] { return State{20 * trial::real(), 20 * trial::real(), 20 * trial::real()}; });
  trial::measure<State>("runge_kutta4", states, classic_step);
  trial::measure<State>("cash_karp54", states, cash_karp_step);
}
