#include "translator/driver/naming_flags.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace stagecraft {
namespace {

/// If so, `FROM=TO` is left of the flag.
bool consume_prefix_map(llvm::StringRef& flag, const std::string& kind) {
  return flag.consume_front("-ffile-prefix-map=") || flag.consume_front("-f" + kind + "-prefix-map=");
}

/// Clang then drops the `./` from each name in `__FILE__`.
bool drops_dots_in_clang(llvm::StringRef flag) {
  return flag.starts_with("-ffile-") || flag.starts_with("-fmacro-prefix-map=");
}

}  // namespace

std::string after_prefix_maps(llvm::ArrayRef<std::string> flags, const std::string& kind, const std::string& path) {
  for (llvm::StringRef flag : llvm::reverse(flags)) {
    if (!consume_prefix_map(flag, kind)) continue;
    if (const auto [from, to] = flag.split('='); llvm::StringRef(path).starts_with(from))
      return to.str() + path.substr(from.size());
  }
  return path;
}

std::vector<std::string> naming_flags(const launcher::CompilerCommand& command,
                                      const std::map<std::size_t, StagedCopies>& staged) {
  std::vector<std::string> flags;
  for (const std::string kind : {"macro", "debug"}) {
    const auto map = [&](const std::string& from, const std::string& to) {
      if (from.find('=') == std::string::npos && to.find('=') == std::string::npos)
        flags.push_back(llvm::join_items("", "-f", kind, "-prefix-map=", from, "=", to));
    };
    map(directory_anchor(), "");
    for (llvm::StringRef flag : command.flags)
      if (consume_prefix_map(flag, kind) && !flag.starts_with("/"))
        map(directory_anchor() + flag.split('=').first.str(), flag.split('=').second.str());
    for (const auto& [source, copies] : staged)
      for (const StagedCopies::Copy& copy : copies.files)
        map(copy.path, after_prefix_maps(command.flags, kind, copy.original));
  }
  const StagedCopies& first = staged.begin()->second;
  // No map can give this name.
  if (const std::string& source = first.files.front().original;
      source.find('=') != std::string::npos && command.sources.size() == 1) {
    std::string definition = "-D__BASE_FILE__=\"";
    llvm::raw_string_ostream(definition).write_escaped(after_prefix_maps(command.flags, "macro", source)) << '"';
    flags.insert(flags.end(), {definition, "-Wno-builtin-macro-redefined"});
  }
  if (first.is_for_clang && llvm::none_of(command.flags, drops_dots_in_clang))
    flags.emplace_back("-fno-file-reproducible");
  return flags;
}

}  // namespace stagecraft
