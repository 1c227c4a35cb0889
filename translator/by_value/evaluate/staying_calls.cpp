// Writes a call that is left to run time.
#include <llvm/ADT/StringExtras.h>

#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::by_value {
namespace {

/// By the type of the pointer, which is that of the source if the pointer has come from the entry's own parameters.
std::optional<NamedFunction> pointed_function(Machine& machine, const Value& target, const llvm::CallBase& call) {
  const ir::TypeTable& types = machine.writer.types;
  if (!target.is(Value::Kind::Runtime) || target.offset != 0 || !machine.writer.is(target.id, ir::TypeKind::Pointer))
    return {};
  const ir::Type& type = types[machine.writer.pointee_of(target.id)];
  const auto fits = [&](TypeId declared, const llvm::Type* passed) {
    if (passed->isVoidTy() || declared == ir::builtin::Void) return passed->isVoidTy() && declared == ir::builtin::Void;
    return ir::is_scalar(types, declared) && ir::is_floating(types, declared) == passed->isFloatingPointTy() &&
           passed->isSingleValueType() && !passed->isVectorTy() && types[declared].bits == width_of(passed);
  };
  if (type.kind != ir::TypeKind::Function || type.is_variadic || type.parameters.size() != call.arg_size() ||
      !fits(type.element, call.getType()))
    return {};
  NamedFunction named{"", ""};
  for (const auto& [declared, argument] : llvm::zip(type.parameters, call.args())) {
    if (!fits(declared, argument->getType())) return {};
    named.parameters.push_back({"", types[declared].unqualified});
  }
  named.result = {"", types[type.element].unqualified};
  named.is_noexcept = type.is_noexcept;
  return named;
}

/// A function that never looks at a pointer needs no object behind it.
bool ignores_pointer(Machine& machine, const llvm::CallBase& call, unsigned index) {
  llvm::Function* callee = function_at(machine, value_of(machine, call.getCalledOperand()));
  if (callee == nullptr || callee->isDeclaration() || callee->isInterposable() || index >= callee->arg_size() ||
      !value_of(machine, call.getArgOperand(index)).is(Value::Kind::Pointer))
    return false;
  const llvm::Argument& parameter = *machine.program.routine(*callee).function->getArg(index);
  return parameter.use_empty() && parameter.getType()->isPointerTy() && !parameter.hasNonNullAttr() &&
         callee->hasExactDefinition();
}

bool is_given_known_data(Machine& machine, const llvm::CallBase& call) {
  return llvm::any_of(call.args(), [&](const llvm::Value* argument) { return value_of(machine, argument).is_known(); });
}

Obstacle depends_on_locale(const std::string& name) {
  return {"it calls '" + name + "', which depends on the locale", "make what it computes a static_"};
}

void note_stayed_call(Machine& machine, const llvm::CallBase& call, const llvm::Function& callee, const Obstacle* why) {
  const std::string name = machine.program.name_of(callee);
  if (!machine.activation->stays_at_source_level && !machine.request.stays(name)) ++machine.progress.tally.setbacks;
  machine.called_functions.insert(&callee);
  const OutsideFunction* outside = find_outside_function(name);
  const bool is_listed = outside != nullptr;
  const Obstacle by_locale = depends_on_locale(name);
  if (is_listed && outside->locale_free == stage::engine::protocol::LocaleTest::Decimal &&
      value_of(machine, call.getArgOperand(0)).is_known())
    why = &by_locale;
  const bool is_standard = is_listed || !named_function(machine, callee)->c_header.empty();
  if (callee.isDeclaration() && !is_standard && !callee.doesNotReturn()) machine.unseen_call = place_of(call);
  if ((why == nullptr && (!callee.isDeclaration() || is_standard || callee.doesNotReturn())) ||
      !is_given_known_data(machine, call))
    return;
  const Obstacle out_of_sight{"its definition is out of sight", "pass the source file that defines it with --link"};
  machine.stayed_calls.resize(machine.progress.stayed_calls++);
  machine.stayed_calls.push_back({place_of(call), name, why != nullptr ? *why : out_of_sight});
}

Obstacle why_not_callable(const Machine& machine, const llvm::Function* callee) {
  if (callee == nullptr) return {"it calls through a run-time pointer whose type the entry does not show"};
  if (callee->getName() == "__cxa_allocate_exception") return {"it may throw an exception"};
  const std::string name = machine.program.name_of(*callee);
  const OutsideFunction* outside = find_outside_function(name);
  if (outside != nullptr && outside->reads == Reads::Locale) return depends_on_locale(name);
  return {"it calls '" + name + "', whose definition is out of sight, and which the entry cannot call itself",
          callee->getName().starts_with("_")
              ? ""
              : "declare it before the entry, or pass the source file that defines it with --link"};
}

bool is_allocation(const NamedFunction& named) {
  return llvm::is_contained({"malloc", "calloc", "realloc", "::operator new", "::operator new[]"}, named.name);
}

}  // namespace

