#include "translator/by_value/program/unit.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/IR/Module.h>

#include <llvm/IR/IRBuilder.h>
#include <cctype>
#include "translator/by_value/obstacle.h"
#include "translator/by_value/program/marks.h"
#include "translator/front_end/llvm_versions.h"

namespace stagecraft::by_value {
namespace {

class AnnotatingAction : public clang::EmitLLVMOnlyAction {
 public:
  AnnotatingAction(llvm::LLVMContext& context, std::unique_ptr<clang::ASTConsumer> annotator)
      : EmitLLVMOnlyAction(&context), annotator_(std::move(annotator)) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::move(annotator_));
    consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

 private:
  std::unique_ptr<clang::ASTConsumer> annotator_;
};

std::vector<const char*> command_for(const Compilation& compilation) {
  static const std::string staged = "-DSTAGED=__attribute__((annotate(\"" + entry_annotation.str() + "\")))";
  std::vector<const char*> command = {"clang++", "-fsyntax-only"};
  for (const std::string& flag : compilation.flags) command.push_back(flag.c_str());
  // With the macro, <ctype.h> declares functions in C too, and does not reach into the locale's tables.
  if (llvm::is_contained(compilation.flags, "-xc")) {
    command.push_back("-D__NO_CTYPE");
    if (compilation.is_for_gcc) command.push_back("-D__PRETTY_FUNCTION__=__func__");
  }
  command.insert(command.end(), {"-w", "-ffp-contract=off", "-fno-caret-diagnostics", "-fno-spell-checking",
                                 "-ferror-limit=1", staged.c_str(), "--", compilation.file.c_str()});
  return command;
}

/// These are set past the driver, where they change no predefined macro.
void configure_for_evaluation(clang::CompilerInvocation& invocation) {
  clang::CodeGenOptions& code = invocation.getCodeGenOpts();
  code.OptimizationLevel = 1;  // For lifetime markers and the types of accesses.
  code.OptimizeSize = 0;
  code.setInlining(clang::CodeGenOptions::NormalInlining);
  code.DisableLLVMPasses = true;
  code.VerifyModule = false;
  code.ClearASTBeforeBackend = false;
  code.DiscardValueNames = false;
  code.StructPathTBAA = true;
  code.CXXCtorDtorAliases = false;
  code.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
  code.DebugColumnInfo = true;
  code.DwarfVersion = 4;
  code.DebugCompilationDir = ".";
  code.DebugPrefixMap.clear();
  invocation.getLangOpts().Sanitize.clear();
  invocation.getDependencyOutputOpts() = {};
  invocation.getFrontendOpts().DisableFree = false;
}

/// GCC's C obeys this attribute or pragma, and Clang drops it unread. So only the text shows it.
void refuse_storage_order(const clang::SourceManager& sources) {
  for (const auto& [file, contents] : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end()))
    if (contents->getBufferDataIfLoaded().value_or("").contains("scalar_storage_order"))
      throw Obstacle{.cause = "'" + file.getName().str() + "' asks GCC for a byte order, which Clang does not follow",
                     .place = {file.getName().str()}};
}

/// The source was read so that std::vector tells the first stage of unused capacity.
void drop_notes_on_capacity(llvm::Module& module) {
  if (llvm::Function* note = module.getFunction("__sanitizer_annotate_contiguous_container"); note && note->empty())
    llvm::IRBuilder<>(llvm::BasicBlock::Create(module.getContext(), "", note)).CreateRetVoid();
}

/// In C, `isdigit` is a macro that gives its bit of the locale's table. In C++, GCC makes it 0 or 1.
void keep_mask_of_isdigit(llvm::Module& module) {
  const auto only_tests = [](const llvm::User* user) {
    const auto* test = llvm::dyn_cast<llvm::ICmpInst>(user);
    return test != nullptr && test->isEquality() && llvm::isa<llvm::ConstantInt>(test->getOperand(1)) &&
           llvm::cast<llvm::ConstantInt>(test->getOperand(1))->isZero();
  };
  llvm::Function* const function = module.getFunction("isdigit");
  if (function == nullptr || !function->isDeclaration()) return;
  for (llvm::User* user : function->users()) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call == nullptr || call->getCalledOperand() != function || llvm::all_of(call->users(), only_tests)) continue;
    llvm::IRBuilder<> builder(call->getNextNode());
    llvm::Value* const test = builder.CreateIsNotNull(call);
    call->replaceUsesWithIf(builder.CreateSelect(test, builder.getInt32(_ISdigit), builder.getInt32(0)),
                            [&](llvm::Use& use) { return use.getUser() != test; });
  }
}

}  // namespace

