#include "translator/run/compile.h"

#include <llvm/IR/DebugInfo.h>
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

void shorten_file_names(llvm::Module& module, const std::string& prefix) {
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  const auto shorten = [&](const llvm::DIScope* scope) {
    if (llvm::StringRef name = scope->getFilename(); name.consume_front(prefix))
      scope->getFile()->replaceOperandWith(0, llvm::MDString::get(module.getContext(), name));
  };
  llvm::for_each(finder.compile_units(), shorten);
  llvm::for_each(finder.subprograms(), shorten);
  llvm::for_each(finder.scopes(), shorten);
  module.setSourceFileName("");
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

std::string compile_with_joins(Reading& reading, const std::set<std::string>& exported, SourceMap& sources,
                               bool is_algebraic, const std::string& checkout) {
  initialize_native_target();
  llvm::LLVMContext context;
  GeneratedIr ir = generate_ir(reading, !exported.empty(), sources, context);
  llvm::Module& module = *ir.module;
  prune(ir, exported, sources);
  drop_unused(module);
  guard_effects(ir, sources);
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
  if (!checkout.empty()) shorten_file_names(module, checkout);
  return emit_object(module, *machine);
}

std::string compile_linked_source(const Compilation& compilation) {
  initialize_native_target();
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = generate_linked_ir(compilation, context);
  return emit_object(*module, *make_quick_machine(*module));
}

}  // namespace stagecraft::run
