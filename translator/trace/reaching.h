// Which write of a cell each read sees: the placement of pruned SSA form, apart from what is written.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <vector>

#include "passes/graph/dominators.h"

namespace stagecraft::trace {

/// Numbers the contents that a cell has at the end of a block that writes it, or where paths meet.
using Definition = std::uint32_t;
inline constexpr Definition never_written = 0;

struct Link {
  std::uint32_t cell = 0;
  Definition definition = never_written;
};

struct Merge : Link {
  llvm::SmallVector<Definition, 2> sources;  ///< One for each predecessor, in the graph's order.
};

/// Lists only what some read needs.
struct BlockLinks {
  std::vector<Merge> merges;
  std::vector<Link> inputs;   ///< Read before the block writes them. Each is defined in a dominator, or by `merges`.
  std::vector<Link> outputs;  ///< Defined by the block's last write.
};

struct Reaching {
  std::vector<BlockLinks> blocks;
  Definition definition_count = 1;
};

/// A graph all of whose nodes are reachable.
struct Dominance {
  explicit Dominance(graph::Graph flow)
      : graph(std::move(flow)), tree(graph), frontiers(graph::dominance_frontiers(graph, tree)) {}

  graph::Graph graph;
  graph::DominatorTree tree;
  graph::Adjacency frontiers;
};

/// Is told of the reads and writes in their order, one block after another.
class Accesses {
 public:
  explicit Accesses(std::uint32_t cell_count) : last_access_(cell_count, ir::none), last_write_(cell_count, ir::none) {}

  void read(std::uint32_t cell, graph::Node block);
  void write(std::uint32_t cell, graph::Node block);

  /// The time for a cell depends on the blocks that mention it and on their frontiers, not on how long it lives.
  Reaching solve(const Dominance& dominance) const;

 private:
  std::vector<graph::Node> last_access_;
  std::vector<graph::Node> last_write_;
  std::vector<graph::Arc> exposed_reads_;  ///< (cell, block)
  std::vector<graph::Arc> writes_;
};

}  // namespace stagecraft::trace
