#include "translator/driver/entry_scan.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <unistd.h>

#include <map>
#include <string>

#include "translator/driver/files.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

bool is_cpp_file(const fs::path& file) {
  static const std::set<std::string> extensions = {".cpp", ".cc",  ".cxx", ".c++", ".C",   ".h",  ".hpp",
                                                   ".hh",  ".hxx", ".h++", ".H",   ".inl", ".ipp"};
  return extensions.contains(file.extension());
}

/// Adds the macros that `text` defines with one of the marks. Returns whether it uses one outside directives.
bool scan_for_marks(const std::string& text, llvm::StringSet<>& marks) {
  if (llvm::none_of(marks.keys(), [&](llvm::StringRef mark) { return llvm::StringRef(text).contains(mark); }))
    return false;
  clang::LangOptions language;
  std::vector<std::string> forced_includes;
  clang::LangOptions::setLangDefaults(language, clang::Language::CXX, {}, forced_includes,
                                      clang::LangStandard::lang_cxx20);
  clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());

  bool is_used = false;
  bool in_directive = false;
  std::vector<llvm::StringRef> names_in_line;
  clang::Token token{};
  do {
    lexer.LexFromRawLexer(token);
    if (token.isAtStartOfLine()) {
      in_directive = token.is(clang::tok::hash);
      names_in_line.clear();
    }
    if (token.isNot(clang::tok::raw_identifier)) continue;
    names_in_line.push_back(token.getRawIdentifier());
    if (!marks.contains(names_in_line.back())) continue;
    if (!in_directive)
      is_used = true;
    else if (names_in_line.size() > 2 && names_in_line[0] == "define")
      marks.insert(names_in_line[1]);
  } while (token.isNot(clang::tok::eof));
  return is_used;
}

}  // namespace

std::set<fs::path> files_with_entries(const std::vector<fs::path>& files) {
  std::map<fs::path, std::string> texts;
  for (const fs::path& file : files)
    if (is_cpp_file(file) && access(file.c_str(), R_OK) == 0) texts[file] = read_file(file);

  std::set<fs::path> found;
  llvm::StringSet<> marks = {"STAGED"};
  for (std::size_t known = 0; known != marks.size();) {
    known = marks.size();
    for (const auto& [file, text] : texts)
      if (scan_for_marks(text, marks)) found.insert(file);
  }
  return found;
}

}  // namespace stagecraft
