#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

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
  llvm::Value* word(std::uint64_t number) { return machine_word(*builder_.GetInsertBlock()->getModule(), number); }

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
    return call("stage_push_bytes", builder_.getPtrTy(), {size, word(alignment)});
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
      llvm::Value* const count = builder_.CreateZExtOrTrunc(local->getArraySize(), word(0)->getType());
      llvm::Value* const each = word(local->getDataLayout().getTypeAllocSize(local->getAllocatedType()));
      local->replaceAllUsesWith(push_bytes(builder_.CreateMul(count, each), local->getAlign().value()));
      local->eraseFromParent();
    } else if (id == llvm::Intrinsic::stacksave) {
      instruction.replaceAllUsesWith(push_bytes(word(0), 1));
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

llvm::Value* move_to_data_stack(llvm::Function& function) {
  copy_by_value_parameters(function);
  return FrameBuilder(function).build();
}

}  // namespace stagecraft::run
