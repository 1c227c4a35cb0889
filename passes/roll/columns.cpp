#include "passes/roll/columns.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

#include "passes/ir/evaluate.h"
#include "passes/ir/queries.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

/// `a - b`, wrapped as an unsigned type wraps, and with the sign that makes it smallest.
std::int64_t wrapped_difference(TypeId type, std::int64_t a, std::int64_t b) {
  const std::uint64_t difference = static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b);
  return type == builtin::Unsigned ? static_cast<std::int32_t>(difference) : static_cast<std::int64_t>(difference);
}

/// How many trips from the first on exceed the trip `distance` before them by one and the same amount.
std::uint32_t steady_length(const Integers& column, std::uint32_t distance, std::uint32_t count) {
  const auto rise_at = [&](std::uint32_t trip) {
    return wrapped_difference(column.type, column.numbers[trip], column.numbers[trip - distance]);
  };
  std::uint32_t length = distance;
  while (length < count && rise_at(length) == rise_at(distance)) ++length;
  return length;
}

/// A constant in another type, if converting back gives the same bits.
std::optional<llvm::APInt> exactly_as(const TypeTable& types, const Number& number, TypeId type) {
  if (type == number.type) return number.bits;
  if (is_floating(types, number.type) && to_floating(number.type, number.bits).isNaN()) return {};
  const auto there = convert(types, number, type);
  return there && convert(types, {type, *there}, number.type) == number.bits ? there : std::nullopt;
}

}  // namespace

bool fits_table(const Module& module, const Value& value) {
  return value.opcode == Opcode::String || (value.opcode == Opcode::Constant && is_scalar(module.types, value.type) &&
                                            !is_pointer(module.types, value.type));
}

std::optional<Integers> as_integers(const Module& module, const Function& function, const Column& column) {
  const TypeId type = function.values[column[0]].type;
  const Type& body = module.types[type];
  const bool is_promoted = body.kind == TypeKind::Integer && body.bits >= module.types[builtin::Int].bits;
  if (is_promoted && (body.bits > 64 || type > builtin::UnsignedLongLong)) return {};
  Integers result = {.type = is_promoted ? type : builtin::Int};
  result.numbers.reserve(column.size());
  for (const ValueId id : column) {
    const llvm::APInt* bits = constant_of(function, id);
    const auto whole = bits ? exactly_as(module.types, {type, *bits}, result.type) : std::nullopt;
    if (!whole) return {};
    result.numbers.push_back(whole->getSExtValue());
  }
  return result;
}

Extents find_extents(llvm::ArrayRef<Integers> columns, std::uint32_t count, std::uint32_t min_inner) {
  constexpr std::size_t max_depth = 4;
  Extents extents;
  for (std::uint32_t covered = 1; extents.size() < max_depth; covered *= extents.back()) {
    std::uint32_t length = count;
    for (const Integers& column : columns) length = steady_length(column, covered, length);
    if (!extents.empty() && (length / covered < 2 || extents[0] < min_inner)) break;
    extents.push_back(length / covered);
  }
  return extents;
}

std::optional<Affine> fit_affine(const TypeTable& types, const Integers& column, const Extents& extents) {
  Affine affine = {.type = column.type, .base = column.numbers[0]};
  double magnitude = std::abs(static_cast<double>(affine.base));
  std::uint32_t covered = 1;
  for (const std::uint32_t extent : extents) {
    if (steady_length(column, covered, covered * extent) != covered * extent) return {};
    affine.strides.push_back(extent == 1 ? 0 : wrapped_difference(column.type, column.numbers[covered], affine.base));
    magnitude += std::abs(static_cast<double>(affine.strides.back())) * (extent - 1);
    covered *= extent;
  }
  // One bit is left spare, against the rounding of `magnitude`.
  const Type& type = types[column.type];
  if (type.is_signed && magnitude >= std::ldexp(1, static_cast<int>(type.bits) - 2)) return {};
  return affine;
}

Data make_table(Module& module, const Function& function, const Column& column, bool narrow) {
  TypeTable& types = module.types;
  const TypeId type = function.values[column[0]].type;
  const auto entry_as = [&](ValueId id, TypeId element) {
    return exactly_as(types, {type, *constant_of(function, id)}, element);
  };
  const auto holds_all = [&](TypeId element) {
    return size_of(types, element) < size_of(types, type) &&
           llvm::all_of(column, [&](ValueId id) { return entry_as(id, element).has_value(); });
  };
  const std::vector<TypeId> candidates =
      is_floating(types, type)
          ? std::vector<TypeId>{builtin::SignedChar, builtin::Short, builtin::Float, builtin::Double}
          : std::vector<TypeId>{builtin::UnsignedChar, builtin::SignedChar, builtin::UnsignedShort,
                                builtin::Short,        builtin::Unsigned,   builtin::Int};
  const bool may_narrow = narrow && (is_floating(types, type) || is_integer(types, type));
  const auto narrowest = may_narrow ? llvm::find_if(candidates, holds_all) : candidates.end();
  const TypeId element = narrowest == candidates.end() ? type : *narrowest;

  Data table = {.type = types.array_of(types.qualified(element, true), column.size()), .kind = Data::Kind::List};
  table.elements.reserve(column.size());
  for (const ValueId id : column) {
    const Value& value = function.values[id];
    if (value.opcode == Opcode::String)
      table.elements.push_back({.type = element, .kind = Data::Kind::Text, .text = module.texts[value.index]});
    else if (const auto bits = entry_as(id, element))
      table.elements.push_back({.type = element, .bits = *bits});
  }
  return table;
}

}  // namespace stagecraft::roll
