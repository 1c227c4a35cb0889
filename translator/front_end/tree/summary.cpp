#include "translator/front_end/tree/summary.h"

#include <llvm/ADT/STLExtras.h>
#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <unordered_map>

#include "passes/ir/openmp.h"
#include "translator/front_end/tree/order.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

bool holds_marks(const Type* type) { return is_second(type) || is_mixed(type); }

bool signature_holds_marks(const Function* function) {
  return holds_marks(function->result->type) ||
         std::ranges::any_of(function->parameters, [](const Variable* p) { return holds_marks(p->type); });
}

bool needs_twin(const Record& record) {
  const auto is_twin = [](const Record* other) { return other->is_twin; };
  const bool has_static = std::ranges::any_of(record.fields, &Variable::is_static);
  return (has_static && !is_all_static(record.type)) ||
         std::ranges::any_of(record.fields, [](const Variable* field) { return holds_marks(field->type); }) ||
         std::ranges::any_of(record.virtuals, signature_holds_marks) ||
         std::ranges::any_of(record.bases, holds_marks) || std::ranges::any_of(record.derived, is_twin);
}

void find_twins(Program& program) {
  for (bool changed = true; changed;) {
    changed = false;
    for (Record& record : program.records) {
      if (record.is_twin || record.is_closure || !needs_twin(record)) continue;
      record.is_twin = changed = true;
    }
  }
}

/// Finds what one function does itself, and whom it calls.
class BodyScan {
 public:
  BodyScan(const Program& program, Function& function, bool predicts)
      : program_(program), function_(function), summary_(function.summary), predicts_(predicts) {
    if (function.body == nullptr) {
      const bool is_unknown = !function.is_library && !function.is_implicit && !function.is_pure_virtual;
      summary_.has_marks = function.is_intrinsic;
      // An attempt is no request of the user's.
      summary_.has_static = function.is_intrinsic && !function.name.ends_with("_few_paths");
      summary_.may_fail = function.is_noreturn;
      summary_.may_throw = !function.is_nothrow;
      if (function.needs_run_time || (!function.is_noreturn && predicts && (function.has_effect || is_unknown))) {
        summary_.effect = {function.place, "'" + function.name + "' has an effect at run time"};
      }
    }
    if (function.is_entry) summary_.effect = {function.place, "'" + function.name + "' is an entry"};
    if (!function.attribute.empty())
      summary_.effect = {function.place, "'" + function.name + "' has the attribute '" + function.attribute + "'"};
    note(finding_of(function.observed));
    callees.assign(function.callbacks.begin(), function.callbacks.end());
    if (function.is_library) return;
    for (const Variable* parameter : function.parameters) declare(*parameter);
    declare(*function.result);
    for (const Variable* variable : function.statics) use_global(*variable, variable->place);
    for (const Initializer& initializer : function.initializers) scan(initializer.value);
    if (function.body == nullptr) return;
    for_each_stmt(*function.body, [this](const Stmt& stmt) {
      if (stmt.variable != nullptr) declare(*stmt.variable);
      const bool is_openmp =
          !stmt.pragmas.empty() &&
          llvm::is_contained({ir::openmp_loop, ir::openmp_inner_loop, ir::openmp_block}, stmt.pragmas[0]);
      if (stmt.is_rolled || (!stmt.pragmas.empty() && !is_openmp)) summary_.has_marks = summary_.has_static = true;
      scan(stmt.value);
      scan(stmt.step);
    });
  }

  std::vector<const Function*> callees;

 private:
  void note(const Finding* effect) {
    if (effect != nullptr && !summary_.effect) summary_.effect = *effect;
  }

  void declare(const Variable& variable) {
    summary_.has_marks |= holds_marks(variable.type);
    summary_.has_static |= variable.is_static;
  }

  void use_global(const Variable& variable, const Place& place) {
    if (!variable.is_mutable) return;
    const Finding finding{place, "'" + variable.name + "' is a mutable " +
                                     (variable.storage == Storage::Global ? "global" : "static local")};
    if (predicts_) note(&finding);
    summary_.has_static_locals |=
        variable.storage == Storage::StaticLocal || variable.name.find('<') != std::string::npos;
    if (!summary_.mutable_global && !variable.is_library) summary_.mutable_global = finding;
  }

  void may_destroy(const Type* type) {
    note(observed_destruction(type));
    for_each_owned_record(type, destroyed_, [this](const Record& record) {
      for (const Function* member : record.special_members) {
        if (member->kind != FunctionKind::Destructor) continue;
        callees.push_back(member);
        callees.insert(callees.end(), member->overriders.begin(), member->overriders.end());
      }
    });
  }

  void see(const Visibility& visibility) {
    summary_.latest_entry = std::max(summary_.latest_entry, visibility.first_entry);
  }

  void scan(const Expr* root) {
    if (root != nullptr) for_each_expr(*root, [this](const Expr& expr) { scan_node(expr); });
  }

