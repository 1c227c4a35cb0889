#include <llvm/ADT/StringExtras.h>

#include <stdexcept>

#include "passes/emit/expression_printer.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {
namespace {

using ir::Opcode;
using ir::TypeKind;

const char* symbol_of(Opcode opcode) {
  constexpr const char* operators[] = {"+",  "-",  "*",  "/",  "%", "&",  "|", "^",
                                       "<<", ">>", "==", "!=", "<", "<=", ">", ">="};
  return operators[static_cast<int>(opcode) - static_cast<int>(Opcode::Add)];
}

bool is_shift(Opcode opcode) { return opcode == Opcode::ShiftLeft || opcode == Opcode::ShiftRight; }

}  // namespace

bool ExpressionPrinter::is_arithmetic(TypeId type) const {
  return type == ir::builtin::Bool || ir::is_integer(types_, type) || ir::is_floating(types_, type);
}

TypeId ExpressionPrinter::promoted(TypeId type) const {
  if (type == ir::builtin::Char32) return ir::builtin::Unsigned;
  const bool is_small = is_arithmetic(type) && types_[type].bits < types_[ir::builtin::Int].bits;
  return is_small || type == ir::builtin::WideChar ? ir::builtin::Int : type;
}

/// Whether the usual arithmetic conversions go from one type to the other, and no sign or digit is lost.
bool ExpressionPrinter::is_widening(TypeId from, TypeId to) const {
  if (!is_arithmetic(from) || !is_arithmetic(to)) return false;
  if (ir::is_floating(types_, from) != ir::is_floating(types_, to))
    return ir::is_floating(types_, to) && types_[from].bits <= llvm::APFloat::semanticsPrecision(ir::semantics_of(to));
  return types_[from].bits < types_[to].bits && (types_[to].is_signed || !types_[from].is_signed);
}

ValueId ExpressionPrinter::without_promotion(ValueId id, bool keeps_bool) const {
  if (at(id).opcode != Opcode::Convert) return id;
  const ValueId inner = at(id).operands[0];
  const TypeId from = at(inner).type;
  const bool goes_unsaid =
      is_arithmetic(from) && promoted(from) == at(id).type && !(keeps_bool && from == ir::builtin::Bool);
  return goes_unsaid ? inner : id;
}

ExpressionPrinter::Operands ExpressionPrinter::operands_of(ValueId id) const {
  const ir::Value& operation = at(id);
  const bool keeps_bool =
      operation.opcode != Opcode::Add && operation.opcode != Opcode::Subtract && operation.opcode != Opcode::Multiply;
  Operands result{without_promotion(operation.operands[0], keeps_bool),
                  without_promotion(operation.operands[1], keeps_bool)};
  const TypeId type = at(operation.operands[0]).type;
  const auto drop_widening = [&](ValueId& side) {
    if (at(side).opcode != Opcode::Convert || at(side).type != type || promoted(type) != type) return false;
    const ValueId inner = at(side).operands[0];
    if (!is_widening(at(inner).type, type) || (keeps_bool && at(inner).type == ir::builtin::Bool)) return false;
    side = inner;
    return true;
  };
  // One side has to bring the type. `static_cast<double>(a) / b` is the usual way round.
  if (!is_shift(operation.opcode) && !drop_widening(result.right)) drop_widening(result.left);
  return result;
}

ValueId ExpressionPrinter::written_operand(ValueId comparison, std::size_t side) const {
  const Operands operands = operands_of(comparison);
  return side == 0 ? operands.left : operands.right;
}

/// One side of an operation in `type`. A literal needs no suffix if the other side brings the type.
Text ExpressionPrinter::operand(ValueId id, ValueId other, TypeId type) {
  if (!expressions_.is_constant(id) || expressions_.is_constant(other) || promoted(at(other).type) != type)
    return value(id);
  const llvm::APInt& bits = bits_of(id);
  if (at(other).type == ir::builtin::Char && bits.ult(128)) {
    const auto character = static_cast<char>(bits.getZExtValue());
    if (llvm::isPrint(character) || character == '\n' || character == '\t' || character == 0)
      return spelling_.loose_constant(ir::builtin::Char, bits.trunc(CHAR_BIT));
  }
  return spelling_.loose_constant(type, bits);
}

