// Near a quarter turn, the smaller of the sine and the cosine is the distance to it, and the larger is 1 already.
#include <llvm/IR/IRBuilder.h>

#include <cmath>
#include <numbers>

#include "passes/simplify/quarter_turns.h"
#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

void snap_to_zero(llvm::CallInst& call) {
  llvm::Type* type = call.getType();
  llvm::IRBuilder<> out(call.getNextNode());
  out.SetCurrentDebugLocation(call.getDebugLoc());
  std::vector<llvm::Use*> uses;
  for (llvm::Use& use : call.uses()) uses.push_back(&use);
  const auto number = [&](double value) { return llvm::ConstantFP::get(type, value); };
  llvm::Value* angle = out.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, call.getArgOperand(0));
  // That is between 2 and 4 ulp of the angle.
  llvm::Value* reach = out.CreateFMul(angle, number(std::ldexp(1, 2 - type->getFPMantissaWidth())));
  llvm::Value* is_near = out.CreateFCmpOLT(out.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, &call), reach);
  llvm::Value* is_modest =
      out.CreateFCmpOLT(angle, number((simplify::most_quarter_turns + 0.5) * std::numbers::pi / 2));
  llvm::Value* exact = out.CreateSelect(out.CreateAnd(is_near, is_modest), number(0), &call);
  for (llvm::Use* use : uses) use->set(exact);
}

}  // namespace

void make_quarter_turns_exact(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() || !function.getReturnType()->isFloatingPointTy() || function.arg_size() != 1 ||
        !simplify::phase_of_sine(function.getName()))
      continue;
    for (llvm::User* user : function.users())
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(user); call != nullptr && call->getCalledFunction() == &function)
        snap_to_zero(*call);
  }
}

}  // namespace stagecraft::run
