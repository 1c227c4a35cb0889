// flags: --emit=c
#include <stagecraft/stage.h>

extern "C" int risky(int);

STAGED int guarded(int x) {
  try {  // error: 'try'
    return risky(x);
  } catch (...) {
    return -1;
  }
}