/// Writes `+ -1` as `- 1`.
std::pair<Opcode, Text> ExpressionPrinter::operator_and_right(ValueId id, const Operands& operands) {
  const Opcode opcode = at(id).opcode;
  const TypeId type = at(at(id).operands[0]).type;
  if (!expressions_.is_constant(operands.right)) return {opcode, value(operands.right)};
  const llvm::APInt& bits = bits_of(operands.right);
  if (is_shift(opcode)) return {opcode, spelling_.loose_constant(promoted(at(operands.right).type), bits)};
  const bool brings_type = promoted(at(operands.left).type) == type && !expressions_.is_constant(operands.left);
  const auto literal = [&](const llvm::APInt& number) {
    return brings_type ? spelling_.loose_constant(type, number) : spelling_.constant(type, number);
  };
  if (opcode <= Opcode::Subtract && ir::is_integer(types_, type) && bits.isNegative() && bits.isSignedIntN(16))
    return {opcode == Opcode::Add ? Opcode::Subtract : Opcode::Add, literal(-bits)};
  if (opcode == Opcode::Add && ir::is_floating(types_, type)) {
    const llvm::APFloat number = ir::to_floating(type, bits);
    if (number.isFinite() && number.isNegative()) return {Opcode::Subtract, literal((-number).bitcastToAPInt())};
  }
  const bool may_be_character = ir::is_comparison(opcode) || (opcode == Opcode::Subtract && bits.uge('0'));
  return {opcode, may_be_character ? operand(operands.right, operands.left, type) : literal(bits)};
}

Text ExpressionPrinter::binary(ValueId id) {
  const Operands operands = operands_of(id);
  const TypeId type = at(at(id).operands[0]).type;
  const auto [opcode, right] = operator_and_right(id, operands);
  Text left = is_shift(opcode) ? value(operands.left) : operand(operands.left, operands.right, type);
  // GCC folds `1.0 - 1.0` even under -frounding-math, though the sign of that zero depends on the mode.
  if (module_.semantics.rounds_dynamically && opcode <= Opcode::Subtract && ir::is_floating(types_, type) &&
      expressions_.is_constant(operands.left) && expressions_.is_constant(operands.right)) {
    const std::string unfolded = "volatile " + spelling_.type_name(type);
    left = {spelling_.has_c_keywords() ? "(" + unfolded + "){" + left.text + "}"
                                       : "[] { " + unfolded + " term_ = " + left.text + "; return term_; }()"};
  }
  return cpp::binary(left, symbol_of(opcode), right);
}

Text ExpressionPrinter::unary(ValueId id) {
  const Opcode opcode = at(id).opcode;
  const Text inner = value(without_promotion(at(id).operands[0], true));
  const char* const symbol = opcode == Opcode::Negate ? "-" : opcode == Opcode::Not ? "!" : "~";
  return cpp::prefix(symbol, inner);
}

Text ExpressionPrinter::choice(ValueId id) {
  const auto& operands = at(id).operands;
  const Text condition = value(operands[0]);
  if (expressions_.is_both(id)) return cpp::binary(condition, "&&", value(operands[1]));
  if (expressions_.is_either(id)) return cpp::binary(condition, "||", value(operands[2]));
  const auto side = [&](ValueId own, ValueId other) {
    const bool is_loose =
        ir::is_pointer(types_, at(id).type) && expressions_.is_constant(own) && !expressions_.is_constant(other);
    return is_loose ? spelling_.loose_constant(at(id).type, bits_of(own)) : value(own);
  };
  // Only a chain in the last arm reads well without parentheses.
  const Text if_true{side(operands[1], operands[2]).at(Precedence::Or)};
  return cpp::conditional(condition, if_true, side(operands[2], operands[1]));
}

Text ExpressionPrinter::conversion(ValueId id) {
  const TypeId to = at(id).type;
  ValueId inner = at(id).operands[0];
  const TypeId from = at(inner).type;
  if (to == ir::builtin::Bool) return spelling_.cast("static_cast", to, value(inner));
  if (ir::is_pointer(types_, from) || ir::is_pointer(types_, to)) return pointer_conversion(id);
  inner = without_promotion(inner, false);
  const bool loads_bits = at(inner).opcode == Opcode::Load && is_bit_field(at(inner).operands[0]);
  return spelling_.cast("static_cast", to, loads_bits ? place(at(inner).operands[0]) : value(inner));
}

