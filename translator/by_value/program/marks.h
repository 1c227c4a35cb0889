// Carries marks from the source and the command line into LLVM IR.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "translator/by_value/outside_marks.h"

namespace clang {
class ASTConsumer;
class Decl;
}  // namespace clang
namespace llvm {
class Function;
}

namespace stagecraft::by_value {

enum class Mark : std::uint8_t { None, Static, Dyn, OutsideStatic, OutsideDyn, Scratch };

/// What STAGED is defined as.
inline constexpr llvm::StringRef entry_annotation = "stagecraft_entry";

/// Goes before code generation. Annotates each marked declaration, and has entries emitted even if nothing calls them.
/// Adds the outside marks that it has placed to `matched`.
std::unique_ptr<clang::ASTConsumer> make_annotator(const OutsideMarks& marks, std::set<std::string>& matched);

Mark mark_of(const clang::Decl& declaration);
bool is_entry(const clang::Decl& declaration);

/// Passes each value that is stored in a marked local or field through a call of a marker, and drops the annotations.
void insert_markers(llvm::Function& function);
/// None for any other function than a marker.
Mark marker_of(const llvm::Function& callee);

}  // namespace stagecraft::by_value
