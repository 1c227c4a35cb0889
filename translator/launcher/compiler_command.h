// A compiler's command line, as far as a launcher must know it. Nothing in this folder uses LLVM, which takes longer to
// load than a command without entries may be delayed.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stagecraft::launcher {

/// Is set for a compiler that gets staged sources, so that a second launcher in the command leaves them alone.
inline constexpr const char* staged_variable = "STAGECRAFT_STAGED";

struct CompilerCommand {
  std::vector<std::string> compiler;   ///< With any launchers before it.
  std::vector<std::string> arguments;  ///< With response files expanded.
  std::vector<std::size_t> sources;    ///< The indices of the C++ source files.
  std::vector<std::size_t> forced;     ///< The indices of the arguments that end in the name of a forced header.
  bool preprocesses = false;
  bool makes_code = true;
  bool is_complete = true;  ///< False if the last flag lacks its value.
  std::string output;
  bool writes_depfile = false;
  std::string depfile;  ///< If the command names it.
  std::vector<std::string> quote_directories;
  std::vector<std::string> directories;  ///< Of -I.
  std::vector<std::string> definitions;
  std::vector<std::string> flags;  ///< All arguments but for inputs, outputs and what chooses the kind of output.

  std::string forced_header(std::size_t index) const;
};

/// Splits as a response file is split: at white space, with quotes and backslashes.
std::vector<std::string> split_words(std::string_view text);

/// Empty if it is no regular file that can be read.
std::string contents_of(const std::string& path);

/// Such as ccache: a program that hands the rest of its command on unchanged.
bool is_known_launcher(std::string_view program);

/// How many of the words are `stagecraft compile` and its options, once or more. Values must be joined by `=`.
std::size_t own_launcher_length(std::span<const std::string> words);

/// How many of the words, which are not none, start the compiler.
std::size_t compiler_length(std::span<const std::string> words);

CompilerCommand parse_compiler_command(std::span<const std::string> words);

/// Where a flag can be added to the command's words.
std::vector<std::string>::iterator end_of_flags(std::vector<std::string>& words, const CompilerCommand& command);

/// The words with the directory of our headers added, where it can hide no other header.
std::vector<std::string> with_our_headers(std::vector<std::string> words, const CompilerCommand& command,
                                          const std::string& directory);

/// Replaces this process. If it cannot, says so and exits as a shell would.
[[noreturn]] void become(const std::vector<std::string>& words);

}  // namespace stagecraft::launcher
