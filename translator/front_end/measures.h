// The first stage of a build for another machine is compiled with this machine's headers. Both parses measure the
// user's code, and the measures must agree.
#pragma once

#include <set>

#include "translator/front_end/two_stage_program.h"

namespace clang {
class ASTContext;
class Stmt;
}  // namespace clang

namespace stagecraft {

/// Adds what one node of the user's code takes from the platform, but not what its children do. Throws InputError for a
/// `long double` that is not this machine's.
void add_measures(const clang::Stmt& node, const clang::ASTContext& ast, std::set<Measure>& measures);

/// Throws InputError at the first of the target's measures that the first stage has taken with another outcome.
void require_same_measures(const std::set<Measure>& of_target, const std::set<Measure>& of_first_stage);

}  // namespace stagecraft
