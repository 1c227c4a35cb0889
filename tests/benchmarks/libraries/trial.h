// Checks and times a function of random inputs. The same program is built plain and staged.
#pragma once

#include <stagecraft/stage.h>
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <random>
#include <vector>

// Under -flto, either build could otherwise move an entry's work out of the timing loop.
#define TIMED [[gnu::noinline]]

namespace trial {

inline constexpr int checked_inputs = 10'000;
inline constexpr int timed_inputs = 500;

inline std::mt19937_64 draws;

inline std::uint64_t below(std::uint64_t bound) { return draws() % bound; }
inline double real() { return static_cast<double>(draws() >> 11) * 0x1p-52 - 1; }

template <class Draw>
auto inputs(Draw draw) {
  std::vector<decltype(draw())> all(checked_inputs);
  std::generate(all.begin(), all.end(), draw);
  return all;
}

/// Prints the name, a digest of all outputs, and the nanoseconds of CPU time for a call in the best of many turns.
template <class Output, class Input, class Call>
void measure(const char* name, const std::vector<Input>& inputs, Call call) {
  Output output;
  std::uint64_t digest = 0;
  for (const Input& input : inputs) {
    unsigned char bytes[sizeof output] = {};
    std::memcpy(&output, bytes, sizeof output);
    call(input, output);
    std::memcpy(bytes, &output, sizeof output);
    for (const unsigned char byte : bytes) digest = (digest ^ byte) * 0x100000001b3 + 1;
  }
  const auto now = [] {
    timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
  };
  double best = 1e300;
  int rounds = 1;
  for (const double end = now() + 4e7; now() < end;) {
    const double start = now();
    for (int round = 0; round < rounds; ++round) {
      for (int i = 0; i < timed_inputs; ++i) {
        call(inputs[i], output);
        asm volatile("" : : "r"(&output) : "memory");
      }
    }
    const double spent = now() - start;
    best = std::min(best, spent / rounds / timed_inputs);
    if (spent < 2e5) rounds *= 2;
  }
  std::printf("%s %016llx %.3f\n", name, static_cast<unsigned long long>(digest), best);
}

}  // namespace trial
