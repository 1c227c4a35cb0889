// The guard. Code that runs at build time may touch its own stack and heap, and constant data. Before anything else,
// this pass calls the engine, which ends the path unless a `static_` has licensed it.
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "translator/run/effects.h"
#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

/// Where the code goes on after a call that returns.
llvm::Instruction* after_return_of(llvm::CallBase& call) {
  auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(&call);
  if (invoke == nullptr) return call.getNextNode();
  return llvm::SplitBlockPredecessors(invoke->getNormalDest(), {invoke->getParent()}, "")->getTerminator();
}

bool is_destructor_call(const llvm::CallBase& call) {
  return call.arg_size() != 0 && llvm::is_contained({"D1Ev", "D2Ev"}, call.getCalledOperand()->getName().take_back(4));
}

/// Clang puts a destructor's call at the end of the scope. Its object's line says more.
void locate_destructors(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr || !is_destructor_call(*call) || !call->getDebugLoc()) continue;
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(call->getArgOperand(0));
    if (local == nullptr) continue;
    const bool is_temporary = local->getName().starts_with("ref.tmp") || local->getName().starts_with("agg.");
    call->setDebugLoc(
        llvm::DILocation::get(function.getContext(), declaration_line(*local, call->getDebugLoc().getLine()),
                              is_temporary ? temporary_column : variable_column, call->getDebugLoc().getScope()));
  }
}

/// A call through a pointer gets to an outside function by way of one that the guard can see into.
void divert_address(llvm::Function& outside) {
  const auto is_address = [](const llvm::Use& use) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    return call == nullptr || !call->isCallee(&use);
  };
  if (llvm::none_of(outside.uses(), is_address)) return;
  llvm::Function* const detour = llvm::Function::Create(outside.getFunctionType(), llvm::Function::InternalLinkage,
                                                        outside.getName() + ".guarded", outside.getParent());
  outside.replaceUsesWithIf(detour, is_address);
  detour->setAttributes(outside.getAttributes().removeFnAttributes(outside.getContext()));
  detour->addFnAttr(llvm::Attribute::NoInline);
  detour->setUWTableKind(llvm::UWTableKind::Default);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(outside.getContext(), "", detour));
  llvm::CallInst* const call =
      builder.CreateCall(&outside, llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(detour->args())));
  call->setAttributes(outside.getAttributes().removeFnAttributes(outside.getContext()));
  if (outside.isVarArg()) call->setTailCallKind(llvm::CallInst::TCK_MustTail);
  call->getType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(call);
}

class Guard {
 public:
  Guard(const GeneratedIr& ir, const SourceMap& sources)
      : module_(*ir.module),
        program_(sources.program()),
        effects_(ir, program_),
        builder_(module_.getContext()),
        licence_(module_.getOrInsertGlobal("stage_licence", builder_.getInt32Ty())) {
    for (const LicensedSpan& span : program_.licences) spans_[span.line].push_back(span);
  }

  const EffectFinder& effects() const { return effects_; }

