#include "translator/front_end/stages/solver.h"

#include <algorithm>
#include <limits>

#include <llvm/ADT/STLExtras.h>
#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

Viewpoint viewpoint_of(const Entry& entry, const StagingOptions& options) {
  const bool sees_all = entry.function->summary.latest_entry <= entry.site.number;
  const auto given = llvm::make_first_range(entry.given);
  return {entry.access,
          sees_all ? std::numeric_limits<unsigned>::max() : entry.site.number,
          options.keeps_helpers.contains(entry.site.number),
          {given.begin(), given.end()}};
}

}  // namespace

bool is_selected(const Entry& entry, const StagingOptions& options) {
  const Function& function = *entry.function;
  if (options.left_out.contains(entry.site.number)) return false;
  if (!options.only_entry.empty() && options.only_entry != "::" + function.qualified_name) return false;
  return std::ranges::all_of(function.parameters, [&](const Variable* parameter) {
    return !parameter->is_static || options.bound_names.contains(parameter->name);
  });
}

std::vector<const Variable*> all_parameters(const Function& function) {
  std::vector<const Variable*> all(function.parameters.begin(), function.parameters.end());
  if (function.self != nullptr) all.insert(all.begin(), function.self);
  return all;
}

bool has_staged_fields(const Type* shape) {
  return shape->is(TypeKind::Record) && (is_mixed(shape) || shape->unqualified != shape->bare());
}

Solver::Solver(Program& program, const StagingOptions& options, Staging& staging)
    : program(program), types(program.types), options(options), staging(staging) {}

void Solver::solve() {
  for (bool is_settled = false; !is_settled;) {
    ++staging.rounds;
    stage_entries();
    if (lattice.has_moved()) continue;
    give_up_demanded_cells(*this);
    if (lattice.has_moved()) continue;
    promote_idle_variation(*this);
    is_settled = !lattice.has_moved();
  }
}

void Solver::stage_entries() {
  staging.entries.clear();
  staging.wholes.clear();
  demands.clear();
  deciding.clear();
  staging.free_callbacks.clear();
  for (const Entry& entry : program.entries) {
    if (!is_selected(entry, options)) continue;
    Signature signature{.function = entry.function,
                        .viewpoint = viewpoint_of(entry, options),
                        .has_second_result = true,
                        .is_outlined = true};
    std::vector<Reason> reasons;
    for (const Variable* parameter : all_parameters(*entry.function)) {
      const Type* plain = parameter->type->plain->referred();
      signature.shapes.push_back(parameter->is_static ? plain : types.second(plain));
      reasons.push_back({parameter->place, parameter == entry.function->self ? "it is the object of an entry"
                                                                             : "it is a parameter of an entry"});
    }
    staging.entries.push_back({&entry, &instance(signature, reasons)});
  }
}

Binding& Solver::make_binding(Binding binding) {
  binding.id = staging.bindings.size();
  if (binding.shape == nullptr) binding.shape = binding.declared;
  return staging.bindings.emplace_back(std::move(binding));
}

Binding& Solver::declare(const Variable& variable, const TemplateBindings& bindings, Instance* owner) {
  const Type* declared = bindings.shape_of(variable.type);
  const bool is_result = variable.storage == Storage::Result;
  Binding& binding = make_binding({.role = variable.storage == Storage::Field ? Role::Field : Role::Variable,
                                   .variable = &variable,
                                   .name = is_result                 ? variable.name
                                           : variable.name == "self" ? "'*this'"
                                                                     : "'" + variable.name + "'",
                                   .place = variable.place,
                                   .owner = owner,
                                   .declared = declared->referred(),
                                   .is_reference = declared->is_reference()});
  if (variable.is_static || (is_all_static(binding.declared) && !binding.is_reference)) {
    binding.pin = Pin::Static;
  } else if (is_second(declared)) {
    binding.reason = {variable.place, "it is declared dyn"};
  } else if (is_mixed(declared)) {
    binding.pin = Pin::Structure;
  } else if (binding.declared->innermost()->is_volatile && !is_result) {
    binding.shape = types.second(binding.declared);
    binding.reason = {variable.place, "it is volatile"};
  } else if (needs_own_class(binding.declared) && variable.storage == Storage::Local && !binding.is_reference) {
    binding.shape = types.second(binding.declared);
    binding.reason = {variable.place, "its class has a layout or an allocator of its own"};
  }
  return binding;
}

