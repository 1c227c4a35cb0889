#include <llvm/ADT/StringExtras.h>

#include <charconv>
#include <cstring>

#include "passes/emit/spelling.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {
namespace {

using ir::TypeKind;

/// In bytes. A long floating table is likely read by vector loads, which cost twice if they straddle cache lines.
constexpr std::uint64_t smallest_aligned_table = 4096;

/// A short table reads best whole.
constexpr std::size_t most_trailing_zeros = 8;

Text signed_literal(std::string text) {
  const Precedence precedence = text.starts_with('-') ? Precedence::Unary : Precedence::Postfix;
  return {std::move(text), precedence};
}

/// Masks, and large unsigned numbers such as the constants of hashes, are best known in hexadecimal.
std::string digits_of(const llvm::APInt& bits, bool is_signed) {
  const bool is_negative = is_signed && bits.isNegative();
  const bool is_hexadecimal = !is_signed && (bits.getActiveBits() > 30 || (bits.getActiveBits() > 15 && bits.isMask()));
  return is_hexadecimal ? "0x" + llvm::toString(bits, 16, false) : llvm::toString(bits, 10, is_negative);
}

template <class Number>
std::string shortest_digits(const llvm::APInt& bits) {
  Number number = 0;
  std::memcpy(&number, bits.getRawData(), bits.getBitWidth() / CHAR_BIT);
  char buffer[64];
  return {buffer, std::to_chars(std::begin(buffer), std::end(buffer), number).ptr};
}

std::string suffix_of(TypeId type) {
  switch (type) {
    case ir::builtin::Unsigned:
      return "U";
    case ir::builtin::Long:
    case ir::builtin::LongDouble:
      return "L";
    case ir::builtin::UnsignedLong:
      return "UL";
    case ir::builtin::LongLong:
      return "LL";
    case ir::builtin::UnsignedLongLong:
      return "ULL";
    case ir::builtin::Float:
      return "f";
    default:
      return "";
  }
}

}  // namespace

Text Spelling::integer(TypeId type, const llvm::APInt& bits) {
  const bool is_signed = types_[type].is_signed;
  if (type == ir::builtin::Char && bits.isNonNegative() && !is_c()) return loose_constant(type, bits);
  if (bits.getBitWidth() > 64) {
    if (is_signed ? bits.isSignedIntN(64) : bits.isIntN(64))
      return cast("static_cast", type,
                  integer(is_signed ? ir::builtin::LongLong : ir::builtin::UnsignedLongLong, bits.trunc(64)));
    const Text high = integer(ir::builtin::UnsignedInt128, bits.lshr(64));
    const Text whole = {"(" + high.text + " << 64) | " + integer(ir::builtin::UnsignedLongLong, bits.trunc(64)).text,
                        Precedence::BitOr};
    return is_signed ? cast("static_cast", type, whole) : whole;
  }
  if (type != ir::builtin::Int && suffix_of(type).empty())
    return cast("static_cast", type, signed_literal(digits_of(bits, is_signed)));
  if (is_fixed_width(type)) {
    if (is_signed && bits.isMinSignedValue()) return {library_name("stdint", "INT64_MIN")};
    const bool is_negative = is_signed && bits.isNegative();
    return signed_literal((is_negative ? "-" : "") + library_name("stdint", is_signed ? "INT64_C" : "UINT64_C") + "(" +
                          digits_of(is_negative ? -bits : bits, false) + ")");
  }
  // There is no literal for the magnitude of the lowest number.
  if (is_signed && bits.isMinSignedValue())
    return {digits_of(bits + 1, true) + suffix_of(type) + " - 1", Precedence::Sum};
  return signed_literal(digits_of(bits, is_signed) + suffix_of(type));
}

