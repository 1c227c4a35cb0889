#include "translator/driver/includes.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

#include "translator/driver/compiler_probe.h"
#include "translator/driver/compiler_view.h"
#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/driver/syntax_check.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

class InclusionWatcher : public clang::PPCallbacks {
 public:
  InclusionWatcher(clang::Preprocessor& preprocessor, const std::map<fs::path, std::string>& headers, bool is_for_clang,
                   IncludeSurvey& survey)
      : preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        headers_(headers),
        is_for_clang_(is_for_clang),
        survey_(survey) {}

  void InclusionDirective(clang::SourceLocation /*hash*/, const clang::Token& directive, llvm::StringRef spelling,
                          bool is_angled, clang::CharSourceRange operand, clang::OptionalFileEntryRef file,
                          llvm::StringRef /*directory*/, llvm::StringRef /*relative*/, const clang::Module* /*module*/,
                          bool /*is_imported*/, clang::SrcMgr::CharacteristicKind kind) override {
    Inclusion* const inclusion = add(operand.getBegin(), spelling, is_angled, file);
    if (inclusion == nullptr) return;
    inclusion->is_system = clang::SrcMgr::isSystem(kind);
    inclusion->depends_on_place |= directive.getIdentifierInfo()->getPPKeywordID() == clang::tok::pp_include_next;
    if (operand.getBegin().isFileID() && operand.getEnd().isFileID())
      inclusion->end = sources_.getFileOffset(operand.getEnd());
    names_.try_emplace(inclusion->included, inclusion->name);
    // Put in its place any earlier, a text would give its file another name than the #include does.
    const auto text = headers_.find(inclusion->included);
    if (file && text != headers_.end() && !sources_.isFileOverridden(*file))
      sources_.overrideFileContents(*file, llvm::MemoryBuffer::getMemBuffer(text->second));
  }

  void HasInclude(clang::SourceLocation operand, llvm::StringRef spelling, bool is_angled,
                  clang::OptionalFileEntryRef file, clang::SrcMgr::CharacteristicKind /*kind*/) override {
    Inclusion* const inclusion = add(operand, spelling, is_angled, file);
    if (inclusion == nullptr) return;
    inclusion->is_test = true;
    // Within a macro's text or arguments, the operand has no place of its own to be changed in.
    if (operand.isMacroID() && !sources_.getBufferData(sources_.getFileID(sources_.getExpansionLoc(operand)))
                                    .take_front(inclusion->begin)
                                    .rtrim(" (")
                                    .ends_with("__has_include"))
      inclusion->depends_on_place = false;
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*macro*/, clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    if (name.getIdentifierInfo()->getName() != "STAGED") return;
    if (const auto file = file_at(name.getLocation())) survey_.marked.insert(path_of(*file));
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) override {
    const auto file = file_at(range.getBegin());
    if (file && !sources_.isInSystemHeader(range.getBegin()) && !is_library_path(file->getName().str()))
      survey_.skipped.insert({file->getName().str(), sources_.getExpansionLineNumber(range.getBegin()), 1});
  }

 private:
  clang::OptionalFileEntryRef file_at(clang::SourceLocation location) const {
    return sources_.getFileEntryRefForID(sources_.getFileID(sources_.getExpansionLoc(location)));
  }

  const fs::path& path_of(clang::FileEntryRef file) {
    const auto [known, is_new] = paths_.try_emplace(&file.getFileEntry());
    if (std::error_code missing; is_new) known->second = fs::canonical(file.getName().str(), missing);
    return known->second;
  }

  /// Whether the file is there.
  bool look_for(const fs::path& path) {
    if (survey_.absent.contains(path)) return false;
    if (std::error_code missing; fs::is_regular_file(path, missing)) return true;
    survey_.absent.insert(path);
    return false;
  }

  Inclusion* add(clang::SourceLocation operand, llvm::StringRef spelling, bool is_angled,
                 clang::OptionalFileEntryRef file) {
    const clang::OptionalFileEntryRef includer = file_at(operand);
    Inclusion inclusion;
    inclusion.spelling = spelling;
    if (includer) inclusion.includer = path_of(*includer);
    const auto named = names_.find(inclusion.includer);
    const std::string from = named != names_.end() ? named->second : includer ? includer->getName().str() : "";
    const std::string beside =
        spelling.starts_with("/") ? spelling.str() : from.substr(0, from.rfind('/') + 1) + spelling.str();
    const bool is_beside = !is_angled && look_for(beside);
    if (!is_beside) {
      for (const clang::DirectoryLookup& directory : preprocessor_.getHeaderSearchInfo().search_dir_range())
        if (look_for(fs::path(directory.getName().str()) / spelling.str()) && file &&
            file->getName().starts_with(directory.getName()))
          break;
    }
    if (!file) return nullptr;

    inclusion.included = path_of(*file);
    // For a file in the current directory, GCC writes "./" only if -include names it.
    inclusion.name = is_beside && includer && !is_for_clang_ && is_same_file(beside, inclusion.included)
                         ? beside
                         : file->getName().str();
    inclusion.depends_on_place = is_beside || (!is_angled && spelling.contains(".."));
    const clang::CharSourceRange range =
        clang::Lexer::getAsCharRange(sources_.getExpansionRange(operand), sources_, preprocessor_.getLangOpts());
    inclusion.begin = sources_.getFileOffset(range.getBegin());
    inclusion.end = sources_.getFileOffset(range.getEnd());
    return &survey_.inclusions.emplace_back(std::move(inclusion));
  }

  clang::Preprocessor& preprocessor_;
  clang::SourceManager& sources_;
  const std::map<fs::path, std::string>& headers_;
  bool is_for_clang_;
  IncludeSurvey& survey_;
  std::map<const clang::FileEntry*, fs::path> paths_;
  std::map<fs::path, std::string> names_;
};

class SurveyAction : public clang::PreprocessOnlyAction {
 public:
  SurveyAction(const std::map<fs::path, std::string>& headers, bool is_for_clang)
      : headers_(headers), is_for_clang_(is_for_clang) {}

  IncludeSurvey survey;

 private:
  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    adopt_view(compiler);
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<InclusionWatcher>(preprocessor, headers_, is_for_clang_, survey));
    return true;
  }

  const std::map<fs::path, std::string>& headers_;
  bool is_for_clang_;
};

}  // namespace

IncludeSurvey survey_includes(const Compilation& compilation, const std::map<fs::path, std::string>& texts) {
  std::map<fs::path, std::string> headers = texts;
  const auto source = headers.extract(fs::weakly_canonical(fs::absolute(compilation.file)));
  SurveyAction action(headers, ask_compiler(viewed_command(compilation.flags)).macros.contains("__clang__"));
  if (const auto error = run_clang(compilation, source ? source.mapped() : read_file(compilation.file), action))
    throw InputError(error->place.line != 0 ? error->place : Place{compilation.file}, error->message);
  return std::move(action.survey);
}

}  // namespace stagecraft
