// Variables are followed through the optimizer by name, which is far cheaper than full debug information: an alloca is
// renamed "#index#", and SROA derives the names of its values from that.
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "runtime/engine/protocol.h"
#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

using stage::engine::protocol::no_variable;

void mark_variables(llvm::Function& function, const std::vector<FirstStageVariable>& variables) {
  unsigned last_line = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    if (instruction.getDebugLoc()) last_line = std::max(last_line, instruction.getDebugLoc().getLine());
  std::vector<std::uint32_t> candidates;
  for (std::uint32_t index = 0; index < variables.size(); ++index)
    if (function.getSubprogram()->getLine() <= variables[index].line && variables[index].line <= last_line)
      candidates.push_back(index);

  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (local == nullptr) continue;
    const unsigned line = declaration_line(*local, function.getSubprogram()->getLine());
    for (const std::uint32_t index : candidates) {
      // Clang makes a name unique with digits, and calls a parameter's copy "name.addr".
      llvm::StringRef name = local->getName().split('.').first;
      if (variables[index].line < line || !name.consume_front(variables[index].printed_name) ||
          !llvm::all_of(name, llvm::isDigit))
        continue;
      local->setName("#" + llvm::Twine(index) + "#");
      break;
    }
  }
}

void mark_container_destructors(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* key = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (key == nullptr || !key->getCalledOperand()->getName().starts_with("_ZN5stage5keyedC") ||
        !llvm::isa<llvm::AllocaInst>(key->getArgOperand(1)))
      continue;
    for (llvm::User* user : key->getArgOperand(1)->users()) {
      auto* const call = llvm::dyn_cast<llvm::CallBase>(user);
      if (call == nullptr || call->arg_size() != 1 ||
          !llvm::is_contained({"D1Ev", "D2Ev"}, call->getCalledOperand()->getName().take_back(4)))
        continue;
      call->addFnAttr(llvm::Attribute::get(function.getContext(), destroys_container));
      call->setIsNoInline();
    }
  }
}

void record_loops(const llvm::Function& function, SourceMap& sources) {
  for (const llvm::BasicBlock& block : function) {
    const llvm::MDNode* const loop = block.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
    if (loop == nullptr || loop->getNumOperands() < 3) continue;
    const auto* begin = llvm::dyn_cast<llvm::DILocation>(loop->getOperand(1));
    const auto* end = llvm::dyn_cast<llvm::DILocation>(loop->getOperand(2));
    if (begin != nullptr && end != nullptr) sources.add_loop({compiled_place(*begin), end->getLine()});
  }
}

void check_divisions(llvm::Function& function) {
  std::vector<llvm::Instruction*> divisions;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (!instruction.isIntDivRem() || !instruction.getType()->isIntegerTy()) continue;
    const auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
    if (divisor == nullptr || divisor->isZero()) divisions.push_back(&instruction);
  }
  for (llvm::Instruction* division : divisions) {
    llvm::IRBuilder<> builder(division);
    builder.SetInsertPoint(
        llvm::SplitBlockAndInsertIfThen(builder.CreateIsNull(division->getOperand(1)), division, true));
    builder.SetCurrentDebugLocation(division->getDebugLoc());
    builder.CreateCall(function.getParent()->getOrInsertFunction("stage_divide_by_zero", builder.getVoidTy()))
        ->setDoesNotThrow();
  }
}

std::uint32_t marked_variable(const llvm::Value& value) {
  llvm::StringRef name = value.getName();
  std::uint32_t index = no_variable;
  return name.consume_front("#") && !name.consumeInteger(10, index) ? index : no_variable;
}

}  // namespace

unsigned declaration_line(const llvm::AllocaInst& local, unsigned otherwise) {
  for (const llvm::User* user : local.users())
    if (const auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user);
        marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start && marker->getDebugLoc())
      return marker->getDebugLoc().getLine();
  return otherwise;
}

void mark_users_code(llvm::Function& function, SourceMap& sources) {
  if (sources.origin_of(function.getSubprogram()->getFilename().str()) == Origin::Printed)
    mark_variables(function, sources.program().variables);
  mark_container_destructors(function);
  record_loops(function, sources);
  check_divisions(function);
}

std::uint32_t variable_of(const llvm::Value& value) {
  if (const std::uint32_t variable = marked_variable(value); variable != no_variable) return variable;
  if (llvm::isa<llvm::AllocaInst>(value)) return no_variable;
  // The new value of a variable has no name of its own, but flows into one that has.
  for (const llvm::User* user : value.users())
    if (llvm::isa<llvm::PHINode>(user) && marked_variable(*user) != no_variable) return marked_variable(*user);
  return no_variable;
}

}  // namespace stagecraft::run
