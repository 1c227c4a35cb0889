// Which globals are known, which are named, and which stand in the way.
#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"
#include "translator/by_value/program/private_globals.h"

namespace stagecraft::by_value {
namespace {

GlobalKind classify_variable(Machine& machine, llvm::GlobalVariable& variable) {
  const Mark mark = machine.scope.mark_on(variable);
  const bool is_named = machine.scope.variable(variable).has_value();
  if ((mark == Mark::Dyn || mark == Mark::OutsideDyn) && is_named) return GlobalKind::Named;
  if (variable.isConstant() && variable.hasDefinitiveInitializer()) return GlobalKind::Constant;
  if (machine.scope.starts_constant(variable) && !variable.isThreadLocal()) {
    if (mark == Mark::Static || mark == Mark::OutsideStatic) return GlobalKind::Constant;
    if (mark == Mark::Scratch) return GlobalKind::Promised;
    const PrivateUse use =
        is_named ? PrivateUse::Lasting : classify_private_global(machine.program, variable, machine.request.entry);
    if (use != PrivateUse::Lasting) return use == PrivateUse::Scratch ? GlobalKind::Scratch : GlobalKind::Constant;
  }
  if (mark == Mark::Static || mark == Mark::OutsideStatic) {
    throw Obstacle{.cause = "it uses '" + machine.program.name_of(variable) + "', whose initializer is no constant",
                   .depth = 0,
                   .breaks_mark = mark == Mark::OutsideStatic};
  }
  return is_named && !variable.hasExternalWeakLinkage() ? GlobalKind::Named : GlobalKind::Private;
}

std::optional<llvm::StringRef> literal_text(const llvm::GlobalVariable& variable) {
  const llvm::Constant* contents = variable.getInitializer();
  if (!contents->getType()->isArrayTy() || !contents->getType()->getArrayElementType()->isIntegerTy(8)) return {};
  if (contents->isNullValue())
    return contents->getType()->getArrayNumElements() == 1 ? std::optional("") : std::nullopt;
  const auto* text = llvm::dyn_cast<llvm::ConstantDataArray>(contents);
  return text != nullptr && text->isCString() ? std::optional(text->getAsCString()) : std::nullopt;
}

ValueId copy_of_constant(Machine& machine, ObjectId id, const llvm::GlobalVariable& variable, bool needs_identity) {
  const std::string name = machine.program.name_of(variable);
  if (needs_identity && !variable.hasGlobalUnnamedAddr() && !machine.scope.is_local_to_entry(variable))
    throw Obstacle{"the second stage needs the address of '" + name + "', which the entry cannot name"};
  if (needs_identity) require_real_address(machine, *initial_object(machine, id));
  Writer& writer = machine.writer;
  const TypeId declared = machine.scope.type_of_numbers(variable);
  if (const auto text = literal_text(variable);
      text && !machine.globals[id.index].is_computed && (declared == ir::none || !needs_identity))
    return writer.builder.string(writer.text(*text));
  const Contents& contents = initial_object(machine, id)->contents;
  const TypeId element = declared != ir::none ? writer.types[ir::innermost_element(writer.types, declared)].unqualified
                                              : ir::builtin::UnsignedChar;
  const std::uint64_t each = ir::size_of(writer.types, element);
  if (!contents.cells().empty() || contents.size() == 0 || contents.size() / each > limits::table_elements ||
      (needs_identity &&
       (declared == ir::none || variable.getAlign().valueOrOne() > std::max<std::uint64_t>(each, 16))))
    throw Obstacle{"the second stage needs the constant '" + name + "', which the entry cannot name or copy"};
  std::vector<llvm::APInt> numbers;
  for (std::uint64_t at = 0; at < contents.size(); at += each)
    numbers.push_back(contents.read(at, each).bits_at(8 * each));
  return writer.table(element, numbers, machine.scope.can_name_local(name) && declared != ir::none ? name : "");
}

ValueId address_of_function(Machine& machine, const llvm::Function& function) {
  const std::optional<NamedFunction> named = machine.scope.function(function);
  if (!named || named->is_overloaded || named->has_object || function.hasExternalWeakLinkage()) {
    throw Obstacle{"the second stage needs the address of '" + machine.program.name_of(function) +
                   "', which the entry cannot name"};
  }
  machine.called_functions.insert(&function);
  return machine.writer.call({"reinterpret_cast<void*>(&" + named->name + ")", ir::Effects::None},
                             machine.writer.types.pointer_to(ir::builtin::Void), {});
}

}  // namespace

ObjectId global_object(Machine& machine, const llvm::Constant& symbol) {
  if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&symbol);
      global != nullptr && global->hasExternalWeakLinkage())
    throw Obstacle{"it uses the weak symbol '" + global->getName().str() + "'"};
  const auto [known, is_new] = machine.global_numbers.try_emplace(&symbol, machine.globals.size());
  if (is_new) machine.globals.push_back({const_cast<llvm::Constant*>(&symbol)});
  return {Area::Global, known->second};
}

GlobalKind kind_of_global(Machine& machine, ObjectId id) {
  Global& global = machine.globals[id.index];
  machine.progress.tally.marks += global.is_marked ? 1 : 0;
  if (global.kind != GlobalKind::Unclassified) return global.kind;
  auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(global.symbol);
  global.is_marked = variable != nullptr && machine.scope.mark_on(*variable) >= Mark::OutsideStatic;
  machine.has_met_mark |= global.is_marked;
  machine.progress.tally.marks += global.is_marked ? 1 : 0;
  return global.kind = variable != nullptr ? classify_variable(machine, *variable) : GlobalKind::Code;
}

