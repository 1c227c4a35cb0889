// The first stage. Running it generates the second.
#include "stack_vm.cpp"

#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>

namespace staged {

stage::code<long> execute(const std::vector<::Instruction>& code, stage::code<long> argument);
stage::code<long> pop(std::vector<stage::code<long>>& stack);
stage::code<long> compute(::Op op, stage::code<long> a, stage::code<long> b);

stage::code<long> collatz_steps(stage::code<long> n) {
  return staged::execute(::collatz_bytecode(), n);
}

stage::code<long> execute(const std::vector<::Instruction>& code, stage::code<long> argument) {
  stage::name(argument, "argument");
  std::vector<stage::code<long>> stack;
  stage::code<long> locals[2]{argument, stage::code<long>(0L)};
  for (int pc = 0;;) {
    const ::Instruction instruction = code[static_cast<unsigned long>(pc++)];
    switch (instruction.op) {
      case ::Op::push:
        stack.push_back(static_cast<long>(instruction.operand));
        break;
      case ::Op::load:
        stack.push_back(locals[instruction.operand]);
        break;
      case ::Op::store:
        locals[instruction.operand] = staged::pop(stack);
        break;
      case ::Op::jump:
        pc = instruction.operand;
        break;
      case ::Op::jump_if_zero:
        if (stage::branch(staged::pop(stack) == 0L)) {
          pc = instruction.operand;
        }
        break;
      case ::Op::halt:
        return staged::pop(stack);
      default: {
        stage::code<long> right = stage::named("right", staged::pop(stack));
        stack.back() = staged::compute(instruction.op, stack.back(), right);
      }
    }
  }
  stage::unreachable();
}

stage::code<long> pop(std::vector<stage::code<long>>& stack) {
  stage::code<long> top = stack.back();
  stack.pop_back();
  return top;
}

stage::code<long> compute(::Op op, stage::code<long> a, stage::code<long> b) {
  stage::name(a, "a");
  stage::name(b, "b");
  if (op == ::Op::add) {
    return a + b;
  }
  if (op == ::Op::multiply) {
    return a * b;
  }
  if (op == ::Op::divide) {
    return a / b;
  }
  if (op == ::Op::remainder) {
    return a % b;
  }
  return a > b;
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::collatz_steps>();
}
