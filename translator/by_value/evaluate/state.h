// All that the evaluator knows at one point of one path.
#pragma once

#include <llvm/ADT/Hashing.h>
#include <llvm/IR/ConstantRange.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "translator/by_value/evaluate/contents.h"

namespace llvm {
class Type;
}

namespace stagecraft::by_value {

/// A hash that names a place in the evaluation, so that a decision about it outlasts going back. Two places with one
/// key would share their decisions, and that is never wrong.
using Key = std::uint64_t;

template <class... Parts>
Key key_of(const Parts&... parts) {
  return llvm::hash_combine(parts...);
}

/// Counts events, and never goes back.
using Time = std::uint64_t;

enum class Presence : std::uint8_t {
  Absent,   ///< The second stage does not have it.
  Stored,   ///< It is in a slot too, and each write goes there as well.
  Exposed,  ///< Run-time pointers may lead to that slot, so any write through one may change it.
};

struct Object {
  Contents contents;
  Key site = 0;  ///< Where it was made.
  std::uint64_t alignment = 1;
  llvm::Type* type = nullptr;              ///< Null on the heap.
  ir::TypeId declared_element = ir::none;  ///< Of a number or an array of numbers, but for its sign, where IR shows it.
  std::string name = {};
  Time birth = 0;  ///< On the heap.
  Presence presence = Presence::Absent;
  bool is_left_by_static = false;  ///< A private global that the initializer of a `static_` has written.

  // Of what in it keeps paths apart. It holds while the contents and the decisions stay as they were.
  mutable Key summary = 0;
  mutable std::size_t summary_version = 0;
};

/// Paths share an object until one writes to it.
using SharedObject = std::shared_ptr<Object>;

/// What a path has done to run-time memory, as far as that bears on running the entry once more from its start.
enum class Past : std::uint8_t {
  Nothing,  ///< At most stores, which that would repeat.
  Reads,    ///< Loads have followed those.
  Effects,  ///< A store has followed a load, or something was called. The entry would no longer do the same.
};

/// What the latest branches on the way have shown.
using TestedRanges = std::vector<std::pair<ir::ValueId, llvm::ConstantRange>>;

struct State {
  std::vector<Value> registers;  ///< Of the innermost function. Its callers keep their own.
  /// By Area. Null stands for a block that is freed, or a global that is as it began.
  std::array<std::vector<SharedObject>, 3> areas;
  bool has_exposed = false;
  Past past = Past::Nothing;
  Value known_errno;  ///< A number, if one was stored there since the last join and is sure to be there still.
  TestedRanges tested_ranges;
  ir::BlockId block = 0;  ///< Where its second stage goes on.

  std::vector<SharedObject>& objects(Area area) { return areas[static_cast<std::size_t>(area)]; }
  const std::vector<SharedObject>& objects(Area area) const { return areas[static_cast<std::size_t>(area)]; }
  const Object* find(ObjectId id) const {
    return id.index < objects(id.area).size() ? objects(id.area)[id.index].get() : nullptr;
  }
};

}  // namespace stagecraft::by_value
