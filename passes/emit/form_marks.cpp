#include "passes/emit/form_marks.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <vector>

namespace stagecraft::emit {
namespace {

/// A note is the form's number and the length of its text, between two of these. No C++ text holds one.
constexpr char note_edge = '\0';

}  // namespace

std::string with_form_note(std::string text, std::uint32_t form) {
  const std::string note = std::to_string(form) + " " + std::to_string(size_without_notes(text));
  return std::move(text) + note_edge + note + note_edge;
}

std::size_t size_without_notes(std::string_view text) {
  std::size_t size = 0;
  for (llvm::StringRef rest = text; !rest.empty();) {
    const auto [plain, after] = rest.split(note_edge);
    size += plain.size();
    rest = after.split(note_edge).second;
  }
  return size;
}

std::string with_form_marks(std::string_view text) {
  std::string plain;
  std::vector<std::string> marks_before(size_without_notes(text) + 1);
  for (llvm::StringRef rest = text; !rest.empty();) {
    const auto [before, after] = rest.split(note_edge);
    const auto [note, next] = after.split(note_edge);
    plain += before;
    rest = next;
    const auto [form, length] = note.split(' ');
    std::size_t size = 0;
    if (length.getAsInteger(10, size) || size == 0) continue;
    // The note of an outer form comes after those within it, and its mark goes between theirs and earlier ends.
    std::string& marks = marks_before[plain.size() - size];
    marks.insert(std::min(marks.find("/*form"), marks.size()), "/*form " + form.str() + "*/");
    marks_before[plain.size()] += "/*end*/";
  }
  std::string result;
  for (std::size_t i = 0; i <= plain.size(); ++i) {
    if (!marks_before[i].empty() && result.ends_with('/')) result += ' ';
    result += marks_before[i];
    if (i < plain.size()) result += plain[i];
  }
  return result;
}

}  // namespace stagecraft::emit
