// A body and its handlers are left by every kind of jump, in loops of both stages.
// expect unrolled: loops=0 gotos=0
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>

struct Odd {
  int number;
};

[[gnu::noinline]] int half(int x) {
  std::printf("half %d\n", x);
  if (x < 0) throw "negative";
  if (x % 2 != 0) throw Odd{x};
  return x / 2;
}

STAGED int unrolled(const int* x) {
  int total = 0;
  for (int i = 0; i < 4; ++i) {
    try {
      total += 100;
      const int part = half(x[i]);
      if (part == 0) continue;
      if (part == 5) break;
      if (part == 6) return -total;
      total += part * i;
    } catch (const Odd& odd) {
      if (odd.number == 7) return total + i;
      if (odd.number == 9) break;
      total += odd.number;
      continue;
    }
    total *= 2;
  }
  return total;
}

STAGED int nested_loops(const int* x, int n) {
  int total = 0, i = 0, j = 0;
  for (; i < n; ++i) {
    try {
      for (j = i; j < n; ++j) {
        try {
          total += half(x[j]);
          if (total > 20) goto done;
        } catch (const Odd& odd) {
          if (odd.number == 7) throw;
          if (odd.number == 9) break;
          total += half(odd.number - 3);
        }
      }
    } catch (const char* text) {
      std::printf("%s at %d %d\n", text, i, j);
    } catch (...) {
      break;
    }
  }
  total = -total;
done:
  return total * 100 + i * 10 + j;
}

// The body never completes, and writes through a pointer.
STAGED int until_it_throws(int x) {
  int steps = 0;
  int* const counter = &steps;
  try {
    for (;;) {
      ++*counter;
      x = half(x);
    }
  } catch (const Odd&) {
  }
  return steps * 1000 + x;
}

// Only the handler tells the two paths apart.
STAGED int shared_body(int x) {
  stage::static_<int> fallback = 1;
  if (x > 8) fallback = 2;
  try {
    return half(x);
  } catch (const Odd&) {
    return -fallback;
  }
}

int main() {
  const int rows[][4] = {{2, 4, 6, 8}, {0, 3, 10, 2}, {2, 12, 1, 1}, {4, 7, 2, 2}, {1, 9, 2, 2}, {30, 5, 20, 2}};
  for (const int* row : rows) {
    std::printf("%d\n", unrolled(row));
    std::printf("%d\n", nested_loops(row, 4));
  }
  for (const int x : {3, 4, 9, 48}) {
    std::printf("%d\n", until_it_throws(x));
    std::printf("%d\n", shared_body(x));
  }
}
