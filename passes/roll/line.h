// A function as one sequence of steps, in which the trips of an unrolled loop are neighbouring stretches of equal
// shape, whether they hold branches or not.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>
#include <vector>

#include "passes/ir/uses.h"

namespace stagecraft::roll {

using Position = std::uint32_t;  ///< Indexes Line::steps.

/// Ends one block and begins the next.
struct Turn {
  ir::Terminator exit;
  ir::BlockId next = ir::none;
  bool is_ours = false;  ///< Of a loop that rolling made.
};

struct Step {
  std::uint32_t id = 0;  ///< A ValueId, or an index into Line::turns.
  bool is_turn = false;
};

/// Begins in block 0. Blocks follow their predecessors, but for back edges.
struct Line {
  /// Puts the side exits of a marked trip before the next trip. All blocks must be reachable.
  explicit Line(const ir::Function& function);

  Step add_turn(Turn turn);
  /// Rewrites the uses of all steps.
  void resolve(ir::Function& function, ir::Replacements& replacements);
  /// Gives the function's blocks these operations and terminators, and removes the blocks that are not on the line.
  void write_to(ir::Function& function) const;

  std::vector<Step> steps;
  std::vector<Turn> turns;
};

/// What each step of a line uses and defines. A turn defines the arguments of the block that it begins.
struct LineIndex {
  LineIndex(const ir::Module& module, const ir::Function& function, const Line& line);

  /// Null for a turn.
  const ir::Value* operation_at(Position at) const {
    return line.steps[at].is_turn ? nullptr : &function.values[line.steps[at].id];
  }
  const Turn& turn_at(Position at) const { return line.turns[line.steps[at].id]; }
  bool has_turn(Position start, Position end) const { return turns_before[start] != turns_before[end]; }
  /// Whether the step before has an effect, assigns a variable or is a turn.
  bool begins_statement(Position at) const;
  /// In constant time. Equal for two stretches that differ only in their constants and in which results they use.
  std::uint64_t shape_hash(Position start, std::uint32_t length) const {
    return hashes_[start + length] - hashes_[start] * powers_[length];
  }

  struct Entrance {
    Position at = ir::none;          ///< The turn that begins a block.
    Position first_edge = ir::none;  ///< The first and the last turn that lead to it.
    Position last_edge = 0;
  };

  const ir::Module& module;
  const ir::Function& function;
  const Line& line;
  std::vector<ir::ValueId> uses, definitions;              ///< Of all steps, in order.
  std::vector<std::uint32_t> first_use, first_definition;  ///< By position, the end included.
  std::vector<std::uint32_t> turns_before = {0};           ///< Likewise.
  std::vector<std::uint32_t> definition_number;            ///< By ValueId. `none` for a leaf.
  std::vector<Position> last_use;                          ///< By ValueId.
  std::vector<Entrance> entrances;                         ///< By BlockId.

 private:
  std::vector<std::uint64_t> hashes_, powers_;
};

}  // namespace stagecraft::roll
