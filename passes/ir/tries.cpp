#include "passes/ir/tries.h"

#include <llvm/ADT/STLExtras.h>

#include <array>
#include <stdexcept>
#include <string_view>

namespace stagecraft::ir {
namespace {

constexpr std::array<std::string_view, 6> try_mark_texts = {"", "try", "try body", "catch", "end try", "try sees"};

class TryRegionFinder {
 public:
  TryRegionFinder(const Module& module, const Function& function) : module_(module), function_(function) {}

  TryRegions run() {
    for (std::vector<BlockId> pending = {0}; !pending.empty();) {
      const BlockId id = pending.back();
      pending.pop_back();
      const Terminator& exit = function_.blocks[id].terminator;
      const ValueId region = walk(function_.blocks[id], regions_.at_start[id]);
      const bool is_try = exit.kind == Exit::Switch && mark(exit.value) == TryMark::Try;
      require(exit.kind != Exit::Return || region == none, "a return stands inside a region");
      for (const auto [position, edge] : llvm::enumerate(exit.edges)) {
        const TryMark expected = !is_try ? TryMark::None : position == 0 ? TryMark::Body : TryMark::Catch;
        require(opening_of(function_.blocks[edge.target]) == expected, "a region is not entered from its try");
        if (is_reached_[edge.target]) {
          require(!is_try && regions_.at_start[edge.target] == region, "paths from different regions meet");
          continue;
        }
        is_reached_[edge.target] = true;
        regions_.at_start[edge.target] = region;
        pending.push_back(edge.target);
      }
    }
    return std::move(regions_);
  }

 private:
  void require(bool holds, const char* fault) const {
    if (!holds) throw std::logic_error("invalid try in '" + function_.name + "': " + fault);
  }

  TryMark mark(ValueId id) const { return try_mark_of(module_, function_.values[id]); }
  bool opens(ValueId id) const { return mark(id) == TryMark::Body || mark(id) == TryMark::Catch; }
  TryMark opening_of(const Block& block) const {
    return !block.operations.empty() && opens(block.operations[0]) ? mark(block.operations[0]) : TryMark::None;
  }

  /// Gives the region at the block's end.
  ValueId walk(const Block& block, ValueId region) {
    for (const ValueId id : block.operations) {
      regions_.around[id] = region;
      if (opens(id)) {
        require(id == block.operations.front(), "a region opens in the middle of a block");
        region = id;
      } else if (mark(id) == TryMark::Leave) {
        require(region != none, "no region is open where one ends");
        region = regions_.around[region];
      } else if (mark(id) == TryMark::Try) {
        require(id == block.terminator.value && block.terminator.edges.size() > 1,
                "a try does not end its block in a switch");
      }
    }
    return region;
  }

  const Module& module_;
  const Function& function_;
  TryRegions regions_{std::vector<ValueId>(function_.blocks.size(), none),
                      std::vector<ValueId>(function_.values.size(), none)};
  std::vector<bool> is_reached_ = std::vector<bool>(function_.blocks.size());
};

}  // namespace

Form form_of(TryMark mark) { return {.text = std::string(try_mark_texts[static_cast<std::size_t>(mark)])}; }

TryMark try_mark_of(const Module& module, const Value& operation) {
  if (operation.opcode != Opcode::Call) return TryMark::None;
  const auto found = llvm::find(try_mark_texts, module.forms[operation.index].text);
  return found == try_mark_texts.end() ? TryMark::None : static_cast<TryMark>(found - try_mark_texts.begin());
}

bool has_try(const Module& module, const Function& function) {
  return llvm::any_of(function.blocks, [&](const Block& block) {
    const Terminator& exit = block.terminator;
    return exit.kind == Exit::Switch && try_mark_of(module, function.values[exit.value]) == TryMark::Try;
  });
}

TryRegions find_try_regions(const Module& module, const Function& function) {
  return TryRegionFinder(module, function).run();
}

}  // namespace stagecraft::ir
