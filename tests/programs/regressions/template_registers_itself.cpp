// A template's variable is initialized only if some code names it, and here only the entries do.
#include <stagecraft/stage.h>

#include <cstdio>

int registered = 0;

template <class T>
struct Registry {
  static inline int number = registered += sizeof(T);
  static int size() {
    (void)number;
    return sizeof(T);
  }
};

template <class T>
int size_of() {
  return Registry<T>::size();
}

STAGED int scale(int x) { return x * size_of<long>(); }
STAGED void grow(int& x) { x += size_of<short>(); }

// The first stage has this name in its headers.
#pragma GCC poison cell

int main() {
  int x = scale(3);
  grow(x);
  std::printf("%d %d\n", x, registered);
}
