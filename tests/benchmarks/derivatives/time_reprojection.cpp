// The staged residuals beside Ceres's automatic differentiation of the same functor.
// cxxflags: -isystem /usr/include/eigen3
#include <benchmark/benchmark.h>
#include <ceres/autodiff_cost_function.h>

#include <cstdio>
#include <cstdlib>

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

void add_contestant(const char* name, Evaluate* evaluate) {
  double wanted[2 + 2 * inputs], found[2 + 2 * inputs];
  by_ceres(observed, x, wanted, wanted + 2);
  evaluate(observed, x, found, found + 2);
  for (int i = 0; i < 2 + 2 * inputs; ++i) {
    if (std::abs(found[i] - wanted[i]) <= 1e-9) continue;
    std::fprintf(stderr, "%s gives another result\n", name);
    std::exit(1);
  }
  benchmark::RegisterBenchmark(name, [evaluate](benchmark::State& state) {
    double result[2 + 2 * inputs];
    const double* at = x;
    while (state.KeepRunning()) {
      benchmark::DoNotOptimize(at);
      evaluate(observed, at, result, result + 2);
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
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
