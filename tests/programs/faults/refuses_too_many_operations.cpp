// A second stage that passes --max-ops is an error in the loop that made it.
// flags: --max-ops 10000
#include <stagecraft/stage.h>

STAGED double horner(double x) {
  double sum = 0;
  for (stage::static_<int> i = 0; i < 100000; ++i) sum = sum * x + i;  // error: --max-ops
  return sum;
}
