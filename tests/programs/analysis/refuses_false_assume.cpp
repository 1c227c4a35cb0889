#include <stagecraft/stage.h>

STAGED int masked(int x) {
  const int low = x & 7;
  stage::assume(low > 3 && low + 1 > 20);  // error: assume false
  return low;
}
