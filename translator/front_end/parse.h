// One reading of a source by Clang. It can pause, and go on with other text, so the headers need no second reading.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "translator/front_end/front_end.h"

namespace clang {
class ASTConsumer;
class CodeGenerator;
class CompilerInstance;
class CompilerInvocation;
class Decl;
class DiagnosticConsumer;
class FileID;
}  // namespace clang
namespace llvm {
class LLVMContext;
}

namespace stagecraft {

class Parse {
 public:
  /// Reads nothing yet. `driver` is the path from which Clang finds what the flags leave open.
  Parse(const Compilation& compilation, const char* driver, clang::DiagnosticConsumer& errors,
        llvm::function_ref<void(clang::CompilerInvocation&)> configure = {});
  ~Parse();

  /// False if Clang has refused the flags or cannot open the file. Nothing else may be called then.
  bool is_ready() const;
  clang::CompilerInstance& compiler() const;

  /// Pauses before a declaration of the source itself that begins after `offset`, outside any `#if`, and returns its
  /// offset. Returns nothing, and pauses at the end, if there is none.
  std::optional<std::size_t> read_past(std::size_t offset);
  /// Also instantiates the templates that have been used.
  void read_to_end();
  /// Has `text` follow what has been read, in the place of whatever has not.
  clang::FileID go_on_with(const std::string& name, std::string_view text);

  /// From now on these functions are neither read nor instantiated, unless a type or a constant depends on them.
  void skip_bodies(std::function<bool(const clang::Decl&)> is_skipped);

  /// Tells the consumer of each definition so far, as code generation needs to learn of them.
  void replay(clang::ASTConsumer& consumer) const;
  /// Of all that has been read. The result has no module if there was an error.
  std::unique_ptr<clang::CodeGenerator> generate_code(llvm::LLVMContext& context) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace stagecraft
