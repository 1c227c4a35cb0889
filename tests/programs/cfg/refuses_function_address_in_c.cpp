// C could not link to a function of C++.
// flags: --emit=c
#include <stagecraft/stage.h>

int twice(int x) { return 2 * x; }

using Handler = int (*)(int);

extern "C" STAGED void install(Handler* slot) { *slot = twice; }  // error: the address of the C++ function 'twice'

int main() {}
