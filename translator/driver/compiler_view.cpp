#include "translator/driver/compiler_view.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

#include "passes/support/diagnostic.h"
#include "translator/driver/compiler_probe.h"
#include "translator/driver/gcc_differences.h"
#include "translator/driver/installation.h"
#include "translator/driver/older_standard.h"

namespace stagecraft {
namespace {

constexpr const char* plugin_name = "stagecraft";
constexpr llvm::StringLiteral plugin_flag = "-fplugin-arg-stagecraft-";

/// Clang reads the compiler's definitions under names with this prefix.
constexpr llvm::StringLiteral their_prefix = "__stagecraft_theirs_";
constexpr llvm::StringLiteral library_feature = "__cpp_lib_";
constexpr llvm::StringLiteral answer_macro = "__stagecraft_answer";

/// Whether this Clang has a later standard than the build, as that of the first stage may.
bool is_raised(const clang::LangOptions& language, const CompilerFacts& facts) {
  constexpr long cpp17 = 201703;
  return language.CPlusPlus20 && facts.number("__cplusplus") <= cpp17;
}

std::string their_definitions(const CompilerFacts& facts) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (const auto& [name, rest] : facts.macros) out << "#define " << their_prefix << name << rest << '\n';
  for (const std::string& name : facts.questions)
    out << "#define " << their_prefix << name << "(...) " << answer_macro << '\n';
  return text;
}

/// Exchanges the macros that differ wherever the preprocessor passes between a user's file and a system header. Only
/// those that a user's file names take part, since a system macro that is used there may expand to any of Clang's.
class MacroExchanger : public clang::PPCallbacks {
 public:
  MacroExchanger(clang::Preprocessor& preprocessor, std::vector<std::string> command, const CompilerFacts& facts)
      : preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        command_(std::move(command)),
        facts_(facts) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/) override {
    // The main file is entered before the predefined macros are read.
    if (!preprocessor_.isMacroDefined("__STDC_HOSTED__")) return;
    const clang::FileID file = sources_.getFileID(location);
    const auto [known, is_new] = is_users_.try_emplace(file);
    if (is_new) known->second = is_users(file);
    if (known->second != shows_theirs_) {
      shows_theirs_ = known->second;
      for (Exchanged& macro : exchanged_) exchange(macro, location);
    }
    if (is_new && shows_theirs_) add_named_macros(sources_.getBufferData(file), location);
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro, clang::SourceRange /*range*/,
                    const clang::MacroArgs* arguments) override {
    if (arguments == nullptr || !questions_.contains(macro.getMacroInfo())) return;
    std::string question = name.getIdentifierInfo()->getName().str() + "(";
    for (const clang::Token* token = arguments->getUnexpArgument(0); token->isNot(clang::tok::eof); ++token)
      question += preprocessor_.getSpelling(*token);
    preprocessor_.appendDefMacroDirective(preprocessor_.getIdentifierInfo(answer_macro),
                                          macro_for(answer_to(question + ")", name.getLocation())), name.getLocation());
  }

 private:
  struct Exchanged {
    clang::IdentifierInfo* name;
    clang::MacroInfo* hidden;  ///< Null if the other side does not define it.
    /// For a feature of the standard library, which counts once a header has defined it: the build's value, or null.
    std::optional<clang::MacroInfo*> feature = {};
  };

