// A column holds what one operand is in each trip. Its constants become an affine expression, or else a table.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::roll {

using Column = std::vector<ir::ValueId>;
/// How many trips each loop of a nest makes, from the innermost out.
using Extents = llvm::SmallVector<std::uint32_t, 3>;

/// Constants that are whole numbers, of whatever type.
struct Integers {
  ir::TypeId type = 0;  ///< In which to compute them: `int` or wider.
  std::vector<std::int64_t> numbers = {};
};

/// `base + strides[0] * innermost counter + ...`, which does not overflow.
struct Affine {
  ir::TypeId type = 0;
  std::int64_t base = 0;
  llvm::SmallVector<std::int64_t, 3> strides = {};
};

/// Whether a table can hold the value: a number or a string literal.
bool fits_table(const ir::Module& module, const ir::Value& value);

std::optional<Integers> as_integers(const ir::Module& module, const ir::Function& function, const Column& column);

/// The largest nest over the first of `count` trips in which all columns are affine. A loop of fewer than `min_inner`
/// trips gets none around it.
Extents find_extents(llvm::ArrayRef<Integers> columns, std::uint32_t count, std::uint32_t min_inner);

std::optional<Affine> fit_affine(const ir::TypeTable& types, const Integers& column, const Extents& extents);

/// An array of the column's values, with `narrow` in the narrowest type that holds each exactly.
ir::Data make_table(ir::Module& module, const ir::Function& function, const Column& column, bool narrow);

}  // namespace stagecraft::roll
