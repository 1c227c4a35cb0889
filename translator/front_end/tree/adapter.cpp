#include "translator/front_end/tree/adapter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace stagecraft::front {
namespace {

const std::vector<Home>& all_homes() {
  static const std::vector<Home> homes = [] {
    std::vector<Home> found;
    for (const auto& [name, adapter] : adapters()) llvm::append_range(found, adapter->homes());
    return found;
  }();
  return homes;
}

}  // namespace

Adapters& adapters() {
  static Adapters all;
  return all;
}

Traits traits_from_adapters(const Type& type) {
  Traits traits;
  for (const auto& [name, adapter] : adapters()) traits = traits | adapter->traits_of(type);
  return traits;
}

const Home* home_of(std::string_view space) {
  const auto found = llvm::find_if(all_homes(), [&](const Home& home) { return home.space == space; });
  return found != all_homes().end() ? &*found : nullptr;
}

bool is_in_library_folder(std::string_view path) {
  return llvm::any_of(all_homes(), [&](const Home& home) {
    return !home.folder.empty() && llvm::StringRef(path).contains(home.folder);
  });
}

bool configures_library(std::string_view macro) {
  return llvm::any_of(all_homes(), [&](const Home& home) {
    return !home.macro_prefix.empty() && macro.starts_with(home.macro_prefix);
  });
}

bool is_among(llvm::StringRef name, llvm::StringRef words) {
  return !name.empty() && words.contains(name) && llvm::is_contained(llvm::split(words, ' '), name);
}

}  // namespace stagecraft::front
