#include "translator/driver/source_text.h"

#include <algorithm>

namespace stagecraft {

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  const std::size_t previous_end = text.substr(0, offset).rfind('\n');
  if (previous_end != std::string_view::npos) return previous_end + 1;
  return text.starts_with(byte_order_mark) ? std::min(offset, byte_order_mark.size()) : 0;
}

unsigned line_number(std::string_view text, std::size_t offset) {
  return 1 + static_cast<unsigned>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace stagecraft
