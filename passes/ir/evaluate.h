// What the scalar operations compute, exactly.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <optional>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

struct Number {
  TypeId type = 0;
  llvm::APInt bits = llvm::APInt();
};

/// The bits that an operation from Add to Math gives, or nothing if that is undefined, unspecified or not known here.
/// Nothing also where the module's semantics make it set `errno`, or depend on the rounding mode.
/// Math is computed by this machine's libm, as in the first stage. The sign and payload of a new NaN are arbitrary.
std::optional<llvm::APInt> evaluate(const Module& module, const Value& operation, llvm::ArrayRef<Number> operands);

/// As a C cast does.
std::optional<llvm::APInt> convert(const TypeTable& types, const Number& number, TypeId to);

}  // namespace stagecraft::ir
