#include "translator/run/generate_ir.h"
#include "translator/front_end/bodies.h"
#include "translator/front_end/llvm_versions.h"
#include "translator/front_end/measures.h"
#include "translator/front_end/mutability.h"
#include "translator/run/conditional_throws.h"
#include "translator/run/strange_calls.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Mangle.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <llvm/IR/Module.h>

#include <set>

namespace stagecraft::run {
namespace {

/// Sees each declaration before code generation does.
class DeclarationPreparer : public clang::ASTConsumer {
 public:
  DeclarationPreparer(clang::ASTContext& context, bool keeps_uncalled_functions, GeneratedIr& ir)
      : context_(context), symbols_(context), keeps_uncalled_functions_(keeps_uncalled_functions), ir_(ir) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) prepare(*declaration);
    return true;
  }

 private:
  void prepare(clang::Decl& declaration) {
    if (declaration.isInvalidDecl() || declaration.isTemplated()) return;
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      emit_only_if_used(*function);
    } else if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      separate_initializer(*variable);
    } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration)) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls()) prepare(*member);
    }
  }

  void emit_only_if_used(clang::FunctionDecl& function) {
    if (function.isInlined() || !function.doesThisDeclarationHaveABody() || function.isTemplateInstantiation()) return;
    if (function.getIdentifier() != nullptr && function.getName() == "request_entries") return;
    if (!keeps_uncalled_functions_ || function.isMain()) function.setImplicitlyInline();
  }

  /// A priority of its own gives the initializer a function of its own, and keeps the order.
  void separate_initializer(clang::VarDecl& variable) {
    constexpr unsigned last_priority = 65534;
    if (variable.isThisDeclarationADefinition() != clang::VarDecl::Definition || !variable.hasInit() ||
        variable.isConstexpr() || variable.getTLSKind() != clang::VarDecl::TLS_None ||
        variable.hasAttr<clang::InitPriorityAttr>() ||
        clang::isTemplateInstantiation(variable.getTemplateSpecializationKind()))
      return;
    const unsigned priority = GeneratedIr::first_priority + ir_.globals.size();
    if (priority > last_priority) return;
    variable.addAttr(clang::InitPriorityAttr::CreateImplicit(context_, priority));
    ir_.globals.push_back(symbols_.getName(&variable));
  }

  clang::ASTContext& context_;
  clang::ASTNameGenerator symbols_;
  bool keeps_uncalled_functions_;
  GeneratedIr& ir_;
};

class Measurer : public clang::ASTConsumer {
 public:
  Measurer(const clang::ASTContext& context, std::set<Measure>& measures) : context_(context), measures_(measures) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl* declaration : group)
      if (!context_.getSourceManager().isInSystemHeader(declaration->getLocation()))
        for_each_node(*declaration, [this](const clang::Stmt& node) { add_measures(node, context_, measures_); });
    return true;
  }

 private:
  const clang::ASTContext& context_;
  std::set<Measure>& measures_;
};

void describe_globals(clang::CodeGenerator& generator, const TwoStageProgram& program, GeneratedIr& ir) {
  for (const llvm::GlobalVariable& global : generator.GetModule()->globals()) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(generator.GetDeclForMangledName(global.getName()));
    if (variable == nullptr) continue;
    const clang::CXXRecordDecl* record = variable->getType()->getAsCXXRecordDecl();
    const bool has_no_state = record != nullptr && record->hasDefinition() && record->isEmpty() && record->isTrivial();
    ir.declared[global.getName()] = {
        !variable->getASTContext().getSourceManager().isInSystemHeader(variable->getLocation()),
        has_no_state || is_steady(*variable) || program.promised_globals.contains(global.getName().str())};
  }
}

/// Throws InputError if the first stage would compute with other functions or numbers than the plain build.
void require_same_meaning(const Parse& parse, bool is_foreign, const SourceMap& sources) {
  std::optional<InputError> strange_call;
  const std::unique_ptr<clang::ASTConsumer> finder = find_strange_call(sources, strange_call);
  finder->Initialize(parse.compiler().getASTContext());
  parse.replay(*finder);
  if (strange_call) throw InputError(strange_call->errors());
  if (!is_foreign) return;
  std::set<Measure> measures;
  Measurer measurer(parse.compiler().getASTContext(), measures);
  parse.replay(measurer);
  require_same_measures(sources.program().measures, measures);
}

/// These are set past the driver, where they change no predefined macro.
void configure_for_joins(clang::CompilerInvocation& invocation) {
  clang::CodeGenOptions& code = invocation.getCodeGenOpts();
  code.OptimizationLevel = 1;  // For lifetime markers.
  code.OptimizeSize = 0;
  code.setInlining(clang::CodeGenOptions::NormalInlining);
  code.DisableLLVMPasses = true;
  code.DiscardValueNames = false;
  code.RelaxedAliasing = true;
  code.NullPointerIsValid = true;
  code.CXXCtorDtorAliases = true;
  code.UnwindTables = 2;
  code.setFramePointer(clang::CodeGenOptions::FramePointerKind::All);
  code.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
  code.DwarfVersion = 4;
  code.DebugCompilationDir = ".";
  code.DebugPrefixMap.clear();
  invocation.getLangOpts().setStackProtector(clang::LangOptions::SSPOff);
}

}  // namespace

GeneratedIr generate_ir(Reading& reading, bool keeps_uncalled_functions, SourceMap& sources,
                        llvm::LLVMContext& context) {
  const Parse& parse = reading.read_program(sources);
  require_same_meaning(parse, reading.compilation().is_foreign, sources);
  clang::CompilerInstance& compiler = parse.compiler();
  configure_for_joins(compiler.getInvocation());

  GeneratedIr ir;
  DeclarationPreparer preparer(compiler.getASTContext(), keeps_uncalled_functions, ir);
  parse.replay(preparer);
  const std::unique_ptr<clang::CodeGenerator> generator = parse.generate_code(context);
  reading.require_no_errors(sources);
  describe_globals(*generator, sources.program(), ir);
  ir.module = std::unique_ptr<llvm::Module>(generator->ReleaseModule());
  keep_conditional_exceptions(*ir.module);
  return ir;
}

std::unique_ptr<llvm::Module> generate_linked_ir(const Compilation& compilation, llvm::LLVMContext& context) {
  const std::string& source = compilation.file;
  std::vector<const char*> arguments = {STAGECRAFT_CLANG};
  for (const std::string& flag : compilation.flags) arguments.push_back(flag.c_str());
  arguments.insert(arguments.end(), {"-O1", "-w", "-fPIC", "-ffp-contract=off", "-fno-finite-loops", "-ferror-limit=5",
                                     "-fno-caret-diagnostics", source.c_str()});
  clang::TextDiagnosticBuffer errors;
  const std::unique_ptr<clang::CompilerInstance> compiler = make_compiler(arguments, errors);
  clang::EmitLLVMOnlyAction action(&context);
  if (compiler != nullptr && compiler->ExecuteAction(action)) return action.takeModule();
  std::vector<Note> notes;
  for (const auto& [location, message] : llvm::make_range(errors.err_begin(), errors.err_end())) {
    const clang::PresumedLoc where =
        location.isValid() ? compiler->getSourceManager().getPresumedLoc(location) : clang::PresumedLoc();
    notes.push_back(
        {where.isValid() ? Place{where.getFilename(), where.getLine(), where.getColumn()} : Place{source}, message});
  }
  throw InputError({source}, "this file, which --link names, does not compile", notes);
}

}  // namespace stagecraft::run
