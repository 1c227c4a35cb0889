#include "translator/driver/gcc_differences.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <cstring>
#include <filesystem>

namespace stagecraft {
namespace {

class DifferenceWatcher : public clang::PPCallbacks {
 public:
  explicit DifferenceWatcher(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {}

  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind /*introducer*/) override {
    static const llvm::Regex pack("^[ \t]*pack[ \t]*\\(([^)]*)\\)");
    const auto& lexer = *static_cast<const clang::Lexer*>(preprocessor_.getCurrentLexer());  // NOLINT(*-downcast)
    const llvm::StringRef line(lexer.getBufferLocation(), std::strcspn(lexer.getBufferLocation(), "\r\n"));
    llvm::SmallVector<llvm::StringRef> parts;
    if (!pack.match(line, &parts)) return;
    for (const llvm::StringRef word : llvm::split(parts[1], ','))
      if (preprocessor_.isMacroDefined(word.trim()))
        refuse(location, "GCC does not expand a macro in '#pragma pack', and Clang does; write the number");
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind kind,
                        clang::FileID /*previous*/, clang::SourceLocation /*from*/) override {
    const clang::OptionalFileEntryRef header = sources_.getFileEntryRefForID(file);
    if (reason != LexedFileChangeReason::EnterFile || !header || clang::SrcMgr::isSystem(kind)) return;
    const std::string name = header->getName().str();
    std::error_code missing;
    const auto precompiled = std::filesystem::last_write_time(name + ".gch", missing);
    if (!missing && precompiled < std::filesystem::last_write_time(name, missing))
      refuse(sources_.getLocForStartOfFile(file), "GCC would read the older '" + name + ".gch'; make it again");
  }

 private:
  void refuse(clang::SourceLocation location, const std::string& message) const {
    clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
    diagnostics.Report(location, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0")) << message;
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
};

}  // namespace

void refuse_gcc_differences(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<DifferenceWatcher>(preprocessor));
}

}  // namespace stagecraft
