// The staged residuals beside Ceres's automatic differentiation of the same functor.
// cxxflags: -isystem /usr/include/eigen3
#include <benchmark/benchmark.h>
#include <ceres/autodiff_cost_function.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "reprojection.h"

namespace {

constexpr double observed[] = {12, -30};
constexpr double x[inputs] = {0.1, -0.2, 0.3, 0.4, -0.1, -6, 500, -1e-2, 1e-3, 0.5, -0.7, 1.1};
const ceres::AutoDiffCostFunction<Reprojection, 2, camera_size, point_size> cost(new Reprojection{{12, -30}});

void by_ceres(const double* /*observed*/, const double* at, double* residual, double* jacobian) {
  const double* blocks[] = {at, at + camera_size};
  double* jacobians[] = {jacobian, jacobian + 2 * camera_size};
  cost.Evaluate(blocks, residual, jacobians);
}

void batch_by_ceres(const double* seen, const double* at, double* residual, double* jacobian) {
#pragma omp simd
  for (int i = 0; i < batch_size; ++i) on_jets(seen + i, at + i, residual + i, jacobian + i, batch_size);
}

/// No contestant with a Jacobian can be faster than this.
[[gnu::noinline]] void residual_alone(const double* seen, const double* at, double* residual, double* /*jacobian*/) {
  Reprojection{{seen[0], seen[1]}}(at, at + camera_size, residual);
}

/// The first `results` numbers are checked, for each of `count` observations.
void add_contestant(const std::string& name, Evaluate* evaluate, long count = 1, long results = 2 + 2 * inputs) {
  std::vector<double> seen(2 * count), at(inputs * count), found((2 + 2 * inputs) * count);
  for (long i = 0; i < 2 * count; ++i) seen[i] = observed[i / count];
  for (long i = 0; i < inputs * count; ++i) at[i] = x[i / count] * (1 + 0.01 * static_cast<double>(i % count));
  evaluate(seen.data(), at.data(), found.data(), &found[2 * count]);
  for (long which = 0; which < count; ++which) {
    double own[inputs], wanted[2 + 2 * inputs];
    for (long i = 0; i < inputs; ++i) own[i] = at[i * count + which];
    by_ceres(observed, own, wanted, wanted + 2);
    for (long i = 0; i < results; ++i) {
      if (std::abs(found[i * count + which] - wanted[i]) <= 1e-9) continue;
      std::fprintf(stderr, "%s gives another result\n", name.c_str());
      std::exit(1);
    }
  }
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) mutable {
    while (state.KeepRunningBatch(count)) {
      evaluate(seen.data(), at.data(), found.data(), &found[2 * count]);
      benchmark::ClobberMemory();
    }
  });
}

}  // namespace

int main(int count, char** arguments) {
  add_contestant("Ceres", by_ceres);
  add_contestant("forward mode", staged_forward);
  add_contestant("reverse mode", staged_reverse);
  add_contestant("Ceres's jets, staged", staged_jets);
  add_contestant("residual alone", residual_alone, 1, 2);
  add_contestant("Ceres's jets, in a batch", batch_by_ceres, batch_size);
  add_contestant("reverse mode, in a batch", staged_reverse_batch, batch_size);
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