Text Spelling::floating(TypeId type, const llvm::APInt& bits) {
  const llvm::APFloat number = ir::to_floating(type, bits);
  const llvm::APInt exact = number.bitcastToAPInt();
  const std::string sign = number.isNegative() ? "-" : "";
  const std::string suffix = suffix_of(type);
  if (number.isFinite()) {
    std::string digits = type == ir::builtin::Float    ? shortest_digits<float>(exact)
                         : type == ir::builtin::Double ? shortest_digits<double>(exact)
                                                       : shortest_digits<long double>(exact);
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return signed_literal(digits + suffix);
  }
  const llvm::APInt payload = exact.trunc(llvm::APFloat::semanticsPrecision(number.getSemantics()) - 2);
  if (number.isNaN() && (!payload.isZero() || number.isSignaling())) {
    if (is_c()) refuse_in_c("a NaN with a payload", "use a plain NaN");
    return signed_literal(sign + "__builtin_nan" + (number.isSignaling() ? "s" : "") + llvm::StringRef(suffix).lower() +
                          "(\"0x" + llvm::toString(payload, 16, false) + "\")");
  }
  if (is_c()) {
    const Text single = signed_literal(sign + library_name("math", number.isNaN() ? "NAN" : "INFINITY"));
    return type == ir::builtin::Float ? single : cast("", type, single);
  }
  need_header("limits");
  return signed_literal(sign + "std::numeric_limits<" + type_name(type) +
                        ">::" + (number.isNaN() ? "quiet_NaN()" : "infinity()"));
}

Text Spelling::enumerator(TypeId type, const llvm::APInt& bits) {
  const ir::Type& body = types_.body(type);
  const llvm::APInt underlying = bits.zextOrTrunc(types_[body.element].bits);
  const auto named = llvm::find_if(body.enumerators, [&](const ir::Enumerator& each) {
    return llvm::APInt(64, each.value).sextOrTrunc(bits.getBitWidth()) == bits;
  });
  if (is_c()) {
    // C's enumerators are ints.
    if (named == body.enumerators.end() || bits.getBitWidth() > 32 || !llvm::isInt<32>(named->value))
      return constant(body.element, underlying);
    const std::string name = to_identifier(named->name);
    c_enumerators_[body.unqualified].insert(name + " = " + std::to_string(named->value));
    return {name};
  }
  named_types_.try_emplace(type);
  if (named != body.enumerators.end()) return {named->name};
  return cast("static_cast", type, loose_constant(body.element, underlying));
}

Text Spelling::constant(TypeId type, const llvm::APInt& bits) {
  switch (types_[type].kind) {
    case TypeKind::Bool:
      if (is_c()) need_header("stdbool.h");
      return {bits.isZero() ? "false" : "true"};
    case TypeKind::Integer:
      return integer(type, bits);
    case TypeKind::Floating:
      return floating(type, bits);
    case TypeKind::Enum:
      return enumerator(type, bits);
    case TypeKind::Pointer:
      if (bits.isZero()) return cast("static_cast", type, loose_constant(type, bits));
      return cast("reinterpret_cast", type, {"0x" + llvm::toString(bits, 16, false) + "UL"});
    default:
      if (type == ir::builtin::NullPointer) return {is_c() ? library_name("stddef", "NULL") : "nullptr"};
      return cast("static_cast", type, {"nullptr"});
  }
}

Text Spelling::loose_constant(TypeId type, const llvm::APInt& bits) {
  const ir::Type& body = types_.body(type);
  if (body.kind == TypeKind::Pointer && bits.isZero()) return constant(ir::builtin::NullPointer, bits);
  if (body.kind != TypeKind::Integer) return constant(body.unqualified, bits);
  if (body.unqualified == ir::builtin::Char && bits.isNonNegative()) {
    const auto character = static_cast<char>(bits.getZExtValue());
    if (llvm::isPrint(character) || llvm::isSpace(character) || character == 0) return {quoted({&character, 1}, '\'')};
    return {"'\\x" + llvm::toString(bits, 16, false) + "'"};
  }
  const bool fits_int = body.is_signed ? bits.getSignificantBits() <= 31 : bits.getActiveBits() <= 30;
  return fits_int ? signed_literal(digits_of(bits, body.is_signed)) : integer(body.unqualified, bits);
}

std::string Spelling::designator(const ir::Data& data) const {
  if (data.member.empty()) return "";
  return "." + member_name({.name = data.member}) + " = ";
}

/// Whether an element that is left out of its list has this value. In C++ a class may have other defaults.
bool Spelling::goes_unsaid(const ir::Data& data) const {
  const ir::Type& type = types_.body(data.type);
  if (data.kind == ir::Data::Kind::Scalar) return ir::is_scalar(types_, data.type) && data.bits.isZero();
  const bool has_no_defaults = type.kind == TypeKind::Array || type.name.starts_with("std::array<") || is_c();
  return data.kind == ir::Data::Kind::List && has_no_defaults && data.member.empty() &&
         llvm::all_of(data.elements, [&](const ir::Data& element) { return goes_unsaid(element); });
}

