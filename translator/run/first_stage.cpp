#include "translator/run/first_stage.h"

#include <llvm/Support/thread.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "translator/run/compile.h"
#include "translator/run/explain_fault.h"
#include "translator/run/read_trace.h"

namespace stagecraft {
namespace {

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

}  // namespace

class FirstStage::Build {
 public:
  Build(const Compilation& compilation, const RunOptions& options)
      : sources_(compilation.file, program_.get_future()),
        task_([&] {
          const run::Linker linker(compilation, options);
          const std::string object =
              run::compile_with_joins(compilation, linker.needed_symbols(), sources_, options.is_algebraic);
          return sources_.program().text.empty() ? run::Executable() : linker.link(object);
        }),
        executable_(task_.get_future()),
        thread_(std::optional(run::large_stack_bytes()), std::ref(task_)) {}
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;

  ~Build() {
    // Clang cannot be interrupted, but gets through an empty program at once.
    const TwoStageProgram nothing;
    if (executable_.valid()) program_.set_value(&nothing);
    thread_.join();
  }

  run::Executable finish(const TwoStageProgram& program) {
    program_.set_value(&program);
    return executable_.get();
  }

  const run::SourceMap& sources() const { return sources_; }

 private:
  std::promise<const TwoStageProgram*> program_;
  run::SourceMap sources_;
  std::packaged_task<run::Executable()> task_;
  std::future<run::Executable> executable_;
  llvm::thread thread_;
};

FirstStage::FirstStage(const Compilation& compilation, const RunOptions& options)
    : compilation_(compilation), options_(options), build_(std::make_unique<Build>(compilation, options)) {}

FirstStage::~FirstStage() = default;

Trace FirstStage::run(const TwoStageProgram& program, Diagnostics& diagnostics) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  const Clock::time_point start = Clock::now();
  const run::Executable executable = build_->finish(program);
  const run::SourceMap& sources = build_->sources();
  const Clock::time_point linked = Clock::now();

  run::MemoryFile trace_file;
  run::MemoryFile report_file;
  const int status = run_executable(executable, trace_file, report_file, options_);
  run::Report report = run::read_report(report_file.contents());
  const auto is_tried = [&](const ObservedEffect::Frame& frame) { return program.tried_lines.contains(frame.line); };
  // A handler of the second stage is waiting for this exception, so it has to be thrown there.
  if (report.failure && report.failure->cause == run::protocol::Cause::Exception &&
      llvm::any_of(run::explain_effects({*report.failure}, executable, sources, options_)[0].route, is_tried))
    report.effects.push_back(*report.failure);
  Trace trace;
  trace.compile_seconds = Seconds(linked - start).count();
  if (!report.effects.empty()) {
    trace.effects = run::explain_effects(report.effects, executable, sources, options_);
    return trace;
  }
  if (report.failure && report.failure->cause == run::protocol::Cause::Timeout)
    throw TimeoutError(run::explain_faults({*report.failure}, executable, sources, options_));
  if (report.failure) throw InputError(run::explain_faults({*report.failure}, executable, sources, options_));
  if (!report.finished) throw InputError({compilation_.file}, describe_silent_end(status));

  const std::optional<std::uint32_t> certain_trap = run::read_trace(trace_file.contents(), trace);
  // With long loops, the program is staged again and will report the same.
  if (trace.long_loops.empty()) {
    Diagnostics traps = run::explain_faults(report.traps, executable, sources, options_);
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
  for (const run::Site& site : sources.sites()) trace.places.push_back(site.place);
  trace.files_read = std::move(report.files_read);
  trace.run_seconds = Seconds(Clock::now() - linked).count();
  return trace;
}

}  // namespace stagecraft
