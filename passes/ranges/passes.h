// The passes that act on ranges.
#pragma once

#include "passes/ir/ir.h"
#include "passes/support/diagnostic.h"

namespace stagecraft::ranges {

/// Removes the branches and selects that ranges decide, replaces each integer that can have only one value by it, and
/// computes floating values that are small whole numbers as `int`s. Best after simplifying, which is worth doing again
/// if this returns true. Adds a remark on each variable's range to `remarks`, unless that is null.
///
/// Throws InputError for an `assume` that is false wherever it is reached, or false at a point that every run passes.
bool apply_ranges(ir::Module& module, ir::Function& function, Diagnostics* remarks);

/// For when no analysis needs them any more. Returns whether there were any.
bool remove_assumes(ir::Function& function);

/// Gives tables and local arrays of integers the narrowest type that holds their elements, and fills each
/// Function::narrow_types. No pass that renumbers values, or merges code, may come after it.
void narrow_types(ir::Module& module);

/// Computes in an unsigned type what the module defines and C does not: a signed left shift that may reach the sign,
/// and under -fwrapv signed arithmetic that may overflow. `narrow_types` begins with it.
void wrap_in_unsigned(ir::Module& module, ir::Function& function);

}  // namespace stagecraft::ranges
