#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <charconv>

#include "passes/ir/queries.h"
#include "passes/ir/text.h"

namespace stagecraft::ir {
namespace {

std::string in_quotes(llvm::StringRef text) {
  std::string result = "\"";
  llvm::raw_string_ostream out(result);
  llvm::printEscapedString(text, out);
  return result + '"';
}

bool is_plain_word(llvm::StringRef text) {
  return !text.empty() && !llvm::isDigit(text[0]) &&
         llvm::all_of(text, [](char letter) { return llvm::isAlnum(letter) || letter == '_'; });
}

std::string word_or_quoted(const std::string& text) { return is_plain_word(text) ? text : in_quotes(text); }

template <class Range, class Print>
std::string comma_list(const Range& items, const Print& print) {
  std::string result;
  llvm::ListSeparator comma;
  for (const auto& item : items) result.append(llvm::StringRef(comma)).append(print(item));
  return result;
}

std::string constant_to_text(const TypeTable& types, TypeId type, const llvm::APInt& bits) {
  const std::string number = number_to_text(types, type, bits);
  const bool is_implied = type == builtin::Bool || type == builtin::Int || type == builtin::Double;
  return is_implied ? number : "(" + type_to_text(types, type) + ")" + number;
}

std::string data_to_text(const TypeTable& types, const Data& data) {
  if (data.kind == Data::Kind::Scalar) return constant_to_text(types, types[data.type].unqualified, data.bits);
  if (data.kind == Data::Kind::Text)
    return in_quotes(data.text) + (data.offset != 0 ? " at " + std::to_string(data.offset) : "");
  return "{" + comma_list(data.elements, [&](const Data& element) { return data_to_text(types, element); }) + "}";
}

std::string field_to_text(const TypeTable& types, const Field& field) {
  return word_or_quoted(field.name) + ": " + type_to_text(types, field.type) + " at " +
         std::to_string(field.bit_offset) + (field.bit_width != 0 ? " width " + std::to_string(field.bit_width) : "");
}

/// The record, enum and opaque types that the module's values, objects and signatures lead to, by name.
std::map<std::string, TypeId> named_types_in_use(const Module& module) {
  std::vector<bool> is_seen(module.types.size());
  std::vector<TypeId> seen;
  const auto see = [&](TypeId type) {
    type = module.types[type].unqualified;
    if (type >= builtin::Count && !is_seen[type]) seen.push_back(type);
    is_seen[type] = true;
  };
  for (const Global& global : module.globals) see(global.type);
  for (const Function& function : module.functions) {
    see(function.result.type);
    for (const Parameter& parameter : function.parameters) see(parameter.type);
    for (const Slot& slot : function.slots) see(slot.type);
    for (const Value& value : function.values) see(value.type);
  }
  std::map<std::string, TypeId> named;
  while (!seen.empty()) {
    const Type& type = module.types[seen.back()];
    if (!type.name.empty()) named.emplace(type.name, seen.back());
    seen.pop_back();
    see(type.element);
    for (const TypeId parameter : type.parameters) see(parameter);
    for (const Field& field : type.fields) see(field.type);
  }
  return named;
}

std::string definition_to_text(const TypeTable& types, const Type& type) {
  const std::string name = word_or_quoted(type.name);
  if (type.kind == TypeKind::Enum) return "enum " + name + ": " + type_to_text(types, type.element);
  if (type.kind == TypeKind::Opaque) return "opaque " + name;
  const char* keyword = !type.is_trivial ? "class " : type.is_union ? "union " : "struct ";
  if (!type.is_complete) return keyword + name;
  return keyword + name + " size " + std::to_string(type.size) + " align " + std::to_string(type.alignment) + " { " +
         comma_list(type.fields, [&](const Field& field) { return field_to_text(types, field); }) + " }";
}

class FunctionTextWriter {
 public:
  FunctionTextWriter(const Module& module, const Function& function)
      : module_(module), function_(function), labels_(function.values.size()) {
    for (const Parameter& parameter : function.parameters) parameters_.push_back(new_label('%', parameter.name));
    for (const Slot& slot : function.slots) slots_.push_back(new_label('$', module.texts[slot.name]));
    for (const Block& block : function.blocks)
      for (const ValueId id : llvm::concat<const ValueId>(block.arguments, block.operations))
        if (function.values[id].type != builtin::Void)
          labels_[id] = new_label('%', module.texts[function.values[id].name]);
  }

