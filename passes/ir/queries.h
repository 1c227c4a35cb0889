// Questions about one type, value or operation.
#pragma once

#include <llvm/ADT/APFloat.h>

#include <cstdint>
#include <string_view>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

/// Whether values of this opcode stand in no block.
inline bool is_leaf(Opcode opcode) { return opcode < Opcode::BlockArgument; }
inline bool is_comparison(Opcode opcode) { return opcode >= Opcode::Equal && opcode <= Opcode::GreaterEqual; }
inline bool is_roll_mark(Opcode opcode) { return opcode >= Opcode::RollBegin && opcode <= Opcode::RollEnd; }
/// Whether the result points into the object that operand 0 points into.
inline bool is_address_arithmetic(Opcode opcode) {
  return opcode == Opcode::Offset || opcode == Opcode::ElementAddress || opcode == Opcode::FieldAddress;
}
bool is_commutative(Opcode opcode);
/// As the text form spells it.
std::string_view name_of(Opcode opcode);
std::string_view name_of(Exit exit);

inline bool is_integer(const TypeTable& types, TypeId type) { return types[type].kind == TypeKind::Integer; }
inline bool is_floating(const TypeTable& types, TypeId type) { return types[type].kind == TypeKind::Floating; }
inline bool is_pointer(const TypeTable& types, TypeId type) { return types[type].kind == TypeKind::Pointer; }
/// Whether there are constants of this type.
bool is_scalar(const TypeTable& types, TypeId type);
/// In bytes. Zero if it is not known.
std::uint64_t size_of(const TypeTable& types, TypeId type);
/// The type of the elements of an array of any rank, or else the type itself.
TypeId innermost_element(const TypeTable& types, TypeId type);

/// The floating type of the parts of a std::complex, or else Void.
TypeId complex_part(const TypeTable& types, TypeId type);

const llvm::fltSemantics& semantics_of(TypeId floating_type);
llvm::APFloat to_floating(TypeId floating_type, const llvm::APInt& bits);

/// The bits of a constant, or null for any other value. Adding a constant to the function invalidates the result.
inline const llvm::APInt* constant_of(const Function& function, ValueId id) {
  const Value& value = function.values[id];
  return value.opcode == Opcode::Constant ? &function.constants[value.index] : nullptr;
}

/// The type, with its qualifiers, that a pointer value points to.
inline TypeId pointee_of(const Module& module, const Function& function, ValueId pointer) {
  return module.types[function.values[pointer].type].element;
}
/// The field that a FieldAddress selects.
const Field& field_of(const Module& module, const Function& function, const Value& address);
/// Whether a value is the address of a bit-field, or of a part of a packed struct that may be misaligned. Only the
/// path that leads to such an object can name it.
bool fits_no_pointer(const Module& module, const Function& function, const Value& address);

bool is_volatile_access(const Module& module, const Function& function, const Value& operation);
/// Whether an operation must stay, and keep its order among such operations, even if nothing uses its result.
bool has_effect(const Module& module, const Function& function, const Value& operation);
/// The rounding mode counts as memory, where the program may change it.
bool reads_memory(const Module& module, const Value& operation);
/// Not counting the `errno` of Math: see math_state.h.
bool writes_memory(const Module& module, const Value& operation);
/// Whether some operands make an operation undefined, signed overflow included. It must then stay under its guard.
bool may_trap(const Module& module, const Function& function, const Value& operation);

}  // namespace stagecraft::ir
