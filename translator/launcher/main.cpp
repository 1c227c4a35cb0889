// The program `stagecraft`. It starts the compiler for a command that has nothing to stage, and else the translator.
#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "translator/launcher/quick_scan.h"

namespace {

/// What follows `compile` and its options. Empty if only the translator can tell where the options end.
std::span<const std::string> compiler_words(std::span<const std::string> words) {
  if (words.size() < 3 || words[1] != "compile") return {};
  const auto first =
      std::find_if(words.begin() + 2, words.end(), [](const std::string& word) { return !word.starts_with('-'); });
  const bool may_be_value = first[-1].starts_with('-') && first[-1] != "--" && first[-1].find('=') == std::string::npos;
  return may_be_value ? words.first(0) : words.subspan(first - words.begin());
}

}  // namespace

int main(int argc, char** argv) {
  using namespace stagecraft::launcher;
  std::vector<std::string> words(argv, argv + argc);
  std::error_code error;
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path();
  if (error || words.empty()) {
    std::fputs("stagecraft: error: cannot find the tool's own files through /proc/self/exe\n", stderr);
    return 1;
  }
  if (const std::span compiler = compiler_words(words); !compiler.empty()) {
    const CompilerCommand command = parse_compiler_command(compiler);
    if (sources_to_examine(command).empty())
      become(with_our_headers({compiler.begin(), compiler.end()}, command, prefix / "include"));
  }
  words.front() = prefix / "lib/stagecraft-translator";
  become(words);
}
