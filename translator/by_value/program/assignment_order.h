// Clang evaluates the right side of an assignment before the left. In some kinds of assignment, GCC does not.
#pragma once

#include <llvm/ADT/DenseMap.h>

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
  bool disturbs(const clang::Expr& writer, const clang::Expr& reader);
  /// Whether the node itself may write anything but the variables of its function.
  bool writes_elsewhere(const clang::Stmt& node);
  bool writes_elsewhere(const clang::FunctionDecl* function);

  llvm::DenseMap<const clang::FunctionDecl*, bool> writes_;
};

}  // namespace stagecraft::by_value
