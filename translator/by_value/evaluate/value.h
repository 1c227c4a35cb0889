// What the evaluator knows of a scalar.
#pragma once

#include <llvm/ADT/APInt.h>

#include <compare>
#include <cstdint>
#include <memory>

#include "passes/ir/ir.h"

namespace stagecraft::by_value {

class Contents;

enum class Area : std::uint8_t { Stack, Heap, Global };

/// Two paths that reach one point have the same stack, so there an id means the same object on both.
struct ObjectId {
  Area area = Area::Stack;
  std::uint32_t index = 0;

  friend auto operator<=>(const ObjectId&, const ObjectId&) = default;
};

/// Indexes Machine::losses. 0 is for a value that depends on real run-time data, and for a known one.
using LossId = std::uint32_t;

/// A value has no type. As in memory, the same bits may be read as an integer, a floating number or a pointer.
struct Value {
  enum class Kind : std::uint8_t {
    Undefined,  ///< Never set. It may be taken for any value.
    Number,     ///< `bits`.
    Pointer,    ///< `offset` bytes into `object`, plus `scale` times the run-time `long` that `id` is, if it is one.
    Runtime,    ///< The second stage's value `id`. A pointer has `offset` bytes still to be added.
    Bundle,     ///< `pieces` of several kinds, as when a small struct travels in one register.
    Landing,    ///< What `setjmp` has left in its buffer. `offset` tells one call from another.
  };

  Kind kind = Kind::Undefined;
  bool is_pinned = false;  ///< It is marked as first-stage, so paths on which it differs never meet.
  LossId loss = 0;
  ir::ValueId id = ir::none;
  std::uint32_t scale = 0;
  ObjectId object = {};
  std::int64_t offset = 0;
  llvm::APInt bits = llvm::APInt();
  std::shared_ptr<const Contents> pieces = {};

  static Value number(llvm::APInt bits) { return {.kind = Kind::Number, .bits = std::move(bits)}; }
  static Value number(unsigned width, std::uint64_t bits) { return number(llvm::APInt(64, bits).zextOrTrunc(width)); }
  static Value pointer(ObjectId object, std::int64_t offset = 0) {
    return {.kind = Kind::Pointer, .object = object, .offset = offset};
  }
  static Value runtime(ir::ValueId id) { return {.kind = Kind::Runtime, .id = id}; }

  bool is(Kind other) const { return kind == other; }
  /// Whether it may be computed with at build time, as `bits` or else as zero.
  bool is_number() const { return kind <= Kind::Number; }
  bool is_indexed() const { return kind == Kind::Pointer && id != ir::none; }
  bool is_known() const { return kind <= Kind::Pointer && id == ir::none; }
  llvm::APInt bits_at(unsigned width) const {
    return kind == Kind::Number ? bits.zextOrTrunc(width) : llvm::APInt(width, 0);
  }
};

inline bool are_same(const Value& a, const Value& b) {
  return a.kind == b.kind && a.id == b.id && a.scale == b.scale && a.object == b.object && a.offset == b.offset &&
         a.pieces == b.pieces && (a.kind != Value::Kind::Number || llvm::APInt::isSameValue(a.bits, b.bits));
}

}  // namespace stagecraft::by_value
