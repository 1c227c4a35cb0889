// Has Clang turn a two-stage program into LLVM IR.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <llvm/ADT/StringSet.h>
#include "translator/front_end/front_end.h"
#include "translator/run/source_map.h"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace stagecraft::run {

/// What the source says of a global or static local.
struct DeclaredGlobal {
  bool is_users = false;
  bool is_steady = false;  ///< See front_end/mutability.h. A `static_` counts as steady.
};

struct GeneratedIr {
  /// Not optimized, with line tables, lifetime markers and the names of values.
  std::unique_ptr<llvm::Module> module;
  /// The initializer of globals[i] is in llvm.global_ctors with the priority i + first_priority.
  std::vector<std::string> globals;
  static constexpr unsigned first_priority = 1000;
  /// The symbols of the functions whose bodies were skipped.
  std::vector<std::string> skipped;
  llvm::StringMap<DeclaredGlobal> declared;  ///< By symbol.
  llvm::StringSet<> replaceable;             ///< The weak symbols, which the program's linker may bind elsewhere.
};

struct IrOptions {
  bool keeps_uncalled_functions = false;  ///< For linked objects to call.
  /// May skip the user's functions that the two-stage program has a version of. The first stage seldom calls the
  /// originals, and instantiating what they use may take as long as all the rest.
  bool may_skip_staged_functions = false;
  /// Where the functions stand whose bodies compile only for the target. A call of one is an effect.
  std::set<Place> left_out = {};
};

/// Parses the source file's headers before it waits for the two-stage program. Tells `sources` of each file that was
/// read. Throws InputError, at the user's line, if the program does not compile.
GeneratedIr generate_ir(const Compilation& compilation, IrOptions options, SourceMap& sources,
                        llvm::LLVMContext& context);

/// The same for a C or C++ source of --link, lightly optimized.
std::unique_ptr<llvm::Module> generate_linked_ir(const Compilation& compilation, llvm::LLVMContext& context);

}  // namespace stagecraft::run
