#include "translator/run/conditional_throws.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace stagecraft::run {
namespace {

/// The calls that throw what has been stored in this slot.
std::vector<llvm::CallBase*> throws_of(llvm::Value& slot) {
  std::vector<llvm::CallBase*> throws;
  for (llvm::User* access : slot.users()) {
    auto* const store = llvm::dyn_cast<llvm::StoreInst>(access);
    if (store == nullptr || llvm::isa<llvm::Constant>(store->getValueOperand())) continue;
    for (llvm::User* user : store->getValueOperand()->users())
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(user);
          call != nullptr && call->getCalledOperand()->getName() == "__cxa_throw")
        throws.push_back(call);
  }
  return throws;
}

}  // namespace

void keep_conditional_exceptions(llvm::Module& module) {
  llvm::Function* const release = module.getFunction("__cxa_free_exception");
  if (release == nullptr) return;
  for (llvm::User* user : release->users()) {
    auto* const call = llvm::dyn_cast<llvm::CallInst>(user);
    auto* const saved = call != nullptr ? llvm::dyn_cast<llvm::LoadInst>(call->getArgOperand(0)) : nullptr;
    if (saved == nullptr || !saved->getPointerOperand()->getName().starts_with("cond-cleanup.save")) continue;
    llvm::Value& slot = *saved->getPointerOperand();
    for (llvm::CallBase* thrown : throws_of(slot))
      llvm::IRBuilder<>(thrown).CreateStore(llvm::Constant::getNullValue(saved->getType()), &slot);
    llvm::Instruction* const guarded =
        llvm::SplitBlockAndInsertIfThen(llvm::IRBuilder<>(call).CreateIsNotNull(saved), call->getIterator(), false);
    call->moveBefore(*guarded->getParent(), guarded->getIterator());
  }
}

}  // namespace stagecraft::run
