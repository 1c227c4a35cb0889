#include "passes/structure/structure.h"

#include "passes/structure/flow.h"
#include "passes/structure/inliner.h"
#include "passes/structure/narrow_variables.h"
#include "passes/structure/prepare.h"
#include "passes/structure/regions.h"
#include "passes/structure/tidy.h"

namespace stagecraft::structure {

Body structure(const ir::Module& module, const ir::Function& function, Control control) {
  Body body{.expressions = Expressions(module, function)};

  // In SSA form.
  remove_clutter(body);
  if (control == Control::Sese) merge_returns(body.expressions);
  if (control != Control::Goto) isolate_loop_tests(body.expressions);
  reload_stored_values(body.expressions);
  repeat_cheap_values(body.expressions);
  delay_steps(body.expressions);
  Inliner inliner(body.expressions);
  fold_conditions(body, inliner);
  if (control != Control::Sese) split_returns(body.expressions);
  const std::vector<bool> is_inlined =
      inliner.finish(control == Control::Goto ? std::vector<ValueId>() : preset_loop_results(body.expressions));
  assign_variables(body, is_inlined);

  // As a graph of statements.
  Flow flow = build_flow(body, is_inlined);
  if (control == Control::Goto) {
    body.statements = lay_out_with_gotos(flow, body.expressions);
  } else {
    make_reducible(flow, body);
    if (control == Control::Sese) peel_first_trips(flow, body);
    collapse_loops(flow, body.expressions, control);
    body.statements = nest_branches(flow, body.expressions, control);
  }

  tidy(body, control);
  narrow_variables(body);
  return body;
}

}  // namespace stagecraft::structure
