#include "translator/front_end/stages/remedies.h"

#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

bool has_static_member(const Type* type) {
  bool found = false;
  std::set<const Record*> seen;
  for_each_owned_record(type->plain, seen, [&](const Record& record) {
    found |= std::ranges::any_of(record.fields, &Variable::is_static);
  });
  return found;
}

bool is_idle_number(const Binding& binding) {
  return binding.role == Role::Variable && binding.pin == Pin::None && !binding.is_reference &&
         binding.shape->is_arithmetic() && !binding.is_needed && !binding.is_selector;
}

/// One that differs from path to path, and that the binding's value is computed from.
const Binding* varying_input(const Binding& binding, const Instance* owner) {
  Bindings all = binding.inputs;
  for (std::size_t next = 0; next < all.size(); ++next) {
    const Binding* input = all[next];
    if (input->varies && input->shape->is_scalar() && (owner == nullptr || input->owner == owner)) return input;
    all.set_union(input->inputs);
  }
  return nullptr;
}

bool mark(TypeTable& types, Variable& variable) {
  if (variable.is_static) return false;
  const Type* marked = types.second(variable.type->plain);
  return std::exchange(variable.type, marked) != marked;
}

/// All functions that may take the place of one another in a call of `virtual_function`.
std::set<Function*> family_of(Program& program, const Function& virtual_function) {
  std::set<Function*> family;
  for (Function& base : program.functions) {
    if (&base != &virtual_function && !llvm::is_contained(base.overriders, &virtual_function)) continue;
    family.insert(&base);
    family.insert(base.overriders.begin(), base.overriders.end());
  }
  return family;
}

const Type* replaced(TypeTable& types, const Type* type, const Type* marked) {
  if (type->is(TypeKind::Code) || type->is(TypeKind::Parameter)) return type;
  if (type->bare() == marked->plain) return types.qualified_as(marked, type);
  return types.rebuild(type, [&](const Type* part) { return replaced(types, part, marked); });
}

}  // namespace

void demand_memory(Walk& walk, const Bindings& places, const Reason& why) {
  for (Binding* binding : storage_of(places)) walk.solver.demands.insert({binding, why});
}

void give_up_demanded_cells(Solver& solver) {
  for (const auto& [binding, why] : solver.demands) {
    if (binding->role == Role::Target) solver.lattice.raise(binding->must_be_memory);
    const bool is_free = binding->pin == Pin::None || binding->pin == Pin::Structure;
    if (binding->role == Role::Target || binding->role == Role::Site || !is_free || !is_mixed(binding->shape) ||
        has_static_member(binding->shape))
      continue;
    binding->pin = Pin::None;
    solver.lattice.promote(*binding, why);
  }
}

void promote_idle_variation(Solver& solver) {
  if (llvm::none_of(solver.staging.bindings, std::mem_fn(&Binding::varies))) return;
  const Bindings deciding = closure_of_sources(solver.deciding);
  for (Binding& binding : solver.staging.bindings) {
    if (!is_idle_number(binding)) continue;
    const bool is_result = binding.variable->storage == Storage::Result && !deciding.contains(&binding);
    if (!is_result && !binding.is_updated && !binding.inputs.contains(&binding)) continue;
    const Binding* input = varying_input(binding, is_result ? binding.owner : nullptr);
    if (input == nullptr) continue;
    solver.lattice.promote(binding, {binding.place, "it would keep apart the paths that differ in " + input->name});
  }
}

bool comes_from_static(const Value& value) {
  Bindings sources = value.sources;
  sources.set_union(value.places);
  return llvm::any_of(closure_of_sources(sources), [](const Binding* source) {
    return source->pin == Pin::Static && !source->shape->is_arithmetic();
  });
}

bool mark_signatures(Program& program, const Staging& staging) {
  bool has_changed = false;
  for (const auto& [function, variable] : staging.unmarked_virtuals) {
    const std::size_t index = llvm::find(function->parameters, variable) - function->parameters.begin();
    for (Function* member : family_of(program, *function))
      if (!member->is_library)
        has_changed |= mark(program.types, variable == function->result ? *member->result : *member->parameters[index]);
  }
  for (const Type* marked : staging.marked_functions) {
    const auto replace = [&](const Type*& type) {
      const Type* other = type != nullptr ? replaced(program.types, type, marked) : nullptr;
      has_changed |= std::exchange(type, other) != other;
    };
    for (Function& function : program.functions) {
      if (function.is_library) continue;
      for (Variable* parameter : function.parameters) replace(parameter->type);
      replace(function.result->type);
    }
    for (Variable& variable : program.variables)
      if (!variable.is_library && variable.storage != Storage::Parameter && variable.storage != Storage::Result)
        replace(variable.type);
    for (Expr& expr : program.expressions) {
      replace(expr.written);
      llvm::for_each(expr.template_arguments, replace);
    }
  }
  return has_changed;
}

}  // namespace stagecraft::front
