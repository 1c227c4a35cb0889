#include "translator/by_value/program/private_globals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <map>

#include "translator/by_value/program/marks.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::by_value {
namespace {

/// All the instructions that touch a global.
struct GlobalAccesses {
  bool is_complete = true;  ///< Its address goes nowhere else.
  bool is_written = false;
  llvm::DenseSet<const llvm::Instruction*> reads;
  llvm::DenseSet<const llvm::Instruction*> whole_writes;
};

class AccessFinder {
 public:
  AccessFinder(PlainProgram& program, llvm::GlobalVariable& global) : program_(program), global_(global) {}

  GlobalAccesses find() {
    // Preparing a function changes its uses.
    for (const llvm::Function* function : functions_reaching(global_))
      program_.routine(const_cast<llvm::Function&>(*function));
    pointers_.insert(&global_);
    for (std::size_t next = 0; next < pointers_.size() && found_.is_complete; ++next)
      for (llvm::Use& use : pointers_[next]->uses()) visit(use);
    return std::move(found_);
  }

 private:
  void visit(llvm::Use& use) {
    llvm::User* user = use.getUser();
    if (llvm::isa<llvm::GEPOperator, llvm::PHINode>(user)) {
      pointers_.insert(user);
    } else if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(user); load != nullptr && load->isSimple()) {
      found_.reads.insert(load);
    } else if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
               store != nullptr && store->isSimple() && use.getOperandNo() == 1) {
      add_write(use, layout().getTypeStoreSize(store->getValueOperand()->getType()));
    } else if (const auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(user); block != nullptr && !block->isVolatile()) {
      const auto* length = llvm::dyn_cast<llvm::ConstantInt>(block->getLength());
      if (use.getOperandNo() == 0) return add_write(use, length != nullptr ? length->getZExtValue() : 0);
      found_.reads.insert(block);
    } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(user); call != nullptr && call->isArgOperand(&use)) {
      visit_argument(*call, use.getOperandNo());
    } else if (!llvm::isa<llvm::ICmpInst>(user)) {
      found_.is_complete = false;
    }
  }

  void visit_argument(llvm::CallBase& call, unsigned position) {
    llvm::Function* callee = call.getCalledFunction();
    if (callee != nullptr && !callee->isDeclaration() && !callee->isInterposable() && position < callee->arg_size()) {
      program_.routine(*callee);
      pointers_.insert(callee->getArg(position));
      return;
    }
    const OutsideFunction* outside = callee != nullptr ? find_outside_function(callee->getName()) : nullptr;
    found_.is_complete &= outside != nullptr && outside->only_reads && !call.getType()->isPointerTy();
    found_.reads.insert(&call);
  }

  void add_write(const llvm::Use& address, std::uint64_t size) {
    found_.is_written = true;
    if (address.get() == &global_ && size >= layout().getTypeStoreSize(global_.getValueType()))
      found_.whole_writes.insert(llvm::cast<llvm::Instruction>(address.getUser()));
  }

  const llvm::DataLayout& layout() const { return program_.module().getDataLayout(); }

  PlainProgram& program_;
  llvm::GlobalVariable& global_;
  llvm::SetVector<llvm::Value*> pointers_;
  GlobalAccesses found_;
};

/// Follows one fact through the program: that the global has been set.
class ScratchProof {
 public:
  ScratchProof(PlainProgram& program, const GlobalAccesses& accesses, const llvm::Function& entry)
      : program_(program), accesses_(accesses), entry_(entry) {}

  /// Any function that unseen code can call may start with it unset.
  bool holds(const llvm::DenseSet<const llvm::Function*>& users) {
    for (const llvm::Function* function : users)
      if (!function->hasLocalLinkage() || function->hasAddressTaken() || function == &entry_)
        is_set_after(const_cast<llvm::Function&>(*function), false);
    return !reads_unset_;
  }

 private:
  bool is_set_after(llvm::Function& function, bool is_set) {
    // A recursive call is followed as one that starts with nothing set, and is taken to leave nothing set.
    if (const auto [known, is_new] = results_.try_emplace({&function, is_set}, false); !is_new) return known->second;
    const Routine& routine = program_.routine(function);
    std::vector<bool> is_set_at(routine.blocks.size(), true);
    is_set_at[0] = is_set;
    bool is_set_at_end = true;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const auto [number, block] : llvm::enumerate(routine.blocks)) {
        bool fact = is_set_at[number];
        for (const llvm::Instruction& instruction : *block.code) fact = is_set_after(instruction, fact);
        if (llvm::isa<llvm::ReturnInst>(block.code->getTerminator())) is_set_at_end &= fact;
        for (const llvm::BasicBlock* next : llvm::successors(block.code)) {
          const unsigned target = routine.block_numbers.lookup(next);
          if (is_set_at[target] && (!fact || next->isEHPad())) {
            is_set_at[target] = false;
            has_changed = true;
          }
        }
      }
    }
    return results_[{&function, is_set}] = is_set_at_end;
  }

  bool is_set_after(const llvm::Instruction& instruction, bool is_set) {
    reads_unset_ |= !is_set && accesses_.reads.contains(&instruction);
    if (accesses_.whole_writes.contains(&instruction)) return true;
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr || llvm::isa<llvm::IntrinsicInst>(call)) return is_set;
    llvm::Function* callee = call->getCalledFunction();
    if (callee == nullptr || callee->isInterposable()) return false;
    if (!callee->isDeclaration()) return is_set_after(*callee, is_set) && callee != &entry_;
    const OutsideFunction* outside = find_outside_function(callee->getName());
    return is_set && (marker_of(*callee) != Mark::None || (outside != nullptr && outside->forgets));
  }

  PlainProgram& program_;
  const GlobalAccesses& accesses_;
  const llvm::Function& entry_;
  std::map<std::pair<const llvm::Function*, bool>, bool> results_;
  bool reads_unset_ = false;
};

}  // namespace

llvm::DenseSet<const llvm::Function*> functions_reaching(const llvm::GlobalVariable& global) {
  llvm::DenseSet<const llvm::Function*> functions;
  llvm::SetVector<const llvm::Value*> seen;
  seen.insert(&global);
  for (std::size_t next = 0; next < seen.size(); ++next) {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(seen[next])) functions.insert(function);
    for (const llvm::User* user : seen[next]->users()) {
      const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
      seen.insert(instruction != nullptr ? instruction->getFunction() : user);
    }
  }
  return functions;
}

PrivateUse classify_private_global(PlainProgram& program, llvm::GlobalVariable& global, const llvm::Function& entry) {
  if (!global.hasLocalLinkage() || global.hasSection()) return PrivateUse::Lasting;
  const GlobalAccesses accesses = AccessFinder(program, global).find();
  if (!accesses.is_complete) return PrivateUse::Lasting;
  if (!accesses.is_written) return PrivateUse::NeverWritten;
  return ScratchProof(program, accesses, entry).holds(functions_reaching(global)) ? PrivateUse::Scratch
                                                                                  : PrivateUse::Lasting;
}

}  // namespace stagecraft::by_value
