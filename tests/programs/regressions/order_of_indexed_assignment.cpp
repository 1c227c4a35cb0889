// GCC finds the place before it makes the call. That shows if the call changes the index, also through a capture, and
// does not keep an interpreter's instruction from being known.
// expect run: loops<=1
// lacks run: "code" "switch"
#include <stagecraft/stage.h>

#include <cstdio>

STAGED void pop_in_place(int* stack, int top) {
  const auto pop = [&] { return stack[--top]; };
  stack[top] = pop();
}

STAGED void pop_at_known_index(int* stack) {
  int top = 2;
  const auto pop = [&] { return stack[--top]; };
  stack[top] = pop();
}

STAGED void push_depth(int* stack, int top) {
  const auto depth = [&] { return top; };
  stack[top++] = depth();
}

int step_down(int* counter) { return --*counter; }

STAGED void through_pointer(int* stack, int top) {
  int* counter = &top;
  stack[top] = step_down(counter);
}

enum Operation { Push, Store, StoreNext, Load, Subtract, JumpIf, Stop };
struct Instruction {
  Operation operation;
  int argument;
};
const Instruction code[] = {{StoreNext, 0}, {Stop, 3},  {Load, 0}, {Push, 1},   {Subtract, 0}, {Store, 0},
                            {Load, 0},      {JumpIf, 2}, {Push, 7}, {Stop, 0}};

STAGED int run(int* registers, int* stack, int top) {
  stage::static_<int> pc = 0;
  const auto pop = [&] { return stack[--top]; };
  const auto push = [&](int value) { stack[top++] = value; };
  const auto fetch = [&] { return code[pc++].argument; };
  const auto load = [&](int number) { push(registers[number]); };
  for (;;) {
    const Instruction& now = code[pc++];
    switch (now.operation) {
      case Push:
        push(now.argument);
        break;
      case Store:
        registers[now.argument] = pop();
        break;
      case StoreNext:
        registers[now.argument] = fetch();
        break;
      case Load:
        load(now.argument);
        break;
      case Subtract: {
        const int right = pop();
        push(pop() - right);
        break;
      }
      case JumpIf:
        if (pop() != 0) pc = now.argument;
        break;
      case Stop:
        return pop();
    }
  }
}

int main() {
  int stack[] = {10, 20, 30, 40}, registers[1];
  const auto show = [&] {
    for (int& value : stack) std::printf("%d ", value++);
  };
  pop_in_place(stack, 3), show();
  pop_at_known_index(stack), show();
  push_depth(stack, 1), show();
  through_pointer(stack, 3), show();
  std::printf("%d\n", run(registers, stack, 0));
}
