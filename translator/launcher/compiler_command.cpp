#include "translator/launcher/compiler_command.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

namespace stagecraft::launcher {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string_view extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : path.substr(dot + 1);
}

bool names_cpp_source(std::string_view path) {
  return is_among(extension_of(path), {"cpp", "cc", "cxx", "c++", "C", "cp", "CPP"});
}

bool names_other_source(std::string_view path) {
  return is_among(extension_of(path), {"c", "h", "hh", "hpp", "hxx", "h++", "H", "cppm", "ixx", "mm", "cu"});
}

bool takes_next_word(std::string_view flag) {
  return is_among(flag, {"-o",
                         "-x",
                         "-I",
                         "-D",
                         "-U",
                         "-L",
                         "-l",
                         "-B",
                         "-T",
                         "-u",
                         "-z",
                         "-e",
                         "-MF",
                         "-MT",
                         "-MQ",
                         "-MJ",
                         "-iquote",
                         "-isystem",
                         "-idirafter",
                         "-include",
                         "-include-pch",
                         "-imacros",
                         "-iprefix",
                         "-iwithprefix",
                         "-iwithprefixbefore",
                         "-isysroot",
                         "-imultilib",
                         "-cxx-isystem",
                         "-Xclang",
                         "-Xlinker",
                         "-Xassembler",
                         "-Xpreprocessor",
                         "-mllvm",
                         "-target",
                         "-arch",
                         "-specs",
                         "--sysroot",
                         "--param",
                         "--config",
                         "--output",
                         "-dumpbase",
                         "-dumpbase-ext",
                         "-dumpdir",
                         "-aux-info",
                         "-wrapper",
                         "--serialize-diagnostics"});
}

void add_expanded(std::span<const std::string> words, std::vector<std::string>& arguments, int depth) {
  constexpr int deepest = 20;
  for (const std::string& word : words) {
    if (word.starts_with('@') && depth < deepest && access(word.c_str() + 1, R_OK) == 0)
      add_expanded(split_words(contents_of(word.substr(1))), arguments, depth + 1);
    else
      arguments.push_back(word);
  }
}

class CommandParser {
 public:
  explicit CommandParser(CompilerCommand& command) : command_(command), arguments_(command.arguments) {}

  void run() {
    for (; at_ < arguments_.size(); ++at_) {
      const std::size_t first = at_;
      const std::string& word = arguments_[at_];
      if (word == "-" || !word.starts_with('-')) {
        read_input(word);
        continue;
      }
      if (takes_next_word(word) && ++at_ == arguments_.size()) {
        command_.is_complete = command_.makes_code = false;
        return;
      }
      flag_ = word;
      if (read_output_flag()) continue;
      read_other_flag();
      for (std::size_t index = first; index <= at_; ++index) command_.flags.push_back(arguments_[index]);
    }
  }

 private:
  /// Whether the flag is `name` with a value, joined or apart.
  bool has_value(std::string_view name, std::string& value) const {
    if (!flag_.starts_with(name)) return false;
    value = flag_ == name ? arguments_[at_] : flag_.substr(name.size());
    return true;
  }

  void read_input(const std::string& word) {
    const bool has_language = !language_.empty() && language_ != "none";
    const bool reads_c_as_cpp = command_.compiler.back().find("++") != std::string::npos && word.ends_with(".c");
    const bool is_cpp = has_language ? language_ == "c++" : names_cpp_source(word) || reads_c_as_cpp;
    if (is_cpp && word != "-") command_.sources.push_back(at_);
    command_.preprocesses |=
        is_cpp || (has_language ? language_.starts_with('c') : word == "-" || names_other_source(word));
  }

  bool read_output_flag() {
    if (is_among(flag_, {"-E", "-M", "-MM", "--preprocess", "--dependencies", "--user-dependencies", "-fsyntax-only",
                         "-###", "--analyze", "--precompile"}))
      command_.makes_code = false;
    if (is_among(flag_, {"-MD", "-MMD", "--write-dependencies", "--write-user-dependencies"}))
      return command_.writes_depfile = true;
    if (has_value("-Wp,-MD,", command_.depfile) || has_value("-Wp,-MMD,", command_.depfile))
      return command_.writes_depfile = true;
    return has_value("-MF", command_.depfile) || has_value("-o", command_.output) ||
           has_value("--output=", command_.output) || has_value("--output", command_.output) ||
           has_value("-x", language_) || flag_.starts_with("-M") || flag_.starts_with("-save-temps") ||
           is_among(flag_, {"-c", "-S", "-E", "--"});
  }

