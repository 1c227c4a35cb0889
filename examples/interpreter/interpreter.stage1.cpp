// The first stage. Running it generates the second.
#include "interpreter.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

void interpret(const char* program, stage::code<unsigned char*> tape);

void greet(stage::code<unsigned char*> tape) {
  staged::interpret("[>+++++++++>++++>+<<<-]>.+.>+.>++.", tape);
}

void interpret(const char* program, stage::code<unsigned char*> tape) {
  stage::name(tape, "tape");
  stage::code<int> head = stage::named("head", 0);
  for (int pc = 0; program[pc] != 0; ++pc) {
    switch (static_cast<int>(program[pc])) {
      case '>':
        ++head;
        break;
      case '<':
        --head;
        break;
      case '+':
        ++stage::at(tape, head);
        break;
      case '-':
        --stage::at(tape, head);
        break;
      case '.':
        stage::call<int>("putchar($0)", stage::cast<int>(stage::at(tape, head)));
        break;
      case '[':
        if (stage::branch(stage::at(tape, head) == 0)) {
          pc = ::matching_bracket(program, pc);
        }
        break;
      case ']':
        pc = ::matching_bracket(program, pc) - 1;
        break;
      default:
        break;
    }
  }
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::greet>();
}
