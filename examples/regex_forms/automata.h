// The tables of a matcher. All of this runs in the first stage, as ordinary C++.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../regex/nfa.h"

constexpr int alphabet = 256;
constexpr int word_bits = 64;
constexpr int field_bits = 6;

/// Whether the pattern must match the whole text, or any part of it.
enum class Extent { whole, part };

/// State 0 is the start.
struct Dfa {
  std::vector<int> next;  ///< A row for each state, with a column for each byte.
  std::vector<int> accepting;
};

inline Dfa dfa_of(const Nfa& nfa, Extent extent) {
  Dfa dfa;
  std::vector<States> found = {{0}};
  for (std::size_t state = 0; state < found.size(); ++state) {
    const States states = found[state];
    dfa.accepting.push_back(accepts(nfa, states));
    for (int byte = 0; byte < alphabet; ++byte) {
      States next = advance(nfa, states, byte);
      if (extent == Extent::part) next.insert(0);
      if (extent == Extent::part && accepts(nfa, states)) next = states;
      const auto known = std::find(found.begin(), found.end(), next);
      dfa.next.push_back(static_cast<int>(known - found.begin()));
      if (known == found.end()) found.push_back(next);
    }
  }
  return dfa;
}

/// For each byte, the next state of every state in one word. A state is the position of its own field in that word.
inline std::vector<std::uint64_t> packed_columns(const Dfa& dfa) {
  std::vector<std::uint64_t> columns(alphabet);
  for (std::size_t i = 0; i < dfa.next.size(); ++i)
    columns[i % alphabet] |= static_cast<std::uint64_t>(dfa.next[i] * field_bits) << (i / alphabet * field_bits);
  return columns;
}

inline std::uint64_t packed_accepting(const Dfa& dfa) {
  std::uint64_t accepting = 0;
  for (std::size_t state = 0; state < dfa.accepting.size(); ++state)
    if (dfa.accepting[state] != 0) accepting |= std::uint64_t{1} << (state * field_bits);
  return accepting;
}

/// The length of a pattern that is one class after another, or 0 for any other.
inline int chain_length(const Nfa& nfa) {
  const int last = static_cast<int>(nfa.successors.size()) - 1;
  for (int state = 0; state < last; ++state)
    if (nfa.successors[state] != States{state + 1}) return 0;
  return nfa.successors[last].empty() && nfa.accepting == States{last} ? last : 0;
}

/// For each byte, a bit for each position of a chain at which it does not fit.
inline std::vector<std::uint64_t> chain_misfits(const Nfa& nfa) {
  std::vector<std::uint64_t> misfits(alphabet);
  for (int byte = 0; byte < alphabet; ++byte)
    for (int position = 0; position < chain_length(nfa); ++position)
      if (!nfa.entered_on[position + 1].contains(byte)) misfits[byte] |= std::uint64_t{1} << position;
  return misfits;
}
