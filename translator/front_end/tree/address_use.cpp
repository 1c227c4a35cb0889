#include "translator/front_end/tree/address_use.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <algorithm>
#include <unordered_map>

#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

using Parameters = llvm::SmallPtrSet<Variable*, 2>;

bool has_watched_parameter(const Function* function) {
  return function->is_virtual || (function->body == nullptr && !function->is_implicit) ||
         std::ranges::any_of(function->parameters, &Variable::is_watched) ||
         (function->self != nullptr && function->self->is_watched && !function->owner->is(TypeKind::Closure));
}

/// Whether a library could leave an address in what this parameter leads to.
bool can_receive_address(const Variable* parameter) {
  const Type* type = parameter->type->plain;
  const bool is_indirect = type->is(TypeKind::Pointer) || type->is_reference();
  if (!is_indirect && !type->is_view) return false;
  if (!is_indirect)
    return std::ranges::any_of(type->arguments, [](const Type* part) {
      return !part->is(TypeKind::Constant) && may_hold_pointers(part->is(TypeKind::Pointer) ? part->element : part);
    });
  return !type->is(TypeKind::RvalueReference) && !type->element->is_read_only() && may_hold_pointers(type->element);
}

/// Follows the addresses of one function's parameters through its expressions and locals, in no order.
class AddressTracker {
 public:
  explicit AddressTracker(Function& function) : function_(function) {
    for (Variable* parameter : function.parameters) carried_[parameter].insert(parameter);
    if (function.self != nullptr) carried_[function.self].insert(function.self);
  }

  /// Returns whether it has found a parameter to be watched.
  bool run() {
    do {
      has_grown_ = false;
      for (const Initializer& initializer : function_.initializers)
        watch(through(initializer.field == nullptr ? nullptr : initializer.field->type, *initializer.value));
      for_each_stmt(*function_.body, [this](const Stmt& stmt) { track(stmt); });
    } while (has_grown_);
    return has_found_;
  }

 private:
  void watch(const Parameters& parameters) {
    for (Variable* parameter : parameters) has_found_ |= !std::exchange(parameter->is_watched, true);
  }

  void carry(const Variable& local, const Parameters& parameters) {
    for (Variable* parameter : parameters) has_grown_ |= carried_[&local].insert(parameter).second;
  }

  /// What an object of this type gets from its initializer.
  Parameters through(const Type* type, const Expr& value) {
    const Parameters parameters = track(value);
    return may_hold_pointers(type != nullptr ? type : value.type) ? parameters : Parameters();
  }

  void track(const Stmt& stmt) {
    if (stmt.step != nullptr) track(*stmt.step);
    if (stmt.value == nullptr) return;
    if (stmt.is(StmtKind::Declare)) return carry(*stmt.variable, through(stmt.variable->type, *stmt.value));
    if (stmt.is(StmtKind::Return)) return watch(through(function_.result->type, *stmt.value));
    track(*stmt.value);
  }

  /// The parameters that a glvalue may lie in, or that a value may point into.
  Parameters track(const Expr& expr) {
    std::vector<Parameters> operands;
    Parameters all;
    for (const Expr* operand : expr.operands) {
      operands.push_back(track(*operand));
      all.insert(operands.back().begin(), operands.back().end());
    }
    if (expr.is(ExprKind::Local)) all = carried_[expr.variable];
    if (expr.is(ExprKind::Unsupported))
      for (const auto& [local, parameters] : carried_) watch(parameters);
    note_use(expr, operands, all);
    const bool is_users_call = expr.is(ExprKind::Call) && !expr.function->is_library;
    return !is_users_call && (expr.is_glvalue() || may_hold_pointers(expr.type)) ? all : Parameters();
  }

  void note_use(const Expr& expr, const std::vector<Parameters>& operands, const Parameters& all) {
    switch (expr.kind) {
      case ExprKind::Cast:
        if (sees_more(expr, expr.operand().type, expr.type)) watch(all);
        break;
      case ExprKind::AddressOf:
        // From the address of what a reference names, it may walk on to the next element of an array.
        if (expr.operand().is(ExprKind::Local) && expr.operand().variable != function_.self &&
            expr.operand().variable->type->is_reference())
          watch(all);
        break;
      case ExprKind::Convert:
        if (loses_track(expr, expr.operand().type, expr.type)) watch(all);
        break;
      case ExprKind::Binary:
        note_comparison(expr, operands);
        break;
      case ExprKind::Assign:
        note_assignment(expr, operands, all);
        break;
      case ExprKind::Call:
      case ExprKind::Construct:
        for (std::size_t i = 0; i < operands.size(); ++i)
          if (!forgets_operand(expr, i)) watch(operands[i]);
        if (expr.function->is_library && !expr.function->forgets) note_comparison(expr, operands);
        break;
      case ExprKind::IndirectCall:
      case ExprKind::Lambda:
      case ExprKind::New:
      case ExprKind::Delete:
      case ExprKind::Throw:
      case ExprKind::Builtin:
        watch(all);
        break;
      default:
        break;
    }
  }

