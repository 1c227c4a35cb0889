// From the flags of the user's build, which may be GCC's, to the flags that the front end and the first stage take.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "translator/front_end/front_end.h"

namespace stagecraft {

/// By its extension. A header is none.
bool is_cpp_source(const std::string& file);

/// Keeps the flags that bear on what the source means, and drops those for warnings, outputs, optimization,
/// instrumentation and linking, and those that Clang does not know. Expands response files.
/// Throws InputError if they choose a target whose data model is not this machine's.
std::vector<std::string> meaningful_flags(const std::vector<std::string>& flags);

/// Changes the directories to search and the forced headers among meaningful flags. An empty result drops the flag.
void rewrite_include_paths(std::vector<std::string>& flags,
                           const std::function<std::filesystem::path(const std::filesystem::path&)>& rewrite);

/// Adds C++20 as the default standard, our headers and Clang's to the meaningful flags.
Compilation make_compilation(const std::string& file, const std::vector<std::string>& flags);

/// The first stage's header needs C++20, so an older standard is raised to that. Any other stays as it is.
Compilation with_cpp20(Compilation compilation);

}  // namespace stagecraft
