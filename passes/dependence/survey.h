// What dependence analysis works out once for a whole function.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "passes/graph/dominators.h"
#include "passes/graph/loops.h"
#include "passes/ir/ir.h"
#include "passes/ranges/ranges.h"

namespace stagecraft::dependence {

/// Why a loop stays serial. Thrown inside the analysis of one loop, and caught around it.
struct Obstacle : std::exception {
  explicit Obstacle(std::string why, std::vector<Note> where = {}) : reason(std::move(why)), notes(std::move(where)) {}

  std::string reason;
  std::vector<Note> notes;
};

struct SlotUses {
  bool escapes = false;
  std::size_t accesses = 0;
};

struct Survey {
  Survey(const ir::Module& of_module, const ir::Function& of_function);

  const ir::Value& value(ir::ValueId id) const { return function.values[id]; }
  const ir::Type& type_of(ir::ValueId id) const { return module.types[function.values[id].type]; }
  bool is_inside(graph::LoopId loop, ir::ValueId id) const {
    return block_of[id] != ir::none && loops.contains(loop, block_of[id]);
  }
  /// Whether each trip that goes round the loop passes the block.
  bool is_on_every_trip(graph::LoopId loop, ir::BlockId block) const;
  /// Whether control leaves the loop from its header alone.
  bool has_one_exit(graph::LoopId loop) const;
  /// "min" or "max" for a Select of one of the two values that its condition compares. Otherwise empty.
  std::string extremum_of(ir::ValueId id) const;
  Note note(ir::ValueId id, std::string message) const { return {module.places[value(id).place], std::move(message)}; }
  /// The quoted name of a value, or `otherwise`.
  std::string name_of(ir::ValueId id, const std::string& otherwise) const;

  const ir::Module& module;
  const ir::Function& function;
  graph::Graph graph;
  graph::DominatorTree dominators;
  graph::LoopForest loops;
  ranges::Ranges ranges;
  std::vector<ir::BlockId> block_of;
  std::vector<bool> is_live_out;  ///< By ValueId: used outside the innermost loop that computes it.
  std::vector<bool> has_pragma;   ///< By LoopId: the user gave it one.
  std::vector<SlotUses> slots;
  std::vector<bool> is_thread_bound;  ///< By ValueId.
};

}  // namespace stagecraft::dependence
