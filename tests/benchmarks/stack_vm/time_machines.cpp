// The stack machine's second stage beside its plain build, on the numbers up to 10,000.
#include <benchmark/benchmark.h>

#include <stdexcept>

long staged_steps(long n);
long plain_steps(long n);

namespace {

constexpr long last = 10'000;

void time_machine(benchmark::State& state, long (*steps)(long)) {
  while (state.KeepRunning())
    for (long n = 1; n <= last; ++n) benchmark::DoNotOptimize(steps(n));
}

}  // namespace

int main(int count, char** arguments) {
  for (long n = 1; n <= last; ++n)
    if (staged_steps(n) != plain_steps(n)) throw std::runtime_error("the two builds differ");
  benchmark::RegisterBenchmark("staged", time_machine, staged_steps);
  benchmark::RegisterBenchmark("plain", time_machine, plain_steps);
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