struct Unit::Clang {
  clang::TextDiagnosticBuffer errors;
  clang::CompilerInstance* compiler = nullptr;
  clang::CodeGenerator* generator = nullptr;
  // What owns those two, unless the front end owns the compiler.
  std::unique_ptr<clang::CompilerInstance> own_compiler;
  std::unique_ptr<AnnotatingAction> action;
  std::unique_ptr<clang::CodeGenerator> own_generator;

  void require_success(bool has_compiled, const std::string& file) const {
    const bool has_error = errors.err_begin() != errors.err_end();
    if (has_error || !has_compiled) {
      throw Obstacle{
          .cause = "Clang cannot compile '" + file + "'" + (has_error ? ": " + errors.err_begin()->second : ""),
          .place = {file}};
    }
  }
};

Unit::Unit(const Compilation& compilation, const std::string& text, const OutsideMarks& marks,
           llvm::LLVMContext& context)
    : is_for_gcc_(compilation.is_for_gcc), clang_(std::make_unique<Clang>()) {
  const std::string& file = compilation.file;
  clang_->own_compiler = make_compiler(command_for(compilation), clang_->errors);
  clang_->compiler = clang_->own_compiler.get();
  clang_->action = std::make_unique<AnnotatingAction>(context, make_annotator(marks, matched_marks_));
  bool has_compiled = false;
  if (clang::CompilerInstance* compiler = clang_->compiler) {
    configure_for_evaluation(compiler->getInvocation());
    if (!text.empty())
      compiler->getPreprocessorOpts().addRemappedFile(file, llvm::MemoryBuffer::getMemBufferCopy(text, file).release());
    has_compiled = compiler->createTarget() &&
                   clang_->action->BeginSourceFile(*compiler, compiler->getFrontendOpts().Inputs[0]) &&
                   !llvm::errorToBool(clang_->action->Execute());
  }
  clang_->require_success(has_compiled, file);
  clang_->generator = clang_->action->getCodeGenerator();
  if (is_for_gcc_ && !ast().getLangOpts().CPlusPlus) refuse_storage_order(ast().getSourceManager());
}

Unit::Unit(const Compilation& compilation, Parse& done, const std::string& more, const OutsideMarks& marks,
           llvm::LLVMContext& context)
    : is_for_gcc_(compilation.is_for_gcc), clang_(std::make_unique<Clang>()) {
  clang::CompilerInstance& compiler = *(clang_->compiler = &done.compiler());
  compiler.getDiagnostics().setClient(&clang_->errors, /*ShouldOwnClient=*/false);
  configure_for_evaluation(compiler.getInvocation());
  // Generated code is compiled with the source's flags, so it may name what the source has accessed in any case.
  compiler.getCodeGenOpts().RelaxedAliasing = false;
  if (!more.empty()) {
    done.go_on_with(compilation.file + ".bound", more);
    done.read_to_end();
  }
  clang_->require_success(true, compilation.file);
  done.replay(*make_annotator(marks, matched_marks_));
  clang_->own_generator = done.generate_code(context);
  clang_->generator = clang_->own_generator.get();
  clang_->require_success(true, compilation.file);
  if (llvm::none_of(compilation.flags, [](llvm::StringRef flag) { return flag.contains("_GLIBCXX_SANITIZE_VECTOR"); }))
    drop_notes_on_capacity(*clang_->generator->GetModule());
}

Unit::~Unit() = default;

std::unique_ptr<llvm::Module> Unit::take_module() {
  std::unique_ptr<llvm::Module> module(clang_->generator->ReleaseModule());
  if (module != nullptr && !ast().getLangOpts().CPlusPlus) keep_mask_of_isdigit(*module);
  return module;
}

const clang::Decl* Unit::declaration_of(llvm::StringRef symbol) const {
  clang::CodeGenerator& generator = *clang_->generator;
  if (const clang::Decl* declaration = generator.GetDeclForMangledName(symbol)) return declaration;
  // In C, a static local is called "function.variable", and a namesake in the same function has a number after that.
  const auto [owner, name] = symbol.split('.');
  const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(generator.GetDeclForMangledName(owner));
  if (function == nullptr || function->getDefinition() == nullptr) return nullptr;
  const clang::Decl* found = nullptr;
  for (const clang::Decl* each : function->getDefinition()->decls()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(each);
    if (variable == nullptr || !variable->isStaticLocal() || variable->getName() != name) continue;
    if (std::exchange(found, variable) != nullptr) return nullptr;
  }
  return found;
}

clang::ASTContext& Unit::ast() const { return clang_->compiler->getASTContext(); }

std::vector<std::string> Unit::files() const {
  std::set<std::string> files;
  const clang::SourceManager& sources = clang_->compiler->getSourceManager();
  for (const auto& file : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end()))
    files.insert(file.first.getName().str());
  return {files.begin(), files.end()};
}

}  // namespace stagecraft::by_value
