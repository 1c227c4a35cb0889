// A whole expression of the tree as C++. The text selects the same functions and conversions as the source did, and
// leaves to the compiler only those that it is sure to make again.
#pragma once

#include "translator/front_end/plain/operations.h"

namespace stagecraft::front {

class ExpressionWriter : public Speller {
 public:
  using Speller::Speller;

  cpp::Text write(const Expr& expr);
  /// For a consumer that converts to the type of `expr`, or copies it, unasked: an initialization, say.
  cpp::Text write_loosely(const Expr& expr);
  /// What follows a name in order to initialize it with `value`: braces or parentheses.
  std::string write_direct_initializer(const Expr& value);

 private:
  /// Has to answer for names, literals, lambdas, blocks, and what is unsupported.
  virtual std::optional<cpp::Text> write_leaf(const Expr& expr) = 0;

  cpp::Text write_operand(const Expr& parent, std::size_t index);
  std::vector<cpp::Text> write_operands(const Expr& expr, std::size_t first = 0);
  std::string write_own_initializer(const Expr& made);
  cpp::Text write_allocation(const Expr& expr);
};

}  // namespace stagecraft::front
