#include "translator/driver/line_directives.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <llvm/ADT/StringExtras.h>

#include "translator/driver/compiler_view.h"
#include "translator/driver/files.h"
#include "translator/driver/source_text.h"
#include "translator/driver/syntax_check.h"

namespace stagecraft {
namespace {

bool looks_like_line_directive(llvm::StringRef line) {
  line = line.ltrim(byte_order_mark).ltrim();
  if (!line.consume_front("#")) return false;
  line = line.ltrim();
  return line.starts_with("line") || (!line.empty() && llvm::isDigit(line.front()));
}

class LineNumberAction : public clang::PreprocessOnlyAction {
 public:
  LineNumberAction(const std::string& file, std::size_t lines) : file_(file), lines_(lines) {}

  std::vector<LineDirective> directives;

 private:
  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    adopt_view(compiler);
    return true;
  }

  void EndSourceFileAction() override {
    const clang::SourceManager& sources = getCompilerInstance().getSourceManager();
    const auto entry = getCompilerInstance().getFileManager().getOptionalFileRef(file_);
    const clang::FileID file = entry ? sources.translateFile(*entry) : clang::FileID();
    if (file.isInvalid()) return;
    const std::string own_name = sources.getPresumedLoc(sources.getLocForStartOfFile(file)).getFilename();
    LineDirective holding{1, 1, ""};
    for (unsigned line = 1; line <= lines_; ++line) {
      const clang::PresumedLoc presumed = sources.getPresumedLoc(sources.translateLineCol(file, line, 1));
      const std::string name = presumed.getFilename() == own_name ? "" : presumed.getFilename();
      if (presumed.getLine() - holding.number != line - holding.line || name != holding.file)
        holding = directives.emplace_back(LineDirective{line, presumed.getLine(), name});
    }
  }

  const std::string& file_;
  std::size_t lines_;
};

}  // namespace

std::vector<LineDirective> line_directives(const Compilation& compilation, const std::string& file,
                                           std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  if (llvm::none_of(lines, looks_like_line_directive)) return {};
  LineNumberAction action(file, lines.size());
  run_clang(compilation, read_file(compilation.file), action);
  return std::move(action.directives);
}

}  // namespace stagecraft
