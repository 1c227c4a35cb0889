#include "translator/driver/layout.h"

#include <clang/Format/Format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "passes/support/diagnostic.h"
#include "translator/driver/source_text.h"

namespace stagecraft {
namespace {

using clang::format::FormatStyle;

constexpr std::size_t longest_formatted_text = 48'000;

bool is_directive(llvm::StringRef line) { return line.ltrim(" \t").starts_with("#"); }

/// Whether a line so far holds only numbers of a table.
bool is_row_of_numbers(llvm::StringRef line) {
  return line.ends_with(",") && line.find_first_not_of("0123456789abcdefABCDEFxLU.+-, ") == llvm::StringRef::npos &&
         !llvm::isAlpha(line.ltrim()[0]);
}

/// Leaves directives alone: the text of a pragma is the user's, and stays on its one line. So do the rows of a table,
/// whose numbers would get a line each if they differed in length.
std::string reformatted(const std::string& text, const FormatStyle& style) {
  if (text.size() > longest_formatted_text) return text;
  std::string result;
  std::size_t copied = 0;
  for (const auto& edit : clang::format::reformat(style, text, {{0, static_cast<unsigned>(text.size())}})) {
    const llvm::StringRef before = llvm::StringRef(text).slice(line_start(text, edit.getOffset()), edit.getOffset());
    if ((is_directive(before) || is_row_of_numbers(before)) && text[edit.getOffset()] != '\n') continue;
    if (is_row_of_numbers(before) && !edit.getReplacementText().contains('\n')) continue;
    result.append(text, copied, edit.getOffset() - copied).append(edit.getReplacementText());
    copied = edit.getOffset() + edit.getLength();
  }
  return result.append(text, copied);
}

std::string indented(const std::string& text, std::string_view indent) {
  if (indent.empty()) return text;
  std::string result;
  for (const std::string_view line : split_lines(text)) {
    if (!line.empty() && !is_directive(line)) result += indent;
    result.append(line).push_back('\n');
  }
  return result;
}

FormatStyle style_for(const std::string& source) {
  // The name only says where to look and that the language is C++.
  auto found = clang::format::getStyle("file", source + ".cpp", "none", "", nullptr, /*AllowUnknownOptions=*/true);
  if (!found) throw InputError({source}, "cannot use its .clang-format: " + llvm::toString(found.takeError()));
  FormatStyle style = *found;
  if (style == clang::format::getNoStyle()) {
    style = clang::format::getGoogleStyle(FormatStyle::LK_Cpp);
    style.ColumnLimit = 120;
    style.DerivePointerAlignment = false;
  }
  style.LineEnding = FormatStyle::LE_LF;
  style.BreakStringLiterals = false;
  return style;
}

}  // namespace

std::string indented_by_braces(std::string_view text) {
  std::string result;
  std::size_t depth = 0;
  for (const llvm::StringRef line : split_lines(text)) {
    if (line.starts_with("}") && depth > 0) --depth;
    const bool is_label = line.ends_with(":") && depth > 0;
    if (!line.empty()) result.append(2 * depth - (is_label ? 1 : 0), ' ');
    result.append(line).push_back('\n');
    if (line.ends_with("{") && !line.starts_with("namespace")) ++depth;
  }
  return result;
}

Layout::Layout(const std::string& source) : style_(std::make_unique<FormatStyle>(style_for(source))) {}

Layout::~Layout() = default;

std::string Layout::declarations(const std::string& text, std::string_view indent) const {
  FormatStyle style = *style_;
  style.ColumnLimit -= std::min(static_cast<unsigned>(indent.size()), style.ColumnLimit / 2);
  style.AllowShortFunctionsOnASingleLine = FormatStyle::SFS_Inline;
  return indented(reformatted(text, style), indent);
}

std::string Layout::body(const std::string& text, std::string_view indent) const {
  const std::string function = declarations("void f() " + text + "\n", indent);
  return llvm::StringRef(function).slice(function.find('{'), function.rfind('}') + 1).str();
}

}  // namespace stagecraft
