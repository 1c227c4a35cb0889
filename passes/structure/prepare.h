// Changes to the SSA graph that gain no speed, but let its text read better. Blocks keep their numbers: one that is no
// longer needed is left empty and without edges.
#pragma once

#include <vector>

#include "passes/structure/body.h"

namespace stagecraft::structure {

/// Moves pragmas into Body::advice, by loop header. Drops assumptions, roll marks, dead values and empty blocks.
void remove_clutter(Body& body);

/// Appends each block to its only predecessor, where that jumps to it.
void merge_straight_blocks(Body& body);

/// Merged returns hand an object over by moving it, which only the standard library's classes are sure to hide.
bool can_merge_results(const Expressions& expressions);

/// Leaves one Return, if it can.
void merge_returns(Expressions& expressions);

/// Gives each path its own Return, where they meet only to return a nameless value.
void split_returns(Expressions& expressions);

/// Where the body of a loop shares cheap values with its test, gives it its own, so that the test is one expression.
void isolate_loop_tests(Expressions& expressions);

/// Reads a nameless value back from where it was just stored: `++count; f(count);` needs no variable.
void reload_stored_values(Expressions& expressions);

/// Moves the step of `a[i++]` behind the uses of the old value, so that the two can share a variable.
void delay_steps(Expressions& expressions);

/// Gives each use of an address, an index or a promotion its own copy: `a[i]` reads better than a pointer to it.
void repeat_cheap_values(Expressions& expressions);

/// Where a loop yields a value from before it unless it is left early, sets the result before the loop, so that the
/// ways out need no flag to tell them apart. Returns the new values, which must stay where they are.
std::vector<ValueId> preset_loop_results(Expressions& expressions);

}  // namespace stagecraft::structure
