#include <doctest/doctest.h>

#include <map>

#include "passes/dependence/dependence.h"
#include "passes/dependence/parallelize.h"
#include "passes/ir/text.h"
#include "passes/ir/uses.h"
#include "passes/ir/verify.h"
#include "passes/simplify/simplify.h"
#include "tests/unit/passes/random_function.h"
#include "tests/unit/passes/random_nest.h"

namespace stagecraft::dependence {
namespace {

/// Finds by brute force the loops in which two trips touch one place, and one of them writes it.
class RaceFinder {
 public:
  explicit RaceFinder(const ir::Function& function)
      : loops_(graph::Graph(function)),
        runs_(loops_.loops().size()),
        has_race_(runs_.size()),
        has_repeated_(runs_.size()) {}

  /// Local objects are left out: a wrongly private one shows as a read of what the same trip has not written.
  ir::Outcome run(const ir::Module& module, const ir::Inputs& inputs) {
    const std::vector<bool> had_race = has_race_;
    ir::Outcome outcome = ir::interpret(
        module, module.functions[0], inputs,
        {.on_block = [&](ir::BlockId block) { enter(block); },
         .on_access = [&](const ir::Access& access) { see(access, access.address >> 32 > inputs.buffers.size()); }});
    if (outcome.ending != ir::Ending::Returned) has_race_ = had_race;
    block_ = 0;
    return outcome;
  }

  const graph::LoopForest& loops() const { return loops_; }
  bool has_race(graph::LoopId loop) const { return has_race_[loop]; }
  bool has_repeated(graph::LoopId loop) const { return has_repeated_[loop]; }

 private:
  struct Touches {
    std::uint64_t first = 0;
    std::uint64_t last_write = 0;
  };
  struct Run {
    std::uint64_t trip = 0;
    std::map<std::uint64_t, Touches> touched;
  };

  void enter(ir::BlockId block) {
    const graph::LoopId loop = loops_.loop_of(block);
    if (loops_.is_header(block)) {
      if (!loops_.contains(loop, block_)) runs_[loop] = {};
      if (++runs_[loop].trip > 2) has_repeated_[loop] = true;
    }
    block_ = block;
  }

  void see(const ir::Access& access, bool is_local) {
    for (graph::LoopId loop = loops_.loop_of(block_); loop != ir::none; loop = loops_[loop].parent) {
      const std::uint64_t trip = runs_[loop].trip;
      Touches& touches = runs_[loop].touched.try_emplace(access.address, Touches{trip}).first->second;
      if (access.is_write ? !is_local && touches.first != trip : touches.last_write != 0 && touches.last_write != trip)
        has_race_[loop] = true;
      if (access.is_write) touches.last_write = trip;
    }
  }

