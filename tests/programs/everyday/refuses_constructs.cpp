// Each entry holds one thing that is refused, and each gets its own error.
#include <stagecraft/stage.h>

using stage::static_;

int mutable_global = 1;
static_<int> known_global = 1;

struct Machine {
  static_<int> pc = 0;
  STAGED int step(int x) {
    static_<int> at = pc;  // error: at static_
    return x + at;
  }
};

STAGED void writes_static_global() {
  known_global = 2;  // error: known_global local
}

STAGED int reads_mutable_global(int x) {
  static_<int> factor = mutable_global;  // error: factor const
  return x * factor;
}
