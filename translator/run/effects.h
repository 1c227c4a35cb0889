// Which of a first stage's instructions reach beyond its own stack and heap, and constant data.
#pragma once

#include <llvm/IR/Instructions.h>

#include <optional>
#include <string>

#include "translator/front_end/outside_functions.h"
#include "translator/run/generate_ir.h"

namespace stagecraft::run {

struct Effect {
  std::string name;  ///< As a predicate: "calls 'isatty'".
  Licence needs = Licence::Promise;
  /// If it is one only for some arguments, or only where it sets errno.
  const OutsideFunction* listed = nullptr;
};

class EffectFinder {
 public:
  EffectFinder(const GeneratedIr& ir, const TwoStageProgram& program) : ir_(ir), program_(program) {}

  /// Taking the address of mutable data counts as touching it, so no pointer to it can arise unnoticed.
  std::optional<Effect> of(const llvm::Instruction& instruction, bool is_users) const;
  /// Whether it is an outside function whose calls may be effects.
  bool needs_check(const llvm::Function& function) const;

 private:
  std::optional<Effect> of_callee(const llvm::Function& callee, bool is_users) const;
  std::optional<Effect> of_call(const llvm::CallBase& call, bool is_users) const;
  bool is_changing(const llvm::GlobalVariable& global) const;
  /// The mutable or replaceable global that a constant leads to, through constant data.
  const llvm::GlobalValue* changing_within(const llvm::Constant& root) const;

  const GeneratedIr& ir_;
  const TwoStageProgram& program_;
  mutable llvm::DenseMap<const llvm::Constant*, const llvm::GlobalValue*> reached_;
  mutable llvm::DenseMap<const llvm::Function*, std::string> names_;
};

}  // namespace stagecraft::run
