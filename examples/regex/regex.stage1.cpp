// The first stage. Running it generates the second.
#include "regex.cpp"

#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/keyed.h>
#include <utility>

namespace staged {

stage::code<bool> matches(const char* pattern, stage::code<const char*> text);

stage::code<bool> is_number(stage::code<const char*> text) {
  return staged::matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?", text);
}

stage::code<bool> matches(const char* pattern, stage::code<const char*> text) {
  stage::name(text, "text");
  const ::Nfa nfa = ::Parser(pattern).parse();
  std::set<int> states = std::set<int>(std::initializer_list<int>{0});
  const stage::keyed states_by_value(states);
  for (; stage::branch(stage::deref(text) != 0); ++text) {
    std::set<int> next;
    const stage::keyed next_by_value(next);
    {
      std::vector<::Range> range = ::live_ranges(nfa, states);
      unsigned long count = range.size();
      unsigned long i = 0uL;
      for (; i < count; ++i) {
        const ::Range range_2 = range[i];
        if (stage::branch(range_2.low == range_2.high                        ? stage::deref(text) == range_2.low
                          : stage::branch(stage::deref(text) >= range_2.low) ? stage::deref(text) <= range_2.high
                                                                             : stage::code<bool>(false))) {
          next = ::advance(nfa, states, static_cast<int>(range_2.low));
          break;
        }
      }
    }
    if (next.empty()) {
      return false;
    }
    states = std::move(next);
  }
  return ::accepts(nfa, states);
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::is_number>();
}
