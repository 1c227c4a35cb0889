// Facts that hold in the blocks that one block dominates.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <optional>
#include <vector>

#include "passes/graph/dominators.h"

namespace stagecraft::simplify {

/// For a walk over the dominator tree in preorder.
template <class Key, class Fact>
class ScopedTable {
 public:
  explicit ScopedTable(const graph::DominatorTree& dominators) : dominators_(dominators) {}

  /// Forgets what was set in blocks that do not dominate this one.
  void enter(ir::BlockId block) {
    block_ = block;
    for (; !entries_.empty() && !dominators_.dominates(entries_.back().block, block); entries_.pop_back())
      latest_[entries_.back().key] = entries_.back().hidden;
  }

  void set(const Key& key, const Fact& fact) {
    std::uint32_t& latest = latest_.try_emplace(key, ir::none).first->second;
    entries_.push_back({key, fact, block_, latest});
    latest = static_cast<std::uint32_t>(entries_.size() - 1);
  }

  std::optional<Fact> find(const Key& key) const {
    const auto found = latest_.find(key);
    if (found == latest_.end() || found->second == ir::none) return {};
    return entries_[found->second].fact;
  }

 private:
  struct Entry {
    Key key;
    Fact fact;
    ir::BlockId block;
    std::uint32_t hidden;  ///< The entry that held for the key before.
  };

  const graph::DominatorTree& dominators_;
  ir::BlockId block_ = 0;
  std::vector<Entry> entries_;
  llvm::DenseMap<Key, std::uint32_t> latest_;
};

}  // namespace stagecraft::simplify
