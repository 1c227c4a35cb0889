// A join stands just before a call that may trace, wherever two states that differed at the previous join may have
// become equal since: control flow merged, a branch returned, a value died, or memory was written. Joining no earlier
// loses nothing, because equal states stay equal; it sees fewer live values, and first-stage loops pay nothing.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <unordered_map>

#include "runtime/engine/protocol.h"
#include "translator/front_end/llvm_versions.h"
#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

/// What the engine is told before one call.
struct Stop {
  llvm::CallBase* call;
  std::vector<llvm::WeakTrackingVH> live;
  bool joins;
  bool is_in_cycle;
  std::vector<UnreadLocal> unread;
};

bool points_into_cell(const llvm::Value* pointer) {
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(llvm::getUnderlyingObject(pointer));
  return local != nullptr && is_cell(*local);
}

class JoinPlanner {
 public:
  JoinPlanner(llvm::Function& function, const Roles& roles, bool has_containers)
      : function_(function), order_(&function), roles_(roles), has_containers_(has_containers) {
    if (roles.is_users(function)) unread_ = find_unread_locals(function, roles);
  }

  std::vector<Stop> plan() {
    for (auto component = llvm::scc_begin(&function_); !component.isAtEnd(); ++component)
      if (component.hasCycle())
        for (llvm::BasicBlock* block : *component) blocks_[block].is_in_cycle = true;
    number_values();
    for (unsigned number = 0; number < values_.size(); ++number) find_live_blocks(number);
    for (llvm::BasicBlock* block : order_) plan_block(*block);
    return std::move(stops_);
  }

 private:
  using Values = std::vector<unsigned>;  ///< Sorted indices in values_.

  /// Since the previous join.
  struct Progress {
    bool may_have_converged = false;
    Values keyed;
    std::size_t unread = 0;
  };

  struct Block {
    bool is_in_cycle = false;
    /// Whether one activation may get to its start, or its end, more than once.
    bool repeats_at_start = false;
    bool repeats_at_end = false;
    Values live_out;
    Progress progress_at_end;
  };

  static llvm::CallBase* call_within(const Reach& reach, llvm::Instruction& instruction) {
    auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call != nullptr && reach.contains(*call) ? call : nullptr;
  }

  void number_value(llvm::Value& value, bool may_vary) {
    if (value.use_empty() || !value.getType()->isSized()) return;
    const llvm::Value* const base = value.getType()->isPointerTy() ? value.stripInBoundsConstantOffsets() : &value;
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(base);
    if (llvm::isa<llvm::Constant>(base) || (local != nullptr && local->isStaticAlloca())) return;
    // Where the engine asks what is pointed to, it must also see the values that are the same on all paths.
    if (!has_containers_ && unread_.empty() && (!may_vary || llvm::isa<llvm::Argument>(base))) return;
    numbers_[&value] = values_.size();
    values_.push_back(&value);
  }

  void number_values() {
    for (llvm::Argument& argument : function_.args()) number_value(argument, false);
    for (llvm::BasicBlock* block : order_) {
      bool repeats = blocks_[block].is_in_cycle || llvm::any_of(llvm::predecessors(block), [&](llvm::BasicBlock* from) {
                       return blocks_[from].repeats_at_end;
                     });
      blocks_[block].repeats_at_start = repeats;
      for (llvm::Instruction& instruction : *block) {
        repeats = repeats || call_within(roles_.branching, instruction) != nullptr;
        number_value(instruction, repeats);
      }
      blocks_[block].repeats_at_end = repeats;
    }
  }