void Solver::bind_parameters(Instance& instance, const std::vector<Reason>& arguments) {
  const Signature& signature = instance.signature;
  const Function& function = instance.function();
  const std::vector<const Variable*> parameters = all_parameters(function);
  if (function.self != nullptr && signature.shapes[0]->creator != nullptr)
    instance.bindings = signature.shapes[0]->creator->bindings;
  if (signature.scope != nullptr) instance.bindings.bind_class(signature.scope);
  instance.bindings.bind_written_arguments(signature.template_arguments);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Type* shape = signature.shapes[i];
    if (function.owner != nullptr && shape->bare() == function.owner) instance.bindings.bind_class(shape);
    instance.bindings.deduce(parameters[i]->type, shape);
  }
  const auto pin_signature = [&](Binding& binding) {
    if (signature.is_dispatched && binding.pin == Pin::None && !is_second(binding.shape)) binding.pin = Pin::Signature;
  };
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    Binding& binding = declare(*parameters[i], instance.bindings, &instance);
    const Type* shape = types.qualified_as(signature.shapes[i], binding.declared);
    if (is_second(shape) && !is_second(binding.shape)) {
      binding.reason =
          i < arguments.size() ? arguments[i] : Reason{function.place, "a library passes it second-stage values"};
    }
    if (binding.pin == Pin::Structure && !is_mixed(shape)) binding.pin = Pin::None;
    binding.shape = shape;
    if (binding.is_reference) pin_signature(binding);
    if (!is_second(shape) && (may_hold_pointers(shape) || shape->is_function_pointer())) {
      const Type* pointee = shape->is(TypeKind::Pointer) ? shape->element->plain : shape->bare();
      // A void has no second stage to move to.
      if (pointee->is(TypeKind::Void))
        pointee = types.qualified_as(types.intern({.kind = TypeKind::Integer, .name = "unsigned char"}), pointee);
      binding.target = &make_binding({.role = Role::Target,
                                      .name = "what " + binding.name + " points to",
                                      .place = binding.place,
                                      .owner = &instance,
                                      .declared = pointee});
      if (signature.is_dispatched) binding.target->pin = Pin::Signature;
      binding.target->pointees.insert(binding.target);
      binding.pointees.insert(binding.target);
    }
    instance.parameters.push_back(&binding);
    instance.variables[parameters[i]] = &binding;
  }
  instance.result = &declare(*function.result, instance.bindings, &instance);
  if (signature.has_second_result) {
    instance.result->shape = types.second(instance.result->shape);
    instance.result->reason = {function.place, "the second stage needs it"};
  }
  pin_signature(*instance.result);
}

Instance& Solver::instance(const Signature& signature, const std::vector<Reason>& arguments) {
  Instance*& known = instances_[signature];
  if (known == nullptr) {
    known = &lattice.add(staging.instances, signature);
    bind_parameters(*known, arguments);
  }
  Instance& result = *known;
  if (std::exchange(result.round, staging.rounds) != staging.rounds) walk_instance(*this, result);
  return result;
}

Instance& Solver::member_instance(const Function& member, const Twin& twin, const Viewpoint& viewpoint) {
  TemplateBindings bindings(types);
  bindings.bind_class(twin.shape);
  Signature signature{.function = &member, .viewpoint = viewpoint, .is_dispatched = member.is_virtual};
  for (const Variable* parameter : all_parameters(member)) {
    signature.shapes.push_back(parameter == member.self ? twin.shape
                                                        : bindings.shape_of(parameter->type)->referred()->unqualified);
  }
  return instance(signature);
}

Twin& Solver::twin(const Type* shape, const Viewpoint& viewpoint) {
  shape = shape->unqualified;
  Twin& twin = staging.twins[shape];
  const Record& record = *shape->record;
  if (twin.shape == nullptr) {
    twin.shape = shape;
    TemplateBindings bindings(types);
    bindings.bind_class(shape);
    for (const Type* base : record.bases) twin.bases.push_back(bindings.shape_of(base));
    if (!record.is_closure) {
      for (const Variable* field : record.fields) twin.fields[field] = &declare(*field, bindings, nullptr);
    }
  }
  if (std::exchange(twin.round, staging.rounds) == staging.rounds) return twin;
  twin.members.clear();
  if (record.is_closure) return twin;
  for (const Type* base : twin.bases) use_type(base, viewpoint);
  for (const Variable* field : record.fields) use_type(twin.fields[field]->shape, viewpoint);
  if (record.defaults != nullptr) twin.defaults = &member_instance(*record.defaults, twin, viewpoint);
  for (const auto& members : {record.special_members, record.virtuals}) {
    for (const Function* member : members) twin.members.insert(&member_instance(*member, twin, viewpoint));
  }
  return twin;
}

void Solver::use_type(const Type* shape, const Viewpoint& viewpoint) {
  if (shape->is_scalar() && !shape->is(TypeKind::Pointer)) return;
  any_part(shape, [&](const Type* part) {
    if (is_generated_class(part)) twin(part, viewpoint);
    // A local class is defined anew even where it belongs to the second stage.
    if (part->is(TypeKind::Code)) {
      any_part(part->element, [&](const Type* inner) {
        if (inner->record != nullptr && inner->record->is_local) twin(inner, viewpoint);
        return false;
      });
    }
    return false;
  });
}

}  // namespace stagecraft::front
