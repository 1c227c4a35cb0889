#include "runtime/engine/attempts.h"

#include "runtime/engine/memory.h"
#include "runtime/engine/paths.h"
#include "runtime/engine/trace.h"

namespace stage::engine {
namespace {

constexpr Size max_ways_out = 8;

// Paths are explored depth first, so only its length tells of a loop. Long trips get fewer branches.
constexpr Size max_branches = 4096;
constexpr Size max_branches_if_long = 8;
constexpr Size long_trace = 8'000'000;  ///< In words.

constexpr Size max_open_attempts = 16;

struct Attempt {
  Word number;
  Word start;    ///< In the trace.
  Size account;  ///< Indexes Attempts::ways_out.
  Size branches;
};

/// Those that the path is in. They are no part of its key.
struct OpenAttempts {
  Size depth;
  Attempt attempts[max_open_attempts];
};

struct Attempts {
  OpenAttempts* open = nullptr;
  Array<Word> ways_out;    ///< On all paths together.
  Array<Word> has_failed;  ///< By number.
};
STAGE_UNTRACKED Untracked<Attempts> attempted;

[[noreturn]] void fail_attempt(const Attempt& attempt) {
  attempted.has_failed.at(attempt.number) = 1;
  paths::restart_function();
}

}  // namespace

void attempts::create() { attempted.open = reinterpret_cast<OpenAttempts*>(reserve_books(sizeof(OpenAttempts))); }

void attempts::count_branch() {
  OpenAttempts& open = *attempted.open;
  if (open.depth == 0) return;
  Attempt& attempt = open.attempts[open.depth - 1];
  const bool is_long = trace::position() - attempt.start > long_trace;
  if (++attempt.branches > (is_long ? max_branches_if_long : max_branches)) fail_attempt(attempt);
}

bool enter_attempt(Word number) noexcept {
  OpenAttempts& open = *attempted.open;
  if (attempted.has_failed.at(number) != 0 || open.depth == max_open_attempts) return false;
  open.attempts[open.depth++] = {number, trace::position(), attempted.ways_out.size(), 0};
  attempted.ways_out.push(0);
  return true;
}

void leave_attempt() noexcept {
  const Attempt& attempt = attempted.open->attempts[--attempted.open->depth];
  if (++attempted.ways_out[attempt.account] > max_ways_out) fail_attempt(attempt);
}

}  // namespace stage::engine
