// A literal whose address can show is written once. One that is only read stays where it is used.
// standalone: yes
// expect position: loops=1
// expect greet: vars=0
#include <stagecraft/stage.h>

#include <cstdio>

extern "C" STAGED long position(char wanted) {
  const char* const letters = "stagecraft";
  stage::dyn<const char*> at = letters;
  while (at != letters + 10 && *at != wanted) ++at;
  return at - letters;
}

extern "C" STAGED void greet() {
  for (int i = 0; i < 2; ++i) std::puts("hello");
}

int main() {
  greet();
  std::printf("%ld %ld\n", position('e'), position('z'));
}
