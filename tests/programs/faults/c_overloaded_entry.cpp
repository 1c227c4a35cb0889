// In C a call names an entry by its plain name, which only one of several overloads can have.
// flags: --emit=c
#include <stagecraft/stage.h>

STAGED int scaled(int x) { return x + 1; }
STAGED int scaled(double x) { return static_cast<int>(x * 2); }  // error: give each a name of its own
STAGED int half(int x) { return scaled(x * 0.5); }
