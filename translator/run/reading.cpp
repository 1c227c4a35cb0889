#include "translator/run/reading.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace stagecraft::run {
namespace {

Place place_of_function(const clang::Decl& function) {
  const clang::PresumedLoc where = function.getASTContext().getSourceManager().getPresumedLoc(function.getLocation());
  return where.isValid() ? Place{where.getFilename(), where.getLine(), where.getColumn()} : Place{};
}

/// None of this changes a macro, or what code that has compiled means.
void adapt_to_printed_code(clang::CompilerInstance& compiler, bool wants_all_errors) {
  clang::LangOptions& language = compiler.getLangOpts();
  language.AccessControl = false;
  language.SpellChecking = false;
  language.BracketDepth = 2048;
  for (const auto& name : compiler.getPreprocessor().getIdentifierTable())
    if (!name.getKey().starts_with("__VA_")) name.getValue()->setIsPoisoned(false);
  compiler.getDiagnostics().setErrorLimit(wants_all_errors ? 0 : 1);
  compiler.getDiagnostics().setTemplateBacktraceLimit(0);
}

/// The source has been read already.
std::string without_source(const SourceMap& sources) {
  std::string text = sources.program().text;
  const std::string include = "#include \"" + llvm::sys::path::filename(sources.source_file()).str() + "\"";
  if (const std::size_t at = text.find(include); at != std::string::npos) text.erase(at, include.size());
  return text;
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

/// Keeps the first error, at the innermost place of the user's that it or one of its instantiations names.
class Reading::FirstError : public clang::DiagnosticConsumer {
 public:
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

  InputError error(const SourceMap& sources) const {
    for (const Place& compiled : places_)
      if (const std::optional<Place> place = sources.users_place(compiled)) return {*place, message()};
    return {{sources.source_file()}, message()};
  }

  const clang::CompilerInstance* compiler = nullptr;
  std::string printed_file;
  std::set<Place> failed_functions;  ///< Of the source and its headers.

 private:
  void note_failed_function() {
    if (compiler == nullptr || !compiler->hasSema()) return;
    const clang::Decl* outermost = nullptr;
    for (const clang::DeclContext* scope = compiler->getSema().CurContext; scope != nullptr; scope = scope->getParent())
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope)) outermost = function;
    if (outermost != nullptr && place_of_function(*outermost).file != printed_file)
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

  std::string message_;
  std::vector<Place> places_;
};

bool suits_first_stage(const Compilation& compilation) {
  return llvm::none_of(compilation.flags, [](const std::string& flag) {
    return flag.starts_with("-fopenmp") || flag.starts_with("-fsanitize");
  });
}

Reading::Reading(const Compilation& compilation, Parse* done)
    : compilation_(compilation), errors_(std::make_unique<FirstError>()), parse_(done) {
  if (done == nullptr)
    read_source();
  else
    done->compiler().getDiagnostics().setClient(errors_.get(), /*ShouldOwnClient=*/false);
}

Reading::~Reading() = default;

void Reading::read_source() {
  do {
    own_.reset();
    errors_ = std::make_unique<FirstError>();
    own_ = std::make_unique<Parse>(compilation_, STAGECRAFT_CLANG, *errors_, [](clang::CompilerInvocation& invocation) {
      invocation.getLangOpts().Sanitize.clear();
      invocation.getLangOpts().OpenMP = 0;  // The first stage has one thread.
      invocation.getDependencyOutputOpts() = {};
    });
    parse_ = own_.get();
    if (!parse_->is_ready()) return;
    if (compilation_.is_foreign) {
      errors_->compiler = &parse_->compiler();
      parse_->compiler().getDiagnostics().setErrorLimit(0);
    }
    parse_->skip_bodies([this](const clang::Decl& declaration) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
      return (function != nullptr && function->isMain()) ||
             (!left_out_.empty() && left_out_.contains(place_of_function(declaration)));
    });
    parse_->read_to_end();
  } while (leave_out_failed());
}

bool Reading::leave_out_failed() {
  const std::size_t known = left_out_.size();
  left_out_.merge(errors_->failed_functions);
  return left_out_.size() != known;
}

Parse& Reading::read_program(SourceMap& sources) {
  while (parse_->is_ready() && errors_->getNumErrors() == 0) {
    errors_->printed_file = sources.printed_file();
    adapt_to_printed_code(parse_->compiler(), compilation_.is_foreign);
    parse_->go_on_with(sources.printed_file(), without_source(sources));
    parse_->read_to_end();
    if (!leave_out_failed()) break;
    read_source();
  }
  if (parse_->is_ready()) record_files(parse_->compiler().getSourceManager(), sources);
  if (!parse_->is_ready()) throw errors_->error(sources);
  require_no_errors(sources);
  return *parse_;
}

void Reading::require_no_errors(const SourceMap& sources) const {
  if (errors_->getNumErrors() != 0) throw errors_->error(sources);
}

}  // namespace stagecraft::run
