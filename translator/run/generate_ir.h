// Has Clang turn a two-stage program into LLVM IR.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <llvm/ADT/StringSet.h>
#include "translator/run/reading.h"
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
  llvm::StringMap<DeclaredGlobal> declared;  ///< By symbol.
  llvm::StringSet<> replaceable;             ///< The weak symbols, which the program's linker may bind elsewhere.
};

/// Reads the two-stage program after the source, so a reading serves once. Tells `sources` of each file that was read.
/// `keeps_uncalled_functions` is for linked objects to call. Throws InputError, at the user's line.
GeneratedIr generate_ir(Reading& reading, bool keeps_uncalled_functions, SourceMap& sources,
                        llvm::LLVMContext& context);

/// The same for a C or C++ source of --link, lightly optimized.
std::unique_ptr<llvm::Module> generate_linked_ir(const Compilation& compilation, llvm::LLVMContext& context);

}  // namespace stagecraft::run
