// Has Clang read the user's own files with the macros of the user's compiler, so that they take the branches that they
// take in the build. System headers keep Clang's macros, since they choose each compiler's built-ins by them.
//
// This is a plugin that is linked in, so it reaches each Clang of ours that gets the flags.
#pragma once

#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
}

namespace stagecraft {

/// The flags that switch it on, for a command that `ask_compiler` has taken.
std::vector<std::string> view_flags(const std::vector<std::string>& command);

/// That command, from flags that hold `view_flags`.
std::vector<std::string> viewed_command(const std::vector<std::string>& flags);

/// Clang runs no plugin for an action that only preprocesses. Such an action calls this before its first token.
void adopt_view(const clang::CompilerInstance& compiler);

}  // namespace stagecraft
