// Asks the user's compiler how it reads a file. Its answers are kept in the user's cache.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "translator/driver/build_command.h"

namespace stagecraft {

struct CompilerFacts {
  /// By name, what follows the name in its `#define`.
  std::map<std::string, std::string, std::less<>> macros;
  /// Those of `question_macros` that it has.
  std::vector<std::string> questions;
  std::vector<std::string> include_directories;  ///< In the order of the search.
  std::vector<std::string> library_directories;
  /// The flags that its driver has given its front end. A wrapper, a specs file or the environment may have added some.
  std::vector<std::string> inner_flags;
  std::string target;  ///< Its triple.

  /// 0 if the macro is not defined as a number.
  long number(const std::string& macro) const;
};

/// The built-in macros whose answers differ between compilers.
const std::vector<std::string>& question_macros();

/// The words that start the compiler: those of `chosen`, else the command's, else $CXX, else `c++`.
std::vector<std::string> compiler_of(const BuildCommand& command, const std::string& chosen);

/// The same without a cache or a distributor in front, and with the program's path. Throws InputError if it is missing.
std::vector<std::string> resolved_compiler(std::vector<std::string> compiler);

/// Changes when the compiler does, or the part of the environment that it reads.
std::vector<std::string> compiler_identity(const std::vector<std::string>& compiler);

/// `command` is a resolved compiler and its flags. These two may be called from any thread, and throw InputError.
const CompilerFacts& ask_compiler(const std::vector<std::string>& command);

/// What it makes of a text such as `__has_builtin(x)`.
std::string ask_compiler(const std::vector<std::string>& command, const std::string& question);

}  // namespace stagecraft
