// {fmt} parses a known format string at build time, and only the writing of the arguments is left.
// cxxflags: -DFMT_HEADER_ONLY
// expect log_line: calls.format_to=0 calls.vformat_to=0 calls.parse_format_string=0 calls.parse_replacement_field=0
// expect log_line: calls.parse_format_specs=0 calls.visit_format_arg=0 calls.make_format_args=0 fmul=0 ops>=6
// lacks log_line: "sensor {}" "{:04x}"
#include <cstdio>
#include <fmt/format.h>
#include <initializer_list>
#include <stagecraft/stage.h>

STAGED char* log_line(char* out, int sensor, unsigned status, char grade) {
  return fmt::format_to(out, "sensor {} status {:04x} grade {}", sensor, status, grade);
}

int main() {
  for (int sensor : {0, 7, -31, 123456789}) {
    char line[80];
    *log_line(line, sensor, static_cast<unsigned>(sensor) * 77, static_cast<char>('A' + (sensor & 3))) = 0;
    std::puts(line);
  }
}
