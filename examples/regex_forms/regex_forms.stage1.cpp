// The first stage. Running it generates the second.
#include "regex_forms.cpp"

#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>

template <>
inline constexpr unsigned stage::type_number<std::vector<unsigned long>> = 25;
template <>
inline constexpr unsigned stage::type_number<std::vector<int>> = 26;

namespace staged {

stage::code<bool> matches(const char* pattern, ::Extent extent, stage::code<const unsigned char*> text,
                          stage::code<unsigned long> size);
stage::code<bool> equals_chain(const ::Nfa& nfa, stage::code<const unsigned char*> text,
                               stage::code<unsigned long> size);
stage::code<bool> contains_chain(const ::Nfa& nfa, stage::code<const unsigned char*> text,
                                 stage::code<unsigned long> size);
stage::code<bool> run_packed(const ::Dfa& dfa, stage::code<const unsigned char*> text, stage::code<unsigned long> size);
stage::code<bool> run_table(const ::Dfa& dfa, stage::code<const unsigned char*> text, stage::code<unsigned long> size);

stage::code<bool> is_time(stage::code<const unsigned char*> text, stage::code<unsigned long> size) {
  return staged::matches(::time_of_day, ::Extent::whole, text, size);
}

stage::code<bool> has_time(stage::code<const unsigned char*> text, stage::code<unsigned long> size) {
  return staged::matches(::time_of_day, ::Extent::part, text, size);
}

stage::code<bool> is_address(stage::code<const unsigned char*> text, stage::code<unsigned long> size) {
  return staged::matches("[a-z0-9._]+@[a-z0-9]+\\.[a-z]+", ::Extent::whole, text, size);
}

stage::code<bool> has_keyword(stage::code<const unsigned char*> text, stage::code<unsigned long> size) {
  return staged::matches("while|else|if", ::Extent::part, text, size);
}

stage::code<bool> matches(const char* pattern, ::Extent extent, stage::code<const unsigned char*> text,
                          stage::code<unsigned long> size) {
  stage::name(text, "text");
  stage::name(size, "size");
  const ::Nfa nfa = ::Parser(pattern).parse();
  {
    const int length = ::chain_length(nfa);
    if (length > 0 && length <= ::word_bits - ::stride) {
      return extent == ::Extent::whole ? staged::equals_chain(nfa, text, size)
                                       : staged::contains_chain(nfa, text, size);
    }
  }
  const ::Dfa dfa = ::dfa_of(nfa, extent);
  return dfa.accepting.size() <= ::word_bits / ::field_bits ? staged::run_packed(dfa, text, size)
                                                            : staged::run_table(dfa, text, size);
}

stage::code<bool> equals_chain(const ::Nfa& nfa, stage::code<const unsigned char*> text,
                               stage::code<unsigned long> size) {
  stage::name(text, "text");
  stage::name(size, "size");
  const std::vector<unsigned long> misfits = ::chain_misfits(nfa);
  const unsigned long length = ::chain_length(nfa);
  if (stage::branch(size != length)) {
    return false;
  }
  stage::code<unsigned long> misfit = stage::named("misfit", 0uL);
  {
    stage::unrolled loop(17);
    for (unsigned long i = 0uL; i < length; ++i) {
      loop.trip();
      misfit |= stage::at(stage::table(misfits, "misfits"), stage::at(text, i)) >> i;
    }
  }
  return (misfit & 1uL) == 0uL;
}

stage::code<bool> contains_chain(const ::Nfa& nfa, stage::code<const unsigned char*> text,
                                 stage::code<unsigned long> size) {
  stage::name(text, "text");
  stage::name(size, "size");
  const std::vector<unsigned long> misfits = ::chain_misfits(nfa);
  const int last = ::chain_length(nfa) - 1;
  stage::code<unsigned long> failed = stage::named("failed", ~0uL);
  stage::code<unsigned long> always_failed = stage::named<unsigned long>("always_failed", failed);
  stage::code<unsigned long> at = stage::named("at", 0uL);
  for (; stage::branch(at + ::stride <= size); at += ::stride) {
    stage::code<unsigned long> misfit = stage::named("misfit", 0uL);
    {
      const stage::budget budget(21);
      for (int i = 0; i < ::stride; ++i) {
        misfit = (misfit << 1) | stage::at(stage::table(misfits, "misfits"), stage::at(text, at + i));
      }
    }
    failed = (failed << ::stride) | misfit;
    always_failed &= failed;
  }
  for (; stage::branch(at < size); ++at) {
    failed = (failed << 1) | stage::at(stage::table(misfits, "misfits"), stage::at(text, at));
    always_failed &= failed;
  }
  return (~always_failed >> last) != 0uL;
}

stage::code<bool> run_packed(const ::Dfa& dfa, stage::code<const unsigned char*> text,
                             stage::code<unsigned long> size) {
  stage::name(text, "text");
  stage::name(size, "size");
  const std::vector<unsigned long> columns = ::packed_columns(dfa);
  stage::code<unsigned long> state = stage::named("state", 0uL);
  for (stage::code<unsigned long> at = stage::named("at", 0uL); stage::branch(at < size); ++at) {
    state = stage::at(stage::table(columns, "columns"), stage::at(text, at)) >> (state % ::word_bits);
  }
  return ((::packed_accepting(dfa) >> (state % ::word_bits)) & 1uL) != 0uL;
}

stage::code<bool> run_table(const ::Dfa& dfa, stage::code<const unsigned char*> text, stage::code<unsigned long> size) {
  stage::name(text, "text");
  stage::name(size, "size");
  stage::code<int> state = stage::named("state", 0);
  for (stage::code<unsigned long> at = stage::named("at", 0uL); stage::branch(at < size); ++at) {
    state = stage::at(stage::table(dfa.next, "next"), state * ::alphabet + stage::at(text, at));
  }
  return stage::at(stage::table(dfa.accepting, "accepting"), state) != 0;
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::is_time>();
  stage::entry<&staged::has_time>();
  stage::entry<&staged::is_address>();
  stage::entry<&staged::has_keyword>();
}
