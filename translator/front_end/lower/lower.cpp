// Runs Clang's parser on the plain build, and keeps the AST.
#include "translator/front_end/lower/lower.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

#include "translator/front_end/llvm_versions.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/parse.h"

namespace stagecraft::front {
namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  explicit ErrorCollector(std::string file) : file_(std::move(file)) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    Place place{file_};
    if (diagnostic.hasSourceManager() && diagnostic.getLocation().isValid()) {
      const clang::SourceManager& sources = diagnostic.getSourceManager();
      const clang::PresumedLoc presumed = sources.getPresumedLoc(sources.getFileLoc(diagnostic.getLocation()), false);
      place = {presumed.getFilename(), presumed.getLine(), presumed.getColumn()};
    }
    if (level >= clang::DiagnosticsEngine::Error) errors.push_back({Severity::Error, place, message.str().str()});
    if (level == clang::DiagnosticsEngine::Note && !errors.empty())
      errors.back().notes.push_back({place, message.str().str()});
  }

  Diagnostics errors;

 private:
  std::string file_;
};

/// Notes the user's macros, and the uses of some others.
class MacroWatcher : public clang::PPCallbacks {
 public:
  MacroWatcher(const clang::SourceManager& sources, Program& program, Preprocessing& found)
      : sources_(sources), program_(program), found_(found) {}

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* macro) override {
    const llvm::StringRef text = name.getIdentifierInfo()->getName();
    if (text.starts_with("_")) return;
    if (!macro->getMacroInfo()->isFunctionLike()) program_.reserved_names.insert(text.str());
    const bool is_configuration =
        configures_library(text) || text == "NDEBUG" || text == "STAGED" || text.starts_with("STAGECRAFT_");
    const clang::SourceLocation location = name.getLocation();
    // Of the system's, the first stage needs such as NULL and errno. `V` or X11's `Status` would hit its own names.
    const bool is_like_a_type = llvm::isUpper(text.front()) && !text.contains('_') && !text.starts_with("PRI") &&
                                !text.starts_with("SCN") && (text.size() <= 2 || llvm::any_of(text, llvm::isLower));
    if (!is_configuration && (is_like_a_type || !sources_.isInSystemHeader(location)) &&
        !sources_.isWrittenInBuiltinFile(location))
      program_.macros.insert(text.str());
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*macro*/, clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    const llvm::StringRef text = name.getIdentifierInfo()->getName();
    if (text == "STAGED") found_.marks.push_back(sources_.getExpansionLoc(name.getLocation()));
    if (text == "__COUNTER__") found_.counters.push_back(sources_.getExpansionLoc(name.getLocation()));
    if (text == "__FILE__" || text == "__LINE__") program_.names_its_place |= is_users(name.getLocation());
    if (llvm::is_contained(
            {"__SIZEOF_POINTER__", "__SIZEOF_LONG__", "__SIZEOF_SIZE_T__", "__WORDSIZE", "__LP64__", "LONG_BIT"},
            text) &&
        is_users(name.getLocation()))
      program_.semantics.word_use = ir::WordUse::Arithmetic;
    if (text == "errno" && !sources_.isInSystemHeader(sources_.getExpansionLoc(name.getLocation())))
      program_.semantics.reads_errno = true;
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind /*kind*/,
                        clang::FileID /*previous*/, clang::SourceLocation /*from*/) override {
    if (reason == LexedFileChangeReason::EnterFile) found_.inclusions[sources_.getFileEntryForID(file)].push_back(file);
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) override {
    found_.skipped[sources_.getFileID(range.getBegin())].push_back(range);
  }

  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind introducer) override {
    const clang::SourceLocation place = sources_.getExpansionLoc(location);
    if (introducer != clang::PIK___pragma && !sources_.isInSystemHeader(place) &&
        !sources_.isWrittenInBuiltinFile(place))
      found_.pragmas.push_back({place, read_pragma(*found_.preprocessor)});
  }

 private:
  bool is_users(clang::SourceLocation location) const {
    location = sources_.getExpansionLoc(location);
    const llvm::StringRef file = sources_.getFilename(location);
    return !sources_.isInSystemHeader(location) && !is_in_library_folder(file) && !file.contains("include/stagecraft/");
  }

  const clang::SourceManager& sources_;
  Program& program_;
  Preprocessing& found_;
};

}  // namespace

