#include "translator/run/execute.h"

#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "translator/run/explain_fault.h"
#include "translator/run/read_trace.h"

namespace stagecraft::run {
namespace {

/// The engine reports a timeout itself. This is how much longer it gets before it is killed.
constexpr double grace_seconds = 5;

int run_executable(const Executable& executable, const MemoryFile& trace, const MemoryFile& report,
                   const RunOptions& options) {
  const double timeout = std::min(options.timeout_seconds, 1e9);
  Command command = {std::vector<std::string>(protocol::Arguments), {trace.descriptor(), report.descriptor()}};
  command.arguments[0] = executable.file->path();
  command.arguments[protocol::TraceFile] = std::to_string(trace.descriptor());
  command.arguments[protocol::ReportFile] = std::to_string(report.descriptor());
  command.arguments[protocol::MaxOperations] = std::to_string(options.max_operations);
  command.arguments[protocol::MaxVariants] = std::to_string(options.max_variants);
  command.arguments[protocol::TimeoutMilliseconds] = std::to_string(static_cast<std::uint64_t>(timeout * 1000));
  command.directory = options.directory;
  command.first_stage_deadline = timeout + grace_seconds;
  return run_command(command);
}

/// For a first stage that ended with no word from the engine: before its main, or by force.
std::string describe_silent_end(int status) {
  if (!WIFSIGNALED(status))
    return "the first stage exited with status " + std::to_string(WEXITSTATUS(status)) + " before it was done";
  if (WTERMSIG(status) == SIGKILL) return "the first stage was killed, for lack of memory or for passing its --timeout";
  return std::string("the first stage was ended by a signal: ") + strsignal(WTERMSIG(status));
}

}  // namespace

Trace execute(const Executable& executable, const SourceMap& sources, const RunOptions& options, const KnownRun* known,
              Diagnostics& diagnostics) {
  const auto start = std::chrono::steady_clock::now();
  MemoryFile trace_file;
  MemoryFile report_file;
  const int status = run_executable(executable, trace_file, report_file, options);
  Report report = read_report(report_file.contents());
  const auto is_tried = [&](const ObservedEffect::Frame& frame) {
    return sources.program().tried_lines.contains(frame.line);
  };
  // A handler of the second stage is waiting for this exception, so it has to be thrown there.
  if (report.failure && report.failure->cause == protocol::Cause::Exception &&
      llvm::any_of(explain_effects({*report.failure}, executable, sources, options)[0].route, is_tried))
    report.effects.push_back(*report.failure);
  Trace trace;
  if (!report.effects.empty()) {
    trace.effects = explain_effects(report.effects, executable, sources, options);
    return trace;
  }
  if (report.failure && report.failure->cause == protocol::Cause::Timeout)
    throw TimeoutError(explain_faults({*report.failure}, executable, sources, options));
  if (report.failure) throw InputError(explain_faults({*report.failure}, executable, sources, options));
  if (!report.finished) throw InputError({sources.source_file()}, describe_silent_end(status));

  const std::optional<std::uint32_t> certain_trap = read_trace(trace_file.contents(), trace);
  // With long loops, the program is staged again and will report the same.
  if (trace.long_loops.empty()) {
    Diagnostics traps = explain_faults(report.traps, executable, sources, options);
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
  trace.places = sources.places();
  trace.files_read = std::move(report.files_read);
  trace.run_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (known != nullptr && !report.has_met_world && trace.files_read.empty() && report.traps.empty())
    known->remember(trace_file.contents(), trace.run_seconds);
  return trace;
}

}  // namespace stagecraft::run
