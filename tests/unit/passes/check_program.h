// Compiling and running emitted text.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace stagecraft {

/// Fails the current test unless g++ compiles the program without a warning and it exits with 0.
void check_program(const std::string& source, std::vector<llvm::StringRef> flags);

}  // namespace stagecraft
