#include "passes/dependence/nest.h"

#include <cstdlib>

#include "passes/ir/queries.h"
#include "passes/ranges/transfer.h"

namespace stagecraft::dependence {
namespace {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;
namespace order = ranges::order;

constexpr unsigned deepest_expression = 48;
constexpr unsigned most_dominating_blocks = 32;
constexpr std::size_t most_terms = 16;
constexpr std::size_t highest_degree = 4;
constexpr std::int64_t largest_coefficient = std::int64_t{1} << 32;
constexpr std::int64_t largest_wide_value = std::int64_t{1} << 60;
/// An unknown atom that can vary by more, such as any `int`, bounds nothing in a useful way.
constexpr std::int64_t widest_useful_span = std::int64_t{1} << 24;

bool is_manageable(const Polynomial& polynomial) {
  return polynomial.terms().size() <= most_terms && polynomial.degree() <= highest_degree &&
         llvm::all_of(polynomial.terms(),
                      [](const auto& term) { return std::abs(term.second) <= largest_coefficient; });
}

/// The polynomial that is at least zero where `left` stands to `right` in one of `orders`, if one is.
std::optional<Polynomial> as_inequality(const Polynomial& left, ranges::Orders orders, const Polynomial& right) {
  const std::int64_t gap = (orders & order::equal) != 0 ? 0 : 1;
  if ((orders & order::greater) == 0) return right - left - gap;
  if ((orders & order::less) == 0) return left - right - gap;
  return std::nullopt;
}

/// The comparison of integers that decides a block's branch, if one does.
const ir::Value* integer_test(const Survey& survey, BlockId block) {
  const ir::Terminator& exit = survey.function.blocks[block].terminator;
  if (exit.kind != ir::Exit::Branch || exit.edges[0].target == exit.edges[1].target) return nullptr;
  const ir::Value& test = survey.value(exit.value);
  return ir::is_comparison(test.opcode) && survey.type_of(test.operands[0]).kind == ir::TypeKind::Integer ? &test
                                                                                                          : nullptr;
}

ranges::Orders orders_on_edge(const Survey& survey, BlockId from, BlockId to) {
  const ir::Terminator& exit = survey.function.blocks[from].terminator;
  const ranges::Orders orders = ranges::orders_of(survey.value(exit.value).opcode);
  return (exit.edges[0].target == to ? orders : ~orders) & order::any & ~order::unordered;
}

/// Whether arithmetic alone makes a value from those that are computed before the loop.
bool is_fixed_in(const Survey& survey, graph::LoopId loop, ValueId id, unsigned depth = 4) {
  const ir::Value& value = survey.value(id);
  return !survey.is_inside(loop, id) ||
         (depth > 0 && value.opcode >= Opcode::Add && value.opcode <= Opcode::Select &&
          llvm::all_of(value.operands, [&](ValueId operand) { return is_fixed_in(survey, loop, operand, depth - 1); }));
}

/// What all edges from inside the loop, or all from outside, pass to an argument of its header. Else `none`.
ValueId passed_to_header(const Survey& survey, graph::LoopId loop, std::size_t position, bool from_inside) {
  const BlockId header = survey.loops[loop].header;
  std::set<ValueId> passed;
  for (const BlockId from : survey.graph.predecessors(header))
    for (const ir::Edge& edge : survey.function.blocks[from].terminator.edges)
      if (edge.target == header && survey.loops.contains(loop, from) == from_inside)
        passed.insert(edge.arguments[position]);
  return passed.size() == 1 ? *passed.begin() : ir::none;
}

}  // namespace

Nest::Nest(const Survey& survey, graph::LoopId loop) : survey_(survey), loop_(loop) {
  for (const BlockId block : survey.loops.nodes(loop))
    if (!survey.loops[survey.loops.loop_of(block)].is_reducible) throw Obstacle("a jump enters a loop in the middle");
  if (!survey.has_one_exit(loop)) throw Obstacle("it can be left in the middle of a trip");
  find_counter(loop);
  if (counter_of(loop) == nullptr) throw Obstacle("its number of trips is not known when it starts");
  for (const BlockId block : survey.loops.nodes(loop).drop_front())
    if (survey.loops.is_header(block)) find_counter(survey.loops.loop_of(block));
}

void Nest::find_counter(graph::LoopId loop) {
  const BlockId header = survey_.loops[loop].header;
  if (integer_test(survey_, header) == nullptr) return;
  for (std::size_t position = 0; position < survey_.function.blocks[header].arguments.size(); ++position) {
    Conditions needs;
    if (match_counter(loop, position, needs)) return needs_.merge(needs);
    counters_.erase(loop);
  }
}

bool Nest::match_counter(graph::LoopId loop, std::size_t position, Conditions& needs) {
  const BlockId header = survey_.loops[loop].header;
  const ir::Block& block = survey_.function.blocks[header];
  Counter counter{.loop = loop, .value = block.arguments[position], .first = 0, .last = 0};
  const bool stays_if_true = survey_.loops.contains(loop, block.terminator.edges[0].target);
  counter.body = block.terminator.edges[stays_if_true ? 0 : 1].target;
  const ValueId start = passed_to_header(survey_, loop, position, false);
  const ValueId next = passed_to_header(survey_, loop, position, true);
  const ir::Type& type = survey_.type_of(counter.value);
  if (start == ir::none || next == ir::none || type.kind != ir::TypeKind::Integer || type.bits > 64 ||
      counter.body == header || survey_.loops.contains(loop, block.terminator.edges[stays_if_true ? 1 : 0].target))
    return false;

  const ir::Value& stepping = survey_.value(next);
  if ((stepping.opcode != Opcode::Add && stepping.opcode != Opcode::Subtract) || stepping.operands[0] != counter.value)
    return false;
  const llvm::APInt* step = ir::constant_of(survey_.function, stepping.operands[1]);
  if (step == nullptr || step->isZero() || !step->isSignedIntN(24)) return false;
  counter.step = stepping.opcode == Opcode::Add ? step->getSExtValue() : -step->getSExtValue();
  const std::int64_t direction = counter.step > 0 ? 1 : -1;

  const ir::Value& test = survey_.value(block.terminator.value);
  const Symbolic first = symbolic(start);
  const Symbolic left = symbolic(test.operands[0]);
  const Symbolic right = symbolic(test.operands[1]);
  for (const Symbolic* part : {&first, &left, &right}) needs.insert(part->needs.begin(), part->needs.end());
  ranges::Orders orders = orders_on_edge(survey_, header, counter.body);
  const bool tests_inequality = orders == (order::less | order::greater) && counter.step == direction;
  if (tests_inequality)
    orders = (left.value - right.value).coefficient({counter.value}) == direction ? order::less : order::greater;
  const std::optional<Polynomial> slack = as_inequality(left.value, orders, right.value);
  if (!slack || orders == order::equal || slack->factor_of(counter.value) != -direction) return false;
  counter.first = first.value;
  counter.last = slack->substitute(counter.value, 0) * direction;
  if (llvm::any_of(counter.last.atoms(),
                   [&](ValueId atom) { return !is_fixed_in(survey_, loop, atom) && !is_invariant(atom); }))
    return false;
  if (tests_inequality) {  // Acts as `<` only if the counter starts on the near side.
    const auto trips = least((counter.last - counter.first) * direction + 1, header, needs);
    if (!trips || !require(*trips, needs)) return false;
  }

  if (!tests_inequality) split_bound(counter, needs);
  counters_[loop] = counter;
  if (survey_.ranges.is_exact[next] && (type.is_signed || !step->isNegative())) return true;
  Symbolic stepped{Polynomial::atom(counter.value) + counter.step};
  if (!require_in_type(next, stepped)) return false;
  needs.merge(stepped.needs);
  return true;
}

/// A tile ends at `std::min(start + size, n)`.
void Nest::split_bound(Counter& counter, Conditions& needs) {
  for (const ValueId atom : counter.last.atoms()) {
    if (is_invariant(atom) || counter.last.factor_of(atom) != 1 ||
        survey_.extremum_of(atom) != (counter.step > 0 ? "min" : "max"))
      continue;
    Symbolic far = symbolic(survey_.value(atom).operands[1]);
    Symbolic near = symbolic(survey_.value(atom).operands[2]);
    if (!is_invariant(far.value)) std::swap(far, near);
    counter.other_last = counter.last.substitute(atom, near.value);
    counter.last = counter.last.substitute(atom, far.value);
    needs.merge(far.needs);
    return needs.merge(near.needs);
  }
}

const Counter* Nest::counter_of(graph::LoopId loop) const {
  const auto found = counters_.find(loop);
  return found == counters_.end() ? nullptr : &found->second;
}

llvm::SmallVector<const Counter*, 4> Nest::counters_around(BlockId block) const {
  llvm::SmallVector<const Counter*, 4> around;
  for (graph::LoopId loop = survey_.loops.loop_of(block); loop != survey_.loops[loop_].parent;
       loop = survey_.loops[loop].parent)
    if (const Counter* counter = counter_of(loop); counter != nullptr && block != survey_.loops[loop].header)
      around.push_back(counter);
  return around;
}

bool Nest::is_safe_to_load(const ir::Value& load, BlockId block) const {
  const ir::Value* object = &survey_.value(load.operands[0]);
  bool is_member = true;
  for (; ir::is_address_arithmetic(object->opcode) || object->opcode == Opcode::Convert;
       object = &survey_.value(object->operands[0]))
    is_member &= object->opcode == Opcode::FieldAddress;
  if (object->opcode == Opcode::SlotAddress) return false;  // It may turn out to be private to a trip.
  if (survey_.is_on_every_trip(loop_, block)) return true;
  if (!is_member) return false;
  if (object->opcode != Opcode::Parameter) return object->opcode == Opcode::GlobalAddress;
  const ir::Parameter& parameter = survey_.function.parameters[object->index];
  return parameter.passing != ir::Passing::Value || parameter.name == "this";
}

bool Nest::is_invariant(ValueId id, unsigned depth) {
  if (!survey_.is_inside(loop_, id)) return true;
  if (const auto known = is_invariant_.find(id); known != is_invariant_.end()) return known->second;
  const ir::Value& value = survey_.value(id);
  const BlockId block = survey_.block_of[id];
  bool result = depth < deepest_expression && value.opcode != Opcode::BlockArgument && value.opcode != Opcode::Call &&
                !ir::has_effect(survey_.module, survey_.function, value);
  if (result && value.opcode == Opcode::Load)
    result = ir::is_scalar(survey_.module.types, value.type) && is_safe_to_load(value, block);
  else if (result && ir::may_trap(survey_.module, survey_.function, value))
    result = survey_.is_on_every_trip(loop_, block) || value.opcode == Opcode::FieldAddress;
  result = result && llvm::all_of(value.operands, [&](ValueId operand) { return is_invariant(operand, depth + 1); });
  return is_invariant_[id] = result;
}

bool Nest::is_invariant(const Polynomial& polynomial) {
  return llvm::all_of(polynomial.atoms(), [&](ValueId atom) { return is_invariant(atom); });
}

ValueId Nest::representative(ValueId id) {
  if (!survey_.is_inside(loop_, id) || !is_invariant(id)) return id;
  if (const auto known = representatives_.find(id); known != representatives_.end()) return known->second;
  const ir::Value& value = survey_.value(id);
  std::vector<std::uint32_t> computation = {static_cast<std::uint32_t>(value.opcode), value.type, value.index};
  for (const ValueId operand : value.operands) computation.push_back(representative(operand));
  return representatives_[id] = by_computation_.try_emplace(std::move(computation), id).first->second;
}

Bounds Nest::bounds_of(ValueId atom) {
  const ir::Type& type = survey_.type_of(atom);
  // What is known of a value inside the loop need not hold where it is computed ahead.
  const bool is_moved = survey_.is_inside(loop_, atom) && is_invariant(atom);
  const bool has_range = !is_moved && std::holds_alternative<ranges::Integers>(survey_.ranges.of[atom]);
  const auto range = std::get<ranges::Integers>(has_range ? survey_.ranges.of[atom] : ranges::whole_type(type));
  const auto moderate = [](const llvm::APSInt& bound) {
    return bound >= -largest_wide_value && bound <= largest_wide_value ? std::optional(bound.getExtValue())
                                                                       : std::nullopt;
  };
  return {moderate(ranges::lowest(type, range)), moderate(ranges::highest(type, range))};
}

Symbolic Nest::symbolic(ValueId id, unsigned depth) {
  if (const auto known = symbolics_.find(id); known != symbolics_.end()) return known->second;
  std::optional<Symbolic> result = depth < deepest_expression ? expand(id, depth + 1) : std::nullopt;
  if (result && !is_manageable(result->value)) result.reset();
  return symbolics_[id] = result.value_or(Symbolic{Polynomial::atom(representative(id))});
}

std::optional<Symbolic> Nest::expand(ValueId id, unsigned depth) {
  const ir::Value& value = survey_.value(id);
  const ir::Type& type = survey_.type_of(id);
  if (const llvm::APInt* bits = ir::constant_of(survey_.function, id)) {
    const llvm::APSInt number(*bits, !type.is_signed);
    if (number >= -largest_coefficient && number <= largest_coefficient) return Symbolic{number.getExtValue()};
    return std::nullopt;
  }
  const bool is_linear = value.opcode == Opcode::Add || value.opcode == Opcode::Subtract ||
                         value.opcode == Opcode::Negate || value.opcode == Opcode::Convert;
  if ((!is_linear && value.opcode != Opcode::Multiply && value.opcode != Opcode::ShiftLeft) ||
      type.kind != ir::TypeKind::Integer || survey_.type_of(value.operands[0]).kind != ir::TypeKind::Integer)
    return std::nullopt;

  Symbolic result = symbolic(value.operands[0], depth);
  Symbolic right = value.operands.size() == 2 ? symbolic(value.operands[1], depth) : Symbolic{0};
  result.needs.merge(right.needs);
  const bool is_exact = survey_.ranges.is_exact[id];
  const llvm::APInt* constant = ir::constant_of(survey_.function, value.operands.back());
  if (!is_exact && constant != nullptr && constant->isSignedIntN(32))
    right.value = constant->getSExtValue();  // `i + ~0u` is `i - 1`.
  switch (value.opcode) {
    case Opcode::Add:
      result.value = result.value + right.value;
      break;
    case Opcode::Subtract:
      result.value = result.value - right.value;
      break;
    case Opcode::Negate:
      result.value = result.value * -1;
      break;
    case Opcode::ShiftLeft:
      if (constant == nullptr || constant->uge(31)) return std::nullopt;
      result.value = result.value * (std::int64_t{1} << constant->getZExtValue());
      break;
    case Opcode::Multiply:
      if (!is_invariant(result.value) && !is_invariant(right.value)) return std::nullopt;
      if (result.value.content() > largest_coefficient / std::max<std::int64_t>(right.value.content(), 1))
        return std::nullopt;
      result.value = result.value * right.value;
      break;
    default:
      break;
  }
  // Narrow types are there to wrap around, and what was computed before the loop may as well be an atom.
  if (is_exact || (type.bits >= 32 && survey_.is_inside(loop_, id) && require_in_type(id, result))) return result;
  return std::nullopt;
}

bool Nest::require_in_type(ValueId id, Symbolic& symbolic) {
  const ir::Type& type = survey_.type_of(id);
  const std::int64_t limit =
      type.bits >= 64 ? largest_wide_value : std::int64_t{1} << (type.bits - (type.is_signed ? 1 : 0));
  const auto low = least(symbolic.value, survey_.block_of[id], symbolic.needs);
  const auto high = greatest(symbolic.value, survey_.block_of[id], symbolic.needs);
  if (!low || !high || !require(*low + (type.is_signed ? limit : 0), symbolic.needs)) return false;
  return require(limit - 1 - *high, symbolic.needs);
}

std::vector<Polynomial> Nest::domain(BlockId block) {
  std::vector<Polynomial> facts;
  for (const Counter* counter : counters_around(block)) {
    facts.push_back(Polynomial::atom(counter->value) - counter->low());
    facts.push_back(counter->high() - Polynomial::atom(counter->value));
    if (counter->other_last)
      facts.push_back((*counter->other_last - Polynomial::atom(counter->value)) * (counter->step > 0 ? 1 : -1));
  }
  const BlockId header = survey_.loops[loop_].header;
  for (unsigned steps = 0; block != header && steps < most_dominating_blocks;
       ++steps, block = survey_.dominators.parent(block)) {
    const BlockId above = survey_.dominators.parent(block);
    const ir::Value* test = integer_test(survey_, above);
    if (test == nullptr || survey_.graph.predecessors(block).size() != 1) continue;
    const Symbolic left = symbolic(test->operands[0]);
    const Symbolic right = symbolic(test->operands[1]);
    if (!left.needs.empty() || !right.needs.empty()) continue;
    const ranges::Orders orders = orders_on_edge(survey_, above, block);
    if (const auto fact = as_inequality(left.value, orders, right.value); fact && !llvm::is_contained(facts, *fact))
      facts.push_back(*fact);
    if (orders == order::equal) facts.push_back(left.value - right.value);
  }
  return facts;
}

std::optional<Polynomial> Nest::least(Polynomial polynomial, BlockId block, Conditions& needs) {
  const auto lower = [&](ValueId atom, const Polynomial& low, const Polynomial& high) {
    const Polynomial factor = polynomial.factor_of(atom);
    const bool is_rising = factor.leading_coefficient() >= 0;
    polynomial = polynomial.substitute(atom, is_rising ? low : high);
    return require(is_rising ? factor : factor * -1, needs);
  };
  for (const Counter* counter : counters_around(block))
    if (!lower(counter->value, counter->low(), counter->high())) return std::nullopt;
  for (const ValueId atom : polynomial.atoms()) {
    if (is_invariant(atom)) continue;
    const Bounds bounds = bounds_of(atom);
    if (!bounds.low || !bounds.high || *bounds.high - *bounds.low > widest_useful_span ||
        !lower(atom, *bounds.low, *bounds.high))
      return std::nullopt;
  }
  return polynomial;
}

std::optional<Polynomial> Nest::greatest(const Polynomial& polynomial, BlockId block, Conditions& needs) {
  const std::optional<Polynomial> opposite = least(polynomial * -1, block, needs);
  if (!opposite) return std::nullopt;
  return *opposite * -1;
}

bool Nest::require(const Polynomial& condition, Conditions& needs) {
  if (const auto constant = condition.constant()) return *constant >= 0;
  // It would take a negative size or stride to meet this one.
  if (llvm::all_of(condition.terms(), [](const auto& term) { return term.second < 0; })) return false;
  const bool is_sure = llvm::all_of(condition.terms(), [&](const auto& term) {
    return term.second > 0 && llvm::all_of(term.first, [&](ValueId atom) { return bounds_of(atom).low >= 0; });
  });
  if (!is_sure) needs.insert(condition);
  return true;
}

}  // namespace stagecraft::dependence
