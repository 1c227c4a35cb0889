// Dead bytes would keep equal states apart, so locals are zero whenever they are not in use.
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "runtime/engine/protocol.h"
#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

enum class Access : std::uint8_t {
  Read,
  Write,
  Overwrite,  ///< Of the whole object.
  Reset,      ///< The object is zero afterwards.
};
using Accesses = llvm::MapVector<llvm::Instruction*, Access>;

std::vector<llvm::AllocaInst*> static_locals(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> locals;
  for (llvm::Instruction& instruction : function.getEntryBlock())
    if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction); local != nullptr && local->isStaticAlloca())
      locals.push_back(local);
  return locals;
}

std::uint64_t size_of(const llvm::AllocaInst& local) {
  return local.getAllocationSize(local.getDataLayout()).value_or(llvm::TypeSize::getFixed(0));
}

void zero_local(llvm::AllocaInst& local, llvm::Instruction* before) {
  llvm::IRBuilder<> builder(before);
  if (local.getAllocatedType()->isSingleValueType() && !local.getAllocatedType()->isX86_FP80Ty() &&
      !local.isArrayAllocation())
    builder.CreateAlignedStore(llvm::Constant::getNullValue(local.getAllocatedType()), &local, local.getAlign());
  else
    builder.CreateMemSet(&local, builder.getInt8(0), size_of(local), local.getAlign());
}

Access access_by(const llvm::Use& use, const llvm::AllocaInst& local) {
  auto* const user = llvm::cast<llvm::Instruction>(use.getUser());
  if (user->isLifetimeStartOrEnd()) return Access::Reset;
  std::uint64_t written = 0;
  const llvm::Value* value = nullptr;
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user); store != nullptr && use.getOperandNo() == 1) {
    value = store->getValueOperand();
    written = local.getDataLayout().getTypeStoreSize(value->getType());
  } else if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(user); fill != nullptr && use.getOperandNo() == 0) {
    if (const auto* length = llvm::dyn_cast<llvm::ConstantInt>(fill->getLength())) written = length->getZExtValue();
    if (llvm::isa<llvm::MemSetInst>(fill)) value = fill->getArgOperand(1);
  } else {
    return Access::Read;
  }
  if (use.get() != &local || written < size_of(local)) return Access::Write;
  const auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(value);
  return constant != nullptr && constant->isNullValue() ? Access::Reset : Access::Overwrite;
}

Accesses accesses_to(llvm::AllocaInst& local) {
  Accesses accesses;
  llvm::SetVector<llvm::Instruction*> pointers;
  pointers.insert(&local);
  for (std::size_t index = 0; index < pointers.size(); ++index)
    for (const llvm::Use& use : pointers[index]->uses()) {
      auto* const user = llvm::cast<llvm::Instruction>(use.getUser());
      if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::BitCastInst>(user)) {
        pointers.insert(user);
      } else {
        const Access access = access_by(use, local);
        Access& known = accesses.insert({user, access}).first->second;
        known = std::min(known, access);
      }
    }
  return accesses;
}

/// The instructions before which an object has just become dead, and is not known to be zero.
llvm::SetVector<llvm::Instruction*> deaths(const Accesses& accesses) {
  llvm::MapVector<llvm::BasicBlock*, std::vector<llvm::Instruction*>> by_block;
  for (const auto& [instruction, access] : accesses) by_block[instruction->getParent()].push_back(instruction);
  const auto is_live_before = [&](llvm::Instruction* instruction, bool is_live_after) {
    const Access access = accesses.lookup(instruction);
    return access == Access::Read || (access == Access::Write && is_live_after);
  };
  const auto is_live_into = [&](llvm::BasicBlock* block, bool is_live) {
    if (const auto* found = by_block.find(block); found != by_block.end())
      for (llvm::Instruction* instruction : found->second) is_live = is_live_before(instruction, is_live);
    return is_live;
  };

  llvm::SetVector<llvm::BasicBlock*> live_in;
  llvm::SetVector<llvm::BasicBlock*> live_out;
  for (auto& [block, instructions] : by_block) {
    llvm::sort(instructions, [](llvm::Instruction* a, llvm::Instruction* b) { return b->comesBefore(a); });
    if (is_live_into(block, false)) live_in.insert(block);
  }
  for (std::size_t index = 0; index < live_in.size(); ++index)
    for (llvm::BasicBlock* predecessor : llvm::predecessors(live_in[index]))
      if (live_out.insert(predecessor) && is_live_into(predecessor, true)) live_in.insert(predecessor);

  llvm::SetVector<llvm::Instruction*> points;
  const auto add_dead_successors = [&](llvm::BasicBlock* block) {
    for (llvm::BasicBlock* successor : llvm::successors(block))
      if (!live_in.contains(successor)) points.insert(&*successor->getFirstInsertionPt());
  };
  llvm::for_each(live_out, add_dead_successors);
  for (const auto& [block, instructions] : by_block) {
    bool is_live = live_out.contains(block);
    for (llvm::Instruction* instruction : instructions) {
      if (instruction->isTerminator())
        add_dead_successors(block);
      else if (!is_live && accesses.lookup(instruction) != Access::Reset)
        points.insert(instruction->getNextNode());
      is_live = is_live_before(instruction, is_live);
    }
  }
  return points;
}

