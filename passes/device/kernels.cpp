#include "passes/device/kernels.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include "passes/dependence/parallelize.h"
#include "passes/graph/loops.h"
#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::device {
namespace {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;

class Spreader {
 public:
  /// `function` has been through `parallelize`.
  Spreader(ir::Module& module, ir::Function& function)
      : module_(module),
        function_(function),
        builder_(module, function),
        graph_(function),
        loops_(graph_),
        wide_(module.types.wide_integer(true)) {}

  /// Null if there is none.
  const char* find_obstacle() {
    const std::vector<BlockId> block_of = ir::defining_blocks(function_);
    std::vector<ValueId> counters;
    for (const ir::ParallelLoop& loop : function_.parallel_loops)
      if (loops_.depth(block_of[loop.counter]) == 1) counters.push_back(loop.counter);
    if (counters.empty()) return "it has no outer loop that is proven parallel";
    if (counters.size() > 1) return "it has several parallel loops; make an entry of each";
    header_ = block_of[counters[0]];
    loop_ = loops_.loop_of(header_);
    if (function_.result.type != ir::builtin::Void || function_.blocks[header_].arguments.size() != 1)
      return "it gathers one result from all trips";
    if (!find_step(counters[0])) return "its loop does not count in constant steps";

    std::vector<graph::Arc> backward;
    for (const auto& [from, to] : graph_.arcs()) backward.emplace_back(to, from);
    is_before_ = graph::reached_from({header_}, graph_.size(), backward);
    const std::vector<bool> is_after = graph::reached_from({header_}, graph_.size(), graph_.arcs());
    for (const auto [id, block] : llvm::enumerate(function_.blocks)) {
      if (loops_.contains(loop_, id) || (!is_before_[id] && !is_after[id])) continue;
      if (!llvm::all_of(block.operations, [&](ValueId each) { return is_private(function_.values[each]); }))
        return "it has an effect or reads memory outside its parallel loop; pass what it reads there by value";
    }
    return nullptr;
  }

  void spread() {
    const ValueId thread = add_parameter("thread");
    const ValueId threads = add_parameter("threads");
    const ValueId index = widen_counter();
    for (const BlockId from : llvm::seq<BlockId>(graph_.size())) {
      const bool is_inside = loops_.contains(loop_, from);
      for (const std::size_t way : llvm::seq(function_.blocks[from].terminator.edges.size())) {
        const BlockId target = function_.blocks[from].terminator.edges[way].target;
        if (target == header_) {
          const ValueId start = is_inside ? index : widened(from, edge(from, way).arguments[0]);
          const ValueId stride = builder_.append(from, Opcode::Multiply, wide_,
                                                 {is_inside ? threads : thread, builder_.integer(wide_, step_)});
          const ValueId next = builder_.append(from, Opcode::Add, wide_, {start, stride});
          edge(from, way).arguments[0] = next;
        } else if (!is_inside && is_before_[from] && !is_before_[target]) {
          leave_to_first_thread(from, way, thread);
        }
      }
    }
  }

 private:
  ir::Edge& edge(BlockId from, std::size_t way) { return function_.blocks[from].terminator.edges[way]; }

  bool find_step(ValueId counter) {
    if (loops_[loop_].latches.size() != 1 || !ir::is_integer(module_.types, function_.values[counter].type))
      return false;
    const auto& edges = function_.blocks[loops_[loop_].latches[0]].terminator.edges;
    const ir::Value& next = function_.values[std::ranges::find(edges, header_, &ir::Edge::target)->arguments[0]];
    if ((next.opcode != Opcode::Add && next.opcode != Opcode::Subtract) || !llvm::is_contained(next.operands, counter))
      return false;
    const llvm::APInt* step = ir::constant_of(function_, next.operands[next.operands[0] == counter ? 1 : 0]);
    // Times the threads of the largest grid, it must fit 64 bits.
    if (step == nullptr || !step->isSignedIntN(20)) return false;
    step_ = next.opcode == Opcode::Add ? step->getSExtValue() : -step->getSExtValue();
    return true;
  }

