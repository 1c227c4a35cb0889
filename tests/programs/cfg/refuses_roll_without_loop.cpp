#include <stagecraft/stage.h>

STAGED int twice(int x) {
  stage::roll();  // error: loop
  return x + x;
}
