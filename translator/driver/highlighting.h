// C++ as HTML, with syntax colours.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace stagecraft {

std::string html_escaped(llvm::StringRef text);

class HighlightedText {
 public:
  /// Keeps a reference to the text.
  explicit HighlightedText(const std::string& text);

  /// `part` lies in the text.
  std::string html(llvm::StringRef part) const;

 private:
  const std::string& text_;
  std::vector<const char*> styles_;  ///< For each byte: its class in the style sheet, or null.
};

}  // namespace stagecraft
