// Clang evaluates the right side of an assignment before the left. In some kinds of assignment, GCC does not.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>

namespace clang {
class Expr;
class FunctionDecl;
class Stmt;
}  // namespace clang

namespace stagecraft::by_value {

class AssignmentOrder {
 public:
  /// Whether this is an assignment of such a kind, in which one side may change what the other finds.
  bool is_disputed(const clang::Expr& expr);

 private:
  /// What code may do to anything but the variables and temporaries of its own function.
  enum class Reach : std::uint8_t { Nothing, Reads, Writes };

  bool disturbs(const clang::Expr& writer, const clang::Expr& reader);
  /// By the node itself, and not by its operands.
  Reach reach_of(const clang::Stmt& node);
  Reach reach_of(const clang::FunctionDecl* function);

  llvm::DenseMap<const clang::FunctionDecl*, Reach> reaches_;
};

}  // namespace stagecraft::by_value
