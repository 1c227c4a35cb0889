#include "passes/dependence/parallelize.h"

#include <algorithm>
#include <stdexcept>

#include "passes/dependence/parallel_copy.h"

namespace stagecraft::dependence {
namespace {

using graph::LoopId;

constexpr std::uint32_t tallest_nest = 8;

struct NestShape {
  std::uint32_t height = 1;
  std::size_t size = 0;
  bool has_pragma = false;  ///< It, or a loop inside it.
};

std::vector<NestShape> find_shapes(const Survey& survey) {
  std::vector<NestShape> shapes(survey.loops.loops().size());
  for (const auto [id, block] : llvm::enumerate(survey.function.blocks))
    if (const LoopId loop = survey.loops.loop_of(id); loop != ir::none)
      shapes[loop].size += 1 + block.operations.size();
  for (LoopId loop = shapes.size(); loop-- > 0;) {
    shapes[loop].has_pragma |= survey.has_pragma[loop];
    if (survey.loops[loop].parent == ir::none) continue;
    NestShape& parent = shapes[survey.loops[loop].parent];
    parent = {std::max(parent.height, shapes[loop].height + 1), parent.size + shapes[loop].size,
              parent.has_pragma || shapes[loop].has_pragma};
  }
  return shapes;
}

/// Whether an inner loop can run as vectors, as it stands, once the test of the loop around it has passed.
bool needs_no_more_tests(const Plan& inner, const Plan& outer) {
  const Survey& survey = inner.nest->survey();
  const Counter& counter = inner.nest->counter();
  const ir::Block& header = survey.function.blocks[survey.loops[counter.loop].header];
  const auto may_overflow = [&](const Accumulator& accumulator) {
    const ir::Type& type = survey.type_of(accumulator.value);
    return type.kind == ir::TypeKind::Integer && type.is_signed &&
           (accumulator.operation == "+" || accumulator.operation == "*");
  };
  return llvm::is_contained(survey.value(header.terminator.value).operands, counter.value) &&
         inner.proof.private_slots.empty() && llvm::none_of(inner.proof.accumulators, may_overflow) &&
         std::ranges::includes(outer.proof.conditions, inner.proof.conditions, std::less()) &&
         std::ranges::includes(outer.proof.apart, inner.proof.apart);
}

std::string summary_of(const Plan& plan) {
  std::string text = "this loop is parallel";
  const Survey& survey = plan.nest->survey();
  for (const Accumulator& accumulator : plan.proof.accumulators)
    text += ", with a reduction of " + survey.name_of(accumulator.value, "a value");
  for (const auto [number, pair] : llvm::enumerate(plan.proof.apart))
    text += (number == 0 ? ", if a test at run time finds " : " and ") + survey.name_of(pair.first, "a pointer") +
            " apart from " + survey.name_of(pair.second, "a pointer");
  if (!plan.guard.is_worth_threads) text += ", but too short for threads";
  return text;
}

class Planner {
 public:
  Planner(const Survey& survey, const PassOptions& options, Diagnostics& diagnostics, const Tuning& tuning)
      : survey_(survey),
        options_(options),
        diagnostics_(diagnostics),
        tuning_(tuning),
        solver_(tuning.budget),
        shapes_(find_shapes(survey)) {}

  std::vector<Plan> plan() {
    std::vector<Plan> plans;
    std::vector<bool> is_under_pragma = survey_.has_pragma;
    for (LoopId loop = 0; loop < shapes_.size(); ++loop) {
      const LoopId parent = survey_.loops[loop].parent;
      if (parent != ir::none && is_under_pragma[parent]) is_under_pragma[loop] = true;
      if (is_under_pragma[loop] || shapes_[loop].has_pragma) {
        remark(loop, "this loop is left to the 'pragma' in its nest");
        continue;
      }
      const bool is_innermost = shapes_[loop].height == 1;
      const bool is_inner =
          !plans.empty() && survey_.loops.contains(plans.back().nest->loop(), survey_.loops[loop].header);
      if (is_inner && !is_innermost && !options_.explain) continue;
      std::optional<Plan> plan = prove(loop);
      if (!plan) continue;
      const bool has_threads = !is_inner && plan->guard.is_worth_threads;
      plan->directive = !has_threads ? "omp simd" : is_innermost ? "omp parallel for simd" : "omp parallel for";
      if (!is_inner)
        plans.push_back(std::move(*plan));
      else if (is_innermost && plans.back().guard.is_worth_threads && needs_no_more_tests(*plan, plans.back()))
        plans.back().inner.push_back(std::move(*plan));
    }
    return plans;
  }

 private:
  std::optional<Plan> prove(LoopId loop) {
    try {
      if (shapes_[loop].height > tallest_nest || shapes_[loop].size > tuning_.largest_nest)
        throw Obstacle("its nest is too deep or too large for the budget");
      auto nest = std::make_unique<Nest>(survey_, loop);
      Independence proof = prove_independent(*nest, solver_, options_.algebraic);
      Guard guard = plan_guard(*nest, proof, tuning_.work_worth_threads);
      Plan plan{std::move(nest), std::move(proof), std::move(guard), ""};
      remark(loop, summary_of(plan));
      return plan;
    } catch (const Obstacle& obstacle) {
      remark(loop, "this loop is not parallel: " + obstacle.reason, obstacle.notes);
    } catch (const std::overflow_error&) {
      remark(loop, "this loop is not parallel: the constants in its subscripts are too large");
    }
    return std::nullopt;
  }

  void remark(LoopId loop, const std::string& message, const std::vector<Note>& notes = {}) {
    if (!options_.explain) return;
    const auto blocks = survey_.loops.nodes(loop);
    const auto placed =
        llvm::find_if(blocks, [&](ir::BlockId block) { return survey_.function.blocks[block].terminator.place != 0; });
    const ir::PlaceId place =
        placed == blocks.end() ? survey_.function.place : survey_.function.blocks[*placed].terminator.place;
    // Unrolling makes many loops of one.
    if (remarked_.emplace(place, message).second)
      diagnostics_.push_back({Severity::Remark, survey_.module.places[place], message, notes});
  }

  const Survey& survey_;
  const PassOptions& options_;
  Diagnostics& diagnostics_;
  const Tuning& tuning_;
  IntegerSolver solver_;
  std::vector<NestShape> shapes_;
  std::set<std::pair<ir::PlaceId, std::string>> remarked_;
};

}  // namespace

void parallelize(ir::Module& module, ir::Function& function, const PassOptions& options, Diagnostics& diagnostics,
                 const Tuning& tuning) {
  if ((!options.parallel && !options.explain) || graph::LoopForest(graph::Graph(function)).loops().empty()) return;
  const Survey survey(module, function);
  std::vector<Plan> plans = Planner(survey, options, diagnostics, tuning).plan();
  // OpenMP needs `for` statements.
  if (options.parallel && options.control != Control::Goto) add_parallel_copies(module, function, plans);
}

}  // namespace stagecraft::dependence