  graph::LoopForest loops_;
  std::vector<Run> runs_;
  std::vector<bool> has_race_;
  std::vector<bool> has_repeated_;
  ir::BlockId block_ = 0;
};

struct NestTally {
  std::uint64_t without_race = 0;
  std::uint64_t proven = 0;
  std::uint64_t copies_run = 0;
};

/// Of the loops that carry nothing but their counter.
void count_proofs(const ir::Module& module, const RaceFinder& with_any_pointers,
                  const RaceFinder& with_separate_pointers, NestTally& tally) {
  const Survey survey(module, module.functions[0]);
  IntegerSolver solver({});
  for (graph::LoopId loop = 0; loop < survey.loops.loops().size(); ++loop) {
    const bool is_parallel = with_separate_pointers.has_repeated(loop) && !with_separate_pointers.has_race(loop) &&
                             survey.function.blocks[survey.loops[loop].header].arguments.size() == 1;
    tally.without_race += is_parallel ? 1 : 0;
    try {
      Nest nest(survey, loop);
      const Independence proof = prove_independent(nest, solver, false);
      tally.proven += is_parallel ? 1 : 0;
      if (proof.conditions.empty())
        REQUIRE_FALSE((proof.apart.empty() ? with_any_pointers : with_separate_pointers).has_race(loop));
    } catch (const Obstacle& obstacle) {
      REQUIRE_FALSE(obstacle.reason.empty());
    }
  }
}

void check_random_nest(std::uint64_t seed, NestTally& tally) {
  ir::Module serial = ir::random_nest(seed);
  simplify::run(serial, serial.functions[0], {});
  ir::Module parallel = serial;
  Diagnostics remarks;
  parallelize(parallel, parallel.functions[0], {.parallel = true}, remarks, {.work_worth_threads = 1});
  INFO("seed ", seed, "\n", ir::to_text(serial), ir::to_text(parallel));
  ir::verify(parallel);

  RaceFinder with_any_pointers(serial.functions[0]);
  RaceFinder with_separate_pointers(serial.functions[0]);
  RaceFinder of_copies(parallel.functions[0]);
  for (std::uint64_t trial = 0; trial < 5; ++trial) {
    const ir::Inputs inputs = ir::random_nest_inputs(seed * 5 + trial);
    const bool are_separate = inputs.arguments[1].lshr(32) != inputs.arguments[0].lshr(32);
    const ir::Outcome expected = (are_separate ? with_separate_pointers : with_any_pointers).run(serial, inputs);
    if (expected.ending != ir::Ending::Returned) continue;
    ir::Inputs longer = inputs;
    longer.max_blocks *= 20;
    REQUIRE(of_copies.run(parallel, longer) == expected);
  }
  const std::vector<ir::BlockId> block_of = ir::defining_blocks(parallel.functions[0]);
  for (const ir::ParallelLoop& marked : parallel.functions[0].parallel_loops) {
    const graph::LoopId loop = of_copies.loops().loop_of(block_of[marked.counter]);
    REQUIRE_FALSE(of_copies.has_race(loop));
    tally.copies_run += of_copies.has_repeated(loop) ? 1 : 0;
  }
  count_proofs(serial, with_any_pointers, with_separate_pointers, tally);
}

Diagnostics explain_shifted_copy(const std::string& shift, const Tuning& tuning = {}) {
  ir::Module module = ir::parse_module(R"(
    entry "f"(%a: int*, %n: int) -> void {
    start:
      jump loop(0)
    loop(%i: int):
      %1: bool = less %i, %n
      branch %1, body, done
    body:
      %2: int = multiply %i, 2
      %3: int = add %2, )" + shift + R"(
      %4: int* = offset %a, %3
      %5: int = load %4
      %6: int* = offset %a, %2
      store %6, %5
      %7: int = add %i, 1
      jump loop(%7)
    done:
      return
    })");
  Diagnostics remarks;
  parallelize(module, module.functions[0], {.explain = true}, remarks, tuning);
  REQUIRE(remarks.size() == 1);
  return remarks;
}

TEST_CASE("dependence: no loop that is called parallel has a race") {
  NestTally tally;
  const std::uint64_t cases = ir::case_count(300);
  for (std::uint64_t seed = 0; seed < cases; ++seed) check_random_nest(seed, tally);
  MESSAGE(cases, " nests: ", tally.proven, " of ", tally.without_race, " loops without a race were proven, and ",
          tally.copies_run, " parallel copies ran");
  CHECK(tally.proven * 5 > tally.without_race * 3);
  CHECK(tally.copies_run * 3 > cases);
}

TEST_CASE("dependence: a remark gives the kind of dependence and both accesses") {
  CHECK(explain_shifted_copy("1")[0].message == "this loop is parallel");
  CHECK(explain_shifted_copy("2")[0].message.ends_with("(an anti dependence)"));
  const Diagnostic flow = explain_shifted_copy("-2")[0];
  CHECK(flow.message.ends_with("(a flow dependence)"));
  REQUIRE(flow.notes.size() == 2);
  CHECK(flow.notes[0].message == "'a' is written here");
  CHECK(flow.notes[1].message == "'a' is read here");
}

TEST_CASE("dependence: past isl's budget a loop stays serial") {
  CHECK(explain_shifted_copy("2", {.budget = {.operations_per_question = 1}})[0].message.ends_with("operation budget"));
  CHECK(explain_shifted_copy("1", {.budget = {.questions = 1}})[0].message.ends_with("operation budget"));
}

}  // namespace
}  // namespace stagecraft::dependence