  bool is_users(clang::FileID file) const {
    const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file);
    if (!entry) return false;
    if (file == sources_.getMainFileID()) return true;
    const llvm::StringRef name = entry->getName();
    if (is_library_path(name.str())) return false;
    // Clang takes all that a precompiled header of CMake's includes for system headers, so the directory decides.
    const auto& directories = preprocessor_.getHeaderSearchInfo();
    return !sources_.isInSystemHeader(sources_.getLocForStartOfFile(file)) ||
           std::none_of(directories.system_dir_begin(), directories.system_dir_end(),
                        [&](const clang::DirectoryLookup& directory) {
                          return name.starts_with(directory.getName()) && is_of_toolchain(directory.getName().str());
                        });
  }

  /// One that `-isystem` names usually holds a library like any other.
  bool is_of_toolchain(const std::string& directory) const {
    return llvm::is_contained(facts_.include_directories, directory) ||
           llvm::any_of(std::array{"/stddef.h", "/stdio.h", "/cstdio", "/bits", "/boost"},
                        [&](const char* sign) { return llvm::sys::fs::exists(directory + sign); });
  }

  clang::MacroInfo* definition_of(const llvm::Twine& name) const {
    return preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo(name.str()));
  }

  void find_differences() {
    for (const auto& [name, rest] : facts_.macros) {
      const clang::MacroInfo* const clangs = definition_of(name);
      const clang::MacroInfo* const theirs = definition_of(their_prefix + name);
      if (theirs != nullptr && (clangs == nullptr || !clangs->isIdenticalTo(*theirs, preprocessor_, true)))
        differing_.insert(name);
    }
    // Clang's own follow ours in its predefined text, and end where those of the command line begin.
    const llvm::StringRef predefined = llvm::StringRef(preprocessor_.getPredefines()).split("<command line>").first;
    for (llvm::StringRef line : llvm::split(predefined, '\n')) {
      if (!line.consume_front("#define ") || line.starts_with(their_prefix)) continue;
      if (const llvm::StringRef name = line.take_front(line.find_first_of(" (")); !facts_.macros.contains(name.str()))
        differing_.insert(name);
    }
    for (const std::string& name : question_macros()) {
      differing_.insert(name);
      if (const clang::MacroInfo* const theirs = definition_of(their_prefix + name)) questions_.insert(theirs);
    }
    // The compiler was asked about C++.
    const llvm::Regex is_of_language(
        "^(__cplusplus|__cpp_|__GXX_|__GNUG__|__EXCEPTIONS|__STDC|__STRICT_ANSI__|_GNU_SOURCE)");
    for (const llvm::StringRef name : llvm::to_vector(differing_.keys()))
      if (!preprocessor_.getLangOpts().CPlusPlus && is_of_language.match(name)) differing_.erase(name);
    for (const auto& [definition, is_removed] : preprocessor_.getPreprocessorOpts().Macros)
      differing_.erase(llvm::StringRef(definition).take_front(definition.find_first_of("=(")));
  }

  void add_named_macros(llvm::StringRef text, clang::SourceLocation location) {
    if (!std::exchange(knows_differences_, true)) {
      find_differences();
      // System macros such as __GNUC_PREREQ test the first of these for the user.
      add_named_macros("__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__", location);
      for (const auto& [definition, is_removed] : preprocessor_.getPreprocessorOpts().Macros)
        add_named_macros(definition, location);
    }
    const auto is_in_name = [](char byte) { return llvm::isAlnum(byte) || byte == '_'; };
    while (!(text = text.drop_until(is_in_name)).empty()) {
      const llvm::StringRef name = text.take_while(is_in_name);
      text = text.drop_front(name.size());
      if (differing_.erase(name))
        exchanged_.push_back({preprocessor_.getIdentifierInfo(name), definition_of(their_prefix + name)});
      else if (name.starts_with(library_feature) && is_raised(preprocessor_.getLangOpts(), facts_) &&
               features_.insert(name).second)
        exchanged_.push_back({preprocessor_.getIdentifierInfo(name), nullptr, their_feature(name)});
      else
        continue;
      exchange(exchanged_.back(), location);
    }
  }

  void exchange(Exchanged& macro, clang::SourceLocation location) {
    if (macro.feature && shows_theirs_) macro.hidden = macro.name->hasMacroDefinition() ? *macro.feature : nullptr;
    clang::MacroInfo* const shown = std::exchange(macro.hidden, preprocessor_.getMacroInfo(macro.name));
    if (shown != nullptr)
      preprocessor_.appendDefMacroDirective(macro.name, shown, location);
    else if (macro.hidden != nullptr)
      preprocessor_.appendMacroDirective(
          macro.name, new (preprocessor_.getPreprocessorAllocator()) clang::UndefMacroDirective(location));
  }

  /// Empty if the compiler fails. No exception may pass through Clang.
  static std::string reply_to(const std::vector<std::string>& command, const std::string& text) {
    try {
      return ask_compiler(command, text);
    } catch (const std::exception&) {
      return "";
    }
  }

  clang::MacroInfo* their_feature(llvm::StringRef name) {
    std::vector<std::string> command = command_;
    command.emplace_back("-dM");
    const std::string macros = reply_to(command, "#include <version>");
    const llvm::StringRef value =
        llvm::StringRef(macros).split(("#define " + name + " ").str()).second.take_while(llvm::isAlnum);
    return value.empty() ? nullptr : macro_for(value);
  }

  std::string answer_to(const std::string& question, clang::SourceLocation location) const {
    std::string answer = reply_to(command_, question);
    if (!answer.empty() && llvm::isDigit(answer.front()) && llvm::all_of(answer, llvm::isAlnum)) return answer;
    clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
    diagnostics.Report(location,
                       diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "'%0' has no answer to %1"))
        << command_.front() << question;
    return "0";
  }

  clang::MacroInfo* macro_for(llvm::StringRef number) {
    clang::Token token{};
    token.startToken();
    token.setKind(clang::tok::numeric_constant);
    preprocessor_.CreateString(number, token);
    clang::MacroInfo* const macro = preprocessor_.AllocateMacroInfo(token.getLocation());
    macro->setDefinitionEndLoc(token.getLocation());
    macro->setTokens({token}, preprocessor_.getPreprocessorAllocator());
    return macro;
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  std::vector<std::string> command_;
  const CompilerFacts& facts_;
  llvm::DenseMap<clang::FileID, bool> is_users_;
  llvm::StringSet<> differing_;  ///< Those that are not exchanged yet.
  llvm::StringSet<> features_;
  llvm::DenseSet<const clang::MacroInfo*> questions_;
  std::vector<Exchanged> exchanged_;
  bool knows_differences_ = false;
  bool shows_theirs_ = false;
};

