// What differs from thread to thread.
#pragma once

#include "passes/dependence/survey.h"

namespace stagecraft::dependence {

/// By ValueId: whether it is a form or a global that each thread has its own of, or a pointer that is made from one.
std::vector<bool> find_thread_bound(const Survey& survey);

/// Throws an Obstacle if a loop uses such a value, `errno` or the rounding mode.
void require_no_thread_state(const Survey& survey, graph::LoopId loop);

}  // namespace stagecraft::dependence
