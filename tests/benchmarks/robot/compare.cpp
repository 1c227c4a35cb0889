// Times the staged functions beside Pinocchio and CasADi's code, after comparing their results. The URDF is the last
// argument.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "examples/robot/angle.h"
#include "peer.h"

using Single = void(const double* position, const double* velocity, const double* third, double* result);
using Batch = void(int count, const double* position, const double* velocity, const double* third, double* result);

// One that would take too long to compile is left out.
extern "C" {
[[gnu::weak]] Single casadi_forward_kinematics, casadi_inverse_dynamics, casadi_mass_matrix, casadi_forward_dynamics;
[[gnu::weak]] Single casadi_inverse_dynamics_derivatives;
[[gnu::weak]] Single casadi_forward_dynamics_derivatives;
[[gnu::weak]] Batch casadi_inverse_dynamics_batch;
[[gnu::weak]] Batch casadi_forward_dynamics_batch;
}

namespace {

using Numbers = std::vector<double>;
using peer::Frames;

constexpr long states = 256, most_joints = 64;
const long positions = robot_position_count(), n = robot_velocity_count();
const long base = positions == n ? 0 : 7, largest_result = 12 * n + 3 * n * n;

Numbers random_values(unsigned seed, long each) {
  std::mt19937 engine(seed);
  Numbers values(states * each + most_joints);
  for (double& value : values) value = std::uniform_real_distribution<double>(-2, 2)(engine);
  return values;
}

Numbers random_positions() {
  Numbers values = random_values(1, positions);
  for (long state = 0; base != 0 && state < states; ++state) {
    double* turn = &values[state * positions + 3];
    const double length = std::hypot(std::hypot(turn[0], turn[1]), std::hypot(turn[2], turn[3]));
    for (int i = 0; i < 4; ++i) turn[i] /= length;
  }
  return values;
}

const Numbers all_q = random_positions(), all_v = random_values(2, n), all_a = random_values(3, n);

Numbers by_joint(const Numbers& by_state, long each) {
  Numbers values(states * each);
  for (long i = 0; i < states * each; ++i) values[i % each * states + i / each] = by_state[i];
  return values;
}

/// Pinocchio gets our sine routine too, in whole vectors.
void move_pinocchio(const double* position) {
  double sines[most_joints], cosines[most_joints];
  for (long first = 0; first < positions - base; first += 4) {
#pragma omp simd
    for (int lane = 0; lane < 4; ++lane) {
      const robot::Angle angle = robot::angle_of(position[base + first + lane]);
      sines[first + lane] = angle.sine, cosines[first + lane] = angle.cosine;
    }
  }
  peer::set_position(position, sines, cosines);
}

struct Work {
  std::string name;
  long size;
  Single* staged;
  Single* casadi;
  std::vector<void (*)(const double*, const double*)> pinocchio;  ///< Its ways to do it.
  void (*get)(double*);
  Batch* staged_batch = nullptr;
  Batch* casadi_batch = nullptr;
};

using In = const double*;
const std::vector<Work> works = {
    {"FK",
     12 * robot_joint_count(),
     [](In q, In, In, double* out) { robot_forward_kinematics(q, out); },
     casadi_forward_kinematics,
     {[](In, In) { peer::forward_kinematics(); }},
     peer::get_poses},
    {"RNEA",
     n,
     robot_inverse_dynamics,
     casadi_inverse_dynamics,
     {peer::inverse_dynamics},
     peer::get_torque,
     robot_inverse_dynamics_batch,
     casadi_inverse_dynamics_batch},
    {"CRBA",
     n* n,
     [](In q, In, In, double* out) { robot_mass_matrix(q, out); },
     casadi_mass_matrix,
     {[](In, In) { peer::mass_matrix(Frames::Local); }, [](In, In) { peer::mass_matrix(Frames::World); }},
     peer::get_mass_matrix},
    {"ABA",
     n,
     robot_forward_dynamics,
     casadi_forward_dynamics,
     {[](In v, In t) { peer::forward_dynamics(v, t, Frames::Local); },
      [](In v, In t) { peer::forward_dynamics(v, t, Frames::World); }},
     peer::get_acceleration,
     robot_forward_dynamics_batch,
     casadi_forward_dynamics_batch},
    {"dRNEA",
     n + 3 * n* n,
     robot_inverse_dynamics_derivatives,
     casadi_inverse_dynamics_derivatives,
     {peer::inverse_dynamics_derivatives},
     peer::get_inverse_dynamics_derivatives,
     robot_inverse_dynamics_derivatives_batch},
    {"dABA",
     n + 3 * n* n,
     robot_forward_dynamics_derivatives,
     casadi_forward_dynamics_derivatives,
     {peer::forward_dynamics_derivatives},
     peer::get_forward_dynamics_derivatives}};

/// Relative to the largest number, if that is over 1.
double difference(const Numbers& wanted, const Numbers& got, long size) {
  double largest = 1, error = 0;
  for (long i = 0; i < size; ++i) {
    largest = std::max(largest, std::abs(wanted[i]));
    error = std::isnan(got[i]) ? HUGE_VAL : std::max(error, std::abs(wanted[i] - got[i]));
  }
  return error / largest;
}

double largest_error(const Work& work, Single* single, Batch* batch) {
  Numbers wanted(largest_result), got(largest_result), all(states * work.size);
  if (batch != nullptr)
    batch(states, by_joint(all_q, positions).data(), by_joint(all_v, n).data(), by_joint(all_a, n).data(), all.data());
  double error = 0;
  for (long i = 0; single != nullptr && i < states; ++i) {
    move_pinocchio(&all_q[i * positions]);
    work.pinocchio[0](&all_v[i * n], &all_a[i * n]);
    work.get(wanted.data());
    single(&all_q[i * positions], &all_v[i * n], &all_a[i * n], got.data());
    error = std::max(error, difference(wanted, got, work.size));
    for (long k = 0; batch != nullptr && k < work.size; ++k) got[k] = all[k * states + i];
    error = std::max(error, difference(wanted, got, work.size));
  }
  return error;
}

double error_of_jacobian() {
  Numbers wanted(6 * n), got(6 * n), tip(3);
  move_pinocchio(all_q.data());
  peer::jacobian_of_last_joint(wanted.data());
  robot_jacobian(all_q.data(), tip.data(), got.data());
  return difference(wanted, got, 6 * n);
}

/// One iteration takes all the states in turn.
template <class Function>
void add(const std::string& name, Function function) {
  benchmark::RegisterBenchmark(name.c_str(), [function](benchmark::State& timer) {
    Numbers output(largest_result);
    for ([[maybe_unused]] const auto iteration : timer)
      for (long i = 0; i < states; ++i) function(&all_q[i * positions], &all_v[i * n], &all_a[i * n], output.data());
  });
}

void add_batch(const std::string& name, Batch* batch) {
  if (batch == nullptr) return;
  benchmark::RegisterBenchmark(name.c_str(), [batch](benchmark::State& timer) {
    const Numbers q = by_joint(all_q, positions), v = by_joint(all_v, n), a = by_joint(all_a, n);
    Numbers result(states * largest_result);
    for ([[maybe_unused]] const auto iteration : timer) batch(states, q.data(), v.data(), a.data(), result.data());
  });
}

void note(const std::string& name, double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.2e", number);
  benchmark::AddCustomContext(name, text);
}

}  // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  peer::load(arguments[count - 1], base != 0);
  note("error/staged/Jacobian", error_of_jacobian());
  for (const Work& work : works) {
    note("error/staged/" + work.name, largest_error(work, work.staged, work.staged_batch));
    note("error/CasADi/" + work.name, largest_error(work, work.casadi, work.casadi_batch));
    add(work.name + "/staged", work.staged);
    if (work.casadi != nullptr) add(work.name + "/CasADi", work.casadi);
    for (std::size_t way = 0; way < work.pinocchio.size(); ++way) {
      add(work.name + "/Pinocchio/" + std::to_string(way), [run = work.pinocchio[way]](In q, In v, In third, double*) {
        move_pinocchio(q);
        run(v, third);
      });
    }
    add_batch(work.name + " batch/staged", work.staged_batch);
    add_batch(work.name + " batch/CasADi", work.casadi_batch);
  }
  benchmark::RunSpecifiedBenchmarks();
}
