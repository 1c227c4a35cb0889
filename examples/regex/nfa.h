// Parses a regular expression into an NFA. This is ordinary C++, with no mark in it.
#pragma once

#include <set>
#include <stdexcept>
#include <vector>

using States = std::set<int>;
using Characters = std::set<int>;

/// Glushkov's automaton: a state for each character or class in the pattern, and state 0 for the start.
struct Nfa {
  std::vector<Characters> entered_on = {{}};
  std::vector<States> successors = {{}};
  States accepting;
};

/// Takes characters, `\` escapes, classes such as `[a-z_]`, groups, `|`, `*`, `+` and `?`.
class Parser {
 public:
  explicit Parser(const char* pattern) : at_(pattern) {}

  Nfa parse() {
    const Fragment whole = sequence({false, {0}, {0}}, alternatives());
    if (*at_ != '\0') throw std::invalid_argument("the pattern has a stray ')'");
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
      if (!take(')')) throw std::invalid_argument("the pattern lacks a ')'");
      return group;
    }
    nfa_.entered_on.push_back(take('[') ? character_class() : Characters{character()});
    const int state = static_cast<int>(nfa_.successors.size());
    nfa_.successors.emplace_back();
    return {false, {state}, {state}};
  }

  Characters character_class() {
    Characters members;
    while (!take(']')) {
      const int low = character();
      const int high = take('-') ? character() : low;
      for (int member = low; member <= high; ++member) members.insert(member);
    }
    return members;
  }

  int character() {
    take('\\');
    if (*at_ == '\0') throw std::invalid_argument("the pattern ends too early");
    return static_cast<unsigned char>(*at_++);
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

inline States advance(const Nfa& nfa, const States& states, int character) {
  States next;
  for (const int state : states)
    for (const int successor : nfa.successors[state])
      if (nfa.entered_on[successor].contains(character)) next.insert(successor);
  return next;
}

inline bool accepts(const Nfa& nfa, const States& states) {
  for (const int state : states)
    if (nfa.accepting.contains(state)) return true;
  return false;
}
