#include "translator/front_end/parse.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>

#include "translator/front_end/llvm_versions.h"

namespace stagecraft {
namespace {

class Recorder : public clang::ASTConsumer {
 public:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    events.emplace_back([group](ASTConsumer& to) { to.HandleTopLevelDecl(group); });
    return true;
  }
  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override {
    events.emplace_back([function](ASTConsumer& to) { to.HandleInlineFunctionDefinition(function); });
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    events.emplace_back([variable](ASTConsumer& to) { to.HandleCXXStaticMemberVarInstantiation(variable); });
  }
  void HandleVTable(clang::CXXRecordDecl* record) override {
    events.emplace_back([record](ASTConsumer& to) { to.HandleVTable(record); });
  }

  bool shouldSkipFunctionBody(clang::Decl* function) override { return is_skipped && is_skipped(*function); }

  /// Comes when the instantiation is put off until the end.
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl* function) override {
    if (shouldSkipFunctionBody(function) && !function->isConstexpr() && !function->isDefined() &&
        function->getReturnType()->getContainedDeducedType() == nullptr)
      function->setHasSkippedBody();
  }

  std::vector<std::function<void(ASTConsumer&)>> events;
  std::function<bool(const clang::Decl&)> is_skipped;
};

class RecordingAction : public clang::ASTFrontendAction {
 public:
  Recorder* recorder = nullptr;  ///< The compiler owns it.

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    auto made = std::make_unique<Recorder>();
    recorder = made.get();
    return made;
  }
};

}  // namespace

struct Parse::State {
  /// The next one, which the parser has already taken from the preprocessor.
  const clang::Token& token() {
    if (!parser) {
      parser.emplace(compiler->getPreprocessor(), compiler->getSema(), /*SkipFunctionBodies=*/true);
      compiler->getPreprocessor().EnterMainSourceFile();
      parser->Initialize();
      compiler->getSema().ActOnStartOfTranslationUnit();
    }
    return parser->getCurToken();
  }

  /// False at the end.
  bool read_declaration() {
    token();
    clang::Parser::DeclGroupPtrTy group;
    if (parser->ParseTopLevelDecl(group, imports)) return false;
    if (group) compiler->getASTConsumer().HandleTopLevelDecl(group.get());
    return true;
  }

  /// The lexer of the source itself, if that is the file being read.
  clang::Lexer* source_lexer() const {
    clang::PreprocessorLexer* lexer = compiler->getPreprocessor().getCurrentFileLexer();
    const bool is_source = lexer != nullptr && lexer->getFileID() == compiler->getSourceManager().getMainFileID();
    return is_source ? static_cast<clang::Lexer*>(lexer) : nullptr;
  }

  std::unique_ptr<clang::CompilerInstance> compiler;
  RecordingAction action;
  std::optional<clang::Parser> parser;
  clang::Sema::ModuleImportState imports = clang::Sema::ModuleImportState::FirstDecl;
};

Parse::Parse(const Compilation& compilation, const char* driver, clang::DiagnosticConsumer& errors,
             llvm::function_ref<void(clang::CompilerInvocation&)> configure)
    : state_(std::make_unique<State>()) {
  std::vector<const char*> arguments = {driver, "-fsyntax-only"};
  for (const std::string& flag : compilation.flags) arguments.push_back(flag.c_str());
  // The first stage may go on from here. With the last two macros, std::vector tells it of unused capacity.
  arguments.insert(arguments.end(),
                   {"-w", "-fno-finite-loops", "-ffp-contract=off",
                    "-DSTAGED=__attribute__((annotate(\"stagecraft_entry\")))", "-D_GLIBCXX_SANITIZE_VECTOR=1",
                    "-D_GLIBCXX_SANITIZE_STD_ALLOCATOR=1", "-x", "c++", "--", compilation.file.c_str()});
  state_->compiler = make_compiler(arguments, errors);
  if (state_->compiler == nullptr) return;
  clang::CompilerInstance& clang = compiler();
  if (configure) configure(clang.getInvocation());
  if (clang.createTarget() && state_->action.BeginSourceFile(clang, clang.getFrontendOpts().Inputs[0]))
    clang.createSema(clang::TU_Complete, nullptr);
}

