// Graphs of about N blocks. -DSHAPE=K picks one.
// cxxflags: -DSHAPE=0 -DN=30
#include <stagecraft/stage.h>

using stage::static_;

#if SHAPE == 0

STAGED int shape(const int* a, int x) {
  for (static_<int> i = 0; i < N / 3; ++i) {
    if (x > i)
      x -= a[i];
    else
      x += a[x];
  }
  return x;
}

#elif SHAPE == 1

STAGED int shape(const int* a, int x) {
  for (static_<int> i = 0; i < N / 5; ++i) {
    for (int k = 0; k < x; ++k) {
      if (a[k] == i) return k;
      if (a[k] < 0) break;
      x ^= a[k + i];
    }
  }
  return x;
}

#else

STAGED int shape(const int* a, int x) {
  constexpr int states = (N / 3) | 1;
  static_<int> state = 0;
  for (; *a != x; ++a) {
    if (*a > 0)
      state = (2 * state + 1) % states;
    else
      state = 2 * state % states;
  }
  return state;
}

#endif