struct Source::Clang {
  explicit Clang(const Compilation& compilation)
      : collector(compilation.file), parse(compilation, "clang++", collector) {}

  ErrorCollector collector;
  Preprocessing preprocessing;
  Parse parse;
  std::optional<Lowering> lowering;
};

Source::Source(const Compilation& compilation, const std::function<void(Parse&)>& begin)
    : clang_(std::make_unique<Clang>(compilation)) {
  program_.file = compilation.file;
  const auto stop_on_errors = [&] {
    if (!clang_->collector.errors.empty()) throw InputError(clang_->collector.errors);
  };
  stop_on_errors();
  if (!parse().is_ready()) throw InputError({compilation.file}, "the compiler's flags do not describe one compilation");
  clang::CompilerInstance& compiler = parse().compiler();
  clang_->preprocessing.preprocessor = &compiler.getPreprocessor();
  compiler.getPreprocessor().addPPCallbacks(
      std::make_unique<MacroWatcher>(compiler.getSourceManager(), program_, clang_->preprocessing));
  if (begin) begin(parse());
  parse().read_to_end();
  stop_on_errors();
  const clang::LangOptions& language = compiler.getLangOpts();
  program_.semantics.wraps_signed = language.isSignedOverflowDefined();
  program_.semantics.rounds_dynamically = language.RoundingMath;
  program_.semantics.math_sets_errno = language.MathErrno;
  program_.semantics.has_cpp17 = language.CPlusPlus17;
  const clang::ASTContext& ast = compiler.getASTContext();
  program_.data_model = {ast.getIntWidth(ast.LongTy), ast.CharTy->isSignedIntegerType(),
                         ast.WCharTy->isSignedIntegerType()};
  program_.is_foreign = compilation.is_foreign;
  program_.deferred = compilation.deferred;
  program_.is_for_gcc = compilation.is_for_gcc;
  program_.has_float_vectors_only = compilation.has_float_vectors_only;
  lower_entries(clang_->lowering.emplace(compiler.getASTContext(), program_), clang_->preprocessing);
}

Source::~Source() = default;

Parse& Source::parse() { return clang_->parse; }

std::vector<std::string> Source::dependencies() const {
  std::set<std::string> files;
  const clang::SourceManager& sources = clang_->parse.compiler().getSourceManager();
  for (const auto& file : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end())) {
    files.insert(file.first.getName().str());
  }
  return {files.begin(), files.end()};
}

ir::TypeId Source::ir_type(const Type* plain, ir::Module& module) {
  return describe_type(*clang_->lowering, plain, module);
}

llvm::SetVector<const Record*>& Source::named_structs() { return clang_->lowering->named_structs; }

std::optional<ir::Data> Source::ir_data(const Variable& constant, ir::Module& module) {
  return describe_constant(*clang_->lowering, constant, module);
}

std::vector<TraitOfClass> Source::traits_of(llvm::ArrayRef<const Type*> classes) {
  return find_traits(*clang_->lowering, classes);
}

std::vector<std::string> Source::enumerators(const Type* plain) const {
  std::vector<std::string> names;
  const clang::EnumDecl& decl =
      definition_of(*clang_->lowering->clang_types.lookup(plain->bare())->castAs<clang::EnumType>());
  for (const clang::EnumConstantDecl* enumerator : decl.enumerators()) names.push_back(enumerator->getNameAsString());
  return names;
}

}  // namespace stagecraft::front
