#include "translator/driver/header_check.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>

#include "translator/driver/files.h"
#include "translator/driver/resolved_calls.h"

namespace stagecraft {
namespace {

class HeaderCheckAction : public clang::ASTFrontendAction, public clang::DiagnosticConsumer {
 public:
  HeaderCheckAction(const std::string& header, const std::string& text, const std::vector<ir::Form>& forms,
                    bool reads_all)
      : header_(header), text_(text), forms_(forms), reads_all_(reads_all) {}

  std::optional<SyntaxError> error;

 private:
  class HeaderOnly : public clang::ASTConsumer {
   public:
    explicit HeaderOnly(HeaderCheckAction& action) : action_(action) {}

    bool shouldSkipFunctionBody(clang::Decl* function) override { return !action_.offset_of(function->getLocation()); }

    void HandleTranslationUnit(clang::ASTContext& ast) override {
      // The calls are looked for in the main file.
      clang::SourceManager& sources = ast.getSourceManager();
      const clang::FileID main = sources.getMainFileID();
      const clang::FileID header = sources.translateFile(action_.entry_);
      if (action_.error || header.isInvalid()) return;
      sources.setMainFileID(header);
      action_.error = first_misresolved_call(ast, action_.forms_);
      sources.setMainFileID(main);
    }

   private:
    HeaderCheckAction& action_;
  };

  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    compiler.getDiagnostics().setClient(this, /*ShouldOwnClient=*/false);
    compiler.getPreprocessorOpts().addRemappedFile(header_, llvm::MemoryBuffer::getMemBuffer(text_).release());
    compiler.getFrontendOpts().SkipFunctionBodies = !reads_all_;
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    sources_ = &compiler.getSourceManager();
    if (const auto file = compiler.getFileManager().getOptionalFileRef(header_)) entry_ = &file->getFileEntry();
    return std::make_unique<HeaderOnly>(*this);
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& info) override {
    if (level < clang::DiagnosticsEngine::Error || error) return;
    llvm::SmallString<128> message;
    info.FormatDiagnostic(message);
    error = SyntaxError{offset_of(info.getLocation()).value_or(0), message.str().str()};
  }

  /// Nothing for a place outside the header.
  std::optional<std::size_t> offset_of(clang::SourceLocation location) const {
    if (sources_ == nullptr || location.isInvalid()) return std::nullopt;
    const auto [file, offset] = sources_->getDecomposedExpansionLoc(location);
    return sources_->getFileEntryForID(file) == entry_ ? std::optional<std::size_t>(offset) : std::nullopt;
  }

  const std::string& header_;
  const std::string& text_;
  const std::vector<ir::Form>& forms_;
  bool reads_all_;
  const clang::SourceManager* sources_ = nullptr;
  const clang::FileEntry* entry_ = nullptr;
};

}  // namespace

std::optional<SyntaxError> first_error_in_header(const Compilation& compilation, const std::string& header,
                                                 const std::string& text, const std::vector<ir::Form>& forms,
                                                 bool reads_all) {
  HeaderCheckAction action(header, text, forms, reads_all);
  run_clang(compilation, read_file(compilation.file), action);
  return action.error;
}

}  // namespace stagecraft
