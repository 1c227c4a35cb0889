#include "translator/driver/observed.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

#include "translator/driver/compiler_probe.h"
#include "translator/driver/compiler_view.h"
#include "translator/driver/files.h"
#include "translator/driver/installation.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// CMake and Ninja drop each `..` with the name before it, which is wrong after a link.
std::string plain_absolute(const std::string& path) {
  const fs::path absolute = fs::absolute(path);
  if (path.find("..") == std::string::npos || is_same_file(path, absolute.lexically_normal()))
    return absolute.lexically_normal();
  std::error_code unreachable;
  const fs::path resolved = fs::weakly_canonical(absolute, unreachable);
  return unreachable ? absolute : resolved;
}

/// The files that --link names, or that the linker finds for it.
std::vector<std::string> linked_files(const std::vector<std::string>& link, const CompilerFacts& facts) {
  std::vector<std::string> files;
  std::vector<std::string> directories;
  std::vector<std::string> libraries;
  for (auto at = link.begin(); at != link.end(); ++at) {
    if (!at->starts_with('-')) files.push_back(*at);
    if (!at->starts_with("-L") && !at->starts_with("-l")) continue;
    std::vector<std::string>& list = at->starts_with("-L") ? directories : libraries;
    list.push_back(at->size() == 2 && at + 1 != link.end() ? *++at : at->substr(2));
  }
  llvm::append_range(directories, facts.library_directories);
  directories.insert(directories.end(), {"/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"});
  for (const std::string& library : libraries) {
    const std::vector<std::string> names = library.starts_with(':')
                                               ? std::vector{library.substr(1)}
                                               : std::vector{"lib" + library + ".so", "lib" + library + ".a"};
    const std::size_t before = files.size();
    for (auto directory = directories.begin(); directory != directories.end() && files.size() == before; ++directory)
      for (const std::string& name : names)
        if (std::error_code missing; fs::exists(fs::path(*directory) / name, missing))
          files.push_back(fs::path(*directory) / name);
  }
  return files;
}

}  // namespace

std::vector<std::string> observed_paths(const Translation& translation, const Options& options) {
  const std::vector<std::string> compiler = viewed_command(translation.compilation().flags);
  const std::vector<std::string> linked = linked_files(options.first_stage.link, ask_compiler(compiler));
  std::set<std::string> paths = {compiler.front(), tool_path()};
  for (const auto* list : {&translation.sources(), &translation.files_read(), &translation.linked_headers(), &linked,
                           &options.other_inputs})
    for (const std::string& path : *list) paths.insert(plain_absolute(path));
  std::vector<std::string> ordered = {plain_absolute(translation.compilation().file)};
  paths.erase(ordered.front());
  ordered.insert(ordered.end(), paths.begin(), paths.end());
  return ordered;
}

std::vector<std::string> as_prerequisites(const std::vector<std::string>& observed, const fs::path& directory) {
  std::vector<std::string> prerequisites;
  std::set<fs::path> listed;
  for (fs::path path : observed) {
    std::error_code missing;
    while (!fs::exists(path, missing) && path.has_relative_path()) path = path.parent_path();
    if (fs::is_other(path, missing) || !listed.insert(path).second) continue;
    // Ninja cannot read the quoted `=` that Make needs, and a relative name may do without.
    if (path.native().find('=') != std::string::npos) path = fs::canonical(path).lexically_relative(directory);
    prerequisites.push_back(path);
  }
  return prerequisites;
}

}  // namespace stagecraft
