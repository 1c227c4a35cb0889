// Times the staged functions beside Pinocchio and CasADi's code, after comparing their results. The URDF is the last
// argument.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "examples/robot/robot.h"
#include "peer.h"

extern "C" {
using Generated = int(const double** inputs, double** outputs, long long* integers, double* work, int memory);
Generated casadi_forward_kinematics, casadi_inverse_dynamics, casadi_mass_matrix;
}

namespace {

constexpr long batch = 1024;
const long joints = robot_joint_count();

struct State {
  const double *q, *v, *a;
};

std::vector<double> random_values(unsigned seed) {
  std::mt19937 engine(seed);
  std::vector<double> values(batch * joints);
  for (double& value : values) value = std::uniform_real_distribution<double>(-2, 2)(engine);
  return values;
}

const std::vector<double> positions = random_values(1), velocities = random_values(2), accelerations = random_values(3);

State state_at(long i) { return {&positions[i * joints], &velocities[i * joints], &accelerations[i * joints]}; }

std::vector<double> by_joint(const std::vector<double>& by_state) {
  std::vector<double> values(by_state.size());
  for (long i = 0; i < batch * joints; ++i) values[i % joints * batch + i / joints] = by_state[i];
  return values;
}

void call_casadi(Generated* function, State state, double* output) {
  const double* inputs[] = {state.q, state.v, state.a};
  function(inputs, &output, nullptr, nullptr, 0);
}

struct Errors {
  double staged = 0;
  double casadi = 0;
};

Errors largest_errors() {
  Errors errors;
  std::vector<double> wanted(joints * (joints + 12)), got(wanted.size()), torques(batch * joints);
  const auto compare = [&](double& error, long count) {
    for (long i = 0; i < count; ++i) {
      const double difference = std::abs(wanted[i] - got[i]);
      error = std::isnan(difference) ? HUGE_VAL : std::max(error, difference);
    }
  };
  robot_inverse_dynamics_batch(batch, by_joint(positions).data(), by_joint(velocities).data(),
                               by_joint(accelerations).data(), torques.data());
  for (long i = 0; i < batch; ++i) {
    const State state = state_at(i);
    peer::forward_kinematics(state.q), peer::get_poses(wanted.data());
    robot_forward_kinematics(state.q, got.data()), compare(errors.staged, 12 * joints);
    call_casadi(casadi_forward_kinematics, state, got.data()), compare(errors.casadi, 12 * joints);

    double tip[3];
    peer::jacobian_of_last_joint(state.q, wanted.data());
    robot_jacobian(state.q, tip, got.data()), compare(errors.staged, 6 * joints);

    peer::inverse_dynamics(state.q, state.v, state.a), peer::get_torque(wanted.data());
    robot_inverse_dynamics(state.q, state.v, state.a, got.data()), compare(errors.staged, joints);
    call_casadi(casadi_inverse_dynamics, state, got.data()), compare(errors.casadi, joints);
    for (long joint = 0; joint < joints; ++joint) got[joint] = torques[joint * batch + i];
    compare(errors.staged, joints);

    peer::mass_matrix(state.q), peer::get_mass_matrix(wanted.data());
    robot_mass_matrix(state.q, got.data()), compare(errors.staged, joints * joints);
    call_casadi(casadi_mass_matrix, state, got.data()), compare(errors.casadi, joints * joints);
  }
  return errors;
}

/// One iteration takes all the states in turn.
template <class Work>
void add(const char* name, Work work) {
  benchmark::RegisterBenchmark(name, [work](benchmark::State& timer) {
    std::vector<double> output(joints * (joints + 12));
    for ([[maybe_unused]] const auto iteration : timer)
      for (long i = 0; i < batch; ++i) work(state_at(i), output.data());
  });
}

void time_batch(benchmark::State& timer) {
  const std::vector<double> q = by_joint(positions), v = by_joint(velocities), a = by_joint(accelerations);
  std::vector<double> torques(q.size());
  for ([[maybe_unused]] const auto iteration : timer)
    robot_inverse_dynamics_batch(batch, q.data(), v.data(), a.data(), torques.data());
}

std::string scientific(double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.2e", number);
  return text;
}

}  // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  peer::load(arguments[count - 1]);
  const Errors errors = largest_errors();
  benchmark::AddCustomContext("staged_error", scientific(errors.staged));
  benchmark::AddCustomContext("casadi_error", scientific(errors.casadi));

  add("FK/staged", [](State s, double* out) { robot_forward_kinematics(s.q, out); });
  add("FK/Pinocchio", [](State s, double*) { peer::forward_kinematics(s.q); });
  add("FK/CasADi", [](State s, double* out) { call_casadi(casadi_forward_kinematics, s, out); });
  add("RNEA/staged", [](State s, double* out) { robot_inverse_dynamics(s.q, s.v, s.a, out); });
  add("RNEA/Pinocchio", [](State s, double*) { peer::inverse_dynamics(s.q, s.v, s.a); });
  add("RNEA/CasADi", [](State s, double* out) { call_casadi(casadi_inverse_dynamics, s, out); });
  benchmark::RegisterBenchmark("RNEA/batch", time_batch);
  add("CRBA/staged", [](State s, double* out) { robot_mass_matrix(s.q, out); });
  add("CRBA/Pinocchio", [](State s, double*) { peer::mass_matrix(s.q); });
  add("CRBA/CasADi", [](State s, double* out) { call_casadi(casadi_mass_matrix, s, out); });
  benchmark::RunSpecifiedBenchmarks();
}