  void read_other_flag() {
    std::string value;
    if (has_value("-I", value)) command_.directories.push_back(value);
    if (has_value("-iquote", value)) command_.quote_directories.push_back(value);
    if (has_value("-D", value)) command_.definitions.push_back(value);
    const bool is_passed_on = flag_ == "-Xclang" && at_ >= 2 && arguments_[at_ - 2] == "-include";
    if (is_passed_on || (flag_.starts_with("-include") && flag_ != "-include-pch")) command_.forced.push_back(at_);
  }

  CompilerCommand& command_;
  const std::vector<std::string>& arguments_;
  std::size_t at_ = 0;  ///< At the last word of the flag.
  std::string_view flag_;
  std::string language_;
};

}  // namespace

std::string CompilerCommand::forced_header(std::size_t index) const {
  constexpr std::string_view joined = "-include";
  return arguments[index].substr(arguments[index].starts_with(joined) ? joined.size() : 0);
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(byte)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (byte == '\\' && at + 1 < text.size())
      words.back() += text[++at];
    else if (quote == 0 ? byte == '"' || byte == '\'' : byte == quote)
      quote = quote == 0 ? byte : '\0';
    else
      words.back() += byte;
  }
  return words;
}

std::string contents_of(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return "";
  std::string text(status.st_size, '\0');
  std::size_t size = 0;
  for (ssize_t count = 0; size < text.size() && (count = read(file, text.data() + size, text.size() - size)) > 0;)
    size += count;
  close(file);
  text.resize(size);
  return text;
}

bool is_known_launcher(std::string_view program) {
  return is_among(program.substr(program.rfind('/') + 1), {"buildcache", "ccache", "distcc", "icecc", "sccache"});
}

std::size_t own_launcher_length(std::span<const std::string> words) {
  if (words.size() < 3 || !("/" + words[0]).ends_with("/stagecraft") || words[1] != "compile") return 0;
  std::size_t length = 2;
  while (length + 1 < words.size() && words[length].starts_with('-')) ++length;
  return length + own_launcher_length(words.subspan(length));
}

std::size_t compiler_length(std::span<const std::string> words) {
  const auto is_argument = [](const std::string& word) {
    const bool is_data = access(word.c_str(), F_OK) == 0 && access(word.c_str(), X_OK) != 0;
    return word.starts_with('-') || word.starts_with('@') || is_data || names_cpp_source(word) ||
           names_other_source(word) || is_among(extension_of(word), {"o", "a", "so", "s", "S"}) ||
           word.find(".so.") != std::string::npos;
  };
  return std::ranges::find_if(words.subspan(own_launcher_length(words) + 1), is_argument) - words.begin();
}

CompilerCommand parse_compiler_command(std::span<const std::string> words) {
  CompilerCommand command;
  const std::span compiler = words.first(compiler_length(words));
  command.compiler.assign(compiler.begin(), compiler.end());
  add_expanded(words.subspan(compiler.size()), command.arguments, 0);
  CommandParser(command).run();
  for (const char* const name : {"DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"}) {
    const char* const value = std::getenv(name);
    if (value == nullptr || command.writes_depfile) continue;
    command.depfile.assign(value, std::strcspn(value, " "));
    command.writes_depfile = true;
  }
  return command;
}

std::vector<std::string>::iterator end_of_flags(std::vector<std::string>& words, const CompilerCommand& command) {
  return std::find(words.begin() + std::ssize(command.compiler), words.end(), "--");
}

std::vector<std::string> with_our_headers(std::vector<std::string> words, const CompilerCommand& command,
                                          const std::string& directory) {
  if (command.preprocesses && command.is_complete)
    words.insert(end_of_flags(words, command), {"-idirafter", directory});
  return words;
}

void become(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  execvp(pointers[0], pointers.data());
  const int error = errno;
  std::fprintf(stderr, "stagecraft: error: cannot run '%s': %s\n", pointers[0], std::strerror(error));
  constexpr int not_found = 127;
  constexpr int not_runnable = 126;
  _exit(error == ENOENT ? not_found : not_runnable);
}

}  // namespace stagecraft::launcher