  /// Whether each thread may do this for itself, at any time.
  bool is_private(const ir::Value& operation) const {
    if (operation.opcode != Opcode::Load && operation.opcode != Opcode::Store)
      return operation.opcode == Opcode::Math ||
             (!ir::has_effect(module_, function_, operation) && !ir::reads_memory(module_, operation));
    const ir::Value* root = &function_.values[operation.operands[0]];
    while (ir::is_address_arithmetic(root->opcode)) root = &function_.values[root->operands[0]];
    return root->opcode == Opcode::SlotAddress ||
           (root->opcode == Opcode::GlobalAddress && module_.globals[root->index].is_table);
  }

  ValueId add_parameter(const char* name) {
    function_.parameters.push_back({.name = name, .type = wide_});
    return builder_.parameter(function_.parameters.size() - 1);
  }

  ValueId widened(BlockId block, ValueId id) { return builder_.append(block, Opcode::Convert, wide_, {id}); }

  /// A thread steps far past the bound, where the counter's own type could overflow. The header holds only the test.
  ValueId widen_counter() {
    const ValueId counter = function_.blocks[header_].arguments[0];
    const ValueId test = function_.blocks[header_].terminator.value;
    function_.blocks[header_].arguments.clear();
    function_.blocks[header_].operations.clear();
    const bool is_wide = function_.values[counter].type == wide_;
    const ValueId index = builder_.add_argument(
        header_, wide_, is_wide ? function_.values[counter].name : ir::intern_text(module_, "index"));
    const ValueId bound = widened(header_, function_.values[test].operands[1]);
    function_.values[test].operands = {index, bound};
    function_.blocks[header_].operations.push_back(test);

    function_.values[counter].opcode = Opcode::Convert;
    function_.values[counter].operands = {index};
    std::vector<ValueId>& body = function_.blocks[edge(header_, 0).target].operations;
    body.insert(body.begin(), counter);
    return index;
  }

  void leave_to_first_thread(BlockId from, std::size_t way, ValueId thread) {
    const BlockId choice = builder_.add_block();
    const BlockId idle = builder_.add_block();
    builder_.return_from(idle);
    const ValueId is_first =
        builder_.append(choice, Opcode::Equal, ir::builtin::Bool, {thread, builder_.integer(wide_, 0)});
    // All failed tests lead to one block, which then asks once.
    const ir::Edge old = edge(from, way);
    builder_.branch(choice, is_first, old, {idle});
    edge(from, way).target = old.arguments.empty() ? choices_.try_emplace(old.target, choice).first->second : choice;
    edge(from, way).arguments.clear();
  }

  ir::Module& module_;
  ir::Function& function_;
  ir::Builder builder_;
  const graph::Graph graph_;
  const graph::LoopForest loops_;
  const ir::TypeId wide_;
  BlockId header_ = ir::none;
  graph::LoopId loop_ = ir::none;
  std::int64_t step_ = 0;
  std::vector<bool> is_before_;  ///< For each block, whether it leads to the loop.
  llvm::DenseMap<BlockId, BlockId> choices_;
};

}  // namespace

std::optional<ir::Function> thread_share_of(ir::Module& module, const ir::Function& entry, const PassOptions& options,
                                            Diagnostics& diagnostics) {
  ir::Function share = entry;
  Diagnostics unheard;
  dependence::parallelize(module, share, {.algebraic = options.algebraic, .parallel = true}, unheard,
                          {.work_worth_threads = 0, .largest_nest = 200'000});
  Spreader spreader(module, share);
  const char* const obstacle = spreader.find_obstacle();
  if (options.explain)
    diagnostics.push_back(
        {Severity::Remark, module.places[entry.place],
         "'" + entry.name + (obstacle != nullptr ? std::string("' gets no kernel: ") + obstacle : "' gets a kernel")});
  if (obstacle != nullptr) return std::nullopt;
  spreader.spread();
  share.name += "_share";
  share.is_entry = share.is_extern_c = false;
  share.parallel_loops.clear();
  simplify::run(module, share, options);
  return share;
}

}  // namespace stagecraft::device
