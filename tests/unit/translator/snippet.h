// A few lines of source, run through the front end.
#pragma once

#include <doctest/doctest.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>

#include <fstream>

#include "translator/front_end/front_end.h"

namespace stagecraft {

inline std::unique_ptr<FrontEnd> parse_snippet(const std::string& text) {
  // The marks alone, since their header would take longer to read than any snippet.
  constexpr std::string_view marks =
      "namespace stage { template <class T> using dyn = T; template <class T> using static_ = T; } using namespace "
      "stage;";
  llvm::SmallString<64> path;
  REQUIRE(!llvm::sys::fs::createTemporaryFile("snippet", "cpp", path));
  const llvm::FileRemover remover(path);
  std::ofstream(path.c_str()) << marks << text;
  return std::make_unique<FrontEnd>(Compilation{path.c_str(), {"-std=c++20"}});
}

/// What one phase makes of a snippet.
inline doctest::String after(Phase phase, const std::string& text) {
  return parse_snippet(text)->dump(phase, {}).c_str();
}

using Has = doctest::Contains;

class Snippet {
 public:
  explicit Snippet(const std::string& text) {
    try {
      program = parse_snippet(text)->stage({});
    } catch (const InputError& refusal) {
      error = refusal.what();
    }
  }

  /// The remark on a variable, or on a call as "the call of 'name'".
  const StageRemark& about(const std::string& subject) const {
    REQUIRE_MESSAGE(error.empty(), error);
    const auto found = std::ranges::find_if(
        program.remarks, [&](const StageRemark& remark) { return remark.message.starts_with(subject); });
    REQUIRE_MESSAGE(found != program.remarks.end(), subject);
    return *found;
  }

  Stage stage_of(const std::string& variable) const { return about("'" + variable + "' ").stage; }
  bool prints(const std::string& text) const { return program.text.find(text) != std::string::npos; }

  /// The definition that the second stage gets for a lambda or a local class.
  doctest::String struct_named(const std::string& name) const {
    REQUIRE_MESSAGE(program.module.local_types.contains(name), error);
    return program.module.local_types.at(name).c_str();
  }

  TwoStageProgram program;
  std::string error;
};

}  // namespace stagecraft
