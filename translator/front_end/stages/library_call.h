// One call of a library's function while it is staged: what the general rules and the adapters share.
#pragma once

#include "translator/front_end/stages/walk.h"
#include "translator/front_end/tree/adapter.h"

namespace stagecraft::front {

struct LibraryCall {
  LibraryCall(Walk& walk, const Expr& expr, const Type* object)
      : walk(walk), expr(expr), callee(*expr.function), fact(walk.fact(expr)), object(object), marks(walk.types) {}

  Walk& walk;
  const Expr& expr;
  const Function& callee;
  Fact& fact;
  const Type* object;           ///< The shape that a construction is asked for. Null for any other call.
  Marks marks;                  ///< Of the operands, and of what is written in the callee's name.
  std::vector<Value> operands;  ///< With the receiver first.

  // What an adapter may set.
  std::optional<Value> value;     ///< It has staged the call itself.
  const Type* result = nullptr;   ///< The shape of the result, if the call runs in the first stage.
  bool is_result_exact = false;   ///< A cell is sure to come out.
  bool gathers_operands = false;  ///< The arguments of `result` are the shapes that the operands are to have.

  bool has_receiver() const { return object == nullptr && callee.self != nullptr; }
  const Variable* parameter(std::size_t index) const { return parameter_for(expr, index); }
  /// The reason of the first second-stage operand. Null if there is none.
  const Reason* data() const { return second_among(operands); }
  bool has_mixed_operand() const;
  bool is_on_cells() const;
  /// A static_ stream is read at build time.
  bool is_on_static_object() const;
  bool writes(std::size_t index) const;
  /// Leaves the call to the second stage.
  Value stay();
};

/// Whether it is, or points into, an object that is declared `static_`.
bool lies_in_static(const Value& value);

/// Runs the call in the first stage, instantiated on cells if need be. Defined in library_unfolding.cpp.
Value unfold_library_call(LibraryCall& call);

}  // namespace stagecraft::front
