#include "passes/dependence/dependence.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "passes/dependence/conflicts.h"
#include "passes/dependence/like_rows.h"
#include "passes/dependence/thread_state.h"
#include "passes/ir/queries.h"

namespace stagecraft::dependence {
namespace {

using ir::Opcode;
using ir::ValueId;

constexpr std::size_t most_access_pairs = 262'144;
constexpr std::size_t most_different_pairs = 4096;
constexpr std::size_t most_overlap_tests = 24;

std::vector<Note> notes_on(const Survey& survey, const Access& first, const Access& second) {
  const auto note = [&](const Access& access) {
    return survey.note(access.operation,
                       survey.name_of(access.root == ir::none ? access.operation : access.root, "memory") +
                           (access.is_write ? " is written here" : " is read here"));
  };
  return {note(first), note(second)};
}

bool are_distinct_objects(const Survey& survey, ValueId a, ValueId b) {
  const auto is_hidden = [&](ValueId root) {
    return root != ir::none && survey.value(root).opcode == Opcode::SlotAddress &&
           !survey.slots[survey.value(root).index].escapes;
  };
  // A pointer that we lost track of, such as a cast to a base, may lead to any local.
  if (a == ir::none || b == ir::none) return false;
  const ir::Value& x = survey.value(a);
  const ir::Value& y = survey.value(b);
  if (!ir::is_leaf(x.opcode) || !ir::is_leaf(y.opcode))
    return (is_hidden(a) && y.opcode == Opcode::Load) || (is_hidden(b) && x.opcode == Opcode::Load);
  if (x.opcode == y.opcode && x.index == y.index) return false;
  const auto stands_alone = [&](const ir::Value& root) {
    return root.opcode == Opcode::SlotAddress ||
           (root.opcode == Opcode::Parameter && survey.function.parameters[root.index].is_restrict);
  };
  return stands_alone(x) || stands_alone(y);
}

/// A polynomial that is at most both, term by term, where their atoms are not negative.
Polynomial lesser_terms(Nest& nest, const Polynomial& a, const Polynomial& b, Conditions& needs) {
  Polynomial result = a;
  const Polynomial excess = a - b;
  for (const auto& [monomial, coefficient] : excess.terms()) {
    if (coefficient > 0) result = result - Polynomial(monomial, coefficient);
    for (const ValueId atom : monomial) nest.require(Polynomial::atom(atom), needs);
  }
  return result;
}

std::optional<Footprint> find_footprint(Nest& nest, const std::vector<Access>& accesses, ValueId root,
                                        Conditions& needs) {
  const Survey& survey = nest.survey();
  if (const Opcode opcode = survey.value(root).opcode; opcode == Opcode::GlobalAddress || opcode == Opcode::SlotAddress)
    if (const std::uint64_t size = ir::size_of(survey.module.types, survey.type_of(root).element); size != 0)
      return Footprint{0, static_cast<std::int64_t>(size)};
  std::optional<Footprint> all;
  for (const Access& access : accesses) {
    if (access.root != root) continue;
    needs.insert(access.offset.needs.begin(), access.offset.needs.end());
    const auto first = nest.least(access.offset.value, access.block, needs);
    const auto end = nest.greatest(access.offset.value + access.size, access.block, needs);
    if (!first || !end) return std::nullopt;
    if (!all)
      all = {*first, *end};
    else
      all = {lesser_terms(nest, all->first, *first, needs), lesser_terms(nest, all->end * -1, *end * -1, needs) * -1};
  }
  return all;
}

void keep_apart(Nest& nest, const std::vector<Access>& accesses, const Access& write, const Access& other,
                Independence& proof) {
  const Survey& survey = nest.survey();
  if (are_distinct_objects(survey, write.root, other.root)) return;
  for (const ValueId root : {write.root, other.root}) {
    if (proof.footprints.contains(root)) continue;
    const auto footprint = root == ir::none ? std::nullopt : find_footprint(nest, accesses, root, proof.conditions);
    if (!footprint)
      throw Obstacle("two accesses may overlap, and how far one reaches is not known", notes_on(survey, write, other));
    proof.footprints[root] = *footprint;
  }
  proof.apart.insert(std::minmax(write.root, other.root));
  if (proof.apart.size() > most_overlap_tests)
    throw Obstacle("too many of its pointers may overlap; '__restrict' says that they do not",
                   notes_on(survey, write, other));
}

Obstacle too_many_pairs(std::size_t limit) {
  return Obstacle("it has more than " + std::to_string(limit) + " pairs of accesses, which is past the budget");
}

/// All that decides whether two accesses can meet. An unrolled inner loop makes many pairs that differ only by a shift.
using Question = std::tuple<Polynomial, Polynomial, std::int64_t, std::int64_t, ir::BlockId, ir::BlockId>;

void rule_out_conflict(Nest& nest, IntegerSolver& solver, const Access& earlier, const Access& later,
                       Independence& proof, std::set<Question>& settled) {
  for (const Access* access : {&earlier, &later})
    proof.conditions.insert(access->offset.needs.begin(), access->offset.needs.end());
  const std::int64_t shift = earlier.offset.value.coefficient({});
  const Question question{
      earlier.offset.value - shift, later.offset.value - shift, earlier.size, later.size, earlier.block, later.block};
  if (!settled.insert(question).second) return;
  if (settled.size() > most_different_pairs) throw too_many_pairs(most_different_pairs);
  const Conflict conflict = find_conflict(nest, solver, earlier, later, proof.conditions);
  if (conflict == Conflict::None) return;
  const char* const reason =
      conflict == Conflict::OverBudget ? "comparing two of its accesses ran past isl's operation budget"
      : !earlier.is_write              ? "a later trip may overwrite what an earlier one reads (an anti dependence)"
      : later.is_write                 ? "two trips may write the same place (an output dependence)"
                                       : "a later trip may read what an earlier one writes (a flow dependence)";
  throw Obstacle(reason, notes_on(nest.survey(), earlier, later));
}

void check_values_read_later(Nest& nest, const Independence& proof) {
  const Survey& survey = nest.survey();
  const ir::Block& header = survey.function.blocks[survey.loops[nest.loop()].header];
  for (const ValueId id : llvm::concat<const ValueId>(header.arguments, header.operations))
    if (survey.is_live_out[id] && !nest.is_invariant(id) &&
        llvm::none_of(proof.accumulators, [&](const Accumulator& accumulator) { return accumulator.value == id; }))
      throw Obstacle(survey.name_of(id, "a value of its last test") + " is read after it");
}

}  // namespace

Independence prove_independent(Nest& nest, IntegerSolver& solver, bool may_reorder_floats) {
  require_no_thread_state(nest.survey(), nest.loop());
  Independence proof;
  proof.conditions = nest.needs();
  std::vector<Access> accesses = find_accesses(nest);
  proof.accumulators = find_accumulators(nest, may_reorder_floats);
  check_values_read_later(nest, proof);
  proof.private_slots = take_private_slots(nest, accesses, proof.conditions);

  const std::vector<Access> compared = one_of_like_rows(nest, accesses, proof.conditions);
  if (static_cast<std::size_t>(std::ranges::count_if(compared, &Access::is_write)) * compared.size() >
      most_access_pairs)
    throw too_many_pairs(most_access_pairs);
  std::set<Question> settled;
  for (const Access& write : compared) {
    if (!write.is_write) continue;
    for (const Access& other : compared) {
      if (write.root != other.root || write.root == ir::none) {
        keep_apart(nest, accesses, write, other, proof);
        continue;
      }
      rule_out_conflict(nest, solver, write, other, proof, settled);
      if (!other.is_write) rule_out_conflict(nest, solver, other, write, proof, settled);
    }
  }
  return proof;
}

}  // namespace stagecraft::dependence