  std::string write() const {
    std::string text = signature() + " {\n";
    for (const auto [label, slot] : llvm::zip(slots_, function_.slots))
      text += "  slot " + label + ": " + type(slot.type) +
              (slot.alignment != 0 ? " align " + std::to_string(slot.alignment) : "") + "\n";
    for (BlockId number = 0; number < function_.blocks.size(); ++number) {
      const Block& block = function_.blocks[number];
      text += "b" + std::to_string(number);
      if (!block.arguments.empty())
        text += "(" + comma_list(block.arguments, [&](ValueId id) { return declaration(id); }) + ")";
      text += ":\n";
      for (const ValueId id : block.operations) text += "  " + operation(id) + "\n";
      text += "  " + terminator(block.terminator) + "\n";
    }
    return text + "}\n";
  }

 private:
  std::string new_label(char sigil, const std::string& name) {
    const std::string stem = sigil + (is_plain_word(name) ? name : "");
    const unsigned earlier = label_counts_[stem]++;
    if (stem.size() == 1) return stem + std::to_string(earlier);
    return earlier == 0 ? stem : stem + "." + std::to_string(earlier);
  }

  std::string type(TypeId id) const { return type_to_text(module_.types, id); }
  std::string declaration(ValueId id) const { return labels_[id] + ": " + type(function_.values[id].type); }

  std::string passed_type(const Parameter& parameter) const {
    return type(parameter.type) + (parameter.passing == Passing::Reference ? " reference" : "") +
           (parameter.passing == Passing::Object ? " object" : "") + (parameter.is_restrict ? " restrict" : "");
  }

  std::string signature() const {
    const auto parameter = [&](std::size_t i) { return parameters_[i] + ": " + passed_type(function_.parameters[i]); };
    return (function_.is_entry ? "entry " : "function ") + in_quotes(function_.name) + "(" +
           comma_list(llvm::index_range(0, parameters_.size()), parameter) + ") -> " + passed_type(function_.result);
  }

  std::string operand(ValueId id) const {
    if (id >= labels_.size()) return "%missing";
    const Value& value = function_.values[id];
    switch (value.opcode) {
      case Opcode::Constant:
        return constant_to_text(module_.types, value.type, function_.constants[value.index]);
      case Opcode::String:
        return in_quotes(module_.texts[value.index]);
      case Opcode::Parameter:
        return parameters_[value.index];
      case Opcode::SlotAddress:
        return slots_[value.index];
      case Opcode::GlobalAddress:
        return "@" + std::to_string(value.index);
      default:
        return labels_[id].empty() ? "%missing" : labels_[id];
    }
  }

  std::string operands(llvm::ArrayRef<ValueId> ids) const {
    return comma_list(ids, [&](ValueId id) { return operand(id); });
  }

  /// What `index` stands for.
  std::string attribute(const Value& value) const {
    switch (value.opcode) {
      case Opcode::Math:
      case Opcode::Pragma:
        return " " + in_quotes(module_.texts[value.index]);
      case Opcode::FieldAddress:
        return " " + in_quotes(field_of(module_, function_, value).name);
      case Opcode::CallFunction:
        return " #" + std::to_string(value.index);
      case Opcode::Call:
      case Opcode::Construct: {
        const Form& form = module_.forms[value.index];
        return std::string(form.effects == Effects::None ? " pure" : "") +
               (form.effects == Effects::ReadsMemory ? " reads" : "") + (form.is_lvalue ? " lvalue " : " ") +
               in_quotes(form.text);
      }
      default:
        return "";
    }
  }

