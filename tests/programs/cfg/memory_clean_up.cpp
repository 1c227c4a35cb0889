// Loads and stores go only where no other name can reach the memory, and locals in memory become variables.
// standalone: yes
// expect overlapping:
// expect through_bytes:
// expect swapped: vars=0
// expect named_digit: branches=1
#include <stagecraft/stage.h>

#include <cstdio>

struct Point {
  int x, y;
};

extern "C" STAGED int overlapping(int* p, int* q, int i) {
  p[0] = 1;
  q[0] = 2;
  const int first = p[0];
  p[i] = 3;
  p[1] = p[0] + first;
  p[1] += q[1];
  return p[0] * 100 + p[1];
}

extern "C" STAGED int through_bytes(int* p) {
  *p = 0x01020304;
  reinterpret_cast<unsigned char*>(p)[2] = 9;
  return *p;
}

extern "C" STAGED int swapped(int a, int b) {
  stage::dyn<Point> point;
  point.x = a;
  point.y = b;
  stage::dyn<Point> copy = point;
  point.x = copy.y;
  point.y = copy.x;
  return point.x * 10 + point.y;
}

extern "C" STAGED int named_digit(char letter) {
  if (letter == 'o') return 1;
  if (letter == 't') return 2;
  if (letter == 'f' || letter == 'v') return 5;
  return 0;
}

int main() {
  for (int shift = 0; shift < 2; ++shift) {
    for (int i = 0; i < 3; ++i) {
      int cells[4] = {5, 6, 7, 8};
      std::printf("%d ", overlapping(cells, cells + shift, i));
    }
  }
  int word = 0;
  std::printf("%x %d\n", through_bytes(&word), swapped(3, 4));
  for (const char letter : "otfvx") std::printf("%d", named_digit(letter));
}
