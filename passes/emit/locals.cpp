// The statements that declare, assign, construct and return.
#include <llvm/ADT/StringExtras.h>

#include "passes/emit/function_printer.h"
#include "passes/emit/objects.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {

using ir::none;
using ir::Opcode;
using ir::TypeKind;
using structure::Kind;

LocalId FunctionPrinter::declared_by(const Statement& statement) const {
  if (statement.kind != Kind::Assign) return none;
  LocalId local = statement.variable;
  const ir::Value& value = expressions_[statement.value];
  if (value.opcode == Opcode::Store || value.opcode == Opcode::Construct) {
    const ir::Value& target = expressions_[value.operands[0]];
    if (target.opcode != Opcode::SlotAddress) return none;
    local = local_of_slot(expressions_, target.index);
    if (value.opcode == Opcode::Construct && storage_[target.index] == Storage::Scoped) return local;
  }
  return local != none && declarations_.locals.lookup(local).declaration == &statement ? local : none;
}

const std::string& FunctionPrinter::name_local(LocalId local, ValueId first_value) {
  const bool is_slot = local >= expressions_.size();
  const std::uint32_t slot = local - expressions_.size();
  std::string wish(is_slot ? module_.texts[expressions_.function().slots[slot].name] : expressions_.name(local));
  const bool is_result =
      result_variable_ != none && (is_slot ? expressions_[result_variable_].opcode == Opcode::SlotAddress &&
                                                 expressions_[result_variable_].index == slot
                                           : local == result_variable_);
  if (wish.empty() && is_result) wish = "result";
  const Local facts = declarations_.locals.lookup(local);
  wish = namer_.name_for({.variable = is_slot ? none : local,
                          .source_name = wish,
                          .first_value = first_value,
                          .destination = facts.destination,
                          .is_fixed = facts.writes == 1});
  return bindings_.locals[local] = names_->take(wish.empty() && is_slot ? "object" : wish);
}

TypeId FunctionPrinter::type_of(LocalId local) {
  TypeId type = local < expressions_.size() ? expressions_[local].type
                                            : expressions_.function().slots[local - expressions_.size()].type;
  if (!module_.types[type].is_volatile) type = module_.types[type].unqualified;
  if (spelling_.is_c()) spelling_.need_definition(ir::innermost_element(module_.types, type));
  return type;
}

std::string FunctionPrinter::unused_mark(LocalId local) const {
  const bool is_plain = local < expressions_.size() || storage_[local - expressions_.size()] == Storage::Plain ||
                        is_iterator(module_.types, expressions_.function().slots[local - expressions_.size()].type);
  return is_plain && declarations_.locals.lookup(local).reads == 0 && !spelling_.is_c() ? "[[maybe_unused]] " : "";
}

std::string FunctionPrinter::alignment_mark(LocalId local) const {
  if (local < expressions_.size()) return "";
  const std::uint32_t bytes = expressions_.function().slots[local - expressions_.size()].alignment;
  return bytes == 0 ? "" : (spelling_.has_c_keywords() ? "_Alignas(" : "alignas(") + std::to_string(bytes) + ") ";
}

/// A std::optional cannot hold an array itself.
std::string FunctionPrinter::held_type(TypeId type) {
  if (module_.types[type].kind != ir::TypeKind::Array) return spelling_.type_name(type);
  spelling_.need_header("array");
  return "std::array<" + spelling_.type_name(type) + ", 1>";
}

/// `emplace` would take a prvalue among the arguments by reference, and then move it.
bool FunctionPrinter::can_emplace(ValueId construct) const {
  const ir::Value& value = expressions_[construct];
  const TypeId type = module_.types[expressions_[value.operands[0]].type].element;
  const ir::Type& made = module_.types.body(type);
  if (made.kind != TypeKind::Array && made.name.starts_with("std::") && !made.shows_moves) return true;
  llvm::StringRef text = module_.forms[value.index].text;
  const auto is_temporary = [&](ValueId operand) { return expressions_[operand].opcode == Opcode::Construct; };
  return !made.name.empty() && text.consume_front(made.name + "(") &&
         text.find_first_of("{(") == llvm::StringRef::npos && llvm::none_of(value.operands, is_temporary);
}

bool FunctionPrinter::fits_optional(LocalId local) const {
  bool fits = module_.semantics.has_cpp17;
  structure::for_each_statement(body_.statements, [&](const Statement& statement) {
    const std::uint32_t slot = slot_of(expressions_, statement, Opcode::Construct);
    if (slot != none && local_of_slot(expressions_, slot) == local) fits = fits && can_emplace(statement.value);
  });
  return fits;
}

