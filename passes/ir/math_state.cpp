#include "passes/ir/math_state.h"

#include <llvm/ADT/StringSwitch.h>

#include <climits>

#include "passes/ir/queries.h"

namespace stagecraft::ir {
namespace {

/// Whether a function's result needs no rounding.
bool is_exact_function(llvm::StringRef name) {
  return name.starts_with("is") || llvm::StringSwitch<bool>(name)
                                       .Cases("abs", "fabs", "copysign", "fmin", "fmax", "signbit", "fpclassify", true)
                                       .Cases("floor", "ceil", "trunc", "round", "lround", "llround", "logb", true)
                                       .Default(false);
}

/// Whether a floating value is plainly a NaN or no less than zero, as a sum of squares is.
bool is_never_below_zero(const Module& module, const Function& function, ValueId id, int& fuel) {
  const Value& value = function.values[id];
  const auto holds_of = [&](ValueId operand) { return is_never_below_zero(module, function, operand, fuel); };
  if (--fuel < 0) return false;
  switch (value.opcode) {
    case Opcode::Constant:
      return !to_floating(value.type, function.constants[value.index]).isNegative();
    case Opcode::Multiply:
      if (value.operands[0] == value.operands[1]) return true;
      [[fallthrough]];
    case Opcode::Add:
      return holds_of(value.operands[0]) && holds_of(value.operands[1]);
    case Opcode::Convert: {
      const Type& source = module.types[function.values[value.operands[0]].type];
      return source.kind == TypeKind::Floating ? holds_of(value.operands[0]) : !source.is_signed;
    }
    case Opcode::Math:
      return llvm::is_contained({"fabs", "sqrt", "exp", "hypot"}, module.texts[value.index]);
    default:
      return false;
  }
}

}  // namespace

MathError math_error_of(const Module& module, const Function& function, const Value& operation) {
  if (operation.opcode != Opcode::Math || !module.semantics.math_sets_errno) return MathError::None;
  const llvm::StringRef name = module.texts[operation.index];
  int fuel = 64;
  if (is_exact_function(name) || (name == "sqrt" && is_never_below_zero(module, function, operation.operands[0], fuel)))
    return MathError::None;
  return llvm::StringSwitch<MathError>(name)
      .Cases("rint", "nearbyint", "lrint", "llrint", "fma", "cbrt", "atan", "tanh", "asinh", "erf", MathError::None)
      .Cases("sqrt", "sin", "cos", "tan", "asin", "acos", "acosh", "fmod", "remainder", MathError::Domain)
      .Cases("exp", "exp2", "expm1", "sinh", "cosh", "hypot", "atan2", "erfc", MathError::Range)
      .Cases("ldexp", "scalbn", "scalbln", "fdim", "nextafter", MathError::Range)
      .Default(MathError::Any);
}

bool may_point_to_errno(const Module& module, const Function& function, ValueId pointer) {
  const Type& pointee = module.types[pointee_of(module, function, pointer)];
  const bool is_whole_number = pointee.kind == TypeKind::Integer || pointee.kind == TypeKind::Enum;
  if (!is_whole_number || (pointee.bits != module.types[builtin::Int].bits && pointee.bits != CHAR_BIT)) return false;
  // `errno` is no member or element of anything.
  const Value* base = &function.values[pointer];
  for (int steps = 0; steps < 8 && (base->opcode == Opcode::Offset || base->opcode == Opcode::Convert); ++steps)
    base = &function.values[base->operands[0]];
  return base->opcode != Opcode::FieldAddress && base->opcode != Opcode::ElementAddress &&
         base->opcode != Opcode::SlotAddress && base->opcode != Opcode::String;
}

bool may_access_errno(const Module& module, const Function& function, const Value& operation) {
  if (operation.opcode == Opcode::Load || operation.opcode == Opcode::Store)
    return may_point_to_errno(module, function, operation.operands[0]);
  if (writes_memory(module, operation)) return true;
  if (operation.opcode != Opcode::Call || !reads_memory(module, operation)) return false;
  // An accessor of an object reads it only by code that names it. A free function may be `pure` and in another unit.
  const llvm::StringRef text = module.forms[operation.index].text;
  return module.semantics.reads_errno || !(text.ltrim("*(").starts_with("$") || text.starts_with("std::"));
}

bool reads_rounding_mode(const Module& module, const Value& operation) {
  if (!module.semantics.rounds_dynamically) return false;
  if (operation.opcode == Opcode::Math) return !is_exact_function(module.texts[operation.index]);
  if (operation.opcode == Opcode::Call) return true;
  const bool rounds =
      (operation.opcode >= Opcode::Add && operation.opcode <= Opcode::Divide) || operation.opcode == Opcode::Convert;
  return rounds && is_floating(module.types, operation.type);
}

}  // namespace stagecraft::ir
