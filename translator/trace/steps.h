// A traced function, decoded: operations on cells, before there are values.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

#include <vector>

#include "passes/graph/graph.h"
#include "translator/run/first_stage.h"
#include "translator/trace/catalog.h"

namespace stagecraft::trace {

using encoding::Action;
using encoding::Kind;

struct Operand {
  Kind kind = Kind::None;
  bool by_address = false;
  ir::TypeId type = 0;
  Word low = 0;   ///< As it was traced. For a cell, the number that its address and type have in this function.
  Word high = 0;  ///< As it was traced. For a cell, its slot or `none`.

  bool is_cell() const { return kind >= Kind::Variable && kind <= Kind::NewPlace; }
  bool is_new() const { return kind == Kind::NewVariable || kind == Kind::NewPlace; }
  bool is_variable() const { return kind == Kind::Variable || kind == Kind::NewVariable; }
  std::uint32_t cell() const { return low; }
  std::uint32_t slot() const { return is_variable() ? high : ir::none; }
};

struct Step {
  Action action = Action::Copy;
  std::uint16_t count = 0;  ///< Of its operands, with the result.
  std::uint32_t index = 0;  ///< As it was traced, but that of a Form indexes Module::forms.
  ir::PlaceId place = 0;
  std::uint32_t first = 0;  ///< Indexes Steps::operands.
};

struct StepBlock {
  std::vector<Step> steps;
  llvm::SmallVector<graph::Node, 2> successors;  ///< Distinct. If there are two, the last step is a Branch.
};

struct Steps {
  std::vector<StepBlock> blocks;  ///< All are reachable from block 0, and no edge leads to that.
  std::vector<Operand> operands;
  std::uint32_t cell_count = 0;

  /// The result comes first.
  llvm::MutableArrayRef<Operand> operands_of(const Step& step) { return {&operands[step.first], step.count}; }
  llvm::ArrayRef<Operand> operands_of(const Step& step) const { return {&operands[step.first], step.count}; }
};

/// Says which operands are taken by address, and gives a function that is not an entry its signature. Leaves no block
/// that only jumps, and no jump to a block with no other way in.
Steps decode(TracedFunction traced, Catalog& catalog, ir::Function& function);

graph::Graph graph_of(const Steps& steps);

}  // namespace stagecraft::trace
