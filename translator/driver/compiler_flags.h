// From the flags of the user's build, which may be GCC's, to the flags that the front end and the first stage take.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "translator/driver/build_command.h"
#include "translator/front_end/front_end.h"

namespace stagecraft {

/// By its extension. A header is none.
bool is_cpp_source(const std::string& file);

/// Keeps the flags that bear on what the source means, and drops those for warnings, outputs, optimization,
/// instrumentation and linking, and those that Clang does not know. Expands response files.
/// Throws InputError for one whose meaning Clang or the first stage cannot follow.
std::vector<std::string> meaningful_flags(const std::vector<std::string>& flags);

/// Changes the directories to search and the forced headers among meaningful flags. An empty result drops the flag.
void rewrite_include_paths(std::vector<std::string>& flags,
                           const std::function<std::filesystem::path(const std::filesystem::path&)>& rewrite);

/// The meaningful flags and the settings, as any compiler takes them, with include paths that held in `directory`.
std::vector<std::string> anchored_flags(const std::vector<std::string>& flags, const std::filesystem::path& directory);

/// The flags that may change the compiler's predefined macros or the directories of its own headers.
std::vector<std::string> compiler_settings(const std::vector<std::string>& flags);

/// Adds the settings among `flags` to flags that have come from `meaningful_flags`.
std::vector<std::string> with_settings(std::vector<std::string> meaningful, const std::vector<std::string>& flags);

/// The flags with which Clang reads the file as the build's compiler does. `chosen` is that of --compiler. The default
/// standard is the compiler's if the command names one, and otherwise C++20. Throws InputError.
Compilation make_compilation(const std::string& file, const BuildCommand& command, const std::string& chosen);

/// The first stage's header needs C++20, so an older standard is raised to that. Any other stays as it is.
Compilation with_cpp20(Compilation compilation);

}  // namespace stagecraft
