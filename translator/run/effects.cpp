#include "translator/run/effects.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

namespace stagecraft::run {
namespace {

/// As the table has it: without template arguments, ABI tags and the standard library's inline namespaces.
std::string table_name_of(llvm::StringRef symbol) {
  llvm::ItaniumPartialDemangler demangler;
  const std::string mangled = symbol.str();
  if (demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction()) return mangled;
  const auto take = [](char* text) { return std::string(std::unique_ptr<char, void (*)(void*)>(text, free).get()); };
  std::string scope;
  unsigned depth = 0;
  for (const char character : take(demangler.getFunctionDeclContextName(nullptr, nullptr))) {
    depth += character == '<' ? 1 : 0;
    if (depth == 0) scope += character;
    depth -= character == '>' ? 1 : 0;
  }
  scope = llvm::Regex("^std::(__cxx11|__1)").sub("std", scope);
  scope = llvm::Regex("^std::(i|o|io)stream").sub("std::basic_\\1stream", scope);
  return (scope.empty() ? "" : scope + "::") + take(demangler.getFunctionBaseName(nullptr, nullptr));
}

bool is_replaceable(const llvm::GlobalValue& value) {
  return value.hasExternalWeakLinkage() || value.hasWeakAnyLinkage();
}

bool is_machine_free(const llvm::Function& intrinsic) {
  switch (intrinsic.getIntrinsicID()) {
    case llvm::Intrinsic::returnaddress:
    case llvm::Intrinsic::frameaddress:
    case llvm::Intrinsic::addressofreturnaddress:
    case llvm::Intrinsic::thread_pointer:
      return false;
    case llvm::Intrinsic::assume:
    case llvm::Intrinsic::trap:
    case llvm::Intrinsic::ubsantrap:
    case llvm::Intrinsic::stacksave:
    case llvm::Intrinsic::stackrestore:
    case llvm::Intrinsic::vastart:
    case llvm::Intrinsic::vaend:
    case llvm::Intrinsic::vacopy:
    case llvm::Intrinsic::prefetch:
    case llvm::Intrinsic::experimental_noalias_scope_decl:
    case llvm::Intrinsic::var_annotation:
    case llvm::Intrinsic::ptr_annotation:
    case llvm::Intrinsic::launder_invariant_group:
    case llvm::Intrinsic::experimental_constrained_fcmp:
    case llvm::Intrinsic::experimental_constrained_fcmps:
    case llvm::Intrinsic::experimental_constrained_fpext:
    case llvm::Intrinsic::experimental_constrained_fptosi:
    case llvm::Intrinsic::experimental_constrained_fptoui:
      return true;
    default:
      return intrinsic.onlyAccessesArgMemory() || intrinsic.onlyReadsMemory();
  }
}

/// A barrier for the optimizer, or a comment.
bool is_idle(const llvm::InlineAsm& assembly) {
  return llvm::all_of(llvm::split(assembly.getAsmString(), '\n'),
                      [](llvm::StringRef line) { return line.trim().empty() || line.trim().starts_with("#"); });
}

/// A difference of pointers is the same wherever their object lies.
bool shows_address(const llvm::Instruction& instruction) {
  return llvm::isa<llvm::PtrToIntInst>(instruction) && !instruction.getName().starts_with("sub.ptr.") &&
         !instruction.getName().starts_with("memptr");
}

}  // namespace

bool EffectFinder::is_changing(const llvm::GlobalVariable& global) const {
  const llvm::StringRef name = global.getName();
  // Type information, virtual tables, the flags of initializers, and what only steers the library's own locking.
  if (name.starts_with("_ZT") || name.starts_with("_ZGV") ||
      llvm::is_contained({"__dso_handle", "__libc_single_threaded", "_ZSt7nothrow", "__tls_guard"}, name))
    return false;
  if (program_.unsteady_globals.contains(name.str())) return true;
  if (const auto known = ir_.declared.find(name); known != ir_.declared.end()) return !known->second.is_steady;
  return !global.isConstant() || global.isDeclaration();
}

const llvm::GlobalValue* EffectFinder::changing_within(const llvm::Constant& root) const {
  if (const auto known = reached_.find(&root); known != reached_.end()) return known->second;
  llvm::SetVector<const llvm::Constant*> reached;
  reached.insert(&root);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto* global = llvm::dyn_cast<llvm::GlobalValue>(reached[next]);
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(reached[next]);
    if (global != nullptr && (ir_.replaceable.contains(global->getName()) || (variable && is_changing(*variable))))
      return reached_[&root] = global;
    if (global != nullptr && variable == nullptr) continue;
    for (const llvm::Value* part : reached[next]->operand_values())
      if (llvm::isa<llvm::Constant>(part) && !llvm::isa<llvm::ConstantData>(part))
        reached.insert(llvm::cast<llvm::Constant>(part));
  }
  return reached_[&root] = nullptr;
}

