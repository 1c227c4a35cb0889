// What the evaluator needs for the arithmetic of numerical libraries.
#pragma once

#include <optional>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {

/// Vector kernels negate, and take magnitudes, with a mask. As arithmetic, that folds with what is around it.
std::optional<Value> apply_sign_mask(Machine& machine, const llvm::Instruction& operation,
                                     llvm::ArrayRef<Value> operands);

/// Eigen asserts that its matrices are aligned. An object of the second stage is, as far as its class asks for it.
std::optional<Value> misalignment_of(Machine& machine, const llvm::Instruction& operation,
                                     llvm::ArrayRef<Value> operands);

/// A vector instruction may alias anything, but Eigen applies it only to memory that holds its scalars. For a load or
/// store of that kind, gives the access of one such scalar.
std::optional<Access> access_of_coefficient(const Machine& machine, const llvm::Type& scalar);

/// Under --fp=algebraic, gives the sine or cosine of a known quarter turn its exact value. Returns whether it did.
bool fold_quarter_turn(Machine& machine, const llvm::CallBase& call);

/// Adds a floating operation that is left to run time to the tally.
void count_arithmetic(Machine& machine, const llvm::Instruction& operation);

}  // namespace stagecraft::by_value
