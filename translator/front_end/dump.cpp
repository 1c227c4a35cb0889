#include "translator/front_end/dump.h"

#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/plain/functions.h"
#include "translator/front_end/stages/solver.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

/// The facts about one function, each with its place, by which they are sorted.
using Facts = std::set<std::pair<Place, std::string>>;

std::string spelled_shape(const Program& program, const Type* shape) {
  const auto special = [&](const Type* part) -> std::optional<std::string> {
    if (part->is(TypeKind::Code)) return "dyn<" + spelled_shape(program, part->element) + ">";
    return part->is(TypeKind::Closure) ? std::optional(spell_in_second_stage(program, part->plain)) : std::nullopt;
  };
  return spell(shape, "", special, [](const std::string& name) { return name; });
}

std::string title_of(const Program& program, const Function& function) {
  const bool has_class = function.is_member && function.owner != nullptr;
  return (has_class ? spelled_shape(program, function.owner) + "::" : "") + function.name;
}

std::string listed(const std::string& title, const Facts& facts) {
  std::string text = title + "\n";
  for (const auto& [place, fact] : facts) text += "  " + std::to_string(place.line) + ": " + fact + "\n";
  return text;
}

std::string tree_of(const Program& program, const Function& function) {
  FunctionWriter writer(program, function);
  const std::string head = writer.type_name(function.result->type, title_of(program, function) + writer.parameters());
  const std::string initializers = writer.initializers();
  return head + initializers + " {\n" + writer.statements() + "}\n";
}

std::string summary_of(const Program& program, const Function& function) {
  const Summary& summary = function.summary;
  Facts facts;
  if (summary.effect) facts.emplace(summary.effect->place, "effect: " + summary.effect->what);
  const std::pair<bool, const char*> flags[] = {{summary.may_throw, "may throw"},
                                                {summary.changes_state, "writes more than its locals"},
                                                {summary.is_recursive, "is recursive"}};
  for (const auto& [holds, text] : flags)
    if (holds) facts.emplace(function.place, text);
  for (const Variable* parameter : all_parameters(function))
    if (parameter->is_watched) facts.emplace(parameter->place, "may keep the address in '" + parameter->name + "'");
  return listed(title_of(program, function), facts);
}

void add_pointers(const Binding& binding, Facts& facts) {
  for (const Binding* target : binding.pointees)
    facts.emplace(binding.place, binding.name + " may point into " + target->name);
  for (const Binding* target : binding.referents)
    facts.emplace(binding.place, binding.name + " may be bound to " + target->name);
}

void add_stages(const Program& program, const Instance& instance, Facts& facts) {
  for (const auto& [variable, binding] : instance.variables) {
    const std::string why = is_second(binding->shape) ? ", as " + binding->reason.text : "";
    facts.emplace(binding->place, binding->name + " is " + spelled_shape(program, binding->shape) + why);
  }
  for (const auto& [loop, fact] : instance.loops)
    facts.emplace(loop->place, fact.is_second ? "the loop stays, as " + fact.why : "the loop is unrolled");
}

std::string fate_of(const Fact& fact) {
  constexpr const char* fates[] = {"runs in the first stage", "is unfolded",  "is outlined", "runs on cells", "stays",
                                   "is arithmetic",           "reads a table"};
  const bool has_reason = fact.mode == Mode::Opaque && !fact.why_kept.empty();
  return fates[static_cast<int>(fact.mode)] + (has_reason ? ", as " + fact.why_kept : "");
}

std::string crossing_of(const Program& program, const Expr& expr, const Fact& fact) {
  constexpr const char* ways[] = {"",
                                  "is lifted to ",
                                  "gets a constant copy, a ",
                                  "becomes text, a ",
                                  "is converted to ",
                                  "shows cells, as ",
                                  "becomes a struct, "};
  const Expr& named = expr.is(ExprKind::Load) || expr.is(ExprKind::Decay) ? expr.operand() : expr;
  const std::string subject = named.variable != nullptr     ? "'" + named.variable->name + "'"
                              : named.is(ExprKind::Literal) ? named.text
                                                            : "a value";
  return subject + " " + ways[static_cast<int>(fact.crossing)] + spelled_shape(program, fact.wanted);
}

std::string facts_of(Phase phase, const Program& program, const Instance& instance) {
  Facts facts;
  if (phase == Phase::Stages) add_stages(program, instance, facts);
  for (const auto& [variable, binding] : instance.variables)
    if (phase == Phase::Pointers) add_pointers(*binding, facts);
  for (const auto& [expr, fact] : instance.facts) {
    if (phase == Phase::Calls && expr->is(ExprKind::Call))
      facts.emplace(expr->place, "'" + expr->function->name + "' " + fate_of(fact));
    if (phase == Phase::Crossings && fact.crossing != Crossing::None)
      facts.emplace(expr->place, crossing_of(program, *expr, fact));
  }
  std::vector<std::string> shapes;
  for (const Type* shape : instance.signature.shapes) shapes.push_back(spelled_shape(program, shape));
  return listed(title_of(program, instance.function()) + "(" + llvm::join(shapes, ", ") + ")", facts);
}

}  // namespace

std::string dump_phase(Phase phase, const Program& program, const Staging& staging) {
  Facts parts;
  if (phase == Phase::Tree || phase == Phase::Effects) {
    for (const Function& function : program.functions)
      if (function.body != nullptr && function.type != nullptr)
        parts.emplace(function.place,
                      phase == Phase::Tree ? tree_of(program, function) : summary_of(program, function));
  } else {
    // An instance that the last round has not reached belongs to stages that have since moved.
    for (const Instance& instance : staging.instances)
      if (instance.round == staging.rounds && instance.function().type != nullptr)
        parts.emplace(instance.function().place, facts_of(phase, program, instance));
  }
  return llvm::join(llvm::make_second_range(parts), "\n");
}

}  // namespace stagecraft::front
