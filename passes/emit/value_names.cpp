#include "passes/emit/value_names.h"

#include "passes/ir/queries.h"
#include "passes/structure/form_text.h"

namespace stagecraft::emit {
namespace {

using ir::Opcode;

std::string joined(const std::string& first, const std::string& second, const char* link = "_") {
  constexpr std::size_t longest_name = 20;
  if (first.empty() || second.empty() || first.size() + second.size() > longest_name) return "";
  return llvm::StringRef(first).rtrim('_').str() + link + llvm::StringRef(second).ltrim('_').str();
}

/// The function or member that a form calls first.
std::string callee_in(std::string_view form) {
  const std::vector<structure::FormToken> tokens = structure::tokenize_form(form);
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i)
    if (tokens[i].kind == structure::FormToken::Kind::Word && tokens[i].depth == 0 && tokens[i + 1].text == "(")
      return llvm::StringRef(tokens[i].text).ltrim('_').str();
  return "";
}

}  // namespace

/// Of a variable, an object or a small number, and otherwise empty.
std::string ValueNamer::word_for(ir::ValueId id) const {
  const ir::Value& value = expressions_[id];
  const ir::Module& module = expressions_.module();
  switch (value.opcode) {
    case Opcode::Constant: {
      const llvm::APInt& bits = expressions_.function().constants[value.index];
      return ir::is_integer(module.types, value.type) && bits.isIntN(20) ? std::to_string(bits.getZExtValue()) : "";
    }
    case Opcode::Convert:
      return word_for(value.operands[0]);
    case Opcode::SlotAddress:
      return module.texts[expressions_.function().slots[value.index].name];
    case Opcode::GlobalAddress:
      return llvm::StringRef("::" + module.globals[value.index].name).rsplit("::").second.str();
    case Opcode::FieldAddress:
      return ir::field_of(module, expressions_.function(), value).name;
    default:
      if (const auto found = words_.find(id); found != words_.end()) return found->second;
      return expressions_.is_variable(id) ? std::string(expressions_.name(id)) : "";
  }
}

ValueNamer::Power ValueNamer::power_of(ir::ValueId id) const {
  if (expressions_.is_variable(id)) return powers_.contains(id) ? powers_.at(id) : Power{id};
  if (expressions_[id].opcode != Opcode::Multiply) return {};
  const Power left = power_of(expressions_[id].operands[0]);
  const Power right = power_of(expressions_[id].operands[1]);
  return left.base == right.base ? Power{left.base, left.exponent + right.exponent} : Power{};
}

std::string ValueNamer::name_of_power(const Power& power) const {
  constexpr std::uint64_t highest = 1U << 20U;
  if (power.base == ir::none || power.exponent == 1 || power.exponent > highest) return "";
  return joined(word_for(power.base), power.exponent == 2   ? "squared"
                                      : power.exponent == 3 ? "cubed"
                                                            : "pow" + std::to_string(power.exponent));
}

std::string ValueNamer::name_of_place(ir::ValueId pointer, const char* link) const {
  const ir::Value& address = expressions_[pointer];
  if (address.opcode == Opcode::FieldAddress) return word_for(pointer);
  if (!ir::is_address_arithmetic(address.opcode)) return joined(word_for(pointer), "value");
  const std::string array = word_for(address.operands[0]);
  const std::string element = joined(array, word_for(address.operands[1]), link);
  return element.empty() ? joined(array, "item") : element;
}

std::string ValueNamer::name_from_operands(ir::ValueId id) const {
  const ir::Value& value = expressions_[id];
  const ir::Module& module = expressions_.module();
  const auto word = [&](std::size_t index) { return word_for(value.operands[index]); };
  const auto is_named = [&](std::size_t index) {
    return expressions_[value.operands[index]].opcode != Opcode::Constant;
  };
  switch (value.opcode) {
    case Opcode::Load:
      return name_of_place(value.operands[0], "_");
    case Opcode::Math:
      return value.operands.size() == 1 ? joined(module.texts[value.index], word(0)) : "";
    case Opcode::Call:
    case Opcode::Construct: {
      // `v_begin`, for `v.begin()`.
      const std::size_t object = value.opcode == Opcode::Construct ? 1 : 0;
      const std::string& text = module.forms[value.index].text;
      const bool is_of_member = value.operands.size() == object + 1 && text.starts_with('$') && text.ends_with("()");
      return is_of_member ? joined(word(object), callee_in(text)) : "";
    }
    case Opcode::Negate:
      return joined("minus", word(0));
    case Opcode::Multiply:
      return is_named(0) && is_named(1) ? joined(word(0), word(1)) : joined("scaled", word(is_named(0) ? 0 : 1));
    case Opcode::Add:
    case Opcode::Subtract:
      return is_named(0) ? joined(word(0), word(1), value.opcode == Opcode::Add ? "_plus_" : "_minus_") : "";
    case Opcode::Convert: {
      const bool is_address = module.types[expressions_[value.operands[0]].type].kind == ir::TypeKind::Pointer;
      return joined(word(0), is_address
                                 ? "address"
                                 : "as_" + llvm::StringRef(module.types[value.type].name).split(' ').first.str());
    }
    default:
      return "";
  }
}

std::string ValueNamer::name_of_operation(ir::ValueId id) const {
  const ir::Value& value = expressions_[id];
  const ir::Module& module = expressions_.module();
  if (value.opcode == Opcode::Call) {
    const ir::Form& form = module.forms[value.index];
    return form.is_lvalue ? "item" : joined(callee_in(form.text), "result");
  }
  if (value.type == ir::builtin::Bool) return value.opcode == Opcode::Constant ? "flag" : "holds";
  if (value.opcode == Opcode::Math) return joined(module.texts[value.index], "result");
  if (value.opcode >= Opcode::And && value.opcode <= Opcode::ShiftRight) return "bits";
  static const std::map<Opcode, const char*> names = {
      {Opcode::Add, "sum"},         {Opcode::Subtract, "difference"},    {Opcode::Multiply, "product"},
      {Opcode::Divide, "quotient"}, {Opcode::Remainder, "rest"},         {Opcode::Negate, "negated"},
      {Opcode::Select, "choice"},   {Opcode::Offset, "position"},        {Opcode::Distance, "distance"},
      {Opcode::Load, "item"},       {Opcode::ElementAddress, "position"}};
  const auto found = names.find(value.opcode);
  return found != names.end() ? found->second : "";
}

std::string ValueNamer::name_for(const Nameless& local) {
  const bool is_known = local.first_value != ir::none;
  const bool is_definition = is_known && local.is_fixed && local.variable != ir::none;
  const Power power = is_definition ? power_of(local.first_value) : Power{};
  std::string name = name_of_power(power);
  if (!name.empty()) powers_[local.variable] = power;
  // A later value of `x` that is a power of the first is better called that, than `x_2`.
  if (!local.source_name.empty() && (name.empty() || word_for(power.base) != local.source_name))
    return local.source_name;
  if (name.empty() && is_known) name = name_from_operands(local.first_value);
  if (!name.empty() && is_definition && expressions_[local.first_value].opcode == Opcode::Load)
    words_[local.variable] = name;
  if (name.empty() && local.destination != ir::none) name = name_of_place(local.destination, "_at_");
  return name.empty() && is_known ? name_of_operation(local.first_value) : name;
}

}  // namespace stagecraft::emit