Parse::~Parse() = default;

bool Parse::is_ready() const { return state_->compiler != nullptr && compiler().hasSema(); }

clang::CompilerInstance& Parse::compiler() const { return *state_->compiler; }

std::optional<std::size_t> Parse::read_past(std::size_t offset) {
  const clang::SourceManager& sources = compiler().getSourceManager();
  for (; state_->token().isNot(clang::tok::eof); state_->read_declaration()) {
    const clang::Token& token = state_->token();
    const clang::Lexer* lexer = state_->source_lexer();
    if (token.isAnnotation() || lexer == nullptr || lexer->conditional_begin() != lexer->conditional_end()) continue;
    // Part of a macro's expansion may have been read.
    clang::SourceLocation begin = token.getLocation();
    if (begin.isMacroID() && !compiler().getPreprocessor().isAtStartOfMacroExpansion(begin, &begin)) continue;
    const auto [file, reached] = sources.getDecomposedLoc(begin);
    if (file == sources.getMainFileID() && reached >= offset) return reached;
  }
  return std::nullopt;
}

void Parse::read_to_end() {
  while (state_->read_declaration()) continue;
}

clang::FileID Parse::go_on_with(const std::string& name, std::string_view text) {
  if (clang::Lexer* lexer = state_->source_lexer()) lexer->seek(lexer->getBuffer().size(), /*IsAtStartOfLine=*/true);
  while (state_->token().isNot(clang::tok::eof)) state_->parser->ConsumeAnyToken();

  clang::SourceManager& sources = compiler().getSourceManager();
  const clang::FileEntryRef entry =
      sources.getFileManager().getVirtualFileRef(name, static_cast<off_t>(text.size()), 0);
  sources.overrideFileContents(entry, llvm::MemoryBuffer::getMemBufferCopy(text, name));
  compiler().getPreprocessor().markIncluded(entry);  // An `#include "..."` in it looks up what this records.
  const clang::SourceLocation end = sources.getLocForEndOfFile(sources.getMainFileID());
  const clang::FileID file = sources.createFileID(entry, end, clang::SrcMgr::C_User);
  compiler().getSema().TUScope = state_->parser->getCurScope();  // The end of a file has cleared it.
  compiler().getPreprocessor().EnterSourceFile(file, nullptr, end);
  state_->parser->ConsumeAnyToken();
  return file;
}

void Parse::skip_bodies(std::function<bool(const clang::Decl&)> is_skipped) {
  Recorder& recorder = *state_->action.recorder;
  recorder.is_skipped = std::move(is_skipped);
  for (const auto& [pending, where] : compiler().getSema().PendingInstantiations)
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(pending))
      recorder.HandleCXXImplicitFunctionInstantiation(function);
}

void Parse::replay(clang::ASTConsumer& consumer) const {
  for (const auto& event : state_->action.recorder->events) event(consumer);
  for (clang::Decl* alias : compiler().getSema().WeakTopLevelDecls())
    consumer.HandleTopLevelDecl(clang::DeclGroupRef(alias));
}

std::unique_ptr<clang::CodeGenerator> Parse::generate_code(llvm::LLVMContext& context) const {
  clang::CompilerInstance& clang = compiler();
  std::unique_ptr<clang::CodeGenerator> generator(clang::CreateLLVMCodeGen(
      clang.getDiagnostics(), clang.getFrontendOpts().Inputs[0].getFile(), &clang.getVirtualFileSystem(),
      clang.getHeaderSearchOpts(), clang.getPreprocessorOpts(), clang.getCodeGenOpts(), context));
  generator->Initialize(clang.getASTContext());
  replay(*generator);
  generator->HandleTranslationUnit(clang.getASTContext());
  return generator;
}

}  // namespace stagecraft