/// An argument that is passed by value lives from its first use to its last, even if its address escapes.
void mark_argument_lifetime(llvm::AllocaInst& local, const llvm::DominatorTree& dominators) {
  Accesses accesses = accesses_to(local);
  llvm::Instruction* first = nullptr;
  for (auto& [instruction, access] : accesses) {
    if (access == Access::Reset && instruction->isLifetimeStartOrEnd()) return;
    access = Access::Read;
    first = first == nullptr ? instruction : dominators.findNearestCommonDominator(first, instruction);
  }
  if (first == nullptr) return;
  llvm::IRBuilder<> builder(first);
  llvm::ConstantInt* const size = builder.getInt64(size_of(local));
  accesses[builder.CreateLifetimeStart(&local, size)] = Access::Reset;
  for (llvm::Instruction* point : deaths(accesses)) llvm::IRBuilder<>(point).CreateLifetimeEnd(&local, size);
}

/// The caller's copy lies on the machine stack, where a key would miss the writes to it.
void copy_by_value_parameters(llvm::Function& function) {
  for (llvm::Argument& parameter : function.args()) {
    if (!parameter.hasByValAttr()) continue;
    llvm::IRBuilder<> builder(&function.getEntryBlock().front());
    llvm::AllocaInst* const copy = builder.CreateAlloca(parameter.getParamByValType());
    copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
    parameter.replaceAllUsesWith(copy);
    builder.CreateMemCpy(copy, copy->getAlign(), &parameter, parameter.getParamAlign(), size_of(*copy));
  }
}

/// Calls the engine to manage one function's frame.
class FrameBuilder {
 public:
  explicit FrameBuilder(llvm::Function& function) : function_(function), builder_(&function.getEntryBlock().front()) {}

