#include "translator/by_value/by_value.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/ir/verify.h"
#include "runtime/engine/protocol.h"
#include "translator/by_value/bound_calls.h"
#include "translator/by_value/evaluate/evaluate.h"
#include "translator/by_value/evidence.h"
#include "translator/by_value/explanations.h"
#include "translator/by_value/known_members.h"
#include "translator/by_value/program/entry_scope.h"

namespace stagecraft::by_value {
namespace {

struct Candidate {
  EntrySite site;
  std::optional<Evidence> evidence;  ///< Absent for an entry that is left out.
};

struct Attempt {
  ir::Module draft;  ///< Its one function is the entry, optimized.
  Evaluation evaluation = {};
  Diagnostics remarks = {};  ///< Those of the passes.
  bool is_wanted = false;
};

/// The measure of gain. Either the calls that stayed at source level hold decisions that are now made at build time, at
/// least one for so many added operations, or a quarter of the overhead is gone. And nothing has fallen back to run
/// time.
bool gains(const Tally& tally, const Weight& before, const Weight& after) {
  constexpr std::size_t least_decisions = 3;
  constexpr std::size_t operations_per_decision = 40;
  // Past the budget for unmarked code, deciding a counter's tests only copies the code between them.
  constexpr std::size_t budget = stage::engine::protocol::operation_budget;
  constexpr std::size_t operations_per_lookup = 400;
  if (tally.setbacks != 0 || after.operations > before.operations + budget + tally.lookups * operations_per_lookup)
    return false;
  const auto pays = [&](std::size_t decisions) {
    return decisions >= least_decisions && after.operations <= before.operations + decisions * operations_per_decision;
  };
  return pays(tally.new_decisions) ||
         (pays(tally.decisions) && before.overhead >= after.overhead + 2 && 4 * after.overhead <= 3 * before.overhead);
}

/// A library's vector kernel is worth about twice its scalar operations. So half of them have to fold away.
bool beats_vectors(const Tally& tally, const Weight& before, const Weight& after) {
  return tally.setbacks == 0 && tally.hidden_arithmetic != 0 && after.branches <= before.branches &&
         after.overhead <= before.overhead && after.arithmetic <= before.arithmetic + tally.hidden_arithmetic / 2;
}

bool is_expressible_in_c(const ir::Module& module, const ir::Function& function) {
  return llvm::all_of(function.values, [&](const ir::Value& value) {
    if (value.opcode == ir::Opcode::GlobalAddress)
      return module.globals[value.index].name.find(':') == std::string::npos;
    return value.opcode != ir::Opcode::Call || !module.forms[value.index].c_text.empty();
  });
}

bool has_fall_back(const ir::Module& module, const ir::Function& function) {
  return llvm::any_of(function.blocks, [&](const ir::Block& block) {
    const ir::Value* last = block.operations.empty() ? nullptr : &function.values[block.operations.back()];
    return last != nullptr && last->opcode == ir::Opcode::Call && module.forms[last->index].text.starts_with("goto ");
  });
}

class ValueStager {
 public:
  ValueStager(const Request& request, TwoStageProgram& program, Diagnostics& diagnostics)
      : request_(request), program_(program), explainer_(program, diagnostics, request.passes.explain) {}

  Outcome run() {
    const std::vector<Candidate> candidates = find_candidates();
    if (candidates.empty() && (request_.marks.empty() || !request_.must_match_marks)) return {};
    std::optional<Obstacle> obstacle = obstacle_in_flags();
    try {
      if (!obstacle) compile(candidates);
    } catch (const Obstacle& failure) {
      obstacle = failure;
    }
    for (const Candidate& candidate : candidates) {
      Evaluation nothing;
      nothing.obstacle = obstacle;
      obstacle || is_hopeless(candidate) ? decline(candidate, nothing) : attempt(candidate);
    }
    return std::move(outcome_);
  }

 private:
  std::size_t index_of(const EntrySite& site) const {
    return std::ranges::lower_bound(program_.entries, site.number, {}, &EntrySite::number) - program_.entries.begin();
  }

  bool is_needed_for_c(const Evidence& evidence) const { return request_.is_for_c && evidence.has_matrices; }

  bool is_better(const Candidate& candidate, const Tally& tally, const Weight& before, const Weight& after) const {
    const std::optional<Evidence>& evidence = candidate.evidence;
    if (!evidence) return gains(tally, before, after);
    if (is_needed_for_c(*evidence)) return true;
    if (!evidence->suggests_gain()) return beats_vectors(tally, before, after);
    const bool keeps_pace = after.arithmetic <= before.arithmetic + tally.hidden_arithmetic / 2;
    return gains(tally, before, after) && (!tally.has_split_vectors || keeps_pace);
  }

