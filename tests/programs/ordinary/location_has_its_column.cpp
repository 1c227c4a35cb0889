// A source_location holds what the build's compiler gives it, also in a helper and over several lines.
#include <stagecraft/stage.h>

#include <cstdio>
#include <source_location>

void note(int x, std::source_location where = std::source_location::current()) {
  std::printf("%d %s:%u:%u %s\n", x, where.file_name(), where.line(), where.column(), where.function_name());
}

template <class T>
void twice(T x, stage::static_<int> n) {
  for (int i = 0; i < n; ++i) note(x + i);
}

STAGED void report(int x) {
  note(x  // The call goes on.
       + 1);
  twice(x, 2);
  note(x, std::source_location::current());
}

int main() { report(3); }