ir::Form write_call(Machine& machine, const llvm::CallBase& call, const NamedFunction& named,
                    std::vector<ValueId>& operands, unsigned skipped) {
  std::vector<std::string> holes;
  for (unsigned index = 0; index < (named.is_variadic ? call.arg_size() : named.parameters.size()); ++index) {
    const llvm::Value* argument = call.getArgOperand(skipped + index);
    if (call.isByValArgument(skipped + index)) throw Obstacle{"it passes a struct through '...'"};
    const bool is_declared = index < named.parameters.size();
    const bool is_lvalue =
        is_declared && (named.parameters[index].passing == ir::Passing::Reference || (index == 0 && named.has_object));
    holes.push_back((is_lvalue ? "$&" : "$") + std::to_string(operands.size()));
    const Value value = !is_lvalue && ignores_pointer(machine, call, skipped + index) ? Value::number(64, 0)
                                                                                      : value_of(machine, argument);
    operands.push_back(is_declared ? runtime_as(machine, value, named.parameters[index].type)
                                   : runtime_like(machine, value, machine.writer.type_for(argument->getType())));
  }
  const std::string object = named.has_object ? holes.front() + "." : "";
  const std::string name = named.name.empty() ? "$0" : llvm::join(llvm::split(named.name, '$'), "$$");
  const std::string text =
      object + name + "(" + llvm::join(llvm::drop_begin(holes, named.has_object ? 1 : 0), ", ") + ")";
  ir::Form form{text, named.effects, named.result.passing == ir::Passing::Reference};
  if (!named.identity.empty()) form.callees = {named.identity};
  if (!named.c_header.empty()) {
    machine.writer.headers.insert("c" + named.c_header);
    if (!name.starts_with("__")) form.text.insert(0, "std::");
    form.c_header = named.c_header + ".h";
  }
  if (!named.c_header.empty() || named.name.empty() ||
      (named.c_type != ir::none && name.find(':') == std::string::npos)) {
    form.c_text = text;
    form.c_callee = named.name;
    form.c_callee_type = named.c_type != ir::none ? named.c_type : 0;
  }
  return form;
}

bool can_stay(Machine& machine, const llvm::Function& callee) { return named_function(machine, callee).has_value(); }

bool keep_call(Machine& machine, const llvm::CallBase& call, const llvm::Function* callee, const Obstacle* why) {
  Writer& writer = machine.writer;
  const Value target = value_of(machine, call.getCalledOperand());
  const std::optional<NamedFunction> named =
      callee != nullptr ? named_function(machine, *callee) : pointed_function(machine, target, call);
  if (!named || machine.activation->is_static) throw why_not_callable(machine, callee);
  if (machine.unwound != nullptr) throw Obstacle{"a destructor makes a run-time call"};
  if (callee != nullptr && callee->getFunctionType() != call.getFunctionType())
    throw Obstacle{"it calls a function as one of another type"};
  if (is_allocation(*named) && machine.has_met_mark && can_fall_back(machine, machine.state->past))
    throw Obstacle{"it allocates memory at run time"};
  std::vector<ValueId> operands;
  if (callee == nullptr) operands.push_back(target.id);
  const ir::Form form = write_call(machine, call, *named, operands, 0);
  ValueId result = writer.call(form, named->result.type, operands);
  form.effects == ir::Effects::Any ? note_effect(machine) : note_runtime_load(machine);
  if (callee != nullptr)
    note_stayed_call(machine, call, *callee, why);
  else
    machine.unseen_call = place_of(call);
  if (!named->is_noexcept) require_idle_unwinding(machine);
  if (call.doesNotReturn()) {
    end_path(machine, ir::Exit::Unreachable);
    return false;
  }
  if (writer.is(result, ir::TypeKind::Enum))
    result = writer.convert(result, writer.types[writer.type_of(result)].element);
  if (!call.getType()->isVoidTy()) set_result(machine, call, Value::runtime(result));
  return true;
}

}  // namespace stagecraft::by_value