std::optional<Effect> EffectFinder::of_callee(const llvm::Function& callee, bool is_users) const {
  if (!callee.isDeclaration()) return std::nullopt;
  // A static_ object may use its library, but the user's own effects are not that library's.
  const Licence of_library = is_users ? Licence::Promise : Licence::Object;
  if (callee.isConstrainedFPIntrinsic() && !is_machine_free(callee)) return Effect{"depends on the rounding mode"};
  if (callee.isIntrinsic()) return is_machine_free(callee) ? std::nullopt : std::optional(Effect{"reads the machine"});
  std::string& name = names_[&callee];
  if (name.empty()) name = table_name_of(callee.getName());
  if (name.starts_with("stage::engine::") || name.starts_with("__sanitizer_annotate")) return std::nullopt;
  const OutsideFunction* listed = find_outside_function(name);
  const std::string calls = "calls '" + name + "'";
  if (listed == nullptr || listed->reads == Reads::World) return Effect{calls, of_library};
  if (listed->reads == Reads::Files) return Effect{calls, Licence::Object};
  if (listed->reads == Reads::RoundingMode && program_.module.semantics.rounds_dynamically)
    return Effect{calls + ", which depends on the rounding mode"};
  if (listed->reads == Reads::Locale || listed->reads == Reads::Exception || listed->may_set_errno)
    return Effect{calls, Licence::Promise, listed};
  return std::nullopt;
}

bool EffectFinder::needs_check(const llvm::Function& function) const {
  return !function.isIntrinsic() && !is_replaceable(function) && of_callee(function, true);
}

std::optional<Effect> EffectFinder::of_call(const llvm::CallBase& call, bool is_users) const {
  if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand()))
    return is_idle(*assembly) ? std::nullopt : std::optional(Effect{"runs inline assembly"});
  if (const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&call); copy != nullptr && copy->isVolatile())
    return Effect{"uses a volatile object"};
  const auto* callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  if (callee == nullptr) return std::nullopt;
  // std::stoi and its like clear errno, test it, and put it back. The conversion between is checked by itself.
  if (callee->getName() == "__errno_location" && call.getFunction()->getName().contains("9__gnu_cxx6__stoa"))
    return std::nullopt;
  return of_callee(*callee, is_users);
}

std::optional<Effect> EffectFinder::of(const llvm::Instruction& instruction, bool is_users) const {
  if (llvm::isa<llvm::LandingPadInst>(instruction)) return std::nullopt;
  for (const llvm::Value* operand : instruction.operand_values()) {
    if (!llvm::isa<llvm::Constant>(operand) || llvm::isa<llvm::ConstantData>(operand)) continue;
    const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(operand);
    if (is_users && expression != nullptr && expression->getOpcode() == llvm::Instruction::PtrToInt &&
        !llvm::isa<llvm::Function>(expression->getOperand(0)) && !instruction.getName().starts_with("sub.ptr."))
      return Effect{"uses an address as a number"};
    const llvm::GlobalValue* global = changing_within(*llvm::cast<llvm::Constant>(operand));
    if (global == nullptr) continue;
    const auto declared = ir_.declared.find(global->getName());
    const bool is_own = is_users || (declared != ir_.declared.end() && declared->second.is_users);
    return Effect{"uses '" + llvm::demangle(global->getName()) + "', which may be different at run time",
                  is_own ? Licence::Promise : Licence::Object};
  }
  if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) return of_call(*call, is_users);
  if (instruction.isVolatile()) return Effect{"uses a volatile object"};
  if (is_users && shows_address(instruction)) return Effect{"uses an address as a number"};
  return std::nullopt;
}

}  // namespace stagecraft::run
