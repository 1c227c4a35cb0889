// Prints the seconds that `specialize` takes on the matcher of the regex example.
#include <ctime>
#include <string>

#define main example_main
#include "../../../examples/regex/regex.cpp"
#undef main

STAGED bool matches_pattern(const static_<std::string>& pattern, const char* text) {
  return matches(pattern.c_str(), text);
}

double seconds_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

int main() {
  const double start = seconds_now();
  const auto is_match = stage::specialize<matches_pattern>(std::string("(a|b)*abb"));
  std::printf("%f\n", seconds_now() - start);
  return is_match("babb") && !is_match("abba") ? 0 : 1;
}
