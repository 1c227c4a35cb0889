// Lines of a source file, as bytes in whatever encoding it has.
#pragma once

#include <string_view>
#include <vector>

namespace stagecraft {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The offset after the next line end, or npos. As in GCC and Clang, a line ends in LF, CR LF or a lone CR.
std::size_t next_line(std::string_view text, std::size_t offset);

/// Without their line ends.
std::vector<std::string_view> split_lines(std::string_view text);

/// The offset at which the line around `offset` begins.
std::size_t line_start(std::string_view text, std::size_t offset);

/// Counts from 1.
unsigned line_number(std::string_view text, std::size_t offset);

}  // namespace stagecraft
