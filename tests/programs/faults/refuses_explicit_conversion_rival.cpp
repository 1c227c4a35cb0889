#include <stagecraft/stage.h>

struct Number {
  template <class T>
  operator T() const { return 1; }
  explicit operator int() const { return 2; }
};

STAGED int f(const Number& number) {
  int n = number;  // error: implicit explicit named
  return n;
}
