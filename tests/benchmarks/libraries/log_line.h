// The inputs of the benchmarks that format a line.
#pragma once

#include <array>

#include "trial.h"

struct Reading {
  int sensor;
  unsigned status;
  char grade;
  const char* unit;
};

using Line = std::array<char, 96>;

inline std::vector<Reading> readings() {
  return trial::inputs([] {
    const char* const units[] = {"mV", "kPa", "rpm", "degrees"};
    return Reading{static_cast<int>(trial::below(20'000)) - 2'000, static_cast<unsigned>(trial::below(0x10000)),
                   static_cast<char>('A' + trial::below(6)), units[trial::below(4)]};
  });
}
