// What each operation does to ranges.
#pragma once

#include <cstdint>
#include <string_view>

#include "passes/ir/ir.h"
#include "passes/ranges/range.h"

namespace stagecraft::ranges {

/// Of an arithmetic, bitwise or shift operation whose result, and left operand, have the type `type`.
Range binary(ir::Opcode opcode, const ir::Type& type, const Range& left, const Range& right, bool wraps_signed);
/// Whether that operation, on integers, gives what it would give on unbounded ones.
bool cannot_wrap(ir::Opcode opcode, const ir::Type& type, const Integers& left, const Integers& right,
                 bool wraps_signed);
/// Of Negate, Complement or Not.
Range unary(ir::Opcode opcode, const ir::Type& type, const Range& operand);
Range converted(const ir::Type& from, const Range& operand, const ir::Type& to);
/// Of a <cmath> function of one operand, whose type is that of its result.
Range math(std::string_view name, const ir::Type& type, const Range& operand);

/// A set of the ways in which a left operand can stand to a right one.
using Orders = std::uint8_t;
namespace order {
inline constexpr Orders less = 1, equal = 2, greater = 4, unordered = 8, any = 15;
}

/// Those in which a comparison is true.
Orders orders_of(ir::Opcode comparison);
/// With left and right exchanged.
Orders mirrored(Orders orders);
Orders possible_orders(const ir::Type& type, const Range& left, const Range& right);
/// What is left of `left`, given that it stands to `right` in one of `orders`, which are all possible.
Range restricted(const ir::Type& type, const Range& left, Orders orders, const Range& right);

}  // namespace stagecraft::ranges
