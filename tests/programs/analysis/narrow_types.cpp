// In C, locals and tables have narrow types, and arithmetic on them keeps the types that it had.
// standalone: yes
// expect mix:
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>
using stage::dyn;

extern "C" STAGED unsigned long mix(unsigned x) {
  const long weights[] = {3, -200, 7, 30000};
  unsigned nibbles[8];
  for (dyn<unsigned> i = 0; i < 8; ++i) nibbles[i] = x >> (4 * i) & 15;
  unsigned long hash = 0;
  for (dyn<unsigned long> i = 0; i < 255; ++i) {
    const unsigned long low = x & 255;
    const unsigned difference = nibbles[i & 7] - 20;
    hash += (low << 40) + (low - i) / 3 + difference + (~i >> 60) + weights[i & 3] * 100000;
  }
  return hash;
}

int main() {
  for (const unsigned x : {0u, 255u, 0x89ABCDEFu}) std::printf("%lu\n", mix(x));
}
