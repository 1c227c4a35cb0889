#include "translator/trace/reaching.h"

#include <algorithm>
#include <utility>

namespace stagecraft::trace {
namespace {

/// Solves one cell at a time. A read sees the nearest dominator that writes the cell or that lies in the iterated
/// frontier of one that does. That is found by a search in the dominator tree's preorder, so no block between is
/// visited.
class ReachingSolver {
  using Node = graph::Node;

 public:
  explicit ReachingSolver(const Dominance& dominance) : dominance_(dominance), sites_(dominance.graph.size()) {
    result_.blocks.resize(dominance.graph.size());
  }

  void solve(std::uint32_t cell, llvm::ArrayRef<Node> reads, llvm::ArrayRef<Node> writes) {
    cell_ = cell;
    find_sites(writes);
    index_sites();
    for (const Node block : reads) result_.blocks[block].inputs.push_back({cell, at_start(block)});
    while (!unfinished_.empty()) {
      const Node block = unfinished_.pop_back_val();
      Merge merge{{cell, sites_[block].at_start}, {}};
      for (const Node predecessor : dominance_.graph.predecessors(block)) merge.sources.push_back(at_end(predecessor));
      result_.blocks[block].merges.push_back(std::move(merge));
    }
    for (const Node block : marked_) sites_[block] = {};
  }

  Reaching take() { return std::move(result_); }

 private:
  struct Site {
    bool writes = false;
    bool merges = false;
    Definition at_start = never_written;
    Definition at_end = never_written;
  };

  void find_sites(llvm::ArrayRef<Node> writes) {
    marked_.assign(writes.begin(), writes.end());
    for (const Node block : writes) sites_[block].writes = true;
    for (std::size_t next = 0; next < marked_.size(); ++next)
      for (const Node block : dominance_.frontiers[marked_[next]])
        if (!std::exchange(sites_[block].merges, true) && !sites_[block].writes) marked_.push_back(block);
  }

  void index_sites() {
    const graph::DominatorTree& tree = dominance_.tree;
    std::ranges::sort(marked_, {}, [&](Node block) { return tree.first(block); });
    nearest_.assign(1, {0, ir::none});
    llvm::SmallVector<Node> open;
    const auto close_before = [&](std::uint32_t position) {
      while (!open.empty() && tree.last(open.back()) < position) {
        const std::uint32_t end = tree.last(open.pop_back_val()) + 1;
        nearest_.emplace_back(end, open.empty() ? ir::none : open.back());
      }
    };
    for (const Node block : marked_) {
      close_before(tree.first(block));
      open.push_back(block);
      nearest_.emplace_back(tree.first(block), block);
    }
    close_before(ir::none);
  }

  Definition merged(Node block) {
    Definition& definition = sites_[block].at_start;
    if (definition == never_written) {
      definition = result_.definition_count++;
      unfinished_.push_back(block);
    }
    return definition;
  }

  Definition at_start(Node block) {
    if (sites_[block].merges) return merged(block);
    return block == 0 ? never_written : at_end(dominance_.tree.parent(block));
  }

  Definition at_end(Node block) {
    const auto after = std::ranges::upper_bound(nearest_, dominance_.tree.first(block), {}, &graph::Arc::first);
    const Node site = std::prev(after)->second;
    if (site == ir::none) return never_written;
    if (!sites_[site].writes) return merged(site);
    Definition& definition = sites_[site].at_end;
    if (definition == never_written) {
      definition = result_.definition_count++;
      result_.blocks[site].outputs.push_back({cell_, definition});
    }
    return definition;
  }

  const Dominance& dominance_;
  Reaching result_;
  std::uint32_t cell_ = 0;
  std::vector<Site> sites_;
  std::vector<Node> marked_;
  std::vector<graph::Arc> nearest_;  ///< From this position in the preorder on, this is the nearest site above.
  llvm::SmallVector<Node> unfinished_;
};

}  // namespace

void Accesses::read(std::uint32_t cell, graph::Node block) {
  if (std::exchange(last_access_[cell], block) != block) exposed_reads_.emplace_back(cell, block);
}

void Accesses::write(std::uint32_t cell, graph::Node block) {
  last_access_[cell] = block;
  if (std::exchange(last_write_[cell], block) != block) writes_.emplace_back(cell, block);
}

Reaching Accesses::solve(const Dominance& dominance) const {
  const graph::Adjacency reads(last_access_.size(), exposed_reads_);
  const graph::Adjacency writes(last_access_.size(), writes_);
  ReachingSolver solver(dominance);
  for (std::uint32_t cell = 0; cell < last_access_.size(); ++cell)
    if (!reads[cell].empty()) solver.solve(cell, reads[cell], writes[cell]);
  return solver.take();
}

}  // namespace stagecraft::trace
