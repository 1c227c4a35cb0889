// A regular expression, parsed from its text, becomes a DFA. The matcher only simulates an NFA. Its set of states is
// static_, so code is generated once for each set that can occur: staging does the subset construction.
// flags: --control=goto
// expect is_number: calls=0
#include <stagecraft/stage.h>

#include <cstdio>
#include <utility>
#include <vector>

#include "nfa.h"

using stage::static_;

struct Range {
  char low;
  char high;
};

/// The runs of ASCII characters that lead somewhere from these states, and that the automaton cannot tell apart.
std::vector<Range> live_ranges(const Nfa& nfa, const States& states) {
  std::vector<Range> ranges;
  for (int character = 1; character < 128; ++character) {
    const States next = advance(nfa, states, character);
    if (next.empty()) continue;
    if (next != advance(nfa, states, character - 1)) ranges.push_back({static_cast<char>(character), 0});
    ranges.back().high = static_cast<char>(character);
  }
  return ranges;
}

bool matches(const char* pattern, const char* text) {
  const static_<Nfa> nfa = Parser(pattern).parse();
  static_<States> states = {0};
  for (; *text != '\0'; ++text) {
    static_<States> next;
    for (const Range range : live_ranges(nfa, states)) {
      if (range.low == range.high ? *text == range.low : *text >= range.low && *text <= range.high) {
        next = advance(nfa, states, range.low);
        break;
      }
    }
    if (next.empty()) return false;
    states = std::move(next);
  }
  return accepts(nfa, states);
}

STAGED bool is_number(const char* text) {
  const char text_value = *text;
  char value;
  switch (text_value) {
    case '\0':
      return false;
    case '-':
      goto state_1;
    case '0':
      goto state_2;
  }
  goto state_3;
state_1: {
  ++text;
  const char text_value_2 = *text;
  if (text_value_2 == '\0') return false;
  if (text_value_2 == '0') goto state_2;
  if (text_value_2 >= '1' && text_value_2 <= '9') goto state_4;
  return false;
}
state_2: {
  ++text;
  const char text_value_2 = *text;
  if (text_value_2 == '\0') return true;
  if (text_value_2 == '.') goto state_6;
  return false;
}
state_3:
  if (text_value < '1' || text_value > '9') return false;
state_4: {
  ++text;
  const char text_value_2 = *text;
  if (text_value_2 == '\0') return true;
  if (text_value_2 == '.') goto state_6;
  if (text_value_2 < '0' || text_value_2 > '9') return false;
}
state_5:
  ++text;
  if (*text == '\0') return true;
  value = *text;
  if (value != '.') goto state_8;
state_6: {
  ++text;
  const char text_value_2 = *text;
  if (text_value_2 == '\0' || text_value_2 < '0' || text_value_2 > '9') return false;
}
state_7: {
  ++text;
  if (*text == '\0') return true;
  const char text_value_2 = *text;
  if (text_value_2 >= '0' && text_value_2 <= '9') goto state_7;
  return false;
}
state_8:
  if (value >= '0' && value <= '9') goto state_5;
  return false;
}

int main() {
  for (const char* text : {"0", "-12", "3.25", "007", "1.", "", "-", "12a", "10.01"})
    std::printf("'%s' %s\n", text, is_number(text) ? "is a number" : "is not");
}
