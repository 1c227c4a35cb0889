// What the tool tells its user about the input.
#pragma once

#include <compare>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stagecraft {

/// A position in the user's source. Lines and columns count from 1; line 0 stands for the file as a whole.
struct Place {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  friend auto operator<=>(const Place&, const Place&) = default;
};

enum class Severity : std::uint8_t { Error, Warning, Remark };

struct Note {
  Place place;
  std::string message;
};

/// Replaces `length` bytes at `place` with `text`.
struct FixIt {
  Place place;
  unsigned length = 0;
  std::string text;
};

/// The names of the warnings, as `-Wno-NAME` takes them.
namespace warning {
inline constexpr std::string_view unstaged = "unstaged";
inline constexpr std::string_view unspecialized = "unspecialized";
inline constexpr std::string_view growth = "growth";
inline constexpr std::string_view trap = "trap";
inline constexpr std::string_view roll = "roll";
inline constexpr std::string_view header_entry = "header-entry";
inline constexpr std::string_view all[] = {unstaged, unspecialized, growth, trap, roll, header_entry};
}  // namespace warning

struct Diagnostic {
  Severity severity = Severity::Error;
  Place place;
  std::string message;
  std::vector<Note> notes = {};
  std::vector<FixIt> fixes = {};
  std::string_view name = {};  ///< Of a warning.
};

/// Collects the warnings and remarks of one translation.
using Diagnostics = std::vector<Diagnostic>;

/// A fault in the user's input, which ends the translation of the file. Our own bugs are `std::logic_error`s.
class InputError : public std::exception {
 public:
  explicit InputError(Diagnostics errors) : errors_(std::move(errors)) {}
  InputError(Place place, std::string message, std::vector<Note> notes = {})
      : errors_{{Severity::Error, std::move(place), std::move(message), std::move(notes)}} {}

  const Diagnostics& errors() const { return errors_; }
  const char* what() const noexcept override { return errors_.front().message.c_str(); }

 private:
  Diagnostics errors_;
};

}  // namespace stagecraft
