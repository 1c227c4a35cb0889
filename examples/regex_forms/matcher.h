// Four forms of a matcher, none of which branches on a character. The first stage picks one by the pattern.
#pragma once

#include <stagecraft/stage.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "automata.h"

using Byte = unsigned char;

/// The bytes that a search takes in one step.
constexpr int stride = 4;

inline bool equals_chain(const Nfa& nfa, const Byte* text, std::size_t size) {
  const stage::static_<std::vector<std::uint64_t>> misfits = chain_misfits(nfa);
  const stage::static_<std::size_t> length = chain_length(nfa);
  if (size != length) return false;
  std::uint64_t misfit = 0;
  for (std::size_t i = 0; i < length; ++i) misfit |= misfits[text[i]] >> i;
  return (misfit & 1) == 0;
}

/// Shift-or: bit k of `failed` is clear when the last k + 1 bytes fit the start of the chain. A match moves on into the
/// higher bits, so one look after each stride finds it.
inline bool contains_chain(const Nfa& nfa, const Byte* text, std::size_t size) {
  const stage::static_<std::vector<std::uint64_t>> misfits = chain_misfits(nfa);
  const stage::static_<int> last = chain_length(nfa) - 1;
  std::uint64_t failed = ~std::uint64_t{0};
  std::uint64_t always_failed = failed;
  std::size_t at = 0;
  for (; at + stride <= size; at += stride) {
    std::uint64_t misfit = 0;
    for (int i = 0; i < stride; ++i) misfit = misfit << 1 | misfits[text[at + i]];
    failed = failed << stride | misfit;
    always_failed &= failed;
  }
  for (; at < size; ++at) {
    failed = failed << 1 | misfits[text[at]];
    always_failed &= failed;
  }
  return ~always_failed >> last != 0;
}

/// The load does not wait for the state, so a byte costs one shift.
inline bool run_packed(const Dfa& dfa, const Byte* text, std::size_t size) {
  const stage::static_<std::vector<std::uint64_t>> columns = packed_columns(dfa);
  std::uint64_t state = 0;
  for (std::size_t at = 0; at < size; ++at) state = columns[text[at]] >> (state % word_bits);
  return (packed_accepting(dfa) >> (state % word_bits) & 1) != 0;
}

inline bool run_table(const Dfa& dfa, const Byte* text, std::size_t size) {
  int state = 0;
  for (std::size_t at = 0; at < size; ++at) state = dfa.next[state * alphabet + text[at]];
  return dfa.accepting[state] != 0;
}

inline bool matches(const char* pattern, Extent extent, const Byte* text, std::size_t size) {
  const stage::static_<Nfa> nfa = Parser(pattern).parse();
  if (const int length = chain_length(nfa); length > 0 && length <= word_bits - stride)
    return extent == Extent::whole ? equals_chain(nfa, text, size) : contains_chain(nfa, text, size);
  const stage::static_<Dfa> dfa = dfa_of(nfa, extent);
  return dfa.accepting.size() <= word_bits / field_bits ? run_packed(dfa, text, size) : run_table(dfa, text, size);
}
