// Lays generated code out with libFormat, in the user's style.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace clang::format {
struct FormatStyle;
}

namespace stagecraft {

/// Indents text that has a statement a line and no indentation. Each line keeps its number.
std::string indented_by_braces(std::string_view text);

class Layout {
 public:
  /// Takes the nearest .clang-format above `source`. Throws InputError if that cannot be read.
  explicit Layout(const std::string& source);
  ~Layout();

  /// Whole declarations. Very long text comes back as it is, since libFormat would dominate the run.
  std::string declarations(const std::string& text, std::string_view indent = "") const;

  /// From `{` to `}`, for a function whose declaration stands at `indent`.
  std::string body(const std::string& text, std::string_view indent) const;

 private:
  std::unique_ptr<clang::format::FormatStyle> style_;
};

}  // namespace stagecraft
