// Run-time data may not reach what --static names.
// flags: --static scale::factor
#include <stagecraft/stage.h>

int scale(int x, int by) {
  const int factor = by + 1;  // error: --static run-time
  return x * factor;
}

STAGED int scaled(int x) { return scale(3, x); }
