// A mathematical function of known operands still sets errno at run time.
#include <stagecraft/stage.h>

#include <cerrno>
#include <cmath>
#include <cstdio>

STAGED int error_of_logarithm() {
  errno = 0;
  const double result = std::log(-1.0);
  static_cast<void>(result);
  return errno;
}

int main() { std::printf("%d\n", error_of_logarithm()); }
