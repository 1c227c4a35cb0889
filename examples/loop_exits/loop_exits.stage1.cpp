// The first stage. Running it generates the second.
#include "loop_exits.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

stage::code<int> read_number(stage::code<const char*> text, stage::code<int> size) {
  stage::code<int> number = stage::named("number", 0);
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < size); ++i) {
    if (stage::branch(stage::at(text, i) == ',')) {
      continue;
    }
    if (stage::branch(stage::at(text, i) < '0') || stage::branch(stage::at(text, i) > '9')) {
      break;
    }
    number = number * 10 + (stage::at(text, i) - '0');
    if (stage::branch(number > 9999)) {
      return -1;
    }
  }
  return number;
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::read_number>();
}
