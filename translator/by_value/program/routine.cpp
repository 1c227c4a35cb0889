#include "translator/by_value/program/routine.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "translator/by_value/program/marks.h"
#include "translator/by_value/program/source_facts.h"
#include "translator/by_value/program/split_vectors.h"

namespace stagecraft::by_value {
namespace {

void add_leaves(llvm::Type* type, std::uint64_t offset, const llvm::DataLayout& layout,
                llvm::SmallVector<Leaf, 2>& leaves) {
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (const auto [index, field] : llvm::enumerate(record->elements()))
      add_leaves(field, offset + layout.getStructLayout(record)->getElementOffset(index), layout, leaves);
  } else if (type->isArrayTy() || llvm::isa<llvm::FixedVectorType>(type)) {
    llvm::Type* element = type->getContainedType(0);
    const std::uint64_t count =
        type->isArrayTy() ? type->getArrayNumElements() : llvm::cast<llvm::FixedVectorType>(type)->getNumElements();
    for (std::uint64_t index = 0; index < count; ++index)
      add_leaves(element, offset + index * layout.getTypeAllocSize(element), layout, leaves);
  } else if (!type->isVoidTy()) {
    leaves.push_back({type, offset});
  }
}

/// The source's name for a local, or nothing for one of Clang's own or a library's. LLVM has numbered namesakes.
std::string variable_name(const llvm::Value& local, const llvm::StringSet<>& all) {
  llvm::StringRef name = local.getName();
  name.consume_back(".addr");
  if (name.contains('.') || name.starts_with("_") || name.starts_with("retval") || name.starts_with("tmp")) return "";
  const llvm::StringRef stem = name.rtrim("0123456789");
  return (all.contains(stem) ? stem : name).str();
}

void promote_locals(llvm::Function& function, Routine& routine) {
  llvm::StringSet<> all;
  for (const llvm::Instruction& instruction : function.getEntryBlock())
    if (llvm::isa<llvm::AllocaInst>(instruction)) all.insert(instruction.getName().split('.').first);
  std::vector<llvm::AllocaInst*> promoted;
  llvm::StringMap<std::string> by_local;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (local == nullptr) continue;
    const std::string& name = by_local[local->getName()] = variable_name(*local, all);
    llvm::isAllocaPromotable(local) ? promoted.push_back(local) : static_cast<void>(routine.names[local] = name);
  }
  // Handles, since promotion deletes instructions, and others may get their addresses.
  std::vector<std::pair<llvm::WeakVH, std::string>> stored;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
      if (llvm::isa<llvm::AllocaInst>(store->getPointerOperand()) && llvm::isa<llvm::Instruction>(store->getOperand(0)))
        stored.emplace_back(store->getValueOperand(), by_local.lookup(store->getPointerOperand()->getName()));
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(promoted, dominators);
  for (const auto& [value, name] : stored)
    if (value != nullptr && !name.empty()) routine.names.try_emplace(value, name);
  for (const llvm::BasicBlock& block : function)
    for (const llvm::PHINode& phi : block.phis())
      if (const auto found = by_local.find(phi.getName().rsplit('.').first); found != by_local.end())
        routine.names.try_emplace(&phi, found->second);
}

void replace_selects(llvm::Function& function) {
  std::vector<llvm::SelectInst*> selects;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* select = llvm::dyn_cast<llvm::SelectInst>(&instruction))
      if (!select->getCondition()->getType()->isVectorTy()) selects.push_back(select);
  for (llvm::SelectInst* select : selects) {
    llvm::BasicBlock* before = select->getParent();
    llvm::Instruction* arm = llvm::SplitBlockAndInsertIfThen(select->getCondition(), select->getIterator(), false);
    llvm::PHINode* phi = llvm::PHINode::Create(select->getType(), 2, "", select->getIterator());
    phi->addIncoming(select->getTrueValue(), arm->getParent());
    phi->addIncoming(select->getFalseValue(), before);
    select->replaceAllUsesWith(phi);
    select->eraseFromParent();
  }
}

void end_blocks_at_calls(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        call != nullptr && !llvm::isa<llvm::IntrinsicInst>(call))
      calls.push_back(call);
  for (llvm::CallInst* call : llvm::reverse(calls)) call->getParent()->splitBasicBlock(call->getNextNode());
}

Tested how_tested(const llvm::Value& value, unsigned reach) {
  Tested found = Tested::No;
  for (const llvm::User* user : value.users()) {
    if (llvm::isa<llvm::BranchInst, llvm::SwitchInst>(user)) return Tested::Yes;
    const bool is_result = llvm::isa<llvm::PHINode>(user) && user->getName().starts_with("retval");
    if (llvm::isa<llvm::ReturnInst>(user) || is_result) found = Tested::IfCallerTests;
    const bool passes_on = llvm::isa<llvm::CastInst>(user) || user->getType()->isIntegerTy(1);
    const Tested further = passes_on && reach != 0 ? how_tested(*user, reach - 1) : Tested::No;
    if (further == Tested::Yes) return further;
    if (further != Tested::No) found = further;
  }
  return found;
}

/// Only for results, and for the values by which Clang itself steers: those of `&&` and `||`, and the way out of a
/// scope.
Tested how_tested(const llvm::Value& value) {
  constexpr unsigned reach = 4;
  if (value.getName().starts_with("cleanup.")) return Tested::Yes;
  const auto* phi = llvm::dyn_cast<llvm::PHINode>(&value);
  const bool may_be = phi != nullptr ? phi->getType()->isIntegerTy(1) || phi->getName().starts_with("retval")
                                     : llvm::isa<llvm::CallBase>(value) && !llvm::isa<llvm::IntrinsicInst>(value);
  return may_be ? how_tested(value, reach) : Tested::No;
}

