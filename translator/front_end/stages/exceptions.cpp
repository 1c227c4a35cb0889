// Which `try` statements belong to the second stage, and what an exception there asks of the first.
#include <llvm/Support/SaveAndRestore.h>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

/// Whether destroying a first-stage object does something in the second stage, where an exception would skip it.
bool has_working_destructor(Walk& walk, const Type* shape) {
  if (is_second(shape) || !is_generated(shape)) return false;
  std::set<const Record*> owned;
  for_each_owned_record(shape->plain, owned, [](const Record& /*record*/) {});
  const auto is_owned = [&](const auto& self, const Record* record) -> bool {
    return record != nullptr && (owned.contains(record) || std::ranges::any_of(record->bases, [&](const Type* base) {
                                   return self(self, base->plain->record);
                                 }));
  };
  return std::ranges::any_of(walk.solver.staging.twins, [&](const auto& twin) {
    return is_owned(is_owned, twin.first->record) &&
           std::ranges::any_of(twin.second.members, [](const Instance* member) {
             return member->function().kind == FunctionKind::Destructor && member->behaviour.generates;
           });
  });
}

void keep_try(Walk& walk, const Stmt& stmt) { walk.solver.lattice.insert(walk.instance.second_tries, &stmt); }

void walk_handlers(Walk& walk, const Stmt& stmt, const Flow& at_throw, bool is_second) {
  for (const Stmt* handler : stmt.children) {
    const Flow others = std::exchange(walk.flow, at_throw);
    if (handler->variable != nullptr) {
      Binding& caught = binding_of(walk, *handler->variable);
      if (front::is_second(caught.shape)) keep_try(walk, stmt);
      if (is_second) {
        promote(walk, caught, {handler->place, "it is caught at run time"});
        require_nameable(walk, caught.shape->plain, handler->place);
      }
      walk.solver.use_type(caught.shape, walk.viewpoint());
    }
    walk_stmt(walk, *handler->body);
    merge(walk.flow, others);
  }
}

/// The exception is thrown and caught at build time, which is right only if no second-stage code can tell.
void walk_first_stage_try(Walk& walk, const Stmt& stmt) {
  Flow at_throw = walk.flow;
  const Tally before = walk.tally;
  {
    const llvm::SaveAndRestore inside(walk.try_depth, walk.try_depth + 1);
    walk_stmt(walk, *stmt.body);
  }
  const Tally after_body = walk.tally;
  merge(at_throw, walk.flow);
  walk_handlers(walk, stmt, at_throw, false);
  const bool can_tell = after_body.destructors != before.destructors || walk.tally.observers != after_body.observers ||
                        walk.tally.throws != before.throws;
  if (can_tell && !walk.at_build_time) keep_try(walk, stmt);
}

/// The first stage forks where the body begins. So a handler must read nothing of the first stage that the body writes.
void walk_second_stage_try(Walk& walk, const Stmt& stmt) {
  const Condition thrown{stmt.place, true, Bindings(), walk.writes.size()};
  ++walk.tally.branches;
  ++walk.tally.generated;
  walk.conditions.push_back(thrown);
  const llvm::SaveAndRestore outside(walk.try_depth, 0U);
  const Flow before = walk.flow;
  walk_stmt(walk, *stmt.body);
  const Flow after_body = std::exchange(walk.flow, before);
  const Reason why{stmt.place, "this try, which may be left at any run-time call, changes it"};
  for (Binding* written :
       Bindings(walk.writes.begin() + static_cast<std::ptrdiff_t>(thrown.first_write), walk.writes.end())) {
    if (is_second(written->shape) || written->role == Role::Site) continue;
    // The engine's check sees all that lies in memory, whether or not a handler reads it.
    const bool lies_in_memory = written->pin == Pin::None && llvm::is_contained(walk.scope, written) &&
                                (written->is_aliased || !written->shape->is_scalar());
    if (lies_in_memory || !is_local_of(walk, *written)) {
      promote(walk, *written, why);
    } else if (llvm::is_contained(walk.scope, written)) {
      walk.flow.undecided.try_emplace(written, why);
    }
  }
  const Flow at_throw = std::exchange(walk.flow, after_body);
  walk_handlers(walk, stmt, at_throw, true);
  walk.conditions.pop_back();
  rejoin(walk, thrown);
  note_may_throw(walk, stmt.place);
}

}  // namespace

void walk_try(Walk& walk, const Stmt& stmt) {
  walk.instance.second_tries.contains(&stmt) ? walk_second_stage_try(walk, stmt) : walk_first_stage_try(walk, stmt);
}

