// The statements of an instance, and what its callers learn from them.
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <ranges>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

void end_scope(Walk& walk, std::size_t outer) {
  for (; walk.scope.size() > outer; walk.scope.pop_back()) walk.flow.undecided.erase(walk.scope.back());
}

void walk_declaration(Walk& walk, const Stmt& stmt) {
  Binding& binding = binding_of(walk, *stmt.variable);
  walk.flow.undecided.erase(&binding);
  if (stmt.value != nullptr) initialize(walk, binding, *stmt.value);
  walk.solver.use_type(binding.shape, walk.viewpoint());
  if (is_second(binding.shape)) ++walk.tally.generated;
  walk.scope.push_back(&binding);
  note_destruction(walk, binding);
}

void walk_if(Walk& walk, const Stmt& stmt) {
  enter_condition(walk, *stmt.value, "||");
  const Flow before = walk.flow;
  walk_stmt(walk, *stmt.body);
  const Flow after_then = std::exchange(walk.flow, before);
  Condition& condition = walk.conditions.back();
  if (condition.is_second) condition.sources.clear();
  if (stmt.otherwise != nullptr) walk_stmt(walk, *stmt.otherwise);
  const bool both_go_on = after_then.is_reachable && walk.flow.is_reachable;
  merge(walk.flow, after_then);
  const Condition ended = std::move(walk.conditions.back());
  walk.conditions.pop_back();
  if (ended.is_second && both_go_on) rejoin(walk, ended);
}

void walk_jump(Walk& walk, const Stmt& stmt) {
  const bool is_break = stmt.is(StmtKind::Break);
  std::size_t target = walk.regions.size() - 1;
  while (!is_break && walk.regions[target].stmt->is(StmtKind::Switch)) --target;
  Region& region = walk.regions[target];
  std::optional<Condition>& divergent = is_break ? region.divergent_break : region.divergent_continue;
  if (const Condition* condition = second_condition(walk, region.first_condition); condition != nullptr && !divergent)
    divergent = *condition;
  if (is_break) {
    region.has_break = true;
    leave_regions(walk, target);
  } else {
    for (std::size_t i = region.first_condition; i < walk.conditions.size(); ++i)
      region.continue_sources.set_union(walk.conditions[i].sources);
  }
  merge(is_break ? region.at_break : region.at_continue, walk.flow);
  walk.flow.is_reachable = false;
}

void walk_return(Walk& walk, const Stmt& stmt) {
  Binding& result = *walk.instance.result;
  if (stmt.value != nullptr && result.shape->is(TypeKind::Void)) {
    infer(walk, *stmt.value);
  } else if (stmt.value != nullptr) {
    initialize(walk, result, *stmt.value);
    grow(walk, result.sources, walk.decisions);
  }
  // One that is in a loop is reached on several trips.
  walk.returns += walk.regions.empty() ? 1 : 2;
  if (const Condition* condition = second_condition(walk); condition != nullptr && !walk.divergent_return) {
    walk.divergent_return = *condition;
    if (!walk.regions.empty())
      walk.divergent_return->first_write = std::min(condition->first_write, walk.regions[0].first_write);
  }
  leave_regions(walk, 0);
  walk.flow.is_reachable = false;
}

/// Any path may arrive here, so whatever the function assigns is undecided if it branches at all.
void walk_label(Walk& walk, const Stmt& stmt) {
  walk.flow.is_reachable = true;
  if (!walk.instance.behaviour.generates) return;
  const Reason why{stmt.place, "paths that the second stage chooses between meet at this label"};
  for (Binding* binding : walk.scope) {
    if (binding->is_written) undecide(walk, *binding, why);
  }
  for (Binding* binding : walk.instance.behaviour.writes) undecide(walk, *binding, why);
  if (!walk.divergent_return && walk.instance.behaviour.branches) walk.divergent_return = Condition{stmt.place, true};
}

unsigned count_jumps(const Stmt& within, const Stmt& label) {
  unsigned count = 0;
  for_each_stmt(within, [&](const Stmt& stmt) { count += stmt.is(StmtKind::Goto) && stmt.text == label.text ? 1 : 0; });
  return count;
}