llvm::Function* function_at(Machine& machine, const Value& pointer) {
  if (!pointer.is(Value::Kind::Pointer) || pointer.object.area != Area::Global || pointer.offset != 0 ||
      pointer.is_indexed())
    return nullptr;
  return llvm::dyn_cast<llvm::Function>(machine.globals[pointer.object.index].symbol);
}

const SharedObject& initial_object(Machine& machine, ObjectId id) {
  Global& global = machine.globals[id.index];
  if (global.initial != nullptr) return global.initial;
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(global.symbol);
  // The lowest bit of a pointer to a member function tells whether it is virtual.
  if (const auto* function = llvm::dyn_cast<llvm::Function>(global.symbol))
    return global.initial =
               make_object(machine, 0, 0, std::min<std::uint64_t>(function->getAlign().valueOrOne().value(), 2));
  if (variable == nullptr || !variable->hasInitializer()) return global.initial = make_object(machine, 0, 0, 1);
  const SharedObject object = make_object(machine, machine.layout.getTypeAllocSize(variable->getValueType()),
                                          key_of(variable), variable->getAlign().valueOrOne().value());
  object->type = variable->getValueType();
  if (machine.program.declaration_of(*variable) != nullptr) object->name = machine.program.name_of(*variable);
  object->contents.fill(0, object->contents.size(), Contents::Kind::Known);
  write_constant(machine, object->contents, 0, *variable->getInitializer());
  return global.initial = object;
}

void require_global_access(Machine& machine, ObjectId id, bool is_write) {
  const GlobalKind kind = kind_of_global(machine, id);
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(machine.globals[id.index].symbol);
  if (variable == nullptr) throw Obstacle{"it reads the bytes of code"};
  if (kind == GlobalKind::Constant && is_write) {
    throw Obstacle{.cause = "it writes to the constant '" + machine.program.name_of(*variable) + "'",
                   .breaks_mark = machine.scope.mark_on(*variable) == Mark::OutsideStatic};
  }
  if (variable->getName().starts_with("__PRETTY_FUNCTION__") && machine.program.compilation().is_for_gcc)
    throw Obstacle{"GCC and Clang word __PRETTY_FUNCTION__ differently"};
  if (machine.lazy && kind != GlobalKind::Constant && id != machine.lazy->variable) give_up_lazy_constant(machine);
  if (kind != GlobalKind::Private || machine.lazy) return;
  if (machine.activation->is_static && machine.scope.starts_constant(*variable)) {
    if (is_write) object_to_write(machine, id).is_left_by_static = true;
    return;
  }
  if (!is_write && object_in(machine, *machine.state, id).is_left_by_static) return;
  const std::string name = machine.program.name_of(*variable);
  // One that is read first carries something in.
  const bool could_be_scratch = is_write && machine.scope.starts_constant(*variable) && !variable->isThreadLocal();
  throw Obstacle{"it uses the variable '" + name + "', which the entry cannot name",
                 could_be_scratch ? "if '" + name + "' carries nothing from one call to the next, pass --scratch " +
                                        machine.program.outside_name_of(*variable)
                                  : ""};
}

ValueId address_of_global(Machine& machine, ObjectId id, bool needs_identity) {
  const llvm::Constant* symbol = machine.globals[id.index].symbol;
  if (const auto* function = llvm::dyn_cast<llvm::Function>(symbol)) return address_of_function(machine, *function);
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(symbol);
  if (variable == nullptr) throw Obstacle{"run-time data chooses among the addresses of labels"};
  const GlobalKind kind = kind_of_global(machine, id);
  if (kind != GlobalKind::Named) require_global_access(machine, id, false);
  if (const std::optional<NamedVariable> named = machine.scope.variable(*variable)) {
    ir::TypeTable& types = machine.writer.types;
    if (kind == GlobalKind::Named && !machine.activation->stays_at_source_level && machine.scope.is_const(*variable))
      ++machine.progress.tally.setbacks;
    if (named->type != ir::none) return machine.writer.global(named->name, named->type);
    machine.writer.headers.insert("memory");
    return machine.writer.call({"static_cast<const void*>(std::addressof(" + named->name + "))", ir::Effects::None},
                               types.pointer_to(types.qualified(ir::builtin::Void, true)), {});
  }
  return copy_of_constant(machine, id, *variable, needs_identity);
}

void check_private_globals(Machine& machine) {
  for (const Global& global : machine.globals) {
    if (global.kind < GlobalKind::Scratch || !global.is_written) continue;
    const auto& variable = llvm::cast<llvm::GlobalVariable>(*global.symbol);
    const std::string use = "'" + machine.program.name_of(variable) + "' has become a local";
    if (machine.unseen_call && global.kind != GlobalKind::Scratch)
      throw Obstacle{.cause = use + ", and this call, which stays, might use it", .place = *machine.unseen_call};
    const llvm::DenseSet<const llvm::Function*> users = functions_reaching(variable);
    for (const llvm::Function* function : machine.called_functions)
      if (users.contains(function))
        throw Obstacle{use + ", and '" + machine.program.name_of(*function) + "', which stays a call, uses it"};
  }
}

}  // namespace stagecraft::by_value
