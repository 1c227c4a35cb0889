#include "translator/run/first_stage.h"

#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "translator/run/compile.h"
#include "translator/run/explain_fault.h"
#include "translator/run/known_runs.h"
#include "translator/run/packing.h"
#include "translator/run/read_trace.h"
#include "translator/run/snapshot.h"

namespace stagecraft {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// The engine reports a timeout itself. This is how much longer it gets before it is killed.
constexpr double grace_seconds = 5;

int run_executable(const run::Executable& executable, const run::MemoryFile& trace, const run::MemoryFile& report,
                   const RunOptions& options) {
  namespace protocol = stage::engine::protocol;
  const double timeout = std::min(options.timeout_seconds, 1e9);
  run::Command command = {std::vector<std::string>(protocol::Arguments), {trace.descriptor(), report.descriptor()}};
  command.arguments[0] = executable.file->path();
  command.arguments[protocol::TraceFile] = std::to_string(trace.descriptor());
  command.arguments[protocol::ReportFile] = std::to_string(report.descriptor());
  command.arguments[protocol::MaxOperations] = std::to_string(options.max_operations);
  command.arguments[protocol::MaxVariants] = std::to_string(options.max_variants);
  command.arguments[protocol::TimeoutMilliseconds] = std::to_string(static_cast<std::uint64_t>(timeout * 1000));
  command.directory = options.directory;
  command.first_stage_deadline = timeout + grace_seconds;
  return run::run_command(command);
}

/// For a first stage that ended with no word from the engine: before its main, or by force.
std::string describe_silent_end(int status) {
  if (!WIFSIGNALED(status))
    return "the first stage exited with status " + std::to_string(WEXITSTATUS(status)) + " before it was done";
  if (WTERMSIG(status) == SIGKILL) return "the first stage was killed, for lack of memory or for passing its --timeout";
  return std::string("the first stage was ended by a signal: ") + strsignal(WTERMSIG(status));
}

void add_places(const run::SourceMap& sources, Trace& trace) {
  for (const run::Site& site : sources.sites()) trace.places.push_back(site.place);
}

/// `known` learns of a run that the executable alone decides.
Trace follow(const run::Executable& executable, const run::SourceMap& sources, const RunOptions& options,
             const run::KnownRun* known, Diagnostics& diagnostics) {
  const Clock::time_point start = Clock::now();
  run::MemoryFile trace_file;
  run::MemoryFile report_file;
  const int status = run_executable(executable, trace_file, report_file, options);
  run::Report report = run::read_report(report_file.contents());
  const auto is_tried = [&](const ObservedEffect::Frame& frame) {
    return sources.program().tried_lines.contains(frame.line);
  };
  // A handler of the second stage is waiting for this exception, so it has to be thrown there.
  if (report.failure && report.failure->cause == run::protocol::Cause::Exception &&
      llvm::any_of(run::explain_effects({*report.failure}, executable, sources, options)[0].route, is_tried))
    report.effects.push_back(*report.failure);
  Trace trace;
  if (!report.effects.empty()) {
    trace.effects = run::explain_effects(report.effects, executable, sources, options);
    return trace;
  }
  if (report.failure && report.failure->cause == run::protocol::Cause::Timeout)
    throw TimeoutError(run::explain_faults({*report.failure}, executable, sources, options));
  if (report.failure) throw InputError(run::explain_faults({*report.failure}, executable, sources, options));
  if (!report.finished) throw InputError({sources.source_file()}, describe_silent_end(status));

  const std::optional<std::uint32_t> certain_trap = run::read_trace(trace_file.contents(), trace);
  // With long loops, the program is staged again and will report the same.
  if (trace.long_loops.empty()) {
    Diagnostics traps = run::explain_faults(report.traps, executable, sources, options);
    if (certain_trap) throw InputError({traps.at(*certain_trap)});
    std::set<Place> warned;
    for (Diagnostic& trap : traps) {
      if (!warned.insert(trap.place).second) continue;
      trap.severity = Severity::Warning;
      trap.name = warning::trap;
      trap.message += "; the second stage traps on this path";
      diagnostics.push_back(std::move(trap));
    }
  }
  add_places(sources, trace);
  trace.files_read = std::move(report.files_read);
  trace.run_seconds = seconds_since(start);
  if (known != nullptr && !report.has_met_world && trace.files_read.empty() && report.traps.empty())
    known->remember(trace_file.contents(), trace.run_seconds);
  return trace;
}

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
    add_places(sources, trace);
    return trace;
  }
  const run::Executable executable = tools_->linker->link(object);
  const double compile_seconds = seconds_since(start);
  trace = follow(executable, sources, options_, sources.findings.has_licensed_effects ? nullptr : &known, diagnostics);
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
  return follow({std::make_unique<run::MemoryFile>(stage.executable), stage.missing_symbols},
                {stage.source_file, stage.program, stage.findings}, options, nullptr, diagnostics);
}

}  // namespace stagecraft
