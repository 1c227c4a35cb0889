// A regular expression, parsed from its text, becomes a DFA. The matcher only simulates an NFA. Its set of states is
// static_, so code is generated once for each set that can occur: staging does the subset construction.
// flags: --control=goto
// expect is_number: calls=0
#include <stagecraft/stage.h>

#include <cstdio>
#include <set>
#include <utility>
#include <vector>

using stage::static_;

using States = std::set<int>;

struct Range {
  char low;
  char high;
};

/// Glushkov's automaton: a state for each range of characters in the pattern, and state 0 for the start.
struct Nfa {
  std::vector<Range> entered_on = {{}};
  std::vector<States> successors = {{}};
  States accepting;
};

/// Takes characters, `\` escapes, ranges such as `[0-9]`, groups, `|`, `*`, `+` and `?`.
class Parser {
 public:
  explicit Parser(const char* pattern) : at_(pattern) {}

  Nfa parse() {
    const Fragment whole = sequence({false, {0}, {0}}, alternatives());
    nfa_.accepting = whole.last;
    return nfa_;
  }

 private:
  struct Fragment {
    bool may_be_empty;
    States first;
    States last;
  };

  Fragment alternatives() {
    Fragment result = {true, {}, {}};
    while (*at_ != '\0' && *at_ != '|' && *at_ != ')') result = sequence(result, repetition());
    if (!take('|')) return result;
    const Fragment other = alternatives();
    return {result.may_be_empty || other.may_be_empty, united(result.first, other.first),
            united(result.last, other.last)};
  }

  Fragment repetition() {
    Fragment result = atom();
    for (; *at_ == '*' || *at_ == '+' || *at_ == '?'; ++at_) {
      if (*at_ != '?') connect(result, result);
      if (*at_ != '+') result.may_be_empty = true;
    }
    return result;
  }

  Fragment atom() {
    if (take('(')) {
      Fragment group = alternatives();
      take(')');
      return group;
    }
    if (take('[')) {
      nfa_.entered_on.push_back({at_[0], at_[2]});
      at_ += 4;
    } else {
      take('\\');
      nfa_.entered_on.push_back({*at_, *at_});
      ++at_;
    }
    const int state = static_cast<int>(nfa_.successors.size());
    nfa_.successors.emplace_back();
    return {false, {state}, {state}};
  }

  Fragment sequence(const Fragment& a, const Fragment& b) {
    connect(a, b);
    return {a.may_be_empty && b.may_be_empty, a.may_be_empty ? united(a.first, b.first) : a.first,
            b.may_be_empty ? united(a.last, b.last) : b.last};
  }

  void connect(const Fragment& from, const Fragment& to) {
    for (const int state : from.last) nfa_.successors[state].insert(to.first.begin(), to.first.end());
  }

  static States united(States a, const States& b) {
    a.insert(b.begin(), b.end());
    return a;
  }

  bool take(char wanted) {
    if (*at_ != wanted) return false;
    ++at_;
    return true;
  }

  const char* at_;
  Nfa nfa_;
};

States advance(const Nfa& nfa, const States& states, int character) {
  States next;
  for (const int state : states)
    for (const int successor : nfa.successors[state])
      if (nfa.entered_on[successor].low <= character && character <= nfa.entered_on[successor].high)
        next.insert(successor);
  return next;
}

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

bool accepts(const Nfa& nfa, const States& states) {
  for (const int state : states)
    if (nfa.accepting.contains(state)) return true;
  return false;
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
  char t;
  char t2;
  t = *text;
  switch (t) {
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
  const char t3 = *text;
  if (t3 == '\0') return false;
  if (t3 == '0') goto state_2;
  if (t3 >= '1' && t3 <= '9') goto state_4;
  return false;
}
state_2: {
  ++text;
  const char t3 = *text;
  if (t3 == '\0') return true;
  if (t3 == '.') goto state_6;
  return false;
}
state_3:
  if (t < '1' || t > '9') return false;
state_4: {
  ++text;
  const char t3 = *text;
  if (t3 == '\0') return true;
  if (t3 == '.') goto state_6;
  if (t3 < '0' || t3 > '9') return false;
}
state_5:
  ++text;
  if (*text == '\0') return true;
  t2 = *text;
  if (t2 != '.') goto state_8;
state_6: {
  ++text;
  const char t3 = *text;
  if (t3 == '\0' || t3 < '0' || t3 > '9') return false;
}
state_7: {
  ++text;
  if (*text == '\0') return true;
  const char t3 = *text;
  if (t3 >= '0' && t3 <= '9') goto state_7;
  return false;
}
state_8:
  if (t2 >= '0' && t2 <= '9') goto state_5;
  return false;
}

int main() {
  for (const char* text : {"0", "-12", "3.25", "007", "1.", "", "-", "12a", "10.01"})
    std::printf("'%s' %s\n", text, is_number(text) ? "is a number" : "is not");
}
