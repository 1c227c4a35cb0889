#include "translator/front_end/print/fusion.h"

#include <llvm/ADT/Sequence.h>

#include "translator/front_end/tree/address_use.h"

namespace stagecraft::front {
namespace {

/// Whether a library's function has no way into the user's code: no operand's type names a class or a function.
bool runs_no_hook(const Expr& call) {
  const auto has_hooks = [](const Type* type) {
    return any_part(type, [](const Type* part) {
      return part->record != nullptr || part->is(TypeKind::Function) ||
             part->traits.has_any({Trait::Erasing, Trait::Owner, Trait::Stream});
    });
  };
  return call.function->callbacks.empty() && !has_hooks(call.type) &&
         std::ranges::none_of(call.operands, [&](const Expr* operand) { return has_hooks(operand->type); });
}

bool is_only_read(const Variable* parameter) {
  if (parameter == nullptr) return false;
  const Type* type = parameter->type->plain;
  return type->is_arithmetic() || type->is(TypeKind::RvalueReference) ||
         ((type->is_reference() || type->is(TypeKind::Pointer)) && type->element->is_read_only());
}

/// Whether evaluating it changes nothing that the program can see.
bool is_calm(const Expr& expr) {
  if (!expr.has_side_effects) return true;
  const bool is_library_value = expr.has_callee() && expr.function->has_value_semantics && runs_no_hook(expr) &&
                                llvm::all_of(llvm::seq(expr.operands.size()),
                                             [&](std::size_t i) { return is_only_read(parameter_for(expr, i)); });
  const bool is_neutral = expr.is(ExprKind::Materialize) || expr.is(ExprKind::Load) || expr.is(ExprKind::Convert) ||
                          expr.is(ExprKind::Binary);
  return (is_library_value || is_neutral) &&
         std::ranges::all_of(expr.operands, [&](const Expr* operand) { return is_calm(*operand); });
}

/// Whether it becomes part of the form, with nothing left to be computed before it.
bool is_written_out(const Body& body, const Expr& expr) {
  const auto is_ready = [&](const Expr* operand) { return !operand->has_side_effects && operand->type->is_scalar(); };
  return expr.is(ExprKind::Construct) && body.fact(expr).mode == Mode::Opaque &&
         std::ranges::all_of(expr.operands, is_ready);
}

}  // namespace

const Expr& unwrapped(const Expr& expr) {
  const bool is_copy = expr.is(ExprKind::Construct) && expr.function->is_copy_or_move && expr.operands.size() == 1;
  return is_copy || expr.is(ExprKind::Materialize) || expr.is(ExprKind::Move) ? unwrapped(expr.operand()) : expr;
}

bool can_wait(const Body& body, const Expr& parent, std::size_t index) {
  const Expr& operand = unwrapped(parent.operand(index));
  const bool is_harmless = operand.is(ExprKind::InitializerList) || operand.is(ExprKind::List) ||
                           (operand.function != nullptr && operand.function->is_library &&
                            (operand.function->symbol == "<<" || runs_no_hook(operand)) &&
                            (operand.is(ExprKind::Construct) || operand.function->only_reads ||
                             operand.function->symbol == "<<" || !operand.function->has_effect));
  const bool only_builds =
      operand.is(ExprKind::Construct) && operand.function->is_library && operand.is_implicit && runs_no_hook(operand);
  // C++ leaves the order of arguments open, and an argument by value must be made in place.
  const bool is_argument = parent.has_callee() && !parent.is_operator && !parent.operand(index).is_glvalue() &&
                           has_visible_moves(operand.type);
  return only_builds || is_argument ||
         std::all_of(parent.operands.begin() + static_cast<std::ptrdiff_t>(index) + 1, parent.operands.end(),
                     [&](const Expr* later) {
                       if (is_written_out(body, *later)) return true;
                       const bool writes_operands = operand.function != nullptr && operand.function->symbol == ">>";
                       return is_calm(*later) &&
                              ((is_harmless && !writes_operands) || later->is_glvalue() || !body.is_second(*later));
                     });
}

bool can_hold_temporary(const Expr& root, const Expr& temporary) {
  const bool is_stream = root.is(ExprKind::Call) && root.function->symbol == "<<" && !root.type->has(Trait::Algebra);
  const bool is_assignment =
      root.is(ExprKind::Call) && root.function->symbol.ends_with('=') && &temporary != root.operands[0];
  const bool outlives =
      (root.is_glvalue() || may_hold_pointers(root.type)) && !is_stream && !is_assignment && !root.is(ExprKind::Throw);
  return destruction_effect(temporary.type) == nullptr && (!outlives || temporary.type->has(Trait::List));
}

bool ends_with_operation(const Expr& root, const Expr& parent, std::size_t index) {
  const bool is_call = parent.has_callee();
  return root.ends_statement || !is_call || parent.function->is_library || forgets_operand(parent, index);
}

}  // namespace stagecraft::front
