// What arithmetic has to do with the state of the C library: `errno` and the rounding mode.
#pragma once

#include <cstdint>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

/// What an operation may store in `errno`. Those that can store only one and the same code commute with each other.
enum class MathError : std::uint8_t { None, Domain, Range, Any };

/// None for all but Math, and wherever the module's semantics keep no `errno`.
MathError math_error_of(const Module& module, const Function& function, const Value& operation);

/// Whether, for all that its type and making say, a pointer could point into `errno`.
bool may_point_to_errno(const Module& module, const Function& function, ValueId pointer);

/// Whether an operation other than Math may read or write `errno`.
bool may_access_errno(const Module& module, const Function& function, const Value& operation);

/// Whether the result may depend on a rounding mode that the program can change.
bool reads_rounding_mode(const Module& module, const Value& operation);

}  // namespace stagecraft::ir
