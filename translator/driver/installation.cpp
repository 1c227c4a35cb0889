#include "translator/driver/installation.h"

#include <clang/Basic/Version.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>

#include "passes/support/diagnostic.h"
#include "translator/driver/files.h"
#include "translator/front_end/tree/adapter.h"

namespace stagecraft {

namespace fs = std::filesystem;

std::string version_text() { return "stagecraft " STAGECRAFT_VERSION " (Clang " CLANG_VERSION_STRING ")"; }

std::string build_identity() { return version_text() + ", format " STAGECRAFT_FORMAT; }

fs::path tool_path() { return fs::canonical("/proc/self/exe"); }

fs::path include_directory() { return tool_path().parent_path().parent_path() / "include"; }

fs::path library_directory() { return tool_path().parent_path().parent_path() / "lib"; }

std::string clang_path() { return library_directory() / STAGECRAFT_CLANG; }

fs::path clang_resource_directory() {
  Dl_info clang_library{};
  dladdr(reinterpret_cast<void*>(&clang::getClangFullVersion), &clang_library);
  const fs::path libraries = fs::canonical(fs::path(clang_library.dli_fname).parent_path());
  // The library is in lib/, or on Debian in lib/<triple>/.
  for (const fs::path& root : {libraries, libraries.parent_path()}) {
    fs::path resources = root / "clang" / CLANG_VERSION_MAJOR_STRING;
    if (fs::exists(resources / "include/stddef.h")) return resources;
  }
  throw InputError({}, "Clang's own headers are not beside " + std::string(clang_library.dli_fname) +
                           "; install clang-" CLANG_VERSION_MAJOR_STRING);
}

bool is_system_path(const fs::path& path) {
  static const std::array<fs::path, 5> roots = {"/usr/include", "/usr/lib", "/usr/local/include", include_directory(),
                                                clang_resource_directory()};
  const fs::path written = fs::absolute(path).lexically_normal();
  return std::ranges::any_of(roots,
                             [&](const fs::path& root) { return written.string().starts_with(root.string() + "/"); }) ||
         std::ranges::any_of(roots, [&](const fs::path& root) { return is_inside(path, root); });
}

bool is_library_path(const std::string& path) { return front::is_in_library_folder(path) || is_system_path(path); }

}  // namespace stagecraft
