#include "tests/unit/passes/check_program.h"

#include <doctest/doctest.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <fstream>

namespace stagecraft {

void check_program(const std::string& source, std::vector<llvm::StringRef> flags) {
  llvm::SmallString<128> folder;
  REQUIRE(!llvm::sys::fs::createUniqueDirectory("stagecraft-emit", folder));
  const std::string program = std::string(folder) + "/program";
  const std::string file = program + ".cpp";
  std::ofstream(file) << source;
  INFO("kept in ", file);
  flags.insert(flags.begin(), {"g++", "-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-Werror", file, "-o", program});
  REQUIRE(llvm::sys::ExecuteAndWait(llvm::sys::findProgramByName("g++").get(), flags) == 0);
  REQUIRE(llvm::sys::ExecuteAndWait(program, {program}) == 0);
  REQUIRE(!llvm::sys::fs::remove_directories(folder));
}

}  // namespace stagecraft
