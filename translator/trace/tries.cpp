#include "translator/trace/tries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include <map>
#include <set>
#include <stdexcept>
#include <tuple>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/tries.h"
#include "passes/ir/uses.h"

namespace stagecraft::trace {
namespace {

/// Copies the graph, with one block for each stretch of steps and each region in which that is reached.
class TrySeparator {
 public:
  TrySeparator(const Steps& traced, Catalog& catalog) : traced_(traced), catalog_(catalog) {}

  std::pair<Steps, TryBodies> run() {
    result_.cell_count = traced_.cell_count;
    block_for({0, 0, 0});
    while (!pending_.empty()) {
      const auto [stretch, block] = pending_.pop_back_val();
      copy(stretch, block);
    }
    return {std::move(result_), std::move(bodies_)};
  }

 private:
  struct Region {
    std::uint32_t parent = ir::none;
    std::uint32_t body = 0;  ///< The innermost body, of this region and those around it.
  };

  /// A traced block, the first of its steps, and the region.
  using Stretch = std::tuple<graph::Node, std::size_t, std::uint32_t>;

  graph::Node add_block(std::uint32_t region) {
    result_.blocks.emplace_back();
    bodies_.push_back(regions_[region].body);
    return result_.blocks.size() - 1;
  }

  graph::Node block_for(const Stretch& stretch) {
    const auto [found, is_new] = blocks_.try_emplace(stretch, ir::none);
    if (is_new) pending_.emplace_back(stretch, found->second = add_block(std::get<2>(stretch)));
    return found->second;
  }

  void link(graph::Node from, graph::Node to) { result_.blocks[from].successors.push_back(to); }

  Step& add_step(graph::Node block, Step step) {
    const llvm::ArrayRef<Operand> operands = traced_.operands_of(step);
    step.first = result_.operands.size();
    llvm::append_range(result_.operands, operands);
    return result_.blocks[block].steps.emplace_back(step);
  }

  void add_mark(graph::Node block, Step step, ir::TryMark mark) {
    ir::Form form = ir::form_of(mark);
    form.is_lvalue = traced_.operands_of(step)[0].kind == Kind::NewPlace;
    step.action = Action::Form;
    step.index = catalog_.form(form);
    add_step(block, step);
  }

  void copy(const Stretch& stretch, graph::Node block) {
    const auto [source, first, region] = stretch;
    const StepBlock& traced = traced_.blocks[source];
    for (std::size_t i = first; i < traced.steps.size(); ++i) {
      const Step& step = traced.steps[i];
      if (step.action == Action::Try) return copy_try(traced, block, region);
      if (step.action == Action::Catch || (step.action == Action::Leave && region == 0))
        throw std::logic_error("the trace holds a part of a try without its beginning");
      if (step.action == Action::Leave) {
        add_mark(block, step, ir::TryMark::Leave);
        return link(block, block_for({source, i + 1, regions_[region].parent}));
      }
      add_step(block, step);
    }
    for (const graph::Node successor : traced.successors) link(block, block_for({successor, 0, region}));
  }

  graph::Node open_region(const StepBlock& fork, ir::TryMark mark, std::uint32_t parent) {
    const auto region = static_cast<std::uint32_t>(regions_.size());
    regions_.push_back({parent, mark == ir::TryMark::Body ? region : regions_[parent].body});
    const graph::Node block = add_block(region);
    add_mark(block, fork.steps.back(), mark);
    link(block, block_for({fork.successors[0], 0, region}));
    return block;
  }

  void copy_try(const StepBlock& start, graph::Node block, std::uint32_t region) {
    link(block, open_region(start, ir::TryMark::Body, region));
    std::set<ir::TypeId> caught;
    const StepBlock* next = &traced_.blocks[start.successors[1]];
    for (; next->steps.size() == 1 && next->steps[0].action == Action::Catch;
         next = &traced_.blocks[next->successors[1]]) {
      // A second handler for one type never runs.
      if (caught.insert(traced_.operands_of(next->steps[0])[0].type).second)
        link(block, open_region(*next, ir::TryMark::Catch, region));
    }
    if (caught.empty() || next->steps.size() != 1 || next->steps[0].action != Action::Unreachable)
      throw std::logic_error("the trace holds something else than handlers after a try");
    add_step(block, start.steps.back()).index = caught.size();
  }

  const Steps& traced_;
  Catalog& catalog_;
  Steps result_;
  TryBodies bodies_;
  std::vector<Region> regions_ = {{}};
  std::map<Stretch, graph::Node> blocks_;
  llvm::SmallVector<std::pair<Stretch, graph::Node>> pending_;
};

}  // namespace

TryBodies separate_tries(Steps& steps, Catalog& catalog) {
  const auto begins_try = [](const StepBlock& block) {
    return !block.steps.empty() && block.steps.back().action == Action::Try;
  };
  if (llvm::none_of(steps.blocks, begins_try)) return {};
  auto [separated, bodies] = TrySeparator(steps, catalog).run();
  steps = std::move(separated);
  return std::move(bodies);
}

void expose_slots(const TryBodies& bodies, Catalog& catalog, ir::Function& function) {
  if (bodies.empty()) return;
  llvm::SmallSetVector<ir::ValueId, 8> exposed;
  const auto expose = [&](ir::ValueId pointer) {
    while (ir::is_address_arithmetic(function.values[pointer].opcode)) pointer = function.values[pointer].operands[0];
    const ir::Value& root = function.values[pointer];
    if (root.opcode == ir::Opcode::SlotAddress && catalog.is_trivial(function.slots[root.index].type))
      exposed.insert(pointer);
  };
  // An address that goes anywhere else may be found later to be the target of a store in a body.
  for (const auto [block, body] : llvm::zip(function.blocks, bodies)) {
    for (const ir::ValueId id : block.operations) {
      const ir::Value& value = function.values[id];
      const bool keeps_first = ir::is_address_arithmetic(value.opcode) || value.opcode == ir::Opcode::Load ||
                               (value.opcode == ir::Opcode::Store && body == 0);
      llvm::for_each(llvm::drop_begin(value.operands, keeps_first ? 1 : 0), expose);
    }
    ir::for_each_terminator_use(block.terminator, expose);
  }
  if (exposed.empty()) return;
  const ir::ValueId mark = ir::Builder(catalog.module(), function)
                               .create({.opcode = ir::Opcode::Call,
                                        .index = catalog.form(ir::form_of(ir::TryMark::Expose)),
                                        .operands = {exposed.begin(), exposed.end()}});
  std::vector<ir::ValueId>& first = function.blocks[0].operations;
  first.insert(first.begin(), mark);
}

}  // namespace stagecraft::trace