/// The first statement of a block that jumps to a later label in it, if no jump from anywhere else leads there.
const Stmt* first_jump_ahead(const Walk& walk, const Stmt& block, const Stmt& label) {
  const Stmt* first = nullptr;
  unsigned jumps = 0;
  for (auto child = block.children.begin(); *child != &label; ++child) {
    jumps += count_jumps(**child, label);
    if (jumps != 0 && first == nullptr) first = *child;
  }
  return jumps == count_jumps(*walk.instance.function().body, label) ? first : nullptr;
}

/// Paths that part at a jump ahead meet at its label, as they would after an `if`.
void walk_block_with_labels(Walk& walk, const Stmt& block) {
  struct Start {
    Flow flow;
    std::size_t first_write = 0;
    unsigned branches = 0;
    std::vector<Region> regions;
  };
  std::map<const Stmt*, Start> starts;
  for (const Stmt* child : block.children) {
    starts[child] = {walk.flow, walk.writes.size(), walk.tally.branches, walk.regions};
    if (child->is(StmtKind::Label) && count_jumps(*walk.instance.function().body, *child) == 0) continue;
    const Stmt* jump = child->is(StmtKind::Label) ? first_jump_ahead(walk, block, *child) : nullptr;
    if (jump == nullptr) {
      walk_stmt(walk, *child);
      continue;
    }
    const Start& start = starts.at(jump);
    merge(walk.flow, start.flow);
    walk.flow.is_reachable = true;
    if (walk.tally.branches == start.branches) continue;
    const Condition parted{jump->place, true, Bindings(), start.first_write};
    rejoin(walk, parted);
    // An exit that the second stage may jump over does not bound its loop.
    for (std::size_t i = 0; i < walk.regions.size(); ++i) walk.regions[i].bounds = start.regions[i].bounds;
    if (!walk.divergent_return) walk.divergent_return = parted;
  }
}

void walk_initializers(Walk& walk) {
  const Function& function = walk.instance.function();
  for (const Initializer& initializer : function.initializers) {
    Binding& self = *walk.instance.parameters[0];
    const Type* object = walk.instance.signature.shapes[0];
    // The defaults of the fields are analyzed once, for the class.
    if (!initializer.is_written && initializer.field != nullptr && initializer.field->default_value != nullptr)
      continue;
    if (initializer.field != nullptr && has_staged_fields(object)) {
      initialize(walk, *walk.solver.twin(object, walk.viewpoint()).fields.at(initializer.field), *initializer.value);
      continue;
    }
    const Type* part = initializer.field != nullptr ? initializer.field->type->plain
                                                    : related_shape(walk, object, initializer.value->type);
    const Value value = infer(walk, *initializer.value, part);
    if (value.is_second() && !has_staged_fields(object)) promote(walk, self, value.why);
    if (value.is_second() && has_staged_fields(object)) {
      fail(walk, initializer.value->place,
           "a base class without dyn members gets second-stage data; declare its members dyn", value.why);
    }
    grow(walk, self.pointees, value.pointees);
    if (part->is_reference()) grow(walk, self.pointees, value.places);
  }
}

/// The second stage declares a static local at its top, and only if it uses it.
void require_quiet_statics(Walk& walk) {
  for (const Variable* variable : walk.instance.function().statics) {
    const bool has_effect = variable->is_initialized_late && variable->initializer->summary.effect;
    const bool is_made_in_its_place = variable->is_mutable && variable->is_made_on_first_use &&
                                      !variable->declaration.empty() && walk.instance.function().is_entry;
    if (variable->is_static || is_made_in_its_place || (!has_effect && destruction_effect(variable->type) == nullptr))
      continue;
    obstruct(walk, variable->place,
             "making or destroying the static local '" + variable->name +
                 "' has an effect; move it into a function that returns a reference to it");
  }
}

void finish(Walk& walk) {
  Instance& instance = walk.instance;
  if (walk.divergent_return) {
    walk.scope.clear();
    rejoin(walk, *walk.divergent_return);
    Binding& result = *instance.result;
    if (walk.returns > 1 && !result.shape->is(TypeKind::Void)) {
      undecide(walk, result, walk.divergent_return->why);
    }
  }
  if (instance.function().is_nothrow && std::exchange(walk.behaviour.may_throw, false) &&
      !llvm::is_contained(walk.solver.program.entries | std::views::transform(&Entry::function), &instance.function()))
    walk.raise(instance.needs_barrier);
  Behaviour& known = instance.behaviour;
  grow(walk, known.writes, walk.behaviour.writes);
  grow(walk, known.varies, walk.behaviour.varies);
  const std::pair<bool&, bool> flags[] = {
      {known.generates, walk.tally.generated != 0},
      {known.branches, walk.tally.branches != 0},
      {known.may_throw, walk.behaviour.may_throw},
      {known.has_observers, walk.tally.observers != 0},
      {known.has_destructors, walk.tally.destructors != 0},
      {known.looks_up, walk.behaviour.looks_up},
      {known.has_first_choice, walk.tally.first_choices != 0 || walk.behaviour.has_first_choice},
      {known.recurses_under_branch, walk.behaviour.recurses_under_branch}};
  for (const auto& [flag, holds] : flags) {
    if (holds) walk.raise(flag);
  }
}

}  // namespace

