// A function of the tree as C++: its parameters, its initializers and its statements.
#pragma once

#include <llvm/ADT/SetVector.h>

#include <map>

#include "translator/front_end/front_end.h"
#include "translator/front_end/plain/expressions.h"

namespace stagecraft::front {

/// The text may stand in any scope of an entry. One writer serves one function.
class FunctionWriter : public ExpressionWriter {
 public:
  /// Without `pretty_names`, `__PRETTY_FUNCTION__` is what Clang makes of it.
  FunctionWriter(const Program& program, const Function& function, PrettyNames pretty_names = {});

  /// In parentheses. `defaults` has an element for each, or is empty.
  std::string parameters(const std::vector<const Expr*>& defaults = {});
  /// With their colon, or nothing.
  std::string initializers();
  /// Without the braces.
  std::string statements();

  llvm::SetVector<const Record*> structs;  ///< The lambdas and local classes that the text has named.

 private:
  void note_struct(const Record& record) override { structs.insert(&record); }
  std::optional<cpp::Text> write_leaf(const Expr& expr) override;

  const std::string& name_of(const Variable& local);
  cpp::Text write_global(const Variable& global);
  cpp::Text write_function_name(const Expr& name);
  cpp::Text write_lambda(const Expr& lambda);
  std::string declaration(const Variable& variable, const Expr* value);
  std::string loop(const Stmt& loop);
  std::string returned(const Expr& value);
  std::string statement(const Stmt& stmt);
  std::string contents(const Stmt& stmt);
  std::string block(const Stmt& stmt) { return "{\n" + contents(stmt) + "}"; }

  const Function& function_;
  PrettyNames pretty_names_;
  std::map<const Variable*, std::string> names_;
  std::set<std::string> taken_;
  std::set<const Variable*> used_;  ///< Those that an expression reads or lends.
  std::string borrowed_;            ///< Declares copies of the static constants of the functions around it.
};

}  // namespace stagecraft::front
