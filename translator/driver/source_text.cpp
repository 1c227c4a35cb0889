#include "translator/driver/source_text.h"

#include <algorithm>

namespace stagecraft {

std::size_t next_line(std::string_view text, std::size_t offset) {
  const std::size_t end = text.find_first_of("\r\n", offset);
  if (end == std::string_view::npos) return end;
  return end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find_first_of("\r\n")));
    text.remove_prefix(std::min(next_line(text, lines.back().size()), text.size()));
  }
  return lines;
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  if (offset != 0 && offset < text.size() && text.substr(offset - 1).starts_with("\r\n")) --offset;
  const std::size_t previous_end = text.substr(0, offset).find_last_of("\r\n");
  if (previous_end != std::string_view::npos) return previous_end + 1;
  return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

unsigned line_number(std::string_view text, std::size_t offset) {
  unsigned number = 1;
  for (std::size_t at = next_line(text, 0); at <= offset && at != std::string_view::npos; at = next_line(text, at))
    ++number;
  return number;
}

}  // namespace stagecraft