void walk_stmt(Walk& walk, const Stmt& stmt) {
  const auto afterwards = llvm::make_scope_exit([&] {
    if (stmt.value != nullptr && !stmt.is(StmtKind::Case))
      consider_whole(walk, *stmt.value, walk.at_build_time || (stmt.variable != nullptr && stmt.variable->is_static));
  });
  const std::size_t outer_scope = walk.scope.size();
  switch (stmt.kind) {
    case StmtKind::Declare:
      return walk_declaration(walk, stmt);
    case StmtKind::Block:
      if (walk.instance.function().has_labels) {
        walk_block_with_labels(walk, stmt);
      } else {
        for (const Stmt* child : stmt.children) walk_stmt(walk, *child);
      }
      break;
    case StmtKind::Evaluate:
      infer_unused(walk, *stmt.value);
      break;
    case StmtKind::If:
      walk_if(walk, stmt);
      break;
    case StmtKind::While:
    case StmtKind::DoWhile:
      walk_loop(walk, stmt);
      break;
    case StmtKind::Switch:
      walk_switch(walk, stmt);
      break;
    case StmtKind::Case:
      walk_case(walk, stmt);
      break;
    case StmtKind::Break:
    case StmtKind::Continue:
      walk_jump(walk, stmt);
      break;
    case StmtKind::Return:
      walk_return(walk, stmt);
      break;
    case StmtKind::Goto:
      leave_regions(walk, 0);
      walk.flow.is_reachable = false;
      break;
    case StmtKind::Label:
      walk_label(walk, stmt);
      break;
    case StmtKind::Try:
    case StmtKind::Catch:
      walk_try(walk, stmt);
      break;
  }
  end_scope(walk, outer_scope);
}

Value infer_block(Walk& walk, const Expr& block, const Type* hint) {
  const std::size_t outer_scope = walk.scope.size();
  for (const Stmt* child : block.body->children) walk_stmt(walk, *child);
  Value value = block.operands.empty() ? Value{.shape = block.type} : infer(walk, block.operand(), hint);
  if (walk.fact(block).is_forced && !value.is_second()) {
    pass_value(walk, block.operand(), value, walk.types.second(block.type));
    value = second_value(walk, block, {block.place, "the second stage needs it"});
  }
  end_scope(walk, outer_scope);
  return value;
}

void walk_instance(Solver& solver, Instance& instance) {
  const Function& function = instance.function();
  instance.errors.clear();
  instance.obstacle.reset();
  Walk walk(solver, instance);
  for (Binding* parameter : instance.parameters) {
    solver.use_type(parameter->shape, walk.viewpoint());
    walk.scope.push_back(parameter);
  }
  solver.use_type(instance.result->shape, walk.viewpoint());
  if (function.body == nullptr) {
    if (!function.is_pure_virtual) {
      fail(walk, function.place,
           "'" + function.name +
               "' belongs to a class with dyn members, so its body must be visible; define it in this file");
    }
    return;
  }
  if (!function.attribute.empty()) {
    obstruct(walk, function.place,
             "'" + function.name + "' cannot be unfolded, since it is marked '" + function.attribute +
                 "'; pass it no mixed object, and declare it before the entry");
  }
  require_quiet_statics(walk);
  walk_initializers(walk);
  walk_stmt(walk, *function.body);
  if (walk.flow.is_reachable) ++walk.returns;
  finish(walk);
  // A caller in a cycle has seen the obstacle of the round before.
  if (instance.obstacle) walk.raise(instance.was_obstructed);
  if (!instance.obstacle && instance.was_obstructed) walk.raise(instance.was_cleared);
}

}  // namespace stagecraft::front
