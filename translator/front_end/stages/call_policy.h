// What becomes of a call of the user's function: the table under "Calls" in docs/language.md. The policy only looks;
// user_calls.cpp carries its plans out.
#pragma once

#include "translator/front_end/front_end.h"
#include "translator/front_end/stages/value.h"

namespace stagecraft::front {

/// All that the policy knows.
struct CallSite {
  const Expr& call;
  const std::vector<Value>& arguments;
  const Type* object;  ///< The shape of what a constructor makes.
  const Signature& signature;
  const Fact& fact;  ///< With what earlier rounds have found.
  const Instance& caller;
  const StagingOptions& options;
  const Finding* observed;  ///< An effect that the guard has seen it have.
  bool is_visible;          ///< The entry can name the callee.
  bool at_build_time;       ///< It is part of a `static_` initializer.
  bool is_tried;            ///< A first-stage `try` is around it.
};

enum class Plan : std::uint8_t {
  RunForInitializer,
  Run,            ///< In the first stage, as it stands.
  RunUnseen,      ///< The same, without a look at its body.
  Dispatch,       ///< Through a vtable, of either stage.
  RunOrDispatch,  ///< The same, with nothing of the second stage in sight.
  Unfold,
  Outline,  ///< A second-stage function is generated for it.
  Keep,     ///< It stays a call.
};

struct CallPlan {
  Plan plan = Plan::Keep;
  std::string why_kept = {};
};

/// Needs the stages of the arguments. Never plans to keep a call that the second stage cannot make, unless there is no
/// other way: that is then an error.
CallPlan plan_call(const CallSite& site);

/// What the callee's own stages add. It holds from the next round on, and is never taken back.
struct Review {
  std::string why_kept = {};  ///< If not empty, it stays a call after all.
  bool is_outlined = false;
  bool is_budgeted = false;
};

/// Needs `callee` to be analyzed for a plan to unfold or outline it.
Review review_call(const CallSite& site, const Instance& callee);

/// Whether the callee may lead back to the caller.
bool is_in_cycle(const Function& callee, const Instance& caller);

}  // namespace stagecraft::front