  /// Its pointers may be compared. Only two places in one object keep their order in a copy.
  void note_comparison(const Expr& expr, const std::vector<Parameters>& operands) {
    std::vector<const Parameters*> pointers;
    for (const auto& [operand, parameters] : llvm::zip(expr.operands, operands)) {
      const bool is_text = operand->is(ExprKind::Decay) && operand->operand().is(ExprKind::Literal);
      const bool is_pointer = operand->type->is(TypeKind::Pointer) || is_iterator(operand->type);
      if (is_pointer && !operand->is(ExprKind::Zero) && !is_text) pointers.push_back(&parameters);
    }
    const auto is_the_one = [&](const Parameters* each) { return each->size() == 1 && *each == *pointers[0]; };
    if (pointers.size() < 2 || std::ranges::all_of(pointers, is_the_one)) return;
    for (const Parameters* parameters : pointers) watch(*parameters);
  }

  /// Whether a cast lets the object be written, or reaches a larger one around it.
  static bool sees_more(const Expr& cast, const Type* from, const Type* to) {
    if (from->is_read_only() && !to->is_read_only()) return true;
    return !cast.is_implicit && !to->is_scalar() && !to->is(TypeKind::Void) && to->bare() != from->bare() &&
           !derives_from(from, to);
  }

  static bool loses_track(const Expr& cast, const Type* from, const Type* to) {
    if (!from->is(TypeKind::Pointer) || to->is(TypeKind::Bool)) return false;
    return !to->is(TypeKind::Pointer) || sees_more(cast, from->element, to->element);
  }

  void note_assignment(const Expr& expr, const std::vector<Parameters>& operands, const Parameters& all) {
    const Function* callee = expr.function;
    if (callee != nullptr &&
        (callee->is_library || callee->is_implicit ? std::ranges::any_of(callee->callbacks, has_watched_parameter)
                                                   : has_watched_parameter(callee)))
      watch(all);
    if (!may_hold_pointers(expr.type)) return;
    const Variable* local = expr.operand().is(ExprKind::Local) ? expr.operand().variable : nullptr;
    const bool is_own = local != nullptr && !local->type->is_reference() && local->storage != Storage::Capture;
    is_own ? carry(*local, operands[1]) : watch(operands[1]);
  }

  Function& function_;
  std::unordered_map<const Variable*, Parameters> carried_;
  bool has_grown_ = false;
  bool has_found_ = false;
};

}  // namespace

void find_watched_parameters(Program& program) {
  for (bool has_found = true; has_found;) {
    has_found = false;
    for (Function& function : llvm::reverse(program.functions))
      if (function.body != nullptr) has_found |= AddressTracker(function).run();
  }
}

bool forgets_operand(const Expr& call, std::size_t index) {
  const Function& callee = *call.function;
  const Variable* parameter = parameter_for(call, index);
  if (!callee.is_library && !callee.is_implicit)
    return callee.body != nullptr && !call.is_virtual && parameter != nullptr && !parameter->is_watched;
  if (std::ranges::any_of(callee.callbacks, has_watched_parameter) ||
      std::ranges::any_of(call.callbacks, has_watched_parameter))
    return false;
  if (callee.forgets || callee.is_implicit) return true;
  if (!callee.has_value_semantics) return false;
  // It has no state of its own, so an address could only go where a parameter leads.
  const Type* given = call.operand(index).type;
  const auto could_hold_it = [&](const Variable* other) {
    const bool holds_only_copies = given->is_arithmetic() && parameter != nullptr && !parameter->is_deduced &&
                                   other == callee.self && !other->type->element->is_view;
    return other != parameter && can_receive_address(other) && !holds_only_copies;
  };
  return std::ranges::none_of(callee.parameters, could_hold_it) &&
         (callee.self == nullptr || call.is(ExprKind::Construct) || !could_hold_it(callee.self));
}

}  // namespace stagecraft::front
