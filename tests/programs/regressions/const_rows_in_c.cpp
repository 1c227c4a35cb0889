// C does not convert a pointer to an array into one to an array of const elements.
// standalone: yes
#include <stagecraft/stage.h>

#include <cstdio>

extern "C" STAGED int corner(const int rows[2][3]) { return rows[1][2]; }

extern "C" STAGED int walk(int (*first)[3], int (*second)[3], int steps) {
  int own[2][3] = {{steps, 1, 2}, {3, 4, steps}};
  const int(*rows)[3] = first;
  for (int i = 0; i < steps; ++i) rows = corner(rows) > 5 ? second : own;
  return corner(rows) + corner(own);
}

int main() {
  int first[2][3] = {{1, 2, 3}, {4, 5, 6}}, second[2][3] = {{}, {0, 0, 2}};
  for (int steps = 0; steps < 3; ++steps) std::printf("%d\n", walk(first, second, steps));
}
