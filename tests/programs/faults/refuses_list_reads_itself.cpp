#include <stagecraft/stage.h>

STAGED int f(int x) {
  int row[2] = {x, row[0] + 1};  // error: list reads assign
  return row[1];
}
