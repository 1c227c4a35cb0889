// An interpreter for a tape language becomes a compiler. The one mark is on the program counter: since it belongs to
// the first stage, the dispatch happens at build time, and each pair of brackets comes out as a loop.
// expect greet: loops=1 calls=4 calls.putchar=4
#include <stagecraft/stage.h>

#include <cstdio>

using stage::static_;

int matching_bracket(const char* program, int pc) {
  const int direction = program[pc] == '[' ? 1 : -1;
  for (int depth = direction; depth != 0;) {
    pc += direction;
    depth += (program[pc] == '[') - (program[pc] == ']');
  }
  return pc;
}

void interpret(const char* program, unsigned char* tape) {
  int head = 0;
  for (static_<int> pc = 0; program[pc] != '\0'; ++pc) {
    switch (program[pc]) {
      case '>':
        ++head;
        break;
      case '<':
        --head;
        break;
      case '+':
        ++tape[head];
        break;
      case '-':
        --tape[head];
        break;
      case '.':
        std::putchar(tape[head]);
        break;
      case '[':
        if (tape[head] == 0) pc = matching_bracket(program, pc);
        break;
      case ']':
        pc = matching_bracket(program, pc) - 1;
        break;
      default:
        break;
    }
  }
}

STAGED void greet(unsigned char* tape) {
  while (tape[0] != 0) {
    tape[1] += 9;
    tape[2] += 4;
    ++tape[3];
    --tape[0];
  }
  putchar(tape[1]);
  ++tape[1];
  putchar(tape[1]);
  ++tape[2];
  putchar(tape[2]);
  tape[3] += 2;
  putchar(tape[3]);
}

int main() {
  unsigned char tape[4] = {8};
  greet(tape);
}