  std::vector<Candidate> find_candidates() const {
    std::vector<Candidate> candidates;
    const bool is_asked_for = request_.when == When::Always || !request_.marks.empty();
    for (const auto& [site, function] : llvm::zip(program_.entries, program_.module.functions)) {
      Evidence evidence = find_evidence(program_.module, function);
      const bool may_fold = request_.passes.algebraic && evidence.has_known_matrices;
      if (!evidence.has_pragma && (is_asked_for || may_fold || is_needed_for_c(evidence) || evidence.suggests_gain()))
        candidates.push_back({site, std::move(evidence)});
    }
    for (const EntrySite& site : program_.left_out) candidates.push_back({site, std::nullopt});
    std::erase_if(candidates, [&](const Candidate& each) { return request_.excluded.contains(each.site.number); });
    return candidates;
  }

  /// A long entry whose only evidence is calls of functions out of sight. Evaluating it would unroll it all again.
  bool is_hopeless(const Candidate& candidate) const {
    const std::optional<Evidence>& evidence = candidate.evidence;
    if (!evidence || request_.when == When::Always || !request_.marks.empty() || evidence->has_matrices ||
        evidence->has_moved_object || evidence->has_table_dispatch ||
        program_.module.functions[index_of(candidate.site)].values.size() < stage::engine::protocol::operation_budget)
      return false;
    std::set<std::string> callees;
    for (const Evidence::Call& call : evidence->calls) callees.insert(call.callee);
    return llvm::all_of(callees, [&](const std::string& callee) {
      const std::string mangled = std::to_string(callee.size()) + callee;
      auto namesakes = llvm::make_filter_range(plain_->module(), [&](const llvm::Function& each) {
        return each.getName() == callee || each.getName().contains(mangled);
      });
      return !namesakes.empty() && llvm::all_of(namesakes, std::mem_fn(&llvm::Function::isDeclaration));
    });
  }

  std::optional<Obstacle> obstacle_in_flags() const {
    const Place place{request_.compilation.file};
    if (request_.compilation.is_foreign || program_.module.types[ir::builtin::Long].bits != 64)
      return Obstacle{.cause = "the build is for another kind of machine", .place = place};
    if (program_.module.semantics.rounds_dynamically)
      return Obstacle{.cause = "the build has -frounding-math", .place = place};
    return std::nullopt;
  }

  void compile(const std::vector<Candidate>& candidates) {
    const bool has_bound = llvm::any_of(candidates, [](const Candidate& each) { return each.site.is_bound; });
    const std::string calls = has_bound ? bound_calls(program_, request_.bound_values) : "";
    plain_.emplace(request_.compilation, request_.source, calls, request_.linked_sources, request_.marks);
    std::set<std::string> matched;
    for (const Unit& unit : llvm::drop_end(plain_->units())) {
      llvm::append_range(outcome_.files, unit.files());
      matched.insert(unit.matched_marks().begin(), unit.matched_marks().end());
    }
    const auto require_matches = [&](const std::vector<std::string>& names, const std::string& option,
                                     const char* wanted) {
      for (const std::string& name : names)
        if (request_.must_match_marks && !matched.contains(name))
          throw InputError({request_.compilation.file}, option + " " + name + " matches nothing; it takes " + wanted);
    };
    const char* const any = "Class::field, function::variable, or the name of a global";
    require_matches(request_.marks.statics, "--static", any);
    require_matches(request_.marks.dyns, "--dyn", any);
    require_matches(request_.marks.scratch, "--scratch",
                    "the name of a global, or function::variable for a static local");
  }

  llvm::Function* start_of(const EntrySite& site) const {
    if (!site.is_bound) return plain_->source_function(site.symbol);
    const auto call = llvm::find_if(
        plain_->module(), [&](const llvm::Function& each) { return each.getSection() == section_of_bound_call(site); });
    return call != plain_->module().end() ? &*call : nullptr;
  }

  /// `draft` has no functions.
  Evaluation evaluate_entry(const Candidate& candidate, ir::Module& draft, bool may_fall_back) {
    Evaluation failed;
    llvm::Function* entry = plain_->source_function(candidate.site.symbol);
    llvm::Function* start = start_of(candidate.site);
    std::optional<ir::Function> signature;
    if (entry != nullptr && start != nullptr && plain_->declaration_of(*entry) != nullptr) {
      signature = candidate.evidence ? program_.module.functions[index_of(candidate.site)]
                                     : EntryScope(*plain_, *entry, draft.types).signature();
    }
    if (!signature) {
      failed.obstacle = {.cause = "an entry of its kind cannot be", .place = {candidate.site.file}};
      return failed;
    }
    if (!candidate.evidence) {
      signature->place = draft.places.size();
      draft.places.push_back(place_of(*entry));
    }
    return evaluate(*plain_,
                    {*entry, *start, *signature, candidate.evidence ? &candidate.evidence->staying_names : nullptr,
                     request_.passes.algebraic, may_fall_back},
                    draft);
  }

