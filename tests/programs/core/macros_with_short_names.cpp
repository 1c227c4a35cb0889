// The user's macros, from the source or the command line, do not reach the tool's own header.
// cxxflags: -DN=3 -DE=double
#include <cstdio>
#include <stagecraft/stage.h>
#define A 2
#define operands 5

STAGED E series(E x) {
  E sum = operands;
  for (stage::static_<int> i = 0; i < N; ++i) sum = sum * x + A;
  return sum;
}

int main() { std::printf("%g\n", series(1.5)); }
