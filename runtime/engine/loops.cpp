#include "runtime/engine/loops.h"

#include "runtime/engine/memory.h"
#include "runtime/engine/paths.h"
#include "runtime/engine/trace.h"

namespace stage::engine {
namespace {

constexpr Size max_trips = 4096;

constexpr Size max_budgets = 256;

struct Budget {
  Word number;
  Size account;  ///< Indexes Nests::spent.
};

/// The loops that the path is in. They are no part of its key.
struct OpenLoops {
  Size depth;
  bool trip_is_uncounted;
  Size nest;  ///< Indexes Nests::trips, from the nest's first trip that traces. 0 before that.
  Size budget_count;
  Budget budgets[max_budgets];
  Word loops[layout::machine_stack_size / 16];
};

struct Nests {
  OpenLoops* open = nullptr;
  Array<Word> trips;    ///< On all paths together.
  Array<Word> spent;    ///< Likewise.
  Array<Word> nest_of;  ///< For each loop, the latest nest in which it traced.
};
STAGE_UNTRACKED Untracked<Nests> nests;

/// What is around the one that is too long would only copy it.
void charge_budgets(const OpenLoops& open) {
  for (Size depth = open.budget_count; depth-- > 0;) {
    if (++nests.spent[open.budgets[depth].account] <= protocol::operation_budget) continue;
    for (Size outer = 0; outer <= depth; ++outer)
      trace::write(protocol::Tag::LongLoop, open.budgets[outer].number | protocol::over_budget);
    paths::abandon_function();
  }
}

}  // namespace

void loops::create() {
  nests.open = reinterpret_cast<OpenLoops*>(reserve_books(sizeof(OpenLoops)));
  nests.trips.push(0);
}

void loops::count_operation() {
  OpenLoops& open = *nests.open;
  charge_budgets(open);
  if (!open.trip_is_uncounted) return;
  open.trip_is_uncounted = false;
  if (open.nest == 0) {
    open.nest = nests.trips.size();
    nests.trips.push(0);
  }
  for (Size depth = 0; depth < open.depth; ++depth) nests.nest_of.at(open.loops[depth]) = open.nest;
  if (++nests.trips[open.nest] <= max_trips) return;
  for (Size loop = 0; loop < nests.nest_of.size(); ++loop)
    if (nests.nest_of[loop] == open.nest) trace::write(protocol::Tag::LongLoop, loop);
  paths::abandon_function();
}

void enter_loop(Word loop) noexcept { nests.open->loops[nests.open->depth++] = loop; }

bool enter_budget(Word number) noexcept {
  OpenLoops& open = *nests.open;
  for (Size depth = 0; depth < open.budget_count; ++depth)
    if (open.budgets[depth].number == number) return false;
  if (open.budget_count == max_budgets) return false;
  // An account that is still empty can serve again.
  if (nests.spent.size() == 0 || nests.spent.back() != 0 || open.budget_count != 0) nests.spent.push(0);
  open.budgets[open.budget_count++] = {number, nests.spent.size() - 1};
  return true;
}

void leave_budget() noexcept { --nests.open->budget_count; }

void begin_trip() noexcept { nests.open->trip_is_uncounted = true; }

void leave_loop() noexcept {
  nests.open->trip_is_uncounted = false;
  if (--nests.open->depth == 0) nests.open->nest = 0;
}

}  // namespace stage::engine
