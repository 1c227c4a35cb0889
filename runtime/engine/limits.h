// The limits on a first stage. Past one, it is watched a little longer, to learn which variables keep changing.
#pragma once

#include "runtime/engine/protocol.h"
#include "runtime/engine/support.h"

namespace stage::engine::limits {

void set(Size max_operations, Size max_variants);

void begin_function();
void end_function();

void count_operation();
/// `earlier` counts the branches before it on its path.
void count_branch(Word site, bool is_in_library, Size earlier);
void count_path();
void count_function();
/// Counts a key that was not known.
void count_state(const protocol::JoinSite& site, const MachineWord* values);
void check_memory(Size bytes);

/// Reports how many branches each site made in this function.
void report_branches();

}  // namespace stage::engine::limits
