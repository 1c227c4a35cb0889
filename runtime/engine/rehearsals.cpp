#include "runtime/engine/rehearsals.h"

#include "runtime/engine/memory.h"
#include "runtime/engine/paths.h"

namespace stage::engine {
namespace {

/// The bodies that the path is in. They are no part of its key.
struct OpenTries {
  Size depth;
  Size latest;  ///< The one that was left last. These index Rehearsals::first_keys.
  Size tries[layout::machine_stack_size / 16];
};

struct FirstKey {
  bool is_known;
  Hash key;
};

struct Rehearsals {
  OpenTries* open = nullptr;
  Array<FirstKey> first_keys;  ///< For each time that a path has begun a body.
  Hash latest_key;
};
STAGE_UNTRACKED Untracked<Rehearsals> rehearsed;

}  // namespace

void rehearsals::create() { rehearsed.open = reinterpret_cast<OpenTries*>(reserve_books(sizeof(OpenTries))); }

bool rehearsals::is_inside_try() { return rehearsed.open->depth != 0; }

void rehearsals::note_key(const Hash& key) { rehearsed.latest_key = key; }

void enter_try() noexcept {
  rehearsed.open->tries[rehearsed.open->depth++] = rehearsed.first_keys.size();
  rehearsed.first_keys.push({});
}

void leave_try() noexcept { rehearsed.open->latest = rehearsed.open->tries[--rehearsed.open->depth]; }

void reach_handlers() noexcept {
  if (!paths::is_rehearsal()) return;
  FirstKey& first = rehearsed.first_keys[rehearsed.open->latest];
  if (!first.is_known) first = {true, rehearsed.latest_key};
  if (first.key != rehearsed.latest_key)
    fail(
        "the body of this try changes data of the first stage, which an exception at run time would leave half "
        "done; declare that data dyn");
  end_path();
}

}  // namespace stage::engine
