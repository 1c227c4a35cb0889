#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/FunctionAttrs.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/IPO/Inliner.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Local.h>

#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

/// Enough for accessors and iterators. More would cost more to compile than it saves at run time.
constexpr int inline_threshold = 45;

constexpr llvm::StringRef keeps_shape = "stagecraft-keeps-shape";

/// SimplifyCFG may copy a call into its predecessors, and paths would not meet at the copies.
struct SimplifyControlFlow : llvm::PassInfoMixin<SimplifyControlFlow> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if (!function.hasFnAttribute(keeps_shape)) return llvm::SimplifyCFGPass().run(function, analyses);
    return llvm::removeUnreachableBlocks(function) ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
  }
};

void protect_joins(llvm::Function& function, const Roles& roles) {
  function.removeFnAttr(llvm::Attribute::OptimizeNone);
  function.removeFnAttr(llvm::Attribute::AlwaysInline);
  function.addFnAttr(llvm::Attribute::NoInline);
  function.addFnAttr(keeps_shape);
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction); call != nullptr && roles.tracing.contains(*call)) {
      call->removeFnAttr(llvm::Attribute::AlwaysInline);
      call->setIsNoInline();
    }
}

void run_passes(llvm::ModulePassManager& passes, llvm::Module& module, llvm::TargetMachine& machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  passes.run(module, modules);
}

}  // namespace

void drop_unused(llvm::Module& module) {
  llvm::ModuleAnalysisManager unused;
  llvm::GlobalDCEPass().run(module, unused);
}

void simplify(llvm::Module& module, const Roles& roles, llvm::TargetMachine& machine) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.removeFnAttr(llvm::Attribute::InlineHint);
    if (roles.may_join(function)) protect_joins(function, roles);
  }

  llvm::FunctionPassManager tidy;
  tidy.addPass(llvm::SROAPass(llvm::SROAOptions::PreserveCFG));
  tidy.addPass(llvm::EarlyCSEPass());
  tidy.addPass(SimplifyControlFlow());
  tidy.addPass(llvm::ADCEPass());
  llvm::ModuleInlinerWrapperPass inliner(llvm::getInlineParams(inline_threshold), false);
  inliner.getPM().addPass(llvm::createCGSCCToFunctionPassAdaptor(std::move(tidy)));
  inliner.getPM().addPass(llvm::PostOrderFunctionAttrsPass());

  llvm::ModulePassManager passes;
  passes.addPass(std::move(inliner));
  passes.addPass(llvm::GlobalDCEPass());
  run_passes(passes, module, machine);
  for (llvm::Function& function : module)
    if (function.hasFnAttribute(keeps_shape)) llvm::removeUnreachableBlocks(function);
}

}  // namespace stagecraft::run
