#include "translator/run/macro_shield.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/SetVector.h>

#include "translator/run/source_map.h"

namespace stagecraft::run {
namespace {

class MacroShield : public clang::PPCallbacks {
 public:
  explicit MacroShield(const clang::SourceManager& files) : files_(files) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason /*reason*/, clang::SrcMgr::CharacteristicKind kind,
                        clang::FileID /*previous*/, clang::SourceLocation /*location*/) override {
    const bool was_hiding = origin_ == Origin::Header;
    const clang::OptionalFileEntryRef entry = files_.getFileEntryRefForID(file);
    origin_ = entry ? origin_by_path(entry->getName(), clang::SrcMgr::isSystem(kind)) : Origin::User;
    if (was_hiding == (origin_ == Origin::Header)) return;
    for (clang::IdentifierInfo* macro : macros_) macro->setHasMacroDefinition(was_hiding);
  }

  void MacroDefined(const clang::Token& token, const clang::MacroDirective* /*directive*/) override {
    // The header needs the compiler's macros and Eigen's settings. <complex.h> defines I.
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    if (origin_ == Origin::User ? !name.starts_with("_") && !name.starts_with("EIGEN_") : name.size() == 1)
      macros_.insert(token.getIdentifierInfo());
  }

  void MacroUndefined(const clang::Token& token, const clang::MacroDefinition& /*definition*/,
                      const clang::MacroDirective* /*directive*/) override {
    macros_.remove(token.getIdentifierInfo());
  }

 private:
  const clang::SourceManager& files_;
  Origin origin_ = Origin::User;  ///< Of the current file.
  llvm::SetVector<clang::IdentifierInfo*> macros_;
};

}  // namespace

void shield_header_from_macros(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<MacroShield>(preprocessor.getSourceManager()));
}

}  // namespace stagecraft::run
