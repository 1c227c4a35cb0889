#include "passes/structure/structure.h"

#include "passes/structure/flow.h"
#include "passes/structure/inliner.h"
#include "passes/structure/narrow_variables.h"
#include "passes/structure/prepare.h"
#include "passes/structure/regions.h"
#include "passes/structure/tidy.h"
#include "passes/structure/tries.h"

namespace stagecraft::structure {

Statements lay_out(Flow& flow, Body& body, Control control) {
  if (control == Control::Goto) return lay_out_with_gotos(flow, body.expressions);
  make_reducible(flow, body);
  if (control == Control::Sese && flow.is_whole()) peel_first_trips(flow, body);
  collapse_loops(flow, body.expressions, control);
  return nest_branches(flow, body.expressions, control);
}

Body structure(const ir::Module& module, const ir::Function& function, Control control) {
  Body body{.expressions = Expressions(module, function)};
  if (ir::has_try(module, function)) {
    body.region_of = ir::find_try_regions(module, function).around;
    // Labels all stand in the function's outermost scope, and no jump may enter a `try`.
    if (control == Control::Goto) control = Control::Structured;
  }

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
  std::vector<ValueId> kept = control == Control::Goto ? std::vector<ValueId>() : preset_loop_results(body.expressions);
  for (ValueId id = 0; id < body.region_of.size(); ++id)
    if (body.expressions.try_mark(id) == ir::TryMark::Catch) kept.push_back(id);
  const std::vector<bool> is_inlined = inliner.finish(kept);
  assign_variables(body, is_inlined);

  // As a graph of statements.
  Flow flow = build_flow(body, is_inlined);
  if (!body.region_of.empty()) collapse_tries(flow, body, control);
  body.statements = lay_out(flow, body, control);

  tidy(body, control);
  narrow_variables(body);
  return body;
}

}  // namespace stagecraft::structure
