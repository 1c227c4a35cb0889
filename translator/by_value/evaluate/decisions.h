// What the evaluator has learned by trying. Each decision makes it go back, and none is ever undone, so it ends.
// Decisions bear on how good the second stage is, and never on whether it is right.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "translator/by_value/evaluate/facts.h"
#include "translator/by_value/evaluate/state.h"
#include "translator/by_value/program/routine.h"

namespace stagecraft::by_value {

/// A register of one chain of calls, with the offset 0, or an offset in the objects that one site makes.
using Location = std::pair<Key, std::uint64_t>;
/// As the offset of a Location: the very existence of a site's heap blocks.
inline constexpr std::uint64_t existence = ~std::uint64_t{0};

/// A place where known values that differed have become a run-time variable.
struct LossSource {
  Location location;
  std::uint64_t size;
  Time time;
  Key loop = 0;                 ///< Not 0 if they met at this loop's header.
  ir::ValueId base = ir::none;  ///< The run-time pointer that they were known offsets from, if they were.
  bool has_selected = false;    ///< The variable has since indexed known data.
  bool is_address = false;      ///< They were addresses in one known object.
};

/// Belongs to a run-time value that would be known, had paths been kept apart at these places.
using Loss = llvm::SmallVector<LossSource, 2>;

/// A part of a state in which the paths that meet at a point differ, and what covers them all.
struct Cover {
  enum class Kind : std::uint8_t {
    Nothing,    ///< All are undefined.
    Constant,   ///< `value`.
    Indexed,    ///< The pointer `value` with a variable for its index.
    Variable,   ///< A variable of `type`.
    Forgotten,  ///< The bytes of a stored object.
  };

  Kind kind = Kind::Nothing;
  Value value = {};
  std::uint64_t size = 0;
  ir::TypeId type = 0;
  WrittenAs written_as = WrittenAs::Integer;
  bool has_guessed_type = true;
  bool is_lost = true;  ///< No real run-time data has come here, but for `base`.
  ir::ValueId base = ir::none;
  std::optional<Facts> facts = {};  ///< Of all that has come, once something has.
  unsigned broken_facts = 0;        ///< How often a later trip of a loop has not fitted them.
};

struct ObjectCover {
  Key site = 0;
  std::uint64_t size = 0;
  Presence presence = Presence::Absent;
  std::map<std::uint64_t, Cover> parts = {};  ///< By offset. They do not overlap.
};

/// With one state, this describes all that may come to a point.
struct Generalization {
  std::map<unsigned, Cover> registers;
  std::map<ObjectId, ObjectCover> objects;
  Past past = Past::Nothing;
  bool drops_tested_ranges = false;
};

enum class SlotShape : std::uint8_t {
  Members,
  Whole,  ///< An access may reach several members.
  Bytes,  ///< Other code may access it as another type than ours.
};

struct Decisions {
  struct Cursor {
    std::uint64_t size;
    std::size_t number;  ///< In the order of discovery.
    bool is_counter;     ///< It only bounds a loop, so it is not worth keeping paths apart before that loop.
  };

  std::map<Location, Cursor> cursors;  ///< Known values here keep paths apart.
  std::set<Location> merged;           ///< Nothing here does, since it made too many. A block is allocated at run time.
  std::set<Key> branching_loops;       ///< Instances of loops that cannot simply be run trip after trip.
  std::set<Key> long_loops;            ///< Loops that were too long to unroll.
  std::map<Key, Generalization> headers;
  /// Blocks within a loop that have variants as its header does, since its trips come to them in equal states.
  llvm::DenseSet<const RoutineBlock*> shared_blocks;
  std::set<std::uint32_t> null_parameters;  ///< They are tested again and again, so paths with a null one stay apart.
  std::map<Key, Obstacle> staying_calls;
  std::set<Key> endless_recursions;  ///< Calls within which a path falls back where it calls the same function again.
  std::set<Key> unfolded_calls;      ///< They gain nothing, but cannot stay.
  std::map<Key, SlotShape> slot_shapes;            ///< By the site of an object.
  llvm::DenseMap<Key, llvm::Type*> heap_elements;  ///< Likewise: what a block was first indexed as.

  llvm::DenseMap<Key, bool> has_real_address;  ///< Likewise: false once a made-up one has been hashed.

  std::size_t version() const { return 1 + cursors.size() + merged.size(); }
};

/// Thrown after a decision. The innermost loop that began by `time` starts again, or else the entry does.
struct Retry {
  Time time;
};

}  // namespace stagecraft::by_value