/// Without a long run of zeros at the end of an array.
llvm::ArrayRef<ir::Data> Spelling::written_elements(const ir::Data& list) const {
  const ir::Type& type = types_.body(list.type);
  llvm::ArrayRef<ir::Data> elements = list.elements;
  if (type.kind != TypeKind::Array && !type.name.starts_with("std::array<")) return elements;
  while (elements.size() > 1 && goes_unsaid(elements.back())) elements = elements.drop_back();
  return list.elements.size() - elements.size() > most_trailing_zeros ? elements : llvm::ArrayRef(list.elements);
}

std::string Spelling::initializer(const ir::Data& data) {
  const ir::Type& type = types_.body(data.type);
  if (data.kind == ir::Data::Kind::Scalar) {
    if (type.unqualified != ir::builtin::Char || llvm::isPrint(static_cast<char>(data.bits.getZExtValue())) ||
        data.bits.isNegative())
      return loose_constant(data.type, data.bits).text;
    return llvm::toString(data.bits, 10, false);
  }
  if (data.kind == ir::Data::Kind::Text) {
    if (data.offset != 0) return "&" + quoted(data.text) + "[" + std::to_string(data.offset) + "]";
    const bool needs_length = type.kind == TypeKind::Record && data.text.find('\0') != std::string::npos;
    if (!needs_length) return quoted(data.text);
    return type_name(type.unqualified) + "(" + quoted(data.text) + ", " + std::to_string(data.text.size()) + ")";
  }
  if (is_c() && ir::complex_part(types_, data.type) != ir::builtin::Void && data.elements.size() == 2)
    return "__builtin_complex(" + initializer(data.elements[0]) + ", " + initializer(data.elements[1]) + ")";
  constexpr std::size_t line_length = 100;
  const auto is_hexadecimal = [&](const ir::Data& element) {
    return element.kind == ir::Data::Kind::Scalar && ir::is_integer(types_, element.type) &&
           !types_[element.type].is_signed && element.bits.getActiveBits() > 30;
  };
  const bool is_all_hexadecimal = type.kind == TypeKind::Array && llvm::any_of(data.elements, is_hexadecimal) &&
                                  data.elements[0].bits.getBitWidth() <= 64;
  std::string result = "{";
  std::size_t line_start = 0;
  for (const ir::Data& element : written_elements(data)) {
    // With `{{"a", "b"}}`, a container of strings would take the two literals for a range.
    const bool is_string = element.kind == ir::Data::Kind::Text && types_[element.type].kind == TypeKind::Record;
    std::string text = is_all_hexadecimal
                           ? "0x" + llvm::utohexstr(element.bits.getZExtValue(), false, element.bits.getBitWidth() / 4)
                           : initializer(element);
    if (is_string && data.elements.size() == 2 && text.starts_with('"'))
      text = type_name(types_[element.type].unqualified) + "(" + text + ")";
    if (result.size() > 1) {
      const bool wraps = result.size() - line_start + text.size() > line_length;
      result += wraps ? ",\n    " : ", ";
      if (wraps) line_start = result.size();
    }
    result += designator(data) + text;
  }
  // Eigen's constructors from lists are explicit.
  const std::string name = type.kind == TypeKind::Record && !is_c() ? type_name(type.unqualified) : "";
  const std::string maker = name.starts_with("Eigen::") ? name : "";
  if (line_start != 0) return maker + "{\n    " + result.substr(1) + ",\n}";
  return maker + result + (data.elements.empty() && is_c() ? "0}" : "}");
}

std::string Spelling::literal_definition(ir::TextId text, const std::string& name) const {
  return "static const char " + name + "[] = " + quoted(module_.texts[text]) + ";";
}

std::string Spelling::table_definition(const ir::Global& table, const std::string& name) {
  const TypeId element = ir::innermost_element(types_, table.type);
  if (is_c()) need_definition(element);
  const bool adds_const = !types_[element].is_const && !ir::is_pointer(types_, element);
  const bool is_aligned =
      !is_c() && ir::is_floating(types_, element) && ir::size_of(types_, table.type) >= smallest_aligned_table;
  return std::string(is_aligned ? "alignas(64) " : "") + (adds_const ? "static const " : "static ") +
         declare(table.type, name) + " = " + initializer(table.contents) + ";";
}

}  // namespace stagecraft::emit
