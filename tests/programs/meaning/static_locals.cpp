// A static local is made when control first passes it, and another may point into it.
// clean: yes
#include <stagecraft/stage.h>

#include <algorithm>
#include <cstdio>
#include <string>

struct Metric {
  const char* name;
  int count = 0;
  explicit Metric(const char* text) : name(text) { std::printf("made %s\n", name); }
  ~Metric() { std::printf("%s: %d\n", name, count); }
};
int attempts = 0;
int second_time() {
  if (++attempts == 1) throw attempts;
  return attempts * 10;
}

STAGED int measured(int x) {
  std::puts("before");
  if (x > 0) {
    static Metric metric("positive");
    ++metric.count;
  }
  static Metric unused("unused");
  static const int limit = second_time();
  return x + limit;
}

STAGED bool is_separator(const std::string& text) {
  static const char separators[] = "/\\";
  static const char* const end = separators + sizeof separators - 1;
  return std::find(separators, end, text[0]) != end;
}

int main() {
  for (int x = 0; x < 3; ++x) {
    try {
      std::printf("%d\n", measured(x));
    } catch (int) {
      std::puts("failed");
    }
  }
  std::printf("%d %d\n", is_separator("/a"), is_separator("a"));
}
