#include "translator/run/first_stage.h"

#include <chrono>
#include <utility>

#include "translator/run/compile.h"
#include "translator/run/execute.h"
#include "translator/run/packing.h"
#include "translator/run/read_trace.h"
#include "translator/run/snapshot.h"

namespace stagecraft {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

void leave_checkout(CompiledStage& stage, const std::string& checkout) {
  const auto shorten = [&](std::string& file) {
    if (file.starts_with(checkout)) file.erase(0, checkout.size());
  };
  shorten(stage.source_file);
  for (Place& place : stage.program.lines) shorten(place.file);
  for (Place& place : stage.program.module.places) shorten(place.file);
  for (ir::Form& form : stage.program.module.forms) form.callees.clear();
  for (FirstStageVariable& variable : stage.program.variables) shorten(variable.place.file);
  for (run::Site& site : stage.findings.sites) shorten(site.place.file);
  for (run::SourceLoop& loop : stage.findings.loops) shorten(loop.begin.file);
  for (const auto& [path, origin] : std::exchange(stage.findings.origins, {})) {
    std::string file = path;
    shorten(file);
    if (origin != run::Origin::Library) stage.findings.origins[file] = origin;  // Which any unknown file is.
  }
}

run::Snapshot::Service start_compiler(const Compilation& compilation, const RunOptions& options, Parse* done) {
  return [reading = std::make_shared<run::Reading>(compilation, done), &options](std::string_view request) {
    run::Unpacker asked(request);
    const auto program = asked.next<TwoStageProgram>();
    run::SourceMap sources(reading->compilation().file, program);
    const auto exported = asked.next<std::set<std::string>>();
    const std::string object =
        run::compile_with_joins(*reading, exported, sources, options.is_algebraic, asked.next<std::string>());
    return run::pack(object, sources.findings);
  };
}

}  // namespace

struct FirstStage::Tools {
  Tools(const Compilation& compilation, const RunOptions& options, Parse* done)
      : compiler([&] { return start_compiler(compilation, options, done); }) {}

  /// The object file, and where its lines came from.
  std::pair<std::string, run::SourceMap> compile(const FirstStage& stage, const TwoStageProgram& program,
                                                 const std::string& checkout = "") {
    if (!linker) linker.emplace(stage.compilation_, stage.options_);
    const std::string reply = compiler.ask(run::pack(program, linker->needed_symbols(), checkout));
    run::Unpacker answer(reply);
    auto object = answer.next<std::string>();
    return {std::move(object), run::SourceMap(stage.compilation_.file, program, answer.next<run::Findings>())};
  }

  run::Snapshot compiler;
  std::optional<run::Linker> linker;
};

FirstStage::FirstStage(const Compilation& compilation, const RunOptions& options, Parse* done)
    : compilation_(compilation), options_(options), tools_(std::make_unique<Tools>(compilation, options, done)) {}

FirstStage::~FirstStage() = default;

Trace FirstStage::run(const TwoStageProgram& program, Diagnostics& diagnostics) {
  const Clock::time_point start = Clock::now();
  const auto [object, sources] = tools_->compile(*this, program);
  const run::KnownRun known(object, compilation_, options_);
  Trace trace;
  if (const std::string stream = known.recall(); !stream.empty()) {
    trace.compile_seconds = seconds_since(start);
    run::read_trace(stream, trace);
    trace.places = sources.places();
    return trace;
  }
  const run::Executable executable = tools_->linker->link(object);
  const double compile_seconds = seconds_since(start);
  trace = run::execute(executable, sources, options_, sources.findings.has_licensed_effects ? nullptr : &known,
                       diagnostics);
  trace.compile_seconds = compile_seconds;
  return trace;
}

CompiledStage FirstStage::compile(const TwoStageProgram& program, const std::string& checkout) {
  const auto [object, sources] = tools_->compile(*this, program, checkout);
  const run::Executable executable = tools_->linker->link(object);
  CompiledStage stage = {
      compilation_.file, {}, sources.findings, std::string(executable.file->contents()), executable.missing_symbols};
  stage.program.lines = program.lines;
  stage.program.variables = program.variables;
  for (FirstStageVariable& variable : stage.program.variables) variable.to_dyn.clear();
  stage.program.tried_lines = program.tried_lines;
  stage.program.module = program.module;
  leave_checkout(stage, checkout);
  return stage;
}

Trace run_compiled(const CompiledStage& stage, const RunOptions& options, Diagnostics& diagnostics) {
  return run::execute({std::make_unique<run::MemoryFile>(stage.executable), stage.missing_symbols},
                      {stage.source_file, stage.program, stage.findings}, options, nullptr, diagnostics);
}

}  // namespace stagecraft
