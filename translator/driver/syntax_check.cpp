#include "translator/driver/syntax_check.h"
#include "translator/driver/resolved_calls.h"
#include "translator/front_end/llvm_versions.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclBase.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>

#include <stdexcept>

namespace stagecraft {
namespace {

class FirstErrorKeeper : public clang::DiagnosticConsumer {
 public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& info) override {
    if (level < clang::DiagnosticsEngine::Error || error) return;
    llvm::SmallString<128> message;
    info.FormatDiagnostic(message);
    error = SyntaxError{0, message.str().str()};
    if (!info.hasSourceManager() || info.getLocation().isInvalid()) return;
    const auto [file, offset] = info.getSourceManager().getDecomposedExpansionLoc(info.getLocation());
    if (file == info.getSourceManager().getMainFileID()) error->offset = offset;
    if (const clang::PresumedLoc place = info.getSourceManager().getPresumedLoc(info.getLocation()); place.isValid())
      error->place = {place.getFilename(), place.getLine(), place.getColumn()};
  }

  std::optional<SyntaxError> error;
};

class MainFileOnly : public clang::ASTConsumer {
 public:
  MainFileOnly(const clang::SourceManager& sources, const std::vector<ir::Form>& forms,
               std::optional<SyntaxError>& mismatch)
      : sources_(sources), forms_(forms), mismatch_(mismatch) {}

  void HandleTranslationUnit(clang::ASTContext& ast) override { mismatch_ = first_misresolved_call(ast, forms_); }

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    return !sources_.isWrittenInMainFile(sources_.getExpansionLoc(function->getLocation()));
  }

 private:
  const clang::SourceManager& sources_;
  const std::vector<ir::Form>& forms_;
  std::optional<SyntaxError>& mismatch_;
};

class SyntaxCheckAction : public clang::ASTFrontendAction {
 public:
  SyntaxCheckAction(const std::vector<ir::Form>& forms, bool reads_all) : forms_(forms), reads_all_(reads_all) {}

  std::optional<SyntaxError> mismatch;

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    compiler.getFrontendOpts().SkipFunctionBodies = !reads_all_;
    return std::make_unique<MainFileOnly>(compiler.getSourceManager(), forms_, mismatch);
  }

  const std::vector<ir::Form>& forms_;
  bool reads_all_;
};

}  // namespace

std::optional<SyntaxError> run_clang(const Compilation& compilation, const std::string& text,
                                     clang::FrontendAction& action) {
  std::vector<const char*> command = {"clang++", "-fsyntax-only", "-fno-caret-diagnostics", "-fno-spell-checking"};
  for (const std::string& word : compilation.flags) command.push_back(word.c_str());
  command.push_back(compilation.file.c_str());
  FirstErrorKeeper keeper;
  const std::unique_ptr<clang::CompilerInstance> compiler = make_compiler(command, keeper);
  if (!compiler) throw std::logic_error("Clang refuses the flags that it took before");
  compiler->getPreprocessorOpts().addRemappedFile(compilation.file, llvm::MemoryBuffer::getMemBuffer(text).release());
  compiler->ExecuteAction(action);
  return keeper.error;
}

std::optional<SyntaxError> first_syntax_error(const Compilation& compilation, const std::string& text,
                                              const std::vector<ir::Form>& forms, bool reads_all) {
  SyntaxCheckAction action(forms, reads_all);
  const std::optional<SyntaxError> error = run_clang(compilation, text, action);
  return error ? error : action.mismatch;
}

}  // namespace stagecraft
