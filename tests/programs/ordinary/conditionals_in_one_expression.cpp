// Paths meet again after each `?:` and `||` of an expression, so the output grows in step with their number.
// bytes: 6000
#include <stagecraft/stage.h>

#include <cstdio>

#define TWELVE(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11)
#define TERM(i) +(p[i] > 0 ? p[i] : (i))
#define PLACE(i) +(p[i] > 0 ? p[i] : p[11 - (i)])
#define WORD(i) , p[i] > 0 ? "y" : "n"
#define RANGE(i) || (p[0] >= (i) * 10 && p[0] <= (i) * 10 + 4)

STAGED void show(const int* p) {
  std::printf("%d %d\n", 0 TWELVE(TERM), 0 TWELVE(PLACE));
  std::printf("%s%s%s%s%s%s%s%s%s%s%s%s\n" TWELVE(WORD));
  std::printf("%d\n", p[0] == -1 TWELVE(RANGE));
}

int main() {
  const int values[] = {3, -1, 0, 47, 5, -9, 112, 0, 8, 1, -2, 64, 7, 0, 21};
  for (int skip = 0; skip < 4; ++skip) show(values + skip);
}
