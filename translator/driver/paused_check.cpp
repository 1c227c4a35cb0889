#include "translator/driver/paused_check.h"

#include <clang/AST/Decl.h>
#include <clang/Frontend/CompilerInstance.h>

#include "translator/driver/resolved_calls.h"
#include "translator/run/packing.h"

namespace stagecraft {
namespace {

struct CheckRequest {
  SplicedSource spliced;
  std::vector<ir::Form> forms;
  Bodies bodies = Bodies::All;
};

bool rest_compiles(Parse& parse, const std::string& file, std::size_t pause, const CheckRequest& request) {
  clang::CompilerInstance& compiler = parse.compiler();
  clang::SourceManager& sources = compiler.getSourceManager();
  clang::DiagnosticConsumer errors;
  compiler.getDiagnostics().setClient(&errors, /*ShouldOwnClient=*/false);
  compiler.getLangOpts().SpellChecking = false;
  const SplicedSource& spliced = request.spliced;
  const clang::FileID rest = parse.go_on_with(file + ".rest", std::string_view(spliced.text).substr(pause));

  parse.skip_bodies([&](const clang::Decl& declaration) {
    const auto [home, offset] = sources.getDecomposedExpansionLoc(declaration.getLocation());
    if (request.bodies == Bodies::All) return false;
    if (home != rest) return true;
    const std::size_t entry = llvm::upper_bound(spliced.entry_ends, pause + offset) - spliced.entry_ends.begin();
    return request.bodies == Bodies::None &&
           (entry == spliced.entry_begins.size() || pause + offset < spliced.entry_begins[entry]);
  });
  parse.read_to_end();
  sources.setMainFileID(rest);  // The calls are looked for there.
  return errors.getNumErrors() == 0 && !first_misresolved_call(compiler.getASTContext(), request.forms);
}

}  // namespace

PausedCheck::PausedCheck(Parse& parse, const std::string& file, const std::string& source) : source_(source) {
  const std::size_t first_entry = source.find("STAGED");
  if (first_entry == std::string::npos) return;
  const std::size_t last_include = source.rfind("#include", first_entry);
  const std::optional<std::size_t> reached = parse.read_past(last_include != std::string::npos ? last_include : 0);
  if (!reached) return;
  offset_ = *reached;
  snapshot_.emplace([&] {
    return [&](std::string_view request) {
      return run::pack(rest_compiles(parse, file, offset_, run::Unpacker(request).next<CheckRequest>()));
    };
  });
}

bool PausedCheck::passes(const std::vector<StagedEntry>& entries, const std::vector<ir::Form>& forms, Bodies bodies) {
  if (!snapshot_ || entries.front().site.declaration_begin < offset_) return false;
  const CheckRequest request = {splice_without_layout(source_, entries, offset_), forms, bodies};
  return request.spliced.text.starts_with(std::string_view(source_).substr(0, offset_)) &&
         run::Unpacker(snapshot_->ask(run::pack(request))).next<bool>();
}

}  // namespace stagecraft