  void find_live_blocks(unsigned number) {
    const auto* definition = llvm::dyn_cast<llvm::Instruction>(values_[number]);
    const llvm::BasicBlock* const home = definition != nullptr ? definition->getParent() : &function_.getEntryBlock();
    std::vector<llvm::BasicBlock*> live_out;
    const auto live_in = [&](llvm::BasicBlock* block) {
      if (block != home) llvm::append_range(live_out, llvm::predecessors(block));
    };
    for (const llvm::Use& use : values_[number]->uses()) {
      auto* const user = llvm::cast<llvm::Instruction>(use.getUser());
      if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(user))
        live_out.push_back(phi->getIncomingBlock(use));
      else
        live_in(user->getParent());
    }
    while (!live_out.empty()) {
      llvm::BasicBlock* const block = live_out.back();
      live_out.pop_back();
      Values& values = blocks_[block].live_out;
      if (!values.empty() && values.back() == number) continue;
      values.push_back(number);
      live_in(block);
    }
  }

  /// The values that are live before each call that may trace, last call first.
  std::vector<Values> live_at_calls(llvm::BasicBlock& block) {
    std::vector<Values> at_calls;
    std::set<unsigned> live(blocks_[&block].live_out.begin(), blocks_[&block].live_out.end());
    for (llvm::Instruction& instruction : llvm::reverse(block)) {
      if (const auto found = numbers_.find(&instruction); found != numbers_.end()) live.erase(found->second);
      for (const llvm::Value* operand : instruction.operand_values())
        if (const auto found = numbers_.find(operand); found != numbers_.end()) live.insert(found->second);
      if (call_within(roles_.tracing, instruction) != nullptr) at_calls.emplace_back(live.begin(), live.end());
    }
    return at_calls;
  }

  /// The header writes only to cells, which are the same on all paths while they live.
  bool may_erase_difference(const llvm::Instruction& instruction) const {
    if (!instruction.mayWriteToMemory()) return false;
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
      return !points_into_cell(store->getPointerOperand());
    if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
      return !points_into_cell(fill->getRawDest());
    if (instruction.isLifetimeStartOrEnd()) return !points_into_cell(object_of_marker(instruction));
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call == nullptr || call->getCalledFunction() == nullptr || roles_.branching.contains(*call) ||
           roles_.origins.lookup(call->getCalledFunction()) != Origin::Header;
  }

  void plan_block(llvm::BasicBlock& block) {
    std::vector<Values> at_calls = live_at_calls(block);
    const llvm::BasicBlock* const predecessor = block.getUniquePredecessor();
    Progress progress = predecessor != nullptr ? blocks_[predecessor].progress_at_end : Progress{true, {}};
    bool repeats = blocks_[&block].repeats_at_start;
    for (llvm::Instruction& instruction : block) {
      if (llvm::CallBase* call = call_within(roles_.tracing, instruction)) {
        Values live = std::move(at_calls.back());
        at_calls.pop_back();
        // A branch belongs to the operation before it.
        const bool is_raw_branch = roles_.branching.contains(*call) && call->getCalledFunction() != nullptr &&
                                   call->getCalledFunction()->isDeclaration();
        Stop stop = {call, {}, false, blocks_[&block].is_in_cycle, unread_.lookup(call)};
        stop.joins = repeats && !is_raw_branch && roles_.may_join(function_) &&
                     (progress.may_have_converged || progress.unread != stop.unread.size() ||
                      !std::ranges::includes(live, progress.keyed));
        if (stop.joins || has_containers_) {
          for (const unsigned number : live) stop.live.emplace_back(values_[number]);
          stops_.push_back(stop);
        }
        if (stop.joins) progress = {false, std::move(live), stop.unread.size()};
        repeats = repeats || roles_.branching.contains(*call);
      }
      progress.may_have_converged = progress.may_have_converged || may_erase_difference(instruction);
    }
    blocks_[&block].progress_at_end = std::move(progress);
  }

  llvm::Function& function_;
  llvm::ReversePostOrderTraversal<llvm::Function*> order_;
  const Roles& roles_;
  bool has_containers_;
  UnreadLocals unread_;
  std::unordered_map<const llvm::BasicBlock*, Block> blocks_;
  std::vector<llvm::Value*> values_;
  llvm::DenseMap<const llvm::Value*, unsigned> numbers_;
  std::vector<Stop> stops_;
};

/// Writes the calls that hand one function's live values to the engine.
class JoinWriter {
 public:
  JoinWriter(llvm::Function& function, llvm::Value* frame)
      : module_(*function.getParent()), builder_(&function.getEntryBlock().front()), frame_(frame) {
    buffer_ = builder_.CreateAlloca(word_type());
  }

  void join(const Stop& stop, std::uint32_t number) {
    const std::vector<std::uint32_t> variables = store_live_values(stop);
    // A protocol::JoinSite and what follows it.
    std::vector<std::uint32_t> site = {number, stop.is_in_cycle ? 1U : 0U, static_cast<std::uint32_t>(variables.size()),
                                       static_cast<std::uint32_t>(stop.unread.size())};
    llvm::append_range(site, variables);
    for (const UnreadLocal& local : stop.unread) {
      const auto* offset =
          llvm::cast<llvm::ConstantInt>(llvm::cast<llvm::GetElementPtrInst>(local.address)->getOperand(1));
      site.insert(site.end(),
                  {static_cast<std::uint32_t>(offset->getZExtValue()), local.size, local.is_container ? 1U : 0U});
    }
    llvm::Type* const pointer = builder_.getPtrTy();
    builder_.CreateCall(module_.getOrInsertFunction("stage_join", builder_.getVoidTy(), pointer, pointer, pointer),
                        {constant_words(module_, site), frame_, buffer_});
  }

