// What a lambda or a local class takes from its surroundings, and whether a struct in an entry can stand for it.
#include <llvm/ADT/STLExtras.h>

#include "translator/front_end/plain/operations.h"
#include "translator/front_end/plain/structs.h"
#include "translator/front_end/tree/read_only.h"
#include "translator/front_end/tree/spelling.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

class NeedFinder {
 public:
  explicit NeedFinder(Record& record) : record_(record), needs_(record.needs) {
    for (const Type* base : record.bases) see(base);
    see_members(record);
  }

 private:
  void refuse(const Place& place, std::string why) {
    if (!needs_.obstacle) needs_.obstacle = {place, std::move(why)};
  }

  void see(const std::string& name, Visibility visibility) {
    // A struct hides nothing.
    if (visibility.private_to != nullptr && is_written_as_struct(*visibility.private_to))
      visibility.private_to = nullptr;
    if (visibility.private_to != nullptr || visibility.first_entry != 0) needs_.names.emplace_back(name, visibility);
  }

  void see(const Type* type) {
    if (!seen_.insert(type).second) return;
    any_part(type->plain, [this](const Type* part) {
      if (part->record == nullptr) return false;
      const Record& other = *part->record;
      if (is_written_as_struct(other)) needs_.structs.insert(&other);
      if (other.global != nullptr) see(other.global->name, other.global->visibility);
      if (other.wrapped != nullptr) see(other.name, other.wrapped->visibility);
      if (!other.is_closure && !other.is_local) see(other.name, other.visibility);
      return false;
    });
  }

  void see_members(const Record& record) {
    for (const WrittenMember& member : record.members) {
      if (member.type != nullptr) see(member.type);
      if (member.method != nullptr) see_method(member);
      if (member.field == nullptr) continue;
      member.field->name.empty() ? see_members(*member.field->type->record) : see(member.field->type);
      own_ = {record.defaults != nullptr ? record.defaults->self : nullptr};
      see_code(member.field->default_value);
    }
  }

  void see_method(const WrittenMember& member) {
    const Function& method = *member.method;
    own_ = {method.self};
    own_.insert(record_.fields.begin(), record_.fields.end());
    see(method.result->type);
    for (const Variable* parameter : method.parameters) see((*own_.insert(parameter).first)->type);
    for (const Expr* value : member.defaults) see_code(value);
    if (method.body == nullptr || !member.definition.empty()) return;
    if (!method.attribute.empty())
      refuse(method.place, "'" + method.attribute +
                               "' is not supported on a lambda or a local class that runs in the second stage; move it "
                               "out of its function");
    for_each_stmt(*method.body, [&](const Stmt& stmt) {
      const Stmt& declaration = stmt.static_local != nullptr ? *stmt.static_local : stmt;
      if (declaration.variable != nullptr) see((*own_.insert(declaration.variable).first)->type);
    });
    // A copy of the text has variables of its own, which is right only if it takes the place of the original.
    for (const Variable* variable : method.statics)
      if (variable->is_mutable && (!is_in_closed_entry() || member.is_behind_pointer))
        refuse(variable->place,
               "the mutable static local '" + variable->name + "' would exist twice; make it a global");
    for_each_expr_of(method, [this](const Expr& expr) { see_node(expr); });
  }

  bool is_in_closed_entry() const {
    const Function* around = record_.home;
    while (around != nullptr && around->owner != nullptr && is_written_as_struct(*around->owner->record))
      around = around->owner->record->home;
    return around != nullptr && around->is_entry;
  }

  void see_code(const Expr* root) {
    if (root != nullptr) for_each_expr(*root, [this](const Expr& expr) { see_node(expr); });
  }

  void see_variable(const Variable& variable, const Place& place) {
    if (variable.storage == Storage::Global) return see(variable.name, variable.visibility);
    if (own_.contains(&variable)) return;
    if (variable.storage != Storage::StaticLocal || variable.is_mutable || variable.initializer == nullptr ||
        variable.is_made_on_first_use) {
      return refuse(place, "a lambda or a local class that runs in the second stage uses the local '" + variable.name +
                               "' without capturing it; capture a reference to it, or make it a global");
    }
    own_.insert(&variable);
    see_code(variable.initializer->body->children[0]->value);
  }

  void see_node(const Expr& expr) {
    if (expr.is_default_argument) {
      // The class supplies it.
      return for_each_expr(expr, [this](const Expr& part) { unwritten_.insert(&part); });
    }
    if (unwritten_.contains(&expr)) return;
    if (expr.is(ExprKind::Unsupported)) refuse(expr.place, expr.text);
    if (expr.is(ExprKind::Local) || expr.is(ExprKind::Global)) see_variable(*expr.variable, expr.place);
    if (expr.is(ExprKind::Member)) see(expr.variable->name, expr.variable->visibility);
    if (!expr.is_glvalue() || expr.is(ExprKind::Cast)) see(expr.type);
    for (const Type* argument : expr.template_arguments) see(argument);
    if (expr.written != nullptr) see(expr.written);
    if (expr.function == nullptr || expr.is(ExprKind::Lambda) || expr.is(ExprKind::Builtin)) return;
    see(expr.function->name, expr.function->visibility);
    if (expr.function->is_member && expr.function->self == nullptr) see(expr.function->owner);
    if (expr.is_operator && !is_written_as_operator(expr) &&
        llvm::any_of(expr.operands, std::mem_fn(&Expr::has_side_effects)))
      refuse(expr.place,
             "this operator would lose the order of its operands; declare it in the namespace of their type");
  }

  const Record& record_;
  StructNeeds& needs_;
  std::set<const Type*> seen_;
  std::set<const Variable*> own_;  ///< What the member that is being read declares or has captured.
  std::set<const Expr*> unwritten_;
};

/// A struct has an overload for each instance of a generic lambda, which may also take by conversion what the lambda
/// rejects. Only a template of the user's would ask it to.
void refuse_where_overloads_show(Program& program) {
  const auto refuse = [](const Type* type) {
    any_part(type->plain, [](const Type* part) {
      if (Record* closure = part->record; closure != nullptr && closure->is_selective && !closure->needs.obstacle)
        closure->needs.obstacle = {closure->place,
                                   "a template of yours could tell this generic lambda from its copy in the second "
                                   "stage; give its parameters types, or plain 'auto'"};
      return false;
    });
  };
  for (const Record& record : program.records)
    if (record.type != nullptr && !record.is_closure) refuse(record.type);
  for (const Function& function : program.functions)
    if (!function.is_library && function.is_template)
      for (const Variable* parameter : function.parameters)
        if (parameter->type->plain->referred()->bare() != function.owner) refuse(parameter->type);
}

}  // namespace

void find_needs_of_structs(Program& program) {
  for (Record& record : program.records) {
    if (!is_written_as_struct(record)) continue;
    NeedFinder finder(record);
    for (Variable* capture : record.fields)
      capture->is_only_read = record.is_closure && capture->type->is_reference() && is_only_read_by_lambda(*capture);
  }
  refuse_where_overloads_show(program);
}

}  // namespace stagecraft::front
