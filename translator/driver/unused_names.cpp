#include "translator/driver/unused_names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include "translator/driver/files.h"

namespace stagecraft {
namespace {

/// Adds the names that code uses, outside its strings and other than to assign to them.
void add_names_read(llvm::StringRef code, llvm::StringSet<>& names) {
  const auto is_in_name = [](char byte) { return llvm::isAlnum(byte) || byte == '_' || !llvm::isASCII(byte); };
  for (llvm::StringRef line : llvm::split(code, '\n')) {
    line = line.ltrim();
    if (const llvm::StringRef rest = line.drop_while(is_in_name); rest.starts_with(" = ")) line = rest;
    for (bool is_text = false; !line.empty();) {
      const llvm::StringRef name = line.take_while(is_in_name);
      if (!is_text && !name.empty()) names.insert(name);
      is_text ^= line.front() == '"';
      const std::size_t member = line.front() == '.' ? line.drop_front().take_while(is_in_name).size() : 0;
      line = line.substr(line.front() == '\\' ? 2 : std::max<std::size_t>(name.size(), 1 + member));
    }
  }
}

}  // namespace

void find_unused_names(const std::vector<SpareName>& spare_names, std::vector<StagedEntry>& entries) {
  if (spare_names.empty()) return;
  llvm::StringSet<> in_file;
  for (const StagedEntry& entry : entries) {
    add_names_read(entry.code.body, in_file);
    add_names_read(entry.code.helpers, in_file);
  }
  for (const SpareName& spare : spare_names) {
    if (!entries.empty() && (spare.is_overloaded || !in_file.contains(spare.name)) &&
        is_same_file(spare.file, entries.front().site.file))
      entries.front().unused.push_back(spare);
  }
}

}  // namespace stagecraft
