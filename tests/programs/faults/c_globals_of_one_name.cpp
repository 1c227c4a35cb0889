// Two globals that would get the same name in C are not taken for one.
// flags: --emit=c
#include <stagecraft/stage.h>

namespace motor {
int speed;
}
int motor_speed;

STAGED int difference() {  // error: rename one
  return motor::speed - motor_speed;
}