/// For an object whose life no scope fits.
std::string FunctionPrinter::holder_declaration(LocalId local, const std::string& name) {
  if (module_.types.body(ir::innermost_element(module_.types, type_of(local))).destructor_throws) {
    throw InputError(module_.places[expressions_.function().place],
                     "the second stage has no scope for '" + name +
                         "', whose destructor may throw; move the code that uses it into a [[gnu::noinline]] function");
  }
  const std::string type = held_type(type_of(local));
  if (fits_optional(local)) {
    spelling_.need_header("optional");
    return alignment_mark(local) + "std::optional<" + type + "> " + name;
  }
  spelling_.need_header("memory");
  const std::string& buffer = buffers_[local] = names_->take(name + "_bytes");
  const std::string held = names_->take("held");
  const std::string alias = names_->take("Held");
  return "using " + alias + " = " + type + ";\n" + alignment_mark(local) + "alignas(" + alias + ") unsigned char " +
         buffer + "[sizeof(" + alias + ")];\nstd::unique_ptr<" + alias + ", void (*)(" + alias + "*)> " + name +
         "(nullptr, [](" + alias + "* " + held + ") { " + held + "->~" + alias + "(); })";
}

std::string FunctionPrinter::declaration(LocalId local) {
  const TypeId type = type_of(local);
  const std::string name = name_local(local);
  if (local >= expressions_.size() && storage_[local - expressions_.size()] == Storage::Optional)
    return holder_declaration(local, name);
  const std::string text = unused_mark(local) + alignment_mark(local) + spelling_.declare(type, name);
  if (!declarations_.locals.lookup(local).may_look_unset) return text;
  // No path that can be taken reads this value, but a compiler cannot always tell.
  if (ir::is_scalar(module_.types, type))
    return text + " = " + spelling_.loose_constant(type, llvm::APInt(module_.types[type].bits, 0)).text;
  return text + (spelling_.is_c() ? " = {0}" : "{}");
}

/// Whether a statement stores, without reading the array, into the element with this number in row-major order.
bool FunctionPrinter::fills_element(const Statement& statement, LocalId array, std::uint64_t number) const {
  if (statement.kind != Kind::Assign || expressions_[statement.value].opcode != Opcode::Store) return false;
  const auto is_array = [&](ValueId id) {
    return expressions_[id].opcode == Opcode::SlotAddress &&
           local_of_slot(expressions_, expressions_[id].index) == array;
  };
  ValueId address = expressions_[statement.value].operands[0];
  while (expressions_[address].opcode == Opcode::ElementAddress) {
    const auto& operands = expressions_[address].operands;
    const std::uint64_t count = module_.types[ir::pointee_of(module_, expressions_.function(), operands[0])].count;
    if (count == 0 || !expressions_.is_constant(operands[1], number % count)) return false;
    number /= count;
    address = operands[0];
  }
  bool fits = is_array(address);
  expressions_.for_each_node(expressions_[statement.value].operands[1],
                             [&](ValueId id) { fits = fits && !is_array(id); });
  return fits;
}

std::string FunctionPrinter::list_of(TypeId type, llvm::ArrayRef<Statement> stores) {
  const ir::Type& array = module_.types[type];
  if (array.kind != TypeKind::Array) {
    const ValueId value = expressions_[stores[0].value].operands[1];
    // Braces allow no conversion that may lose something.
    return (array.kind == TypeKind::Floating ? printer_.value(value) : printer_.value_for(type, value))
        .at(Precedence::Assignment);
  }
  const std::size_t row = stores.size() / array.count;
  const auto stores_zero = [&](const Statement& each) {
    return expressions_.is_constant(expressions_[each.value].operands[1], 0);
  };
  while (stores.size() > row && llvm::all_of(stores.take_back(row), stores_zero)) stores = stores.drop_back(row);
  std::vector<std::string> parts;
  for (; !stores.empty(); stores = stores.drop_front(row))
    parts.push_back(list_of(array.element, stores.take_front(row)));
  return "{" + llvm::join(parts, ", ") + "}";
}

