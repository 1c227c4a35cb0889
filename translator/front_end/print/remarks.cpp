// What --explain and the report say about stages.
#include <algorithm>
#include <tuple>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

StageRemark of_variable(const Binding& binding) {
  const Stage stage = stage_of(binding.shape);
  const std::string why = stage == Stage::Second ? " belongs to the second stage: " + binding.reason.text
                          : stage == Stage::Mixed
                              ? " is mixed: its structure belongs to the first stage, and its cells to the second"
                          : binding.pin == Pin::Static ? " belongs to the first stage: it is declared static_"
                                                       : " belongs to the first stage: it is known at build time";
  return {binding.variable->place, static_cast<unsigned>(binding.variable->name.size()), stage, binding.name + why};
}

StageRemark of_loop(const Stmt& loop, const LoopFact& fact) {
  const unsigned length = loop.is(StmtKind::DoWhile) ? 2 : 3;
  if (fact.is_second) return {loop.place, length, Stage::Second, "this loop stays in the second stage: " + fact.why};
  return {loop.place, length, Stage::First, "this loop is unrolled: first-stage values bound its trips"};
}

void explain_instance(const Instance& instance, std::vector<StageRemark>& remarks) {
  for (const auto& [variable, binding] : instance.variables) {
    const bool is_ours = variable->name == "self" || variable->name.empty() || variable->is_implicit ||
                         variable->storage == Storage::Capture;
    if (!is_ours) remarks.push_back(of_variable(*binding));
  }
  for (const auto& [loop, fact] : instance.loops) remarks.push_back(of_loop(*loop, fact));
  for (const auto& [expr, fact] : instance.facts) {
    if (!expr->is(ExprKind::Call) || expr->is_operator) continue;
    const std::string& name = expr->function->name;
    const auto add = [&, expr = expr](const std::string& what) {
      remarks.push_back(
          {expr->place, static_cast<unsigned>(name.size()), Stage::Second, "the call of '" + name + "' " + what});
    };
    if (fact.mode == Mode::Outlined)
      add("becomes a call of one second-stage function for each list of static_ arguments");
    if (fact.mode != Mode::Opaque) continue;
    const bool has_effect = expr->function->has_effect;
    const Finding* observed = finding_of(expr->observed);
    add("stays a call: " + (!fact.why_kept.empty() ? fact.why_kept
                            : observed != nullptr  ? observed->what
                            : has_effect           ? "it has an effect at run time"
                                                   : "it has second-stage operands"));
  }
}

}  // namespace

std::vector<Expansion> find_expansions(const Printer& printer) {
  std::vector<Expansion> found;
  for (const Instance* instance : printer.printed) {
    for (const auto& [loop, fact] : instance->loops)
      if (!fact.is_second) found.push_back({loop->place, loop->place, loop->last_line, "unrolling this loop"});
    for (const auto& [call, fact] : instance->facts) {
      if (fact.mode != Mode::Unfolded || call->function->body == nullptr) continue;
      found.push_back({call->place, call->function->place, call->function->body->last_line,
                       "unfolding this call of '" + call->function->name + "'"});
    }
  }
  std::ranges::sort(found, {}, [](const Expansion& each) { return std::tie(each.first, each.place); });
  return found;
}

std::vector<StageRemark> explain(const Printer& printer) {
  std::vector<StageRemark> remarks;
  for (const Instance* instance : printer.printed) explain_instance(*instance, remarks);
  const auto key = [](const StageRemark& remark) { return std::tie(remark.place, remark.stage, remark.message); };
  std::ranges::sort(remarks, {}, key);
  remarks.erase(std::ranges::unique(remarks, {}, key).begin(), remarks.end());
  return remarks;
}

}  // namespace stagecraft::front