  llvm::Value* build() {
    place_static_locals();
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function_))) adapt(instruction);
    function_.setSection("stage_framed");
    return frame_;
  }

 private:
  llvm::CallInst* call(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    return builder_.CreateCall(
        function_.getParent()->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)), arguments);
  }

  void place_static_locals() {
    const std::vector<llvm::AllocaInst*> locals = static_locals(function_);
    // A protocol::FrameLayout and its objects. A gap follows each, so that running off one does not reach the next.
    constexpr std::uint64_t gap = 8;
    std::vector<std::uint32_t> layout = {0, 16, static_cast<std::uint32_t>(locals.size())};
    std::vector<std::uint64_t> offsets;
    std::uint64_t size = gap;
    for (const llvm::AllocaInst* local : locals) {
      offsets.push_back(llvm::alignTo(size, local->getAlign()));
      size = offsets.back() + size_of(*local) + gap;
      layout[1] = std::max<std::uint32_t>(layout[1], local->getAlign().value());
      layout.insert(layout.end(), {variable_of(*local), static_cast<std::uint32_t>(offsets.back()),
                                   static_cast<std::uint32_t>(size_of(*local))});
    }
    layout[0] = std::min<std::uint64_t>(size, ~std::uint32_t{0});

    llvm::Type* const pointer = builder_.getPtrTy();
    frame_ = call("stage_enter_frame", pointer,
                  {constant_words(*function_.getParent(), layout),
                   builder_.CreateIntrinsic(pointer, llvm::Intrinsic::returnaddress, {builder_.getInt32(0)}),
                   builder_.CreateIntrinsic(pointer, llvm::Intrinsic::frameaddress, {builder_.getInt32(0)})});
    for (const auto [local, offset] : llvm::zip(locals, offsets)) {
      for (llvm::User* user : llvm::make_early_inc_range(local->users()))
        if (auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user);
            marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_end)
          llvm::IRBuilder<>(marker).CreateMemSet(local, builder_.getInt8(0), size_of(*local), local->getAlign());
      local->replaceAllUsesWith(builder_.CreateConstGEP1_64(builder_.getInt8Ty(), frame_, offset));
    }
    for (llvm::AllocaInst* local : locals) local->eraseFromParent();
  }

  llvm::Value* push_bytes(llvm::Value* size, std::uint64_t alignment) {
    return call("stage_push_bytes", builder_.getPtrTy(), {size, builder_.getInt64(alignment)});
  }

  void adapt(llvm::Instruction& instruction) {
    builder_.SetInsertPoint(&instruction);
    const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    const llvm::Intrinsic::ID id = intrinsic == nullptr ? llvm::Intrinsic::not_intrinsic : intrinsic->getIntrinsicID();
    if (llvm::isa<llvm::ReturnInst>(instruction)) {
      call("stage_leave_frame", builder_.getVoidTy(), {frame_});
    } else if (llvm::isa<llvm::LandingPadInst>(instruction)) {
      builder_.SetInsertPoint(instruction.getNextNode());
      call("stage_resume_frame", builder_.getVoidTy(), {frame_});
    } else if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      llvm::Value* const count = builder_.CreateZExt(local->getArraySize(), builder_.getInt64Ty());
      llvm::Value* const each = builder_.getInt64(local->getDataLayout().getTypeAllocSize(local->getAllocatedType()));
      local->replaceAllUsesWith(push_bytes(builder_.CreateMul(count, each), local->getAlign().value()));
      local->eraseFromParent();
    } else if (id == llvm::Intrinsic::stacksave) {
      instruction.replaceAllUsesWith(push_bytes(builder_.getInt64(0), 1));
      instruction.eraseFromParent();
    } else if (id == llvm::Intrinsic::stackrestore) {
      call("stage_pop_bytes", builder_.getVoidTy(), {instruction.getOperand(0)});
      instruction.eraseFromParent();
    } else if (instruction.isLifetimeStartOrEnd()) {
      instruction.eraseFromParent();
    }
  }

  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  llvm::Value* frame_ = nullptr;
};

}  // namespace

void zero_new_locals(llvm::Function& function, bool is_in_header) {
  std::optional<llvm::DominatorTree> dominators;
  for (llvm::AllocaInst* local : static_locals(function)) {
    if (local->getName().starts_with("agg.tmp")) {
      if (!dominators) dominators.emplace(function);
      mark_argument_lifetime(*local, *dominators);
    }
    // The header's arrays are buffers for the trace. Clang stores to its own scalars before it reads them.
    if (is_in_header && local->getAllocatedType()->isArrayTy()) continue;
    std::vector<llvm::Instruction*> starts;
    for (llvm::User* user : local->users())
      if (auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user);
          marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start)
        starts.push_back(marker->getNextNode());
    if (starts.empty() && !local->getName().ends_with(".addr"))
      starts.push_back(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    for (llvm::Instruction* start : starts)
      if (start->getParent() != local->getParent() || local->comesBefore(start)) zero_local(*local, start);
  }
}

void zero_dead_locals(llvm::Function& function) {
  constexpr unsigned most_uses = 100'000;
  std::vector<std::pair<llvm::AllocaInst*, llvm::Instruction*>> points;
  for (llvm::AllocaInst* local : static_locals(function))
    if (!llvm::PointerMayBeCaptured(local, true, true, most_uses))
      for (llvm::Instruction* point : deaths(accesses_to(*local))) points.emplace_back(local, point);
  for (const auto& [local, point] : points) zero_local(*local, point);
}

llvm::Value* move_to_data_stack(llvm::Function& function) {
  copy_by_value_parameters(function);
  return FrameBuilder(function).build();
}

}  // namespace stagecraft::run
