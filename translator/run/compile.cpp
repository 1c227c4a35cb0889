#include "translator/run/compile.h"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

void initialize_native_target() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
  });
}

std::unique_ptr<llvm::Module> generate_what_is_needed(const Compilation& compilation,
                                                      const std::set<std::string>& exported, SourceMap& sources,
                                                      llvm::LLVMContext& context) {
  for (IrOptions options = {!exported.empty(), !compilation.is_foreign};; options.may_skip_staged_functions = false) {
    GeneratedIr ir = generate_ir(compilation, options, sources, context);
    prune(ir, exported, sources);
    drop_unused(*ir.module);
    const auto is_needed = [&](const std::string& symbol) {
      return ir.module->getFunction(symbol) != nullptr || exported.contains(symbol);
    };
    if (llvm::any_of(ir.skipped, is_needed)) continue;
    guard_effects(ir, sources);
    return std::move(ir.module);
  }
}

/// The first stage runs once, so its code is selected quickly rather than well.
std::unique_ptr<llvm::TargetMachine> make_quick_machine(const llvm::Module& module) {
  const auto& triple = module.getTargetTriple();
  std::string error;
  const llvm::Target* const target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) throw std::logic_error(error);
  llvm::TargetOptions options;
  options.TrapUnreachable = true;
  options.UseInitArray = true;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(triple, "", "", options, llvm::Reloc::PIC_,
                                                                          std::nullopt, llvm::CodeGenOptLevel::None));
}

std::string emit_object(llvm::Module& module, llvm::TargetMachine& machine) {
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile))
    throw std::logic_error("LLVM cannot write object files for this machine");
  passes.run(module);
  return std::string(object);
}

}  // namespace

std::string compile_with_joins(const Compilation& compilation, const std::set<std::string>& exported,
                               SourceMap& sources, bool is_algebraic) {
  initialize_native_target();
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> generated = generate_what_is_needed(compilation, exported, sources, context);
  llvm::Module& module = *generated;
  const std::unique_ptr<llvm::TargetMachine> machine = make_quick_machine(module);

  if (is_algebraic) make_quarter_turns_exact(module);
  const Roles roles(module, sources);
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    if (roles.is_users(function)) mark_users_code(function, sources);
    zero_new_locals(function, roles.origin_of(function) == Origin::Header);
  }
  simplify(module, roles, *machine);
  list_globals(module);
  insert_joins(module, Roles(module, sources), sources);
  return emit_object(module, *machine);
}

std::string compile_linked_source(const Compilation& compilation) {
  initialize_native_target();
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = generate_linked_ir(compilation, context);
  return emit_object(*module, *make_quick_machine(*module));
}

}  // namespace stagecraft::run