class ViewPlugin : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  /// Returns whether there is a consumer.
  bool ParseArgs(const clang::CompilerInstance& compiler, const std::vector<std::string>& command) override {
    if (command.empty()) return false;
    adopt_view(compiler);
    return is_raised(compiler.getLangOpts(), ask_compiler(command));
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    return make_older_standard_check(compiler.getDiagnostics());
  }
};

const clang::FrontendPluginRegistry::Add<ViewPlugin> view_plugin(plugin_name, "the build compiler's macros");

}  // namespace

std::vector<std::string> view_flags(const std::vector<std::string>& command) {
  std::vector<std::string> flags = command;
  for (std::string& word : flags) word.insert(0, plugin_flag);
  return flags;
}

std::vector<std::string> viewed_command(const std::vector<std::string>& flags) {
  std::vector<std::string> command;
  for (llvm::StringRef word : flags)
    if (word.consume_front(plugin_flag)) command.push_back(word.str());
  return command;
}

void adopt_view(const clang::CompilerInstance& compiler) {
  const std::vector<std::string>& command = compiler.getFrontendOpts().PluginArgs.at(plugin_name);
  const CompilerFacts& facts = ask_compiler(command);
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  preprocessor.setPredefines(their_definitions(facts) + preprocessor.getPredefines());
  preprocessor.addPPCallbacks(std::make_unique<MacroExchanger>(preprocessor, command, facts));
  if (!facts.macros.contains("__clang__")) refuse_gcc_differences(preprocessor);
}

}  // namespace stagecraft
