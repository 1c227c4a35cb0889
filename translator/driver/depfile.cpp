#include "translator/driver/depfile.h"

#include <clang/Basic/MakeSupport.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>
#include <optional>

#include "passes/support/diagnostic.h"

namespace stagecraft {
namespace {

std::string quoted_with(const std::string& path, llvm::StringRef escaped) {
  if (path.find_first_of("\r\n") != std::string::npos)
    throw InputError({path}, "a depfile cannot hold a name with a line break");
  llvm::SmallString<128> quoted;
  clang::quoteMakeTarget(path, quoted);
  std::string result;
  for (const char byte : quoted) result.append(escaped.contains(byte) ? "\\" : "").push_back(byte);
  return result;
}

std::string quoted_for_make(const std::string& path) { return quoted_with(path, ":="); }

std::string prerequisite_lines(llvm::ArrayRef<std::string> paths) {
  std::string text;
  for (const std::string& path : paths) text += " \\\n  " + quoted_for_make(path);
  return text;
}

std::string empty_rules(llvm::ArrayRef<std::string> paths) {
  std::string text;
  // However it is quoted, Make takes a line whose first word has a `=` for an assignment.
  for (const std::string& path : paths)
    if (path.find('=') == std::string::npos) text += quoted_for_make(path) + ":\n";
  return text;
}

/// Takes a name from the front, without the colon that may end it.
std::string take_make_name(llvm::StringRef& text) {
  std::string name;
  while (!text.empty() && !llvm::isSpace(text.front()) && !text.starts_with("\\\n")) {
    if (text.front() == ':' && (text.size() == 1 || llvm::isSpace(text[1]))) break;
    if (text.starts_with("$$") || (text.size() > 1 && text[0] == '\\' && llvm::StringRef(" \t#:").contains(text[1])))
      text = text.drop_front();
    name += text.front();
    text = text.drop_front();
  }
  return name;
}

}  // namespace

std::string depfile_text(const std::vector<std::string>& targets, const std::vector<std::string>& prerequisites) {
  return llvm::join(llvm::map_range(targets, quoted_for_make), " ") + ":" + prerequisite_lines(prerequisites) + "\n" +
         empty_rules(llvm::ArrayRef(prerequisites).drop_front());
}

std::string amended_depfile(const std::string& text, const std::function<std::string(const std::string&)>& rename,
                            std::vector<std::string> added) {
  std::string result;
  std::optional<std::size_t> first_rule_end;
  for (llvm::StringRef rest = text; !rest.empty();) {
    const llvm::StringRef before = rest;
    const std::string name = take_make_name(rest);
    if (name.empty()) {
      if (rest.starts_with("\n") && !first_rule_end) first_rule_end = result.size();
      rest = rest.drop_front(rest.starts_with("\\\n") ? 2 : 1);
    }
    const std::string renamed = name.empty() ? name : rename(name);
    // As in the compiler's own names, `=` stays bare: Ninja would keep the backslash.
    result += renamed == name ? before.drop_back(rest.size()).str() : quoted_with(renamed, ":");
    if (name.empty() || first_rule_end) continue;
    std::erase(added, std::filesystem::absolute(renamed).lexically_normal().string());
  }
  result.insert(first_rule_end.value_or(result.size()), prerequisite_lines(added));
  return result + (result.ends_with('\n') ? "" : "\n") + empty_rules(added);
}

}  // namespace stagecraft
