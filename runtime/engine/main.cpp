// Every first stage starts here. The translator runs it, with the command line that protocol.h describes.
#include <cstdio>
#include <cstdlib>

#include "runtime/engine/faults.h"
#include "runtime/engine/limits.h"
#include "runtime/engine/paths.h"
#include "runtime/engine/report.h"
#include "runtime/engine/system_calls.h"
#include "runtime/engine/trace.h"

/// The join pass defines this. It runs the initializers of the globals that the first stage reads.
extern "C" void stage_initialize_globals();

int main(int count, char** arguments) {
  using namespace stage::engine;
  if (count != protocol::Arguments) return 2;
  const auto number = [&](protocol::Argument index) { return std::strtoull(arguments[index], nullptr, 10); };
  trace::open(static_cast<int>(number(protocol::TraceFile)));
  report::open(static_cast<int>(number(protocol::ReportFile)));
  limits::set(number(protocol::MaxOperations), number(protocol::MaxVariants));

  // A buffer would be part of the state, and would be rolled back with it.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  catch_faults(number(protocol::TimeoutMilliseconds));
  intercept_system_calls();
  paths::trace_all([] {
    stage_initialize_globals();
    request_entries();
  });
  fail_if_timed_out();
  trace::flush();
  report::finish();
}
