#define FMT_HEADER_ONLY
#include <fmt/compile.h>
#include <fmt/format.h>

#include "log_line.h"

TIMED STAGED char* log_line(char* out, int sensor, unsigned status, char grade, const char* unit) {
  return fmt::format_to(out, "sensor {} status {:04x} grade {} unit {}", sensor, status, grade, unit);
}

TIMED char* compiled_line(char* out, int sensor, unsigned status, char grade, const char* unit) {
  return fmt::format_to(out, FMT_COMPILE("sensor {} status {:04x} grade {} unit {}"), sensor, status, grade, unit);
}

int main() {
  const auto all = readings();
  trial::measure<Line>("line", all,
                       [](auto& r, Line& out) { log_line(out.data(), r.sensor, r.status, r.grade, r.unit); });
  trial::measure<Line>("line/FMT_COMPILE", all,
                       [](auto& r, Line& out) { compiled_line(out.data(), r.sensor, r.status, r.grade, r.unit); });
}