  Attempt evaluate_and_weigh(const Candidate& candidate, bool may_fall_back) {
    std::vector<ir::Function> functions = std::exchange(program_.module.functions, {});
    Attempt attempt{.draft = program_.module};
    program_.module.functions = std::move(functions);
    ir::Module& draft = attempt.draft;
    Evaluation& evaluation = attempt.evaluation = evaluate_entry(candidate, draft, may_fall_back);
    if (evaluation.obstacle) return attempt;

    fold_known_members(draft, evaluation.function);
    const ir::Function& function = draft.functions.emplace_back(std::move(evaluation.function));
    if (request_.passes.verify) ir::verify(draft, "after staging by value");
    optimize(draft, request_.passes, attempt.remarks);
    if (request_.is_for_c && !is_expressible_in_c(draft, function)) {
      evaluation.obstacle = {.cause = "C cannot express the result", .place = draft.places[function.place]};
      return attempt;
    }
    if (!may_fall_back || !has_fall_back(draft, function)) evaluation.fall_backs.clear();
    const Weight before =
        candidate.evidence ? weigh(program_.module, program_.module.functions[index_of(candidate.site)]) : Weight();
    attempt.is_wanted = request_.refused.contains(candidate.site.number)
                            ? evaluation.tally.linked_calls != 0
                            : request_.when == When::Always || evaluation.tally.marks != 0 ||
                                  is_better(candidate, evaluation.tally, before, weigh(draft, function));
    return attempt;
  }

  /// Whether the entry's body can stand in the output once more, with a jump to it.
  bool may_keep_source(const EntrySite& site) const {
    return !request_.is_for_c && request_.passes.control != Control::Sese && !site.is_bound && site.condition.empty() &&
           site.counter_uses == 0 && site.silenced_afterwards.empty();
  }

  void attempt(const Candidate& candidate) {
    Attempt best = evaluate_and_weigh(candidate, false);
    const std::size_t stayed = best.evaluation.stayed_calls.size();
    if ((best.evaluation.obstacle || stayed != 0) && best.evaluation.could_fall_back &&
        may_keep_source(candidate.site)) {
      Attempt second = evaluate_and_weigh(candidate, true);
      if (second.is_wanted && (!best.is_wanted || second.evaluation.stayed_calls.size() < stayed))
        best = std::move(second);
      else
        best.evaluation.has_met_mark |= second.evaluation.has_met_mark;
    }
    // The marked code is what the user wants specialized, and what is unfolded now only leads up to a call of that.
    const bool misses_mark =
        best.evaluation.has_met_mark && best.evaluation.tally.marks == 0 && !best.evaluation.stayed_calls.empty();
    if (!best.is_wanted || misses_mark) return decline(candidate, best.evaluation);
    const ir::Function& function = best.draft.functions.front();
    explainer_.taken(candidate.site, function.name, best.draft.places[function.place], best.evaluation, best.remarks);
    adopt(candidate, std::move(best.draft));
    program_.headers.merge(best.evaluation.headers);
    if (!best.evaluation.fall_backs.empty()) outcome_.falling_back.insert(candidate.site.number);
  }

  void adopt(const Candidate& candidate, ir::Module draft) {
    const std::size_t index = index_of(candidate.site);
    ir::Function function = std::move(draft.functions.front());
    draft.functions = std::move(program_.module.functions);
    program_.module = std::move(draft);
    std::vector<ir::Function>& functions = program_.module.functions;
    outcome_.staged.insert(candidate.site.number);
    if (candidate.evidence) {
      functions[index] = std::move(function);
      return;
    }
    for (ir::Function& each : functions)
      for (ir::Value& value : each.values)
        if (value.opcode == ir::Opcode::CallFunction && value.index >= index) ++value.index;
    functions.insert(functions.begin() + static_cast<std::ptrdiff_t>(index), std::move(function));
    program_.entries.insert(program_.entries.begin() + static_cast<std::ptrdiff_t>(index), candidate.site);
    std::erase_if(program_.left_out, [&](const EntrySite& each) { return each.number == candidate.site.number; });
  }

  void decline(const Candidate& candidate, const Evaluation& evaluation) {
    if (const std::optional<Obstacle>& obstacle = evaluation.obstacle) {
      if (obstacle->breaks_mark) throw InputError(obstacle->place, "--static cannot be met: " + obstacle->cause);
      outcome_.refusals[candidate.site.number] = note_on(*obstacle, "it cannot be staged by value either");
    }
    if (candidate.evidence) explainer_.declined(index_of(candidate.site), *candidate.evidence, evaluation);
  }

  const Request& request_;
  TwoStageProgram& program_;
  Explainer explainer_;
  std::optional<PlainProgram> plain_;
  Outcome outcome_;
};

}  // namespace

Outcome stage_by_value(const Request& request, TwoStageProgram& program, Diagnostics& diagnostics) {
  return request.when == When::Never ? Outcome() : ValueStager(request, program, diagnostics).run();
}

}  // namespace stagecraft::by_value