Text ExpressionPrinter::value(ValueId id) {
  const ir::Value& operation = at(id);
  spelling_.move_to(operation.place);
  if (operation.opcode >= Opcode::Add && operation.opcode <= Opcode::GreaterEqual) return binary(id);
  if (names_place(id)) return address(id);
  switch (operation.opcode) {
    case Opcode::Constant:
      return spelling_.constant(operation.type, bits_of(id));
    case Opcode::String:
      if (const auto named = bindings_.literals.find(operation.index); named != bindings_.literals.end())
        return {named->second};
      return {quoted(module_.texts[operation.index])};
    case Opcode::Parameter:
    case Opcode::BlockArgument:
      return {bindings_.locals.at(id)};
    case Opcode::Negate:
    case Opcode::Complement:
    case Opcode::Not:
      return unary(id);
    case Opcode::Convert:
      return conversion(id);
    case Opcode::Select:
      return choice(id);
    case Opcode::Math:
      return math(id);
    case Opcode::Distance:
      return cpp::binary(value(operation.operands[0]), "-", value(operation.operands[1]));
    case Opcode::Load:
      return load(id);
    case Opcode::Call:
    case Opcode::Construct:
      return form(id);
    case Opcode::CallFunction:
      return call(id);
    default:
      throw std::logic_error("cannot print " + std::string(ir::name_of(operation.opcode)) + " as a value");
  }
}

Text ExpressionPrinter::value_for(TypeId type, ValueId id) {
  type = types_[type].unqualified;
  const ir::Value& operation = at(id);
  if (operation.opcode == Opcode::Constant) return spelling_.loose_constant(type, bits_of(id));
  if (operation.opcode == Opcode::Load && is_bit_field(operation.operands[0])) return place(operation.operands[0]);
  // To C, an array of const elements is not a qualified array.
  if (spelling_.is_c() && ir::is_pointer(types_, type) && types_[types_[type].element].kind == TypeKind::Array)
    return operation.type == type ? value(id) : spelling_.cast("", type, value(id));
  if (operation.opcode == Opcode::Convert) {
    const TypeId from = at(operation.operands[0]).type;
    if (is_widening(from, type) || adds_only_qualifiers(from, type)) return value(operation.operands[0]);
  }
  if (ir::is_pointer(types_, type) && operation.type != type && !adds_only_qualifiers(operation.type, type))
    return spelling_.cast("const_cast", type, value(id));
  return value(id);
}

std::optional<std::string> ExpressionPrinter::compound_assignment(ValueId target, bool is_variable, ValueId id) {
  const TypeId type = at(id).type;
  const auto is_target = [&](ValueId side) {
    if (is_variable) return side == target;
    return at(side).opcode == Opcode::Load && expressions_.are_same(at(side).operands[0], target);
  };
  const auto written = [&](Opcode opcode, const Text& right) {
    const Text left = is_variable ? value(target) : place(target);
    const std::string symbol = symbol_of(opcode);
    if (right.text == "1" && opcode <= Opcode::Subtract) return symbol + symbol + left.at(Precedence::Unary);
    return left.text + " " + symbol + "= " + right.at(Precedence::Assignment);
  };
  if (!is_variable && (is_bit_field(target) || types_[types_[at(target).type].element].is_volatile))
    return std::nullopt;
  if (at(id).opcode == Opcode::Offset && is_target(at(id).operands[0])) {
    const auto [is_backward, distance] = signed_step(at(id).operands[1]);
    return written(is_backward ? Opcode::Subtract : Opcode::Add, distance);
  }
  if (type == ir::builtin::Bool) return std::nullopt;
  if (at(id).opcode == Opcode::Convert) id = at(id).operands[0];
  if (at(id).opcode < Opcode::Add || at(id).opcode > Opcode::ShiftRight) return std::nullopt;
  Operands operands = operands_of(id);
  if (ir::is_commutative(at(id).opcode) && ir::is_integer(types_, at(id).type) && !is_target(operands.left))
    std::swap(operands.left, operands.right);
  if (!is_target(operands.left)) return std::nullopt;
  const auto [opcode, right] = operator_and_right(id, operands);
  return written(opcode, right);
}

std::string ExpressionPrinter::assignment(ValueId target, bool is_variable, ValueId id) {
  if (std::optional<std::string> text = compound_assignment(target, is_variable, id)) return std::move(*text);
  const TypeId type = is_variable ? at(target).type : types_[at(target).type].element;
  return (is_variable ? value(target) : place(target)).at(Precedence::Unary) + " = " +
         value_for(type, id).at(Precedence::Assignment);
}

}  // namespace stagecraft::emit