std::size_t FunctionPrinter::print_filled_array(LocalId local, llvm::ArrayRef<Statement> rest) {
  if (local < expressions_.size() || captions_) return 0;
  const TypeId type = type_of(local);
  const TypeId element = ir::innermost_element(module_.types, type);
  if (element == type || !ir::is_scalar(module_.types, element) || ir::size_of(module_.types, element) == 0) return 0;
  const std::uint64_t count = ir::size_of(module_.types, type) / ir::size_of(module_.types, element);
  if (count == 0 || count > rest.size()) return 0;
  for (const auto [number, statement] : llvm::enumerate(rest.take_front(count)))
    if (!fills_element(statement, local, number) || (number != 0 && declarations_.before.contains(&statement)))
      return 0;
  const std::string head = declaration(local);
  add(head + " = " + list_of(type, rest.take_front(count)) + ";", rest[0].place);
  return count;
}

std::string FunctionPrinter::variable_definition(const Statement& statement) {
  const LocalId local = statement.variable;
  const TypeId type = type_of(local);
  const bool is_fixed = declarations_.locals.lookup(local).writes == 1 && !module_.semantics.asks_if_constant;
  const Opcode opcode = expressions_[statement.value].opcode;
  const std::string name = name_local(local, statement.value);
  const bool is_call = opcode == Opcode::Call || opcode == Opcode::CallFunction;
  if (is_fixed && is_call && !spelling_.is_c() && printer_.names_place(statement.value)) {
    bindings_.references.insert(local);
    return spelling_.declare(module_.types[type].element, "& " + name) + " = " +
           printer_.place(statement.value).at(Precedence::Assignment);
  }
  const TypeKind kind = module_.types[type].kind;
  const bool is_const = is_fixed && kind != TypeKind::Pointer && kind != TypeKind::Opaque;
  return unused_mark(local) + (is_const ? "const " : "") + spelling_.declare(type, name) + " = " +
         printer_.value_for(type, statement.value).at(Precedence::Assignment);
}

std::string FunctionPrinter::slot_definition(LocalId local, ValueId initializer) {
  const TypeId type = type_of(local);
  const bool is_store = expressions_[initializer].opcode == Opcode::Store;
  const std::string text =
      unused_mark(local) + alignment_mark(local) +
      spelling_.declare(type, name_local(local, is_store ? expressions_[initializer].operands[1] : initializer));
  if (is_store)
    return text + " = " + printer_.value_for(type, expressions_[initializer].operands[1]).at(Precedence::Assignment);
  const std::optional<std::string> arguments = printer_.constructor_arguments(initializer);
  if (!arguments && is_iterator(module_.types, type))
    return unused_mark(local) + alignment_mark(local) + "auto " + bindings_.locals.at(local) + " = " +
           printer_.form(initializer).at(Precedence::Assignment);
  if (arguments == "()") {
    // Other classes may tell `T x;` from `T()`, which zeroes members first.
    const std::string& name = module_.types[type].name;
    if (storage_[local - expressions_.size()] == Storage::Scoped && name.starts_with("std::") &&
        !name.starts_with("std::array"))
      return text;
  } else if (arguments) {
    // `T x(U(y))` would declare a function.
    const bool is_vexing = arguments->starts_with('(') && expressions_.tree_size(initializer) > 1 &&
                           arguments->find('(', 1) != std::string::npos && !arguments->starts_with("(std::move(") &&
                           !arguments->starts_with("(std::as_const(") && !arguments->starts_with("(static_cast<");
    if (!is_vexing) return text + *arguments;
  }
  return text + " = " + printer_.form(initializer).at(Precedence::Assignment);
}

std::string FunctionPrinter::emplacement(ValueId construct) {
  const ValueId address = expressions_[construct].operands[0];
  const bool is_slot = expressions_[address].opcode == Opcode::SlotAddress;
  if (!is_slot || storage_[expressions_[address].index] == Storage::Plain) {
    const TypeId type = module_.types[expressions_[address].type].element;
    if (const ValueId moved = printer_.moved_local(construct); is_slot && moved != none) {
      spelling_.need_header("utility");
      return printer_.place(address).text + " = std::move(" + printer_.place(moved).text + ")";
    }
    if (is_slot || module_.types.body(type).is_trivial)
      return printer_.place(address).text + " = " + printer_.form(construct).at(Precedence::Assignment);
    spelling_.need_header("new");
    return "::new (static_cast<void*>(" + printer_.value(address).text + ")) " + spelling_.type_name(type) + "(" +
           printer_.form(construct).text + ")";
  }
  const LocalId local = local_of_slot(expressions_, expressions_[address].index);
  const std::string object = bindings_.locals.at(local);
  std::string form = printer_.form(construct).at(Precedence::Assignment);
  if (const auto buffer = buffers_.find(local); buffer != buffers_.end()) {
    form = module_.types[type_of(local)].kind == ir::TypeKind::Array ? "{{" + form + "}}" : "(" + form + ")";
    return object + ".reset(::new (static_cast<void*>(" + buffer->second + ")) " + held_type(type_of(local)) + form +
           ")";
  }
  const std::optional<std::string> arguments = printer_.constructor_arguments(construct);
  const bool passes_on = arguments && arguments->starts_with('(') &&
                         module_.forms[expressions_[construct].index].text.find('{') == std::string::npos;
  return object + ".emplace" + (passes_on ? *arguments : "(" + form + ")");
}