void add_to_live_blocks(const llvm::Value& value, unsigned first, Routine& routine) {
  const auto* definition = llvm::dyn_cast<llvm::Instruction>(&value);
  const llvm::BasicBlock* home = definition != nullptr ? definition->getParent() : nullptr;
  std::vector<const llvm::BasicBlock*> pending;
  for (const llvm::Use& use : value.uses()) {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
    pending.push_back(phi != nullptr ? phi->getIncomingBlock(use)
                                     : llvm::cast<llvm::Instruction>(use.getUser())->getParent());
  }
  while (!pending.empty()) {
    const llvm::BasicBlock* block = pending.back();
    pending.pop_back();
    std::vector<unsigned>& live = routine.blocks[routine.block_numbers.lookup(block)].live;
    if ((block == home && !llvm::isa<llvm::PHINode>(value)) || (!live.empty() && live.back() >= first)) continue;
    for (unsigned index = first; index < routine.registers.size(); ++index) live.push_back(index);
    if (block != home) llvm::append_range(pending, llvm::predecessors(block));
  }
}

void assign_registers(const llvm::Value& value, Routine& routine) {
  const unsigned first = routine.first_registers[&value] = routine.registers.size();
  for (const Leaf& leaf : leaves_of(value.getType(), routine.function->getParent()->getDataLayout()))
    routine.registers.push_back({&value, leaf.type, how_tested(value)});
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&value);
  if (local != nullptr && local->isStaticAlloca())
    routine.locals.push_back(local);
  else if (routine.registers.size() != first)
    add_to_live_blocks(value, first, routine);
}

/// Each fork copies the registers, so the values that never leave their block share theirs with those of other blocks.
void assign_all_registers(const llvm::Function& function, Routine& routine) {
  const auto stays_in_block = [](const llvm::Instruction& value) {
    return !llvm::isa<llvm::PHINode, llvm::AllocaInst, llvm::CallBase>(value) &&
           !value.isUsedOutsideOfBlock(value.getParent());
  };
  for (const llvm::Argument& argument : function.args()) assign_registers(argument, routine);
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    if (!stays_in_block(instruction)) assign_registers(instruction, routine);
  const std::size_t first_shared = routine.registers.size();
  for (const llvm::BasicBlock& block : function) {
    std::size_t next = first_shared;
    for (const llvm::Instruction& instruction : llvm::make_filter_range(block, stays_in_block)) {
      routine.first_registers[&instruction] = next;
      next += leaves_of(instruction.getType(), function.getParent()->getDataLayout()).size();
    }
    routine.registers.resize(std::max(routine.registers.size(), next));
  }
}

void find_dead_ends(Routine& routine) {
  llvm::df_iterator_default_set<const llvm::BasicBlock*> seen;
  for (const llvm::BasicBlock& last : *routine.function)
    if (llvm::isa<llvm::ReturnInst>(last.getTerminator()))
      for (const llvm::BasicBlock* block : llvm::inverse_depth_first_ext(&last, seen))
        routine.blocks[routine.block_numbers.lookup(block)].is_dead_end = false;
}

}  // namespace

llvm::SmallVector<Leaf, 2> leaves_of(llvm::Type* type, const llvm::DataLayout& layout) {
  llvm::SmallVector<Leaf, 2> leaves;
  add_leaves(type, 0, layout, leaves);
  return leaves;
}

Place place_of(const llvm::Function& function) {
  const llvm::DISubprogram* source = function.getSubprogram();
  return source != nullptr ? Place{source->getFilename().str(), source->getLine(), 1} : Place{};
}

Place place_of(const llvm::Instruction& instruction) {
  if (const llvm::DILocation* location = instruction.getDebugLoc().get();
      location != nullptr && location->getLine() != 0)
    return {location->getFilename().str(), location->getLine(), std::max(location->getColumn(), 1U)};
  return place_of(*instruction.getFunction());
}

std::unique_ptr<Routine> prepare_routine(llvm::Function& function, const clang::Decl* declaration, bool is_for_gcc) {
  auto routine = std::make_unique<Routine>();
  routine->function = &function;
  llvm::EliminateUnreachableBlocks(function);
  insert_markers(function);
  split_vectors(function);
  replace_selects(function);
  promote_locals(function, *routine);
  end_blocks_at_calls(function);

  routine->loops.analyze(llvm::DominatorTree(function));
  const llvm::ReversePostOrderTraversal<const llvm::Function*> order(&function);
  for (const llvm::BasicBlock* block : order) {
    routine->block_numbers[block] = routine->blocks.size();
    routine->blocks.push_back({block, routine->loops.getLoopFor(block)});
  }
  find_dead_ends(*routine);
  assign_all_registers(function, *routine);

  if (const auto* source = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration)) {
    routine->name = source->getNameAsString();
    routine->is_entry = is_entry(*source);
    routine->obstacle = obstacle_in_source(*source, is_for_gcc);
    for (const auto& [begin, end] : static_initializers(*source))
      for (const llvm::Instruction& instruction : llvm::instructions(function))
        if (llvm::isa<llvm::CallBase>(instruction) && begin <= place_of(instruction) && place_of(instruction) <= end)
          routine->static_calls.insert(&instruction);
  }
  if (!routine->obstacle && llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, routine->loops))
    routine->obstacle = {.cause = "a jump leads into the middle of a loop", .place = place_of(function)};
  return routine;
}

}  // namespace stagecraft::by_value
