// What a scalar can be: the abstract values of range analysis.
#pragma once

#include <llvm/ADT/APSInt.h>
#include <llvm/IR/ConstantRange.h>

#include <limits>
#include <optional>
#include <string>
#include <variant>

#include "passes/ir/types.h"

namespace stagecraft::ranges {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// No value: nothing that computes one is reached.
struct Nothing {
  friend bool operator==(Nothing, Nothing) = default;
};

/// Any value of a type that has no ranges, such as a pointer, an enum or a `long double`.
struct Anything {
  friend bool operator==(Anything, Anything) = default;
};

/// Integers and bools, at their type's width.
using Integers = llvm::ConstantRange;

/// Floats and doubles. The bounds are included, and are values of the type.
struct Reals {
  double low = -infinity;
  double high = infinity;
  bool may_be_nan = true;
  bool may_be_negative_zero = true;
  bool may_have_fraction = true;

  bool may_be_zero() const { return low <= 0 && high >= 0; }
  bool may_be_infinite() const { return low == -infinity || high == infinity; }
  friend bool operator==(const Reals&, const Reals&) = default;
};

using Range = std::variant<Nothing, Anything, Integers, Reals>;

Range whole_type(const ir::Type& type);
/// The range that holds one value, given by its bits.
Range only(const ir::Type& type, const llvm::APInt& bits);
Range truth_range(const ir::Type& bool_type, bool may_be_false, bool may_be_true);
/// The value of a bool, if it can have only one.
std::optional<bool> decided(const Range& range);

Range join(const ir::Type& type, const Range& a, const Range& b);
bool covers(const Range& outer, const Range& inner);

llvm::APSInt lowest(const ir::Type& type, const Integers& range);
llvm::APSInt highest(const ir::Type& type, const Integers& range);
/// Whether `to` can represent each value of a range of the type `from`.
bool fits(const ir::Type& from, const Integers& range, const ir::Type& to);

/// Joins, and moves each bound that this changes further out: to `upper` or `lower` if that is enough, or else to the
/// end of the type.
Range widen(const ir::Type& type, const Range& old, const Range& found, double lower, double upper);

/// Such as "[0, 7]". Empty if the type says as much.
std::string describe(const ir::Type& type, const Range& range);

}  // namespace stagecraft::ranges
