// A pointer or a view into first-stage text keeps the text around it, and a null view stays null.
#include <stagecraft/stage.h>

#include <cstdio>
#include <string_view>

struct Range {
  const char *begin, *end;
};

[[gnu::noinline]] int after(std::string_view view, int x) { return view.data()[view.size() + x]; }

STAGED Range middle() {
  const char* text = "abcdef";
  return {text + 1, text + 4};
}

STAGED long start_of_word(int i) {
  const char* text = "one two";
  const char* words[] = {text, text + 4};
  return words[i] - text;
}

STAGED int separator(int x) {
  const std::string_view line = "key=value";
  return after(line.substr(0, 3), x);
}

STAGED std::string_view none_or_empty(int x) {
  const std::string_view none;
  return x != 0 ? none : std::string_view("");
}

int main() {
  const Range range = middle();
  std::printf("%td %ld %c\n", range.end - range.begin, start_of_word(1), separator(0));
  std::printf("%d %d\n", none_or_empty(1).data() == nullptr, none_or_empty(0).data() == nullptr);
}
