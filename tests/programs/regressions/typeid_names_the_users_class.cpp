// The name of a class with cells is that of the user's class.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
using stage::static_;
#include <typeinfo>

struct M {
  dyn<int> a;
};

STAGED int f(int x) {
  M m{x};
  puts(typeid(m).name());
  return m.a;
}

int main() { f(1); }