  void scan_node(const Expr& expr) {
    ++summary_.size;
    scan(expr.original);
    summary_.has_marks |= holds_marks(expr.type) || (expr.written != nullptr && holds_marks(expr.written)) ||
                          std::ranges::any_of(expr.template_arguments, holds_marks);
    note(finding_of(expr.observed));
    summary_.may_throw |= throws_by_itself(expr);
    summary_.changes_state |= changes_state(expr);
    if (program_.is_for_gcc && !summary_.effect && has_disputed_order(function_, expr))
      summary_.effect = {expr.place, "the compiler chooses the order of this assignment"};
    if (expr.type->record != nullptr) see(expr.type->record->visibility);
    if (expr.function != nullptr) {
      see(expr.function->visibility);
      callees.push_back(expr.function);
      if (expr.is_virtual)
        callees.insert(callees.end(), expr.function->overriders.begin(), expr.function->overriders.end());
    }
    if (!expr.is_glvalue() && !expr.type->is_scalar()) may_destroy(expr.type);
    if (expr.type->is_volatile && !summary_.effect) summary_.effect = {expr.place, "this is volatile"};
    switch (expr.kind) {
      case ExprKind::Global:
        see(expr.variable->visibility);
        use_global(*expr.variable, expr.place);
        break;
      case ExprKind::Assign:
      case ExprKind::Increment:
        for_each_expr(expr.operand(), [this](const Expr& part) {
          summary_.has_static |= part.is(ExprKind::Global) && part.variable->is_static;
        });
        break;
      case ExprKind::Throw:
        summary_.may_fail = summary_.may_throw = true;
        break;
      case ExprKind::Delete:
        may_destroy(expr.operand().type->element);
        break;
      case ExprKind::IndirectCall:
        for (const Function* candidate : program_.address_taken) {
          if (may_be_called_as(*candidate, expr.operand().type->element)) callees.push_back(candidate);
        }
        break;
      case ExprKind::Literal:
      case ExprKind::New:
      case ExprKind::Builtin:
      case ExprKind::Unsupported:
        if (expr.is_effect && !summary_.effect) summary_.effect = {expr.place, "what this does is not known"};
        break;
      default:
        break;
    }
  }

  const Program& program_;
  const Function& function_;
  Summary& summary_;
  bool predicts_;
  std::set<const Record*> destroyed_;
};

void absorb(Summary& into, const Summary& callee) {
  if (!into.effect) into.effect = callee.effect;
  if (!into.mutable_global) into.mutable_global = callee.mutable_global;
  into.may_fail |= callee.may_fail;
  into.may_throw |= callee.may_throw;
  into.has_marks |= callee.has_marks;
  into.has_static |= callee.has_static;
  into.changes_state |= callee.changes_state;
  into.has_static_locals |= callee.has_static_locals;
  into.latest_entry = std::max(into.latest_entry, callee.latest_entry);
}

void summarize_functions(Program& program, bool predicts_effects) {
  std::unordered_map<const Function*, std::size_t> numbers;
  for (const Function& function : program.functions) numbers.emplace(&function, numbers.size());
  for (Function& function : program.functions) function.summary = {};
  boost::adjacency_list<> calls(numbers.size());
  for (Function& function : program.functions) {
    const BodyScan scan(program, function, predicts_effects);
    for (const Function* callee : scan.callees) boost::add_edge(numbers[&function], numbers[callee], calls);
  }

  // Components are numbered with callees before their callers.
  std::vector<unsigned> component(numbers.size());
  std::vector<std::vector<std::size_t>> cycles(boost::strong_components(calls, component.data()));
  for (std::size_t number = 0; number < component.size(); ++number) cycles[component[number]].push_back(number);

  constexpr std::uint64_t enormous = 1U << 30U;
  for (const std::vector<std::size_t>& cycle : cycles) {
    Summary all;
    all.cycle = component[cycle.front()];
    for (const std::size_t number : cycle) {
      absorb(all, program.functions[number].summary);
      all.size += program.functions[number].summary.size;
      for (const std::size_t callee : boost::make_iterator_range(boost::adjacent_vertices(number, calls))) {
        const Function& function = program.functions[callee];
        // Another entry answers for its own marks.
        const bool has_static = all.has_static;
        absorb(all, function.summary);
        if (function.is_entry) all.has_static = has_static;
        all.is_recursive |= component[callee] == all.cycle;
        if (component[callee] != all.cycle && !function.is_entry) {
          all.size = std::min(all.size + function.summary.size, enormous);
        }
      }
    }
    for (const std::size_t number : cycle) {
      Function& function = program.functions[number];
      function.summary = all;
      function.summary.may_throw &= !function.is_nothrow;
    }
  }
}

/// A global whose initializer has an effect, or reads a mutable one, has its value only at run time.
bool find_more_mutable_globals(Program& program) {
  bool found = false;
  for (Variable& variable : program.variables) {
    if (variable.initializer == nullptr || variable.is_mutable) continue;
    const Summary& summary = variable.initializer->summary;
    if (variable.is_static ? !summary.mutable_global : !summary.effect) continue;
    variable.is_mutable = found = true;
  }
  return found;
}

}  // namespace

void summarize(Program& program, bool predicts_effects) {
  find_twins(program);
  do summarize_functions(program, predicts_effects);
  while (find_more_mutable_globals(program));
}

}  // namespace stagecraft::front