void note_end_of(Walk& walk, const Type* type, const Bindings& pointees) {
  if (pointees.empty()) return;
  bool writes = false;
  std::set<const Record*> owned;
  for_each_owned_record(type->plain, owned, [&](const Record& record) {
    writes |= std::ranges::any_of(record.special_members, [](const Function* member) {
      return member->kind == FunctionKind::Destructor && (member->summary.changes_state || member->is_virtual);
    });
  });
  if (!writes) return;
  Bindings reached = storage_of(pointees);
  for (std::size_t next = 0; next < reached.size(); ++next) reached.set_union(storage_of(reached[next]->pointees));
  reached.remove_if([](const Binding* target) { return target->shape->is_read_only() || target->role == Role::Site; });
  note_write(walk, reached);
}

void note_destruction(Walk& walk, const Binding& local) {
  if (!local.is_reference && is_second(local.shape) && has_throwing_destructor(local.shape))
    note_may_throw(walk, local.place);
  if (local.is_reference || is_second(local.shape)) return;
  std::set<const Record*> owned;
  for_each_owned_record(local.shape->plain, owned, [&](const Record& record) {
    const auto is_destructor = [](const Function* member) { return member->kind == FunctionKind::Destructor; };
    if (std::ranges::none_of(record.special_members, is_destructor)) return;
    Bindings reached = storage_of(local.pointees);
    reached.remove_if(
        [](const Binding* target) { return target->shape->is_read_only() || target->role == Role::Site; });
    note_write(walk, reached);
  });
  for (const auto& [shape, twin] : walk.solver.staging.twins) {
    if (!owned.contains(shape->record) || (shape->record == local.shape->record && shape != local.shape->unqualified))
      continue;
    for (const Instance* member : twin.members) {
      if (member->function().kind != FunctionKind::Destructor) continue;
      Bindings foreign = member->behaviour.writes;
      foreign.remove_if([&](const Binding* written) { return written->owner == member; });
      note_write(walk, foreign);
    }
  }
}

void note_may_throw(Walk& walk, const Place& place) {
  ++walk.tally.throws;
  walk.behaviour.may_throw = true;
  for (Binding* binding : walk.scope) {
    if (binding->is_reference || !has_working_destructor(walk, binding->shape)) continue;
    if (binding->pin == Pin::Structure) binding->pin = Pin::None;
    promote(walk, *binding, {place, "its destructor has to run if this throws at run time"});
  }
}

void note_unwinding(Walk& walk, const Expr& expr, const Value& value) {
  const Mode mode = walk.fact(expr).mode;
  const Function* callee = expr.is(ExprKind::Lambda) || expr.is(ExprKind::FunctionName) ? nullptr : expr.function;
  if (mode == Mode::Opaque || (value.is_second() && mode != Mode::Unfolded && mode != Mode::Math &&
                               (mode != Mode::Library || !expr.type->is_scalar()))) {
    const bool may_throw = callee != nullptr && !callee->only_reads && callee->summary.may_throw;
    if (may_throw || throws_by_itself(expr)) note_may_throw(walk, expr.place);
    // Any of these may ask for the current exception, or throw it again.
    if (callee != nullptr
            ? !callee->is_library || !callee->callbacks.empty() || (callee->has_effect && !callee->is_extern_c)
            : mode == Mode::Opaque)
      ++walk.tally.observers;
  }
  if (expr.is_glvalue() || !expr.type->innermost()->is_class()) return;
  if (value.is_second() && has_throwing_destructor(expr.type)) note_may_throw(walk, expr.place);
  if (value.is_second() ? destruction_effect(expr.type) == nullptr : !has_working_destructor(walk, value.shape)) return;
  ++walk.tally.destructors;
  ++walk.tally.observers;
}

Value infer_throw(Walk& walk, const Expr& expr) {
  const bool stays_first =
      (walk.at_build_time || (walk.try_depth != 0 && !expr.operands.empty())) && late_effect(walk, expr) == nullptr;
  std::vector<Value> operands;
  for (const Expr* operand : expr.operands) {
    operands.push_back(infer(walk, *operand, stays_first ? nullptr : walk.types.second(operand->type)));
  }
  // A handler may name the type without its marks.
  const bool is_marked = !operands.empty() && has_marked_arguments(operands[0].shape);
  if (!stays_first || is_marked || second_among(operands) != nullptr) return make_opaque(walk, expr, operands, {});
  walk.flow.is_reachable = false;
  return {.shape = expr.type};
}

}  // namespace stagecraft::front
