// Dead bytes would keep equal states apart, so locals are zero whenever they are not in use.
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "translator/front_end/llvm_versions.h"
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

bool escapes(const llvm::AllocaInst& local) {
  constexpr unsigned most_uses = 100'000;
  return may_be_captured(local, most_uses);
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
        const auto* call = llvm::dyn_cast<llvm::CallBase>(user);
        if (call != nullptr && call->getReturnedArgOperand() == use.get()) pointers.insert(user);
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
  accesses[mark_lifetime(llvm::Intrinsic::lifetime_start, local, *first)] = Access::Reset;
  for (llvm::Instruction* point : deaths(accesses)) mark_lifetime(llvm::Intrinsic::lifetime_end, local, *point);
}

}  // namespace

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

bool is_cell(const llvm::AllocaInst& local) {
  const auto* type = llvm::dyn_cast<llvm::StructType>(local.getAllocatedType());
  return type != nullptr && type->hasName() && type->getName().contains(".stage::");
}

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
  std::vector<std::pair<llvm::AllocaInst*, llvm::Instruction*>> points;
  for (llvm::AllocaInst* local : static_locals(function))
    if (!escapes(*local))
      for (llvm::Instruction* point : deaths(accesses_to(*local))) points.emplace_back(local, point);
  for (const auto& [local, point] : points) zero_local(*local, point);
}

UnreadLocals find_unread_locals(llvm::Function& function, const Roles& roles) {
  constexpr std::uint64_t largest = 1024;  // The engine looks at each word at each join.
  UnreadLocals unread;
  for (llvm::AllocaInst* local : static_locals(function)) {
    if (is_cell(*local) || size_of(*local) > largest || !escapes(*local)) continue;
    Accesses accesses = accesses_to(*local);
    const std::size_t all = accesses.size();
    accesses.remove_if([](const auto& access) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(access.first);
      return call != nullptr && call->hasFnAttr(destroys_container);
    });
    llvm::SetVector<llvm::Instruction*> dead = deaths(accesses);
    for (std::size_t index = 0; index < dead.size(); ++index) {
      llvm::Instruction* const instruction = dead[index];
      if (accesses.contains(instruction)) continue;
      if (const auto* call = llvm::dyn_cast<llvm::CallBase>(instruction);
          call != nullptr && roles.tracing.contains(*call))
        unread[call].push_back({local, static_cast<std::uint32_t>(size_of(*local)), accesses.size() != all});
      if (!instruction->isTerminator())
        dead.insert(instruction->getNextNode());
      else
        for (llvm::BasicBlock* successor : llvm::successors(instruction)) dead.insert(&successor->front());
    }
  }
  return unread;
}

}  // namespace stagecraft::run
