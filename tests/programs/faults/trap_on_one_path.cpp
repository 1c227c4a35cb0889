// A crash that only a second-stage condition leads to becomes a trap there, and the other paths work.
// expect share: div=0
#include <cstdio>
#include <stagecraft/stage.h>
using stage::static_;

STAGED int share(int people) {
  static_<int> parts = 0;
  if (people > 0) parts = 2;
  if (people > 10) parts = 4;
  const static_<int> each = 100 / parts;
  return each * people;
}

int main() {
  for (int people = 1; people < 20; people += 6) std::printf("%d\n", share(people));
}
