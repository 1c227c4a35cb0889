// A stack machine whose program counter and stack depth belong to the first stage. Dispatch disappears, the stack
// and the locals become plain variables, and the bytecode's jumps come back as a loop and an `if`.
// expect collatz_steps: loops=1 calls=0
#include <stagecraft/stage.h>

#include <cstdio>
#include <vector>

using stage::dyn;
using stage::static_;

enum class Op { push, load, store, add, multiply, divide, remainder, greater, jump, jump_if_zero, halt };

struct Instruction {
  Op op;
  int operand = 0;
};

long compute(Op op, long a, long b) {
  if (op == Op::add) return a + b;
  if (op == Op::multiply) return a * b;
  if (op == Op::divide) return a / b;
  if (op == Op::remainder) return a % b;
  return a > b;
}

long pop(std::vector<dyn<long>>& stack) {
  const long top = stack.back();
  stack.pop_back();
  return top;
}

long execute(const std::vector<Instruction>& code, long argument) {
  std::vector<dyn<long>> stack;
  dyn<long> locals[2] = {argument, 0};
  for (static_<int> pc = 0;;) {
    const Instruction instruction = code[pc++];
    switch (instruction.op) {
      case Op::push:
        stack.push_back(instruction.operand);
        break;
      case Op::load:
        stack.push_back(locals[instruction.operand]);
        break;
      case Op::store:
        locals[instruction.operand] = pop(stack);
        break;
      case Op::jump:
        pc = instruction.operand;
        break;
      case Op::jump_if_zero:
        if (pop(stack) == 0) pc = instruction.operand;
        break;
      case Op::halt:
        return pop(stack);
      default: {
        const long right = pop(stack);
        stack.back() = compute(instruction.op, stack.back(), right);
      }
    }
  }
}

std::vector<Instruction> collatz_bytecode() {
  using enum Op;
  constexpr int n = 0;
  constexpr int steps = 1;
  // clang-format off
  return {
      /*  0 */ {load, n}, {push, 1}, {greater}, {jump_if_zero, 23},
      /*  4 */ {load, n}, {push, 2}, {remainder}, {jump_if_zero, 14},
      /*  8 */ {load, n}, {push, 3}, {multiply}, {push, 1}, {add}, {jump, 17},
      /* 14 */ {load, n}, {push, 2}, {divide},
      /* 17 */ {store, n}, {load, steps}, {push, 1}, {add}, {store, steps}, {jump, 0},
      /* 23 */ {load, steps}, {halt},
  };
  // clang-format on
}

STAGED long collatz_steps(long n) {
  long a = n;
  long a_2 = 0;
  while (a > 1) {
    if (a % 2 == 0) {
      a /= 2;
    } else {
      a = a * 3 + 1;
    }
    ++a_2;
  }
  return a_2;
}

int main() {
  for (const long n : {1, 6, 27, 97}) std::printf("%ld reaches 1 in %ld steps\n", n, collatz_steps(n));
}