  void check(llvm::Function& function, Origin origin, Findings& findings) {
    std::vector<std::pair<llvm::Instruction*, Effect>> found;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      std::optional<Effect> effect = effects_.of(instruction, origin <= Origin::User);
      if (!effect) continue;
      if (origin != Origin::Printed || licence_at(instruction) < effect->needs)
        found.emplace_back(&instruction, std::move(*effect));
      else
        findings.has_licensed_effects = true;
    }
    for (const auto& [instruction, effect] : found) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(instruction);
      findings.has_checks |= call == nullptr || !call->doesNotReturn();
      insert_checks(*instruction, effect);
    }
  }

  /// Raises the licence around each call that has one, and that may come to a check.
  void grant_licences(llvm::Function& function, const Reach& checking) {
    std::vector<llvm::CallBase*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (call == nullptr || licence_at(*call) == Licence::None) continue;
      // An outside function may call back.
      const llvm::Function* callee = call->getCalledFunction();
      if (callee == nullptr || (callee->isDeclaration() && !callee->isIntrinsic()) || checking.contains(*call))
        calls.push_back(call);
    }
    if (calls.empty()) return;
    builder_.SetInsertPointPastAllocas(&function);
    llvm::Value* const inherited = builder_.CreateLoad(builder_.getInt32Ty(), licence_);
    for (llvm::CallBase* call : calls) {
      builder_.SetInsertPoint(call);
      builder_.CreateStore(builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umax, inherited, word(licence_at(*call))),
                           licence_);
      builder_.SetInsertPoint(after_return_of(*call));
      builder_.CreateStore(inherited, licence_);
    }
    for (llvm::BasicBlock& block : function) {
      if (!block.isLandingPad()) continue;
      builder_.SetInsertPoint(block.getFirstInsertionPt());
      builder_.CreateStore(inherited, licence_);
    }
  }

  /// An exception that leaves a licensed call may be caught by a caller that has no licensed call of its own.
  void revoke_in_handlers(llvm::Function& function) {
    llvm::Value* inherited = nullptr;
    for (llvm::BasicBlock& block : function) {
      if (!block.isLandingPad() || block.getLandingPadInst()->getNumClauses() == 0) continue;
      if (inherited == nullptr) {
        builder_.SetInsertPointPastAllocas(&function);
        inherited = builder_.CreateLoad(builder_.getInt32Ty(), licence_);
      }
      builder_.SetInsertPoint(block.getFirstInsertionPt());
      builder_.CreateStore(inherited, licence_);
    }
  }

 private:
  template <class Enum>
  llvm::Value* word(Enum value) {
    return builder_.getInt32(static_cast<std::uint32_t>(value));
  }

  Licence licence_at(const llvm::Instruction& instruction) const {
    Licence licence = Licence::None;
    const llvm::DebugLoc& place = instruction.getDebugLoc();
    const auto on_line = place ? spans_.find(place.getLine()) : spans_.end();
    if (on_line == spans_.end()) return licence;
    for (const LicensedSpan& span : on_line->second)
      if (span.begin <= place.getCol() && place.getCol() < span.end) licence = std::max(licence, span.licence);
    return licence;
  }

  void call_engine(const char* name, const std::string& what, llvm::ArrayRef<llvm::Value*> rest) {
    llvm::Constant*& text = texts_[what];
    if (text == nullptr) text = builder_.CreateGlobalString(what, ".str.effect");
    llvm::SmallVector<llvm::Value*> arguments = {text};
    llvm::append_range(arguments, rest);
    llvm::SmallVector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    builder_
        .CreateCall(module_.getOrInsertFunction(name, llvm::FunctionType::get(builder_.getVoidTy(), types, false)),
                    arguments)
        ->setDoesNotThrow();
  }

  /// The call stands if it leaves errno alone.
  void watch_errno(llvm::CallBase& call, const Effect& effect) {
    llvm::Value* const error =
        builder_.CreateCall(module_.getOrInsertFunction("__errno_location", builder_.getPtrTy()));
    llvm::Value* const before = builder_.CreateLoad(builder_.getInt32Ty(), error);
    builder_.CreateStore(builder_.getInt32(0), error);
    llvm::Instruction* const next = after_return_of(call);
    builder_.SetInsertPoint(next);
    llvm::Value* const after = builder_.CreateLoad(builder_.getInt32Ty(), error);
    llvm::Value* const is_set = builder_.CreateIsNotNull(after);
    builder_.CreateStore(builder_.CreateSelect(is_set, after, before), error);
    builder_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(is_set, next, false));
    builder_.SetCurrentDebugLocation(call.getDebugLoc());
    call_engine("stage_effect", effect.name + ", which sets errno", {word(Licence::Promise)});
  }

  void insert_checks(llvm::Instruction& instruction, const Effect& effect) {
    builder_.SetInsertPoint(llvm::isa<llvm::PHINode>(instruction) ? &*instruction.getParent()->getFirstInsertionPt()
                                                                  : &instruction);
    const OutsideFunction* const listed = effect.listed;
    if (listed == nullptr) return call_engine("stage_effect", effect.name, {word(effect.needs)});
    auto& call = llvm::cast<llvm::CallBase>(instruction);
    if (listed->reads == Reads::Exception)
      call_engine("stage_reads_exception", "throws again what was caught at run time", {});
    if (listed->reads == Reads::Locale) {
      llvm::Value* tested = listed->tested < call.arg_size() ? call.getArgOperand(listed->tested) : word(0);
      llvm::Value* const zero = machine_word(module_, 0);
      tested = tested->getType()->isIntegerTy()   ? builder_.CreateSExtOrTrunc(tested, zero->getType())
               : tested->getType()->isPointerTy() ? builder_.CreatePtrToInt(tested, zero->getType())
                                                  : zero;
      call_engine("stage_reads_locale", effect.name + ", which reads the locale", {word(listed->locale_free), tested});
    }
    if (listed->may_set_errno && !call.isMustTailCall() && !call.doesNotAccessMemory()) watch_errno(call, effect);
  }

  llvm::Module& module_;
  const TwoStageProgram& program_;
  EffectFinder effects_;
  llvm::IRBuilder<> builder_;
  llvm::Constant* licence_;
  std::map<unsigned, std::vector<LicensedSpan>> spans_;
  llvm::StringMap<llvm::Constant*> texts_;
};

}  // namespace

void guard_effects(const GeneratedIr& ir, SourceMap& sources) {
  llvm::Module& module = *ir.module;
  Guard guard(ir, sources);
  for (llvm::Function* function : llvm::to_vector(llvm::make_pointer_range(module)))
    if (guard.effects().needs_check(*function)) divert_address(*function);

  const llvm::DenseMap<const llvm::Function*, Origin> origins = find_origins(module, sources);
  std::vector<llvm::Function*> printed;
  for (llvm::Function* function : llvm::to_vector(llvm::make_pointer_range(module))) {
    const Origin origin = origins.at(function);
    if (function->isDeclaration() || origin == Origin::Header || function->getName() == initialize_globals) continue;
    if (origin == Origin::Printed) {
      locate_destructors(*function);
      printed.push_back(function);
    }
    guard.check(*function, origin, sources.findings);
  }

  std::vector<const llvm::Function*> checks;
  for (const char* name : {"stage_effect", "stage_reads_locale", "stage_reads_exception"})
    if (const llvm::Function* function = module.getFunction(name)) checks.push_back(function);
  if (checks.empty() && sources.program().licences.empty()) return;
  const Reach checking(module, checks, find_origins(module, sources));
  for (llvm::Function* function : printed) {
    guard.grant_licences(*function, checking);
    if (!sources.program().licences.empty()) guard.revoke_in_handlers(*function);
  }
}

}  // namespace stagecraft::run
