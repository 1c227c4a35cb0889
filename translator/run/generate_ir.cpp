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
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace stagecraft::run {
namespace {

Place place_of_function(const clang::Decl& function) {
  const clang::PresumedLoc where = function.getASTContext().getSourceManager().getPresumedLoc(function.getLocation());
  return where.isValid() ? Place{where.getFilename(), where.getLine(), where.getColumn()} : Place{};
}

/// Keeps the first error, at the innermost place of the user's that it or one of its instantiations names.
class FirstCompileError : public clang::DiagnosticConsumer {
 public:
  explicit FirstCompileError(const SourceMap& sources) : sources_(sources) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (level >= clang::DiagnosticsEngine::Error) note_failed_function();
    if (getNumErrors() != 1) return;
    llvm::SmallString<256> text;
    diagnostic.FormatDiagnostic(text);
    if (level >= clang::DiagnosticsEngine::Error) {
      message_ = std::string(text);
    } else if (!text.str().contains("requested here") && !text.str().contains("required here")) {
      return;
    }
    if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid()) return;
    const clang::PresumedLoc where = diagnostic.getSourceManager().getPresumedLoc(diagnostic.getLocation());
    if (where.isValid()) places_.push_back({where.getFilename(), where.getLine(), where.getColumn()});
  }

  InputError error() const {
    for (const Place& compiled : places_)
      if (const std::optional<Place> place = sources_.users_place(compiled)) return {*place, message()};
    return {{sources_.source_file()}, message()};
  }

  const clang::CompilerInstance* compiler = nullptr;
  std::set<Place> failed_functions;  ///< Of the source and its headers.

 private:
  void note_failed_function() {
    if (compiler == nullptr || !compiler->hasSema()) return;
    const clang::Decl* outermost = nullptr;
    for (const clang::DeclContext* scope = compiler->getSema().CurContext; scope != nullptr; scope = scope->getParent())
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope)) outermost = function;
    if (outermost != nullptr && place_of_function(*outermost).file != sources_.printed_file())
      failed_functions.insert(place_of_function(*outermost));
  }

  std::string message() const {
    constexpr llvm::StringRef ours = "stagecraft: ";
    constexpr std::size_t longest = 240;
    if (const std::size_t at = message_.rfind(ours); at != std::string::npos && message_.starts_with("static assert"))
      return message_.substr(at + ours.size());
    // The user knows our types by their marks.
    const llvm::Regex generated("(^|[^[:alnum:]_])(stage::)?(code|ref)<");
    std::string text = llvm::join(llvm::split(message_, "staged::"), "");
    while (generated.match(text)) text = generated.sub("\\1dyn<", text);
    return "this cannot be staged, because its first stage does not compile: " + text.substr(0, longest) +
           (text.size() > longest ? "..." : "");
  }

  const SourceMap& sources_;
  std::string message_;
  std::vector<Place> places_;
};

/// Sees each declaration before code generation does.
class DeclarationPreparer : public clang::ASTConsumer {
 public:
  DeclarationPreparer(clang::ASTContext& context, IrOptions options, const SourceMap& sources, GeneratedIr& ir)
      : context_(context), symbols_(context), options_(options), sources_(sources), ir_(ir) {}

  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    if (!options_.left_out.empty() && options_.left_out.contains(place_of_function(*declaration))) return true;
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function == nullptr || function->isMain()) return function != nullptr;
    if (function->isTemplated() || function->isTemplateInstantiation() || function->isCXXInstanceMember()) return false;
    if (!options_.may_skip_staged_functions || !is_worth_skipping(function->getLocation())) return false;
    ir_.skipped.push_back(symbols_.getName(function));
    return true;
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) prepare(*declaration);
    return true;
  }

 private:
  bool is_worth_skipping(clang::SourceLocation location) {
    const clang::SourceManager& files = context_.getSourceManager();
    const clang::PresumedLoc where = files.getPresumedLoc(location);
    if (where.isInvalid() || origin_by_path(where.getFilename(), files.isInSystemHeader(location)) != Origin::User)
      return false;
    if (!staged_lines_) {
      staged_lines_.emplace();
      // A wrong guess costs a second parse, so it is made only where Eigen makes it pay.
      if (llvm::StringRef(sources_.program().text).contains("first_stage/eigen.h"))
        for (const Place& place : sources_.program().lines) staged_lines_->emplace(place.line, plain_path(place.file));
    }
    return staged_lines_->contains({where.getLine(), plain_path(where.getFilename())});
  }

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
    if (!options_.keeps_uncalled_functions) function.setImplicitlyInline();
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
  IrOptions options_;
  const SourceMap& sources_;
  GeneratedIr& ir_;
  std::optional<std::set<std::pair<unsigned, std::string>>> staged_lines_;
};

