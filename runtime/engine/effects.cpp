#include "runtime/engine/effects.h"

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

#include <cxxabi.h>
#include "runtime/engine/report.h"

namespace stage::engine {

using protocol::Licence;
using protocol::LocaleTest;

extern "C" {
// The guard's code stores to these. They are state like any other, so each path has its own.
Licence stage_licence = Licence::None;
std::uint32_t stage_initializing = 0;
}

namespace {

STAGE_UNTRACKED bool has_met_world = false;

void meet_world() {
  if (!std::exchange(has_met_world, true)) report::write_text(protocol::Item::MetWorld, {});
}

bool is_ascii(long character) { return character >= -1 && character < 0x80; }

/// Up to the first character that no number holds in any locale.
std::string_view leading_number(const char* text) {
  text += std::strspn(text, " \t\n\v\f\r");
  const char* end = text;
  while (*end != '\0' && std::strchr(" \t\n\v\f\r()[]{}*/;:=<>^", *end) == nullptr) ++end;
  return {text, end};
}

/// Whether it converts only integers, pointers and narrow text, without grouping.
bool is_plain_format(const char* format) {
  while ((format = std::strchr(format, '%')) != nullptr) {
    format += 1 + std::strspn(format + 1, "-+ #0123456789.*$");
    const std::size_t length = std::strspn(format, "hlzjt");
    if (format[length] == '\0' || std::strchr(length == 0 ? "diouxXcsn%[" : "diouxXn", format[length]) == nullptr)
      return false;
    format += length + 1;
  }
  return true;
}

bool is_same_in_every_locale(LocaleTest test, long argument) {
  const char* const text = pointer_to(argument);
  switch (test) {
    case LocaleTest::Never:
      return false;
    case LocaleTest::Character:
      return is_ascii(argument);
    case LocaleTest::Case:  // Turkish has a dotless i.
      return is_ascii(argument) && argument != 'i' && argument != 'I';
    case LocaleTest::Integer:
      return (text[std::strspn(text, " \t\n\v\f\r")] & 0x80) == 0;
    case LocaleTest::Decimal:
      return std::ranges::none_of(leading_number(text), [](char c) { return c == '.' || c == ',' || (c & 0x80) != 0; });
    case LocaleTest::Format:
      return is_plain_format(text);
  }
  return false;
}

}  // namespace

void require_licence(Licence needed, const char* what) {
  if (stage_licence < needed) report::effect({needed, stage_initializing}, what);
  meet_world();
}

void check_output() {
  if (stage_licence != Licence::None) require_licence(Licence::Promise, "writes output");
  meet_world();
}

/// The guard calls these.
extern "C" void stage_effect(const char* what, Licence needed) { require_licence(needed, what); }

extern "C" void stage_reads_exception(const char* what) {
  if (abi::__cxa_current_exception_type() == nullptr) require_licence(Licence::Promise, what);
}

extern "C" void stage_reads_locale(const char* what, LocaleTest test, long argument) {
  // With a licence, the argument need not be fit to read.
  if (stage_licence >= Licence::Locale || !is_same_in_every_locale(test, argument))
    require_licence(Licence::Locale, what);
}

}  // namespace stage::engine