  std::string operation(ValueId id) const {
    const Value& value = function_.values[id];
    return (labels_[id].empty() ? "" : declaration(id) + " = ") + std::string(name_of(value.opcode)) +
           attribute(value) + (value.operands.empty() ? "" : " " + operands(value.operands));
  }

  std::string terminator(const Terminator& exit) const {
    std::string text(name_of(exit.kind));
    if (exit.value != none) text += " " + operand(exit.value);
    for (std::size_t i = 0; i < exit.edges.size(); ++i) {
      text += exit.value != none ? ", " : " ";
      if (i < exit.cases.size()) text += operand(exit.cases[i]) + ": ";
      text += "b" + std::to_string(exit.edges[i].target);
      if (!exit.edges[i].arguments.empty()) text += "(" + operands(exit.edges[i].arguments) + ")";
    }
    return text;
  }

  const Module& module_;
  const Function& function_;
  std::vector<std::string> labels_, parameters_, slots_;
  llvm::StringMap<unsigned> label_counts_;
};

}  // namespace

std::string number_to_text(const TypeTable& types, TypeId type, const llvm::APInt& bits) {
  if (types[type].kind == TypeKind::Bool) return bits.isZero() ? "false" : "true";
  if (!is_floating(types, type)) return llvm::toString(bits, 10, types.body(type).is_signed);
  const llvm::APFloat number = to_floating(types[type].unqualified, bits);
  if (number.isNaN()) return "nan_" + llvm::toString(bits, 16, false);
  if (number.isInfinity()) return number.isNegative() ? "-inf" : "inf";
  std::array<char, 64> digits = {};
  if (types[type].unqualified == builtin::LongDouble)
    number.convertToHexString(digits.data(), 0, false, llvm::APFloat::rmNearestTiesToEven);
  else
    std::to_chars(digits.data(), digits.data() + digits.size(), number.convertToDouble());
  const std::string text = digits.data();
  return text.find_first_of(".ep") == std::string::npos ? text + ".0" : text;
}

std::string type_to_text(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  const auto text_of = [&](TypeId part) { return type_to_text(types, part); };
  if (type.kind == TypeKind::Pointer)
    return text_of(type.element) + "*" + (type.is_const ? " const" : "") + (type.is_volatile ? " volatile" : "");
  if (type.kind == TypeKind::Function)
    return text_of(type.element) + "(" + comma_list(type.parameters, text_of) + (type.is_variadic ? " ...)" : ")");
  if (type.kind == TypeKind::Array) {
    std::string bounds;
    for (; types[id].kind == TypeKind::Array; id = types[id].element)
      bounds += "[" + std::to_string(types[id].count) + "]";
    return text_of(id) + bounds;
  }
  return std::string(type.is_const ? "const " : "") + (type.is_volatile ? "volatile " : "") +
         (type.unqualified < builtin::NullPointer ? type.name : word_or_quoted(type.name));
}

std::string to_text(const Module& module, const Function& function) {
  return FunctionTextWriter(module, function).write();
}

std::string to_text(const Module& module) {
  std::string text;
  for (const auto& [name, type] : named_types_in_use(module))
    text += definition_to_text(module.types, module.types[type]) + "\n";
  for (const auto& [index, global] : llvm::enumerate(module.globals)) {
    text += (global.is_table ? "table @" : "global @") + std::to_string(index) + " " + in_quotes(global.name) + ": " +
            type_to_text(module.types, global.type);
    text += global.is_table ? " = " + data_to_text(module.types, global.contents) + "\n" : "\n";
  }
  for (const Function& function : module.functions) text += (text.empty() ? "" : "\n") + to_text(module, function);
  return text;
}

}  // namespace stagecraft::ir
