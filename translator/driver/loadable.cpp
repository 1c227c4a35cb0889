#include "translator/driver/loadable.h"

#include <clang/AST/Attr.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <stagecraft/specialize/request.h>

#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/driver/syntax_check.h"

namespace stagecraft {
namespace {

namespace request = stage::specializing::request;

/// Skips the bodies that the program is sure to have, and with them the templates that they would instantiate.
class ProgramsFunctionsSkipper : public clang::ASTConsumer {
  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    return function != nullptr && !function->isCXXClassMember() && !function->isTemplated() &&
           !function->isTemplateInstantiation() && !function->isInlined() &&
           function->getFriendObjectKind() == clang::Decl::FOK_None && function->isExternallyVisible() &&
           !function->hasAttr<clang::SectionAttr>();
  }
};

class LoadableAction : public clang::EmitLLVMOnlyAction {
 public:
  explicit LoadableAction(llvm::LLVMContext& context) : EmitLLVMOnlyAction(&context) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<ProgramsFunctionsSkipper>());
    consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }
};

void export_marked_function(llvm::Module& module) {
  const auto entry = llvm::find_if(module, [](const llvm::Function& f) { return f.getSection() == request::symbol; });
  if (entry == module.end()) throw std::logic_error("the specialized entry was not compiled");
  entry->setName(request::symbol);
  entry->setSection("");
  entry->setComdat(nullptr);
  entry->setLinkage(llvm::GlobalValue::ExternalLinkage);
  entry->setVisibility(llvm::GlobalValue::DefaultVisibility);
}

/// The program has these already, and there must be one of each.
void leave_definitions_to_program(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    if (variable.hasAppendingLinkage()) {
      variable.eraseFromParent();  // The lists of initializers and of what must be kept.
    } else if (variable.hasExternalLinkage() || (!variable.hasLocalLinkage() && !variable.isConstant())) {
      variable.setInitializer(nullptr);
      variable.setComdat(nullptr);
      variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    }
  }
  for (llvm::GlobalAlias& alias : llvm::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (llvm::Function& function : module) {
    if (!function.hasExternalLinkage() || function.getName() == request::symbol) continue;
    function.deleteBody();
    function.setComdat(nullptr);
  }
  llvm::ModuleAnalysisManager no_analyses;
  llvm::GlobalDCEPass().run(module, no_analyses);
}

void refuse_private_state(const llvm::Module& module, const std::string& file) {
  for (const llvm::GlobalVariable& variable : module.globals()) {
    const std::string name = llvm::demangle(variable.getName());
    // Clang's own private variables, such as OpenMP's, hold nothing of the program's.
    if (variable.hasInternalLinkage() && !variable.isConstant() && !name.starts_with("guard variable"))
      throw InputError({file}, "the second stage uses '" + name +
                                   "', which has internal linkage, so code that is loaded at run time cannot reach it; "
                                   "declare it without 'static', outside any unnamed namespace");
  }
}

void compile_bitcode(const std::string& bitcode, const std::string& library, bool uses_openmp) {
  const std::string draft = library + ".draft";
  const std::string clang = clang_path();
  std::vector<llvm::StringRef> command = {clang, "-fuse-ld=lld", "-O2", "-fPIC", "-shared", bitcode, "-o", draft};
  if (uses_openmp) command.emplace_back("-fopenmp");
  if (llvm::sys::ExecuteAndWait(command.front(), command) != 0)
    throw InputError({}, "cannot compile the second stage with " + clang);
  std::filesystem::rename(draft, library);
}

}  // namespace

std::string loadable_declaration(std::string declaration, const std::string& entry) {
  // As an overload, it would make the source's own `specialize<entry>` ambiguous.
  const std::size_t name = declaration.find(entry.substr(entry.rfind(':') + 1) + "(");
  if (name == std::string::npos) throw std::logic_error("the declaration of an entry lacks its name");
  declaration.insert(name, "stagecraft_specialized_");
  return std::string("__attribute__((used, section(\"") + request::symbol + "\"))) " + declaration;
}

void build_loadable(Compilation compilation, const std::string& text, const std::filesystem::path& library) {
  compilation.flags.insert(compilation.flags.begin(), "-ffp-contract=off");
  compilation.flags.insert(compilation.flags.end(), {"-O2", "-fPIC", "-Xclang", "-disable-llvm-passes"});
  llvm::InitializeNativeTarget();
  llvm::LLVMContext context;
  LoadableAction action(context);
  if (const std::optional<SyntaxError> error = run_clang(compilation, text, action))
    throw InputError({compilation.file}, "the second stage does not compile: " + error->message);
  const std::unique_ptr<llvm::Module> module = action.takeModule();
  export_marked_function(*module);
  leave_definitions_to_program(*module);
  refuse_private_state(*module, compilation.file);

  std::string bitcode;
  llvm::raw_string_ostream out(bitcode);
  llvm::WriteBitcodeToFile(*module, out);
  const std::string bitcode_file = library.string() + ".bc";
  write_files({{bitcode_file, bitcode}});
  compile_bitcode(bitcode_file, library, llvm::is_contained(compilation.flags, "-fopenmp"));
}

}  // namespace stagecraft
