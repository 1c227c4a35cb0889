// One loop with three ways out, in each --control mode: `break` and `return`, one exit under a flag, and labels.
// output loop_exits.sese.staged.cpp: --control=sese
// output loop_exits.goto.staged.cpp: --control=goto
// output loop_exits.dot: --emit=cfg
// output loop_exits.sese.dot: --emit=cfg --control=sese
// expect read_number: loops=1 breaks=1 returns=2
#include <stagecraft/stage.h>

#include <cstdio>

/// The number that a text begins with, or -1 if it is over 9999.
STAGED int read_number(const char* text, int size) {
  int number = 0;
  for (int i = 0; i < size; ++i) {
    if (text[i] == ',') continue;
    if (text[i] < '0' || text[i] > '9') break;
    number = number * 10 + (text[i] - '0');
    if (number > 9999) return -1;
  }
  return number;
}

int main() { std::printf("%d %d %d\n", read_number("1,984", 4), read_number("42nd", 4), read_number("123456", 6)); }
