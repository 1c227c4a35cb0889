// Finds, for each effect that the guard has stopped, the part of the source that has to move to the second stage.
#pragma once

#include <map>

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Columns of a line of the two-stage program that run an expression or a declaration as it stands.
struct Suspect {
  unsigned begin = 0;
  unsigned end = 0;
  const Expr* expr = nullptr;
  const Variable* variable = nullptr;  ///< That a declaration declares.
  const Function* function = nullptr;  ///< Around it.
  Licence licence = Licence::None;
  bool is_at_build_time = false;  ///< The analysis took a `static_` to have licensed it.
};

/// By line. An inner suspect comes before the one around it.
using Suspects = std::map<unsigned, std::vector<Suspect>>;

/// Adds Observations to the program, and returns the new ones. Each effect gets one that was not there before, or else
/// this throws InputError: so staging again comes to an end.
std::vector<Observation*> blame(const std::vector<ObservedEffect>& effects, const Suspects& suspects, Program& program);

}  // namespace stagecraft::front
