// What the stages need to know about Eigen's classes and functions. See docs/eigen.md.
#pragma once

#include <cstdint>

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// The `count` of a dense matrix, array or expression is the number of its coefficients, or this if its type leaves
/// that open. It is 0 for every other class.
constexpr std::uint64_t open_size = ~std::uint64_t{0};

inline bool is_eigen(const Type* type) { return type->is(TypeKind::Library) && type->name.starts_with("Eigen::"); }
inline bool is_dense(const Type* type) { return is_eigen(type) && type->count != 0; }

/// An expression, map or block: it refers to coefficients that other objects hold.
bool is_lazy(const Type* type);

/// A decomposition, an inverse or a solution. Its algorithm may pivot, so it gets cells only from its own matrix.
bool is_solver(const Type* type);

/// An algorithm whose paths would multiply on cells, or never end: it pivots on more than a few rows, or iterates.
bool branches_too_much(const Type* type);

/// A class whose mixed and ordinary forms can be copied into each other.
bool is_eigen_value(const Type* type);

/// The type with second-stage scalars in place of its own. Those of indices stay.
const Type* with_cells(TypeTable& types, const Type* type);

}  // namespace stagecraft::front