std::string include_source(const SourceMap& sources) {
  return "#include \"" + llvm::sys::path::filename(sources.source_file()).str() + "\"";
}

/// The main file includes the source, and then has this pragma stand for the rest of the two-stage program.
class ProgramPragma : public clang::PragmaHandler {
 public:
  static constexpr llvm::StringRef name = "stagecraft_program";

  explicit ProgramPragma(const SourceMap& sources) : PragmaHandler(name), sources_(sources) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer introducer,
                    clang::Token& /*token*/) override {
    preprocessor.DiscardUntilEndOfDirective();
    std::string text = sources_.program().text;
    const std::string include = include_source(sources_);
    if (const std::size_t at = text.find(include); at != std::string::npos) text.erase(at, include.size());
    clang::SourceManager& files = preprocessor.getSourceManager();
    const clang::FileEntryRef file =
        files.getFileManager().getVirtualFileRef(sources_.printed_file(), static_cast<off_t>(text.size()), 0);
    files.overrideFileContents(file, llvm::MemoryBuffer::getMemBufferCopy(text, sources_.printed_file()));
    preprocessor.EnterSourceFile(files.createFileID(file, introducer.Loc, clang::SrcMgr::C_User), nullptr,
                                 introducer.Loc);
  }

 private:
  const SourceMap& sources_;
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

/// Comes after code generation, while the AST is still there.
class GlobalDescriber : public clang::ASTConsumer {
 public:
  GlobalDescriber(clang::CodeGenerator& generator, const SourceMap& sources, GeneratedIr& ir)
      : generator_(generator), sources_(sources), ir_(ir) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (generator_.GetModule() == nullptr) return;
    for (const llvm::GlobalVariable& global : generator_.GetModule()->globals()) {
      const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(generator_.GetDeclForMangledName(global.getName()));
      if (variable == nullptr) continue;
      const clang::CXXRecordDecl* record = variable->getType()->getAsCXXRecordDecl();
      const bool has_no_state =
          record != nullptr && record->hasDefinition() && record->isEmpty() && record->isTrivial();
      ir_.declared[global.getName()] = {
          !context.getSourceManager().isInSystemHeader(variable->getLocation()),
          has_no_state || is_steady(*variable) || sources_.program().promised_globals.contains(global.getName().str())};
    }
  }

 private:
  clang::CodeGenerator& generator_;
  const SourceMap& sources_;
  GeneratedIr& ir_;
};

class FirstStageAction : public clang::EmitLLVMOnlyAction {
 public:
  FirstStageAction(llvm::LLVMContext& context, IrOptions options, const SourceMap& sources, GeneratedIr& ir)
      : EmitLLVMOnlyAction(&context), options_(options), sources_(sources), ir_(ir) {}

  std::optional<std::set<Measure>> measures;  ///< They are taken if this is set.
  std::optional<InputError> strange_call;

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    compiler.getPreprocessor().AddPragmaHandler(new ProgramPragma(sources_));
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<DeclarationPreparer>(compiler.getASTContext(), options_, sources_, ir_));
    consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file));
    consumers.push_back(std::make_unique<GlobalDescriber>(*getCodeGenerator(), sources_, ir_));
    consumers.push_back(find_strange_call(sources_, strange_call));
    if (measures) consumers.push_back(std::make_unique<Measurer>(compiler.getASTContext(), *measures));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

 private:
  IrOptions options_;
  const SourceMap& sources_;
  GeneratedIr& ir_;
};