  void hold(const Stop& stop) {
    const std::size_t words = store_live_values(stop).size();
    llvm::Type* const pointer = builder_.getPtrTy();
    builder_.CreateCall(
        module_.getOrInsertFunction("stage_hold_values", builder_.getVoidTy(), pointer, pointer, word_type()),
        {frame_, buffer_, machine_word(module_, words)});
  }

 private:
  llvm::IntegerType* word_type() const { return module_.getDataLayout().getIntPtrType(module_.getContext()); }

  /// Returns the variable of each word.
  std::vector<std::uint32_t> store_live_values(const Stop& stop) {
    builder_.SetInsertPoint(stop.call);
    std::vector<std::uint32_t> variables;
    const std::uint64_t word_size = module_.getDataLayout().getPointerSize();
    for (llvm::Value* value : stop.live) {
      const std::uint32_t variable = variable_of(*value);
      llvm::Value* const slot = builder_.CreateConstGEP1_64(word_type(), buffer_, variables.size());
      if (value->getType()->isIntegerTy() && value->getType()->getIntegerBitWidth() < word_type()->getBitWidth())
        value = builder_.CreateZExt(value, word_type());
      const std::uint64_t words =
          llvm::divideCeil(module_.getDataLayout().getTypeStoreSize(value->getType()), word_size);
      if (!value->getType()->isIntOrPtrTy() && !value->getType()->isDoubleTy())
        builder_.CreateMemSet(slot, builder_.getInt8(0), word_size * words, llvm::Align(word_size));
      builder_.CreateAlignedStore(value, slot, llvm::Align(word_size));
      variables.insert(variables.end(), words, variable);
    }
    capacity_ = std::max(capacity_, variables.size());
    buffer_->setAllocatedType(llvm::ArrayType::get(word_type(), capacity_));
    return variables;
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::Value* frame_;
  llvm::AllocaInst* buffer_;
  std::size_t capacity_ = 1;
};

void store_sites(llvm::Function& function, const Roles& roles, SourceMap& sources) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr || !roles.tracing.contains(*call) || !call->getDebugLoc()) continue;
    const std::optional<Place> place = sources.users_place(compiled_place(*call->getDebugLoc()));
    if (!place) continue;
    Site site = {*place, ""};
    const llvm::Function* const callee = call->getCalledFunction();
    if (callee != nullptr && callee->getSubprogram() != nullptr && roles.origin_of(*callee) == Origin::Library)
      site.library_callee = callee->getSubprogram()->getName().str();
    llvm::IRBuilder<> builder(&instruction);
    builder.CreateStore(builder.getInt32(sources.add_site(site) |
                                         (site.library_callee.empty() ? 0 : stage::engine::protocol::library_site)),
                        function.getParent()->getOrInsertGlobal("stage_site", builder.getInt32Ty()));
  }
}

}  // namespace

llvm::Constant* constant_words(llvm::Module& module, llvm::ArrayRef<std::uint32_t> words) {
  llvm::Constant* const contents = llvm::ConstantDataArray::get(module.getContext(), words);
  return new llvm::GlobalVariable(module, contents->getType(), true, llvm::GlobalValue::PrivateLinkage, contents);
}

void insert_joins(llvm::Module& module, const Roles& roles, SourceMap& sources) {
  const bool has_containers = module.getFunction("_ZN5stage6engine13add_containerERNS0_9ContainerE") != nullptr;
  llvm::DenseMap<const llvm::Function*, std::vector<Stop>> stops;
  std::vector<const llvm::Function*> seeds;
  for (llvm::Function& function : module) {
    if (function.isDeclaration() || !roles.may_join(function)) continue;
    zero_dead_locals(function);
    stops[&function] = JoinPlanner(function, roles, has_containers).plan();
    // The engine finds the extent of the user's arrays in their frames.
    if (roles.is_users(function) || llvm::any_of(stops[&function], [](const Stop& stop) { return stop.joins; }))
      seeds.push_back(&function);
  }

  // Whatever is active at a join must keep its locals where the key sees them.
  const Reach framed(module, seeds, roles.origins);
  std::uint32_t joins = 0;
  for (llvm::Function& function : module) {
    if (function.isDeclaration() || !framed.contains(function)) continue;
    if (has_containers && !roles.may_join(function)) stops[&function] = JoinPlanner(function, roles, true).plan();
    if (roles.is_users(function)) store_sites(function, roles, sources);
    JoinWriter writer(function, move_to_data_stack(function));
    for (const Stop& stop : stops[&function]) {
      if (stop.joins) writer.join(stop, joins++);
      if (has_containers && framed.contains(*stop.call)) writer.hold(stop);
    }
  }
}

}  // namespace stagecraft::run
