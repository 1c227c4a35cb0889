// GCC promotes the old value of a narrow unsigned bit-field to an int, and Clang leaves it unsigned.
#include <stagecraft/stage.h>

struct Bits {
  unsigned low : 3;
};

STAGED bool is_small(Bits& bits, int limit) {
  return bits.low++ < limit;  // error: GCC Clang bit-field cast
}