/// These are set past the driver, where they change no predefined macro.
void configure_for_joins(clang::CompilerInvocation& invocation) {
  clang::CodeGenOptions& code = invocation.getCodeGenOpts();
  code.OptimizationLevel = 1;  // For lifetime markers.
  code.OptimizeSize = 0;
  code.setInlining(clang::CodeGenOptions::NormalInlining);
  code.DisableLLVMPasses = true;
  code.VerifyModule = false;
  code.ClearASTBeforeBackend = false;  // The globals are described afterwards.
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

  invocation.getLangOpts().Sanitize.clear();
  invocation.getLangOpts().OpenMP = 0;  // The first stage has one thread.
  invocation.getLangOpts().setStackProtector(clang::LangOptions::SSPOff);
  invocation.getDependencyOutputOpts() = {};
  invocation.getFrontendOpts().SkipFunctionBodies = true;
  invocation.getFrontendOpts().DisableFree = false;
  invocation.getDiagnosticOpts().ShowCarets = false;  // Or Clang prints its count of errors.
}

void record_files(const clang::SourceManager& manager, SourceMap& sources) {
  for (unsigned index = 0; index < manager.local_sloc_entry_size(); ++index) {
    const clang::SrcMgr::SLocEntry& entry = manager.getLocalSLocEntry(index);
    if (entry.isFile() && !entry.getFile().getName().empty())
      sources.add_file(entry.getFile().getName().str(),
                       clang::SrcMgr::isSystem(entry.getFile().getFileCharacteristic()));
  }
}

}  // namespace

GeneratedIr generate_ir(const Compilation& compilation, IrOptions options, SourceMap& sources,
                        llvm::LLVMContext& context) {
  const std::string main_file = sources.source_file() + ".start.cpp";
  const std::string main_text = include_source(sources) + "\n#pragma " + ProgramPragma::name.str() + "\n";
  std::vector<const char*> arguments = {STAGECRAFT_CLANG};
  for (const std::string& flag : compilation.flags) arguments.push_back(flag.c_str());
  // With the two macros, std::vector tells the engine which of its capacity is unused.
  arguments.insert(arguments.end(),
                   {"-fno-access-control", "-fno-finite-loops", "-ffp-contract=off", "-w",
                    compilation.is_foreign ? "-ferror-limit=0" : "-ferror-limit=1", "-ftemplate-backtrace-limit=0",
                    "-fno-spell-checking", "-fbracket-depth=2048", "-D_GLIBCXX_SANITIZE_VECTOR=1",
                    "-D_GLIBCXX_SANITIZE_STD_ALLOCATOR=1", "-xc++", main_file.c_str()});

  FirstCompileError errors(sources);
  const std::unique_ptr<clang::CompilerInstance> instance = make_compiler(arguments, errors);
  if (!instance) throw errors.error();
  clang::CompilerInstance& compiler = *instance;
  configure_for_joins(compiler.getInvocation());
  compiler.getPreprocessorOpts().addRemappedFile(main_file,
                                                 llvm::MemoryBuffer::getMemBuffer(main_text, main_file).release());

  GeneratedIr ir;
  FirstStageAction action(context, options, sources, ir);
  if (compilation.is_foreign) {
    errors.compiler = &compiler;
    action.measures.emplace();
  }
  const bool compiled = compiler.ExecuteAction(action);
  sources.add_file(main_file, /*is_system_header=*/true);
  if (compiler.hasSourceManager()) record_files(compiler.getSourceManager(), sources);
  if (!std::ranges::includes(options.left_out, errors.failed_functions)) {
    options.left_out.merge(errors.failed_functions);
    return generate_ir(compilation, std::move(options), sources, context);
  }
  if (!compiled) throw errors.error();
  if (action.strange_call) throw InputError(action.strange_call->errors());
  if (action.measures) require_same_measures(sources.program().measures, *action.measures);
  ir.module = action.takeModule();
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
