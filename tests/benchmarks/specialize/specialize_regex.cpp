// Prints the seconds that `specialize` takes on the matcher of the regex example.
#include <chrono>
#include <string>

#define main example_main
#include "../../../examples/regex/regex.cpp"
#undef main

STAGED bool matches_pattern(const static_<std::string>& pattern, const char* text) {
  return matches(pattern.c_str(), text);
}

int main() {
  const auto start = std::chrono::steady_clock::now();
  const auto is_match = stage::specialize<matches_pattern>(std::string("(a|b)*abb"));
  std::printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return is_match("babb") && !is_match("abba") ? 0 : 1;
}
