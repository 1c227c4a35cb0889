#include "translator/launcher/quick_scan.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <set>

namespace stagecraft::launcher {
namespace {

bool is_name_byte(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_'; }

bool holds_mark(std::string_view text) {
  constexpr std::string_view mark = "STAGED";
  for (const char* at = text.data();
       (at = static_cast<const char*>(memmem(at, text.data() + text.size() - at, mark.data(), mark.size())));
       at += mark.size()) {
    const std::size_t end = at - text.data() + mark.size();
    if ((at == text.data() || !is_name_byte(at[-1])) && (end == text.size() || !is_name_byte(text[end]))) return true;
  }
  return false;
}

/// Skips blanks, continued lines and comments.
void skip_blanks(std::string_view& text) {
  for (;;) {
    if (text.starts_with("/*"))
      text.remove_prefix(std::min(text.find("*/", 2), text.size() - 2) + 2);
    else if (text.starts_with("\\\r\n"))
      text.remove_prefix(3);
    else if (text.starts_with("\\\n"))
      text.remove_prefix(2);
    else if (text.starts_with(' ') || text.starts_with('\t'))
      text.remove_prefix(1);
    else
      return;
  }
}

std::string_view take_name(std::string_view& text) {
  skip_blanks(text);
  const std::string_view name = text.substr(0, std::ranges::find_if_not(text, is_name_byte) - text.begin());
  text.remove_prefix(name.size());
  return name;
}

bool is_installed(std::string_view directory) {
  return directory.starts_with("/usr/include") || directory.starts_with("/usr/lib/") ||
         directory.starts_with("/usr/local/include");
}

class MarkSearch {
 public:
  explicit MarkSearch(const CompilerCommand& command) : command_(command), directories_(command.directories) {
    const char* const variable = std::getenv("CPATH");
    for (std::string_view rest = variable != nullptr ? variable : ""; !rest.empty();) {
      directories_.emplace_back(rest.substr(0, rest.find(':')));
      rest.remove_prefix(std::min(rest.size(), directories_.back().size() + 1));
    }
    std::erase_if(directories_, is_installed);
  }

  bool finds_mark(const std::string& source) {
    for (std::string_view definition : command_.definitions) {
      if (holds_mark(definition)) return true;
      const std::string_view name = take_name(definition);
      add_macro(name, definition.substr(definition.starts_with('=') ? 1 : 0));
    }
    enqueue(source);
    for (const std::size_t index : command_.forced) follow(command_.forced_header(index), /*is_quoted=*/true, "");
    for (std::size_t next = 0; next < files_.size();) {
      for (; next < files_.size(); ++next)
        if (scan(files_[next])) return true;
      for (const Computed& include : computed_)
        if (!follow_macro(include.macro, include.beside, 0)) return true;
    }
    return false;
  }

 private:
  struct Macro {
    std::string name;
    std::string start;  ///< The first line of what it stands for.
  };
  struct Computed {
    std::string macro;
    std::string beside;
  };

  /// Whether there is such a file.
  bool enqueue(const std::string& path) {
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
    if (seen_.emplace(status.st_dev, status.st_ino).second) files_.push_back(path);
    return true;
  }

  /// Most projects name their headers from one top folder, so that one question saves many.
  bool may_be_beside(const std::string& name, const std::string& beside) {
    const std::size_t slash = name.find('/');
    if (slash == std::string::npos) return true;
    const auto [folder, is_new] = folders_.try_emplace(beside + name.substr(0, slash));
    if (is_new) folder->second = access(folder->first.c_str(), F_OK) == 0;
    return folder->second;
  }

  void follow(const std::string& name, bool is_quoted, const std::string& beside, bool takes_all = false) {
    if (name.starts_with("stagecraft/") || name.ends_with("/stagecraft/stage.h")) return;
    if (name.starts_with('/')) return void(is_installed(name) || enqueue(name));
    if (is_quoted && may_be_beside(name, beside) && enqueue(beside + name) && !takes_all) return;
    if (!searched_.insert((is_quoted ? "\"" : "<") + name).second && !takes_all) return;
    const auto finds = [&](const std::string& directory) { return enqueue(directory + '/' + name) && !takes_all; };
    if (is_quoted && std::ranges::any_of(command_.quote_directories, finds)) return;
    for (const std::string& directory : directories_)
      if (finds(directory)) return;
  }

  /// False if the text does not begin with the name of a header.
  bool follow_operand(std::string_view text, const std::string& beside, bool takes_all = false) {
    if (!text.starts_with('"') && !text.starts_with('<')) return false;
    const std::string_view name = text.substr(1, text.find_first_of("\">\r\n", 1) - 1);
    follow(std::string(name), text.starts_with('"'), beside, takes_all);
    return true;
  }

  /// False if only a preprocessor can tell which file it names. A macro that is not the user's names none of the
  /// user's.
  bool follow_macro(std::string_view name, const std::string& beside, int depth) {
    constexpr int deepest = 4;
    return std::ranges::all_of(macros_, [&](const Macro& macro) {
      if (macro.name != name || follow_operand(macro.start, beside)) return true;
      std::string_view rest = macro.start;
      const std::string_view other = take_name(rest);
      return !other.empty() && depth < deepest && follow_macro(other, beside, depth + 1);
    });
  }

  void add_macro(std::string_view name, std::string_view rest) {
    if (name.empty()) return;  // A comment may speak of `#define`.
    skip_blanks(rest);
    macros_.push_back({std::string(name), std::string(rest.substr(0, rest.find('\n')))});
  }

  /// Whether it holds the mark. No text is kept, since fresh memory costs more than reading does.
  bool scan(const std::string& path) {
    const std::string text = contents_of(path);
    if (holds_mark(text)) return true;
    const std::string beside = path.substr(0, path.rfind('/') + 1);
    for (std::size_t at = 0; (at = text.find('#', at)) != std::string::npos;) {
      std::string_view rest = std::string_view(text).substr(++at);
      const std::string_view directive = take_name(rest);
      if (directive == "define") {
        const std::string_view name = take_name(rest);
        add_macro(name, rest);
      } else if (directive == "include" || directive == "include_next" || directive == "import") {
        skip_blanks(rest);
        if (!follow_operand(rest, beside, directive == "include_next"))
          computed_.push_back({std::string(take_name(rest)), beside});
      }
    }
    return false;
  }

  const CompilerCommand& command_;
  std::vector<std::string> directories_;
  std::deque<std::string> files_;
  std::set<std::pair<dev_t, ino_t>> seen_;
  std::set<std::string> searched_;
  std::map<std::string, bool> folders_;  ///< Whether each is there.
  std::vector<Macro> macros_;
  std::vector<Computed> computed_;
};

}  // namespace

std::vector<std::size_t> sources_to_examine(const CompilerCommand& command) {
  std::vector<std::size_t> found;
  if (!command.makes_code || std::getenv(staged_variable) != nullptr) return found;
  for (const std::size_t source : command.sources)
    if (MarkSearch(command).finds_mark(command.arguments[source])) found.push_back(source);
  return found;
}

}  // namespace stagecraft::launcher
