// An exception that an arm of `?:` throws at build time lives until it is caught, though its operand has a temporary.
#include <stagecraft/stage.h>

#include <cstdio>

struct Error {
  int code;
};
struct Worse : Error {};

STAGED int guarded(int x) {
  int total = 0;
  const int code = 7;
  try {
    total += (x & 8) != 0 ? throw Worse{{code}} : 2;
  } catch (const Error& error) {
    total += error.code;
  }
  return total;
}

int main() { std::printf("%d %d\n", guarded(0), guarded(8)); }