std::string FunctionPrinter::simple_statement(const Statement& statement) {
  spelling_.move_to(statement.place);
  const ir::Value& value = expressions_[statement.value];
  if (const LocalId local = declared_by(statement); local != none)
    return statement.variable != none ? variable_definition(statement) : slot_definition(local, statement.value);
  if (statement.variable != none) return printer_.assignment(statement.variable, true, statement.value);
  switch (value.opcode) {
    case Opcode::Store:
      return printer_.assignment(value.operands[0], false, value.operands[1]);
    case Opcode::Construct:
      return emplacement(statement.value);
    case Opcode::Destroy:
      if (expressions_[value.operands[0]].opcode == Opcode::SlotAddress)
        return bindings_.locals.at(local_of_slot(expressions_, expressions_[value.operands[0]].index)) + ".reset()";
      spelling_.need_header("memory");
      return "std::destroy_at(" + printer_.value(value.operands[0]).text + ")";
    case Opcode::Call: {
      const Text text = printer_.form(statement.value);
      const std::string& type = module_.types[value.type].name;
      // `T(x);` would declare `x`, and a result that the source looked at may be [[nodiscard]].
      const bool needs_cast = (!type.empty() && text.text.starts_with(type + "(")) || value.name != 0 ||
                              value.type == ir::builtin::Bool || text.text.starts_with("std::as_const(") ||
                              (module_.forms[value.index].is_lvalue &&
                               module_.forms[value.index].text.find_first_of("$(") == std::string::npos);
      return needs_cast ? "(void)" + text.at(Precedence::Unary) : text.text;
    }
    case Opcode::CallFunction:
      return (printer_.names_place(statement.value) ? printer_.place(statement.value) : printer_.value(statement.value))
          .text;
    case Opcode::Not:
      return simple_statement(structure::assignment(none, value.operands[0], statement.place));
    default:
      return "(void)" + printer_.value(statement.value).at(Precedence::Unary);
  }
}

std::string FunctionPrinter::return_statement(const Statement& statement) {
  if (statement.value == none) return "return";
  const ir::Parameter& result = expressions_.function().result;
  if (result.passing == ir::Passing::Value && result.deduction == ir::Deduction::ByValue && !spelling_.is_c())
    return "return " + printer_.exact_value(statement.value).text;
  if (result.passing == ir::Passing::Value || spelling_.is_c())
    return "return " + printer_.value_for(result.type, statement.value).text;
  const ir::Value& value = expressions_[statement.value];
  if (value.opcode == Opcode::Construct) {
    const ValueId moved = printer_.moved_local(statement.value);
    return "return " + (moved != none ? printer_.place(moved) : printer_.form(statement.value)).text;
  }
  // A variable of the source may be moved into the result, but a prvalue is the result.
  const ir::Module& module = expressions_.module();
  const bool is_variable = value.opcode == Opcode::Parameter || (value.opcode == Opcode::SlotAddress &&
                                                                 expressions_.function().slots[value.index].name != 0);
  if (result.passing == ir::Passing::Object && !is_variable &&
      module.types.body(module.types[result.type].element).shows_moves) {
    throw InputError(module.places[statement.place != 0 ? statement.place : expressions_.function().place],
                     "the second stage would have to move this result, and the program could tell; put it in a "
                     "variable, and return that");
  }
  const std::string place = printer_.place(statement.value).text;
  const bool is_named = value.opcode == Opcode::Parameter ||
                        (value.opcode == Opcode::SlotAddress && storage_[value.index] != Storage::Optional);
  if (result.passing == ir::Passing::Object ? is_named : !result.is_rvalue_reference) return "return " + place;
  spelling_.need_header("utility");
  return "return std::move(" + place + ")";
}

}  // namespace stagecraft::emit
