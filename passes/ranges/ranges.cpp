#include "passes/ranges/ranges.h"

#include <algorithm>

#include "passes/graph/dominators.h"
#include "passes/graph/loops.h"
#include "passes/ir/math_state.h"
#include "passes/ir/queries.h"
#include "passes/ranges/carried.h"
#include "passes/ranges/transfer.h"

namespace stagecraft::ranges {
namespace {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;

constexpr std::uint64_t most_separate_elements = 64;  ///< A longer array has one range for all of its elements.
constexpr std::size_t visits_for_widening = 600'000;
constexpr std::size_t most_widening_sweeps = 16;

class Solver {
 public:
  Solver(const ir::Module& module, const ir::Function& function, bool sees_only_loops)
      : module_(module),
        function_(function),
        sees_only_loops_(sees_only_loops),
        graph_(function),
        dominators_(graph_),
        loops_(graph_),
        arrays_(module, function, dominators_.preorder()),
        passages_(function.blocks.size()),
        facts_(module, function, dominators_, passages_, result_.of) {
    result_.of.reserve(function.values.size());
    for (const ir::Value& value : function.values) {
      const ir::Type& type = module.types[value.type];
      result_.of.push_back(value.opcode == Opcode::Constant ? only(type, function.constants[value.index])
                           : ir::is_leaf(value.opcode)      ? whole_type(type)
                                                            : Nothing{});
    }
    result_.is_exact.resize(function.values.size());
    find_carried_arguments();
    find_counters();
    find_elements();
  }

  Ranges solve() && {
    if (!loops_.loops().empty()) settle_guesses();
    sweep(false);
    for (BlockId block = 0; block < function_.blocks.size(); ++block) {
      if (result_.is_reached[block]) continue;
      for (const ValueId id :
           llvm::concat<const ValueId>(function_.blocks[block].arguments, function_.blocks[block].operations))
        result_.of[id] = Nothing{};
    }
    for (const auto [index, array] : llvm::enumerate(arrays_.all()))
      if (array.is_table || !array.escapes) result_.arrays.emplace_back(array, held(index, {0, array.count}));
    return std::move(result_);
  }

 private:
  struct Contents {
    std::size_t first_carried = 0;  ///< Of a local.
    std::vector<Range> table;
    Range whole_table;
  };

  const ir::Type& type_of(ValueId id) const { return module_.types[function_.values[id].type]; }
  bool is_retreating(BlockId from, BlockId to) const { return dominators_.first(to) <= dominators_.first(from); }
  bool leaves_loop(BlockId from, BlockId to) const {
    return loops_.loop_of(from) != ir::none && !loops_.contains(loops_.loop_of(from), to);
  }

  void find_carried_arguments() {
    for (const auto& [from, to] : graph_.arcs()) {
      if (!dominators_.is_reachable(from) || !is_retreating(from, to)) continue;
      passages_[to].is_reentered_sideways |= !dominators_.dominates(to, from);
      if (std::exchange(passages_[to].is_reentered, true)) continue;
      for (const ValueId argument : function_.blocks[to].arguments) {
        carried_index_[argument] = carried_.size();
        carried_.push_back({&type_of(argument)});
      }
    }
  }

  /// A counter is what a test that leaves a loop compares, perhaps stepped or converted.
  void find_counters() {
    for (const auto& [from, to] : graph_.arcs()) {
      const ir::Terminator& exit = function_.blocks[from].terminator;
      if (exit.kind != ir::Exit::Branch || !leaves_loop(from, to)) continue;
      const ir::Value& test = function_.values[exit.value];
      if (!ir::is_comparison(test.opcode)) continue;
      for (const unsigned side : {0U, 1U}) {
        ValueId id = test.operands[side];
        for (const Opcode through : {Opcode::Convert, Opcode::Add, Opcode::Subtract})
          if (function_.values[id].opcode == through) id = function_.values[id].operands[0];
        const auto index = carried_index_.find(id);
        if (index == carried_index_.end()) continue;
        Carried& counter = carried_[index->second];
        counter.is_counter = true;
        const ValueId other = test.operands[1 - side];
        if (ir::constant_of(function_, other) == nullptr || (counter.limit && !loops_.is_header(from))) continue;
        const Range limit = converted(type_of(other), result_.of[other], module_.types[ir::builtin::Double]);
        counter.limit = std::get<Reals>(limit).high;
      }
    }
  }

  void find_elements() {
    for (const Array& array : arrays_.all()) {
      Contents& contents = contents_.emplace_back(Contents{carried_.size(), {}, {}});
      const ir::Type& type = module_.types[array.element];
      if (array.is_table)
        contents.table = arrays_.contents(array);
      else if (!array.escapes)
        carried_.resize(carried_.size() + (array.count <= most_separate_elements ? array.count : 1), {&type});
      for (const Range& element : contents.table) contents.whole_table = join(type, contents.whole_table, element);
    }
  }

  void settle_guesses() {
    const std::size_t sweeps = std::min(visits_for_widening / (function_.values.size() + 1), most_widening_sweeps);
    // A single sweep could only find that the empty guesses are wrong.
    for (std::size_t done = 0; sweeps > 1 && done < sweeps; ++done) {
      sweep(true);
      bool has_grown = false;
      for (Carried& carried : carried_) has_grown |= carried.grow(done >= 3 && done + 4 >= sweeps);
      if (!has_grown) return narrow();
    }
    for (Carried& carried : carried_) carried.guess = whole_type(*carried.type);
    if (sweeps == 0) return;
    sweep(false);
    narrow();
  }

  /// What a sweep finds from sound guesses is sound as well, and often narrower.
  void narrow() {
    const auto adopt = [&] {
      bool has_changed = false;
      for (Carried& carried : carried_) has_changed |= std::exchange(carried.guess, carried.found) != carried.found;
      return has_changed;
    };
    if (!adopt() || function_.values.size() * 4 > visits_for_widening) return;
    sweep(false);
    adopt();
  }

  /// While guesses are still too small, a loop seems not to end. Taking all exits keeps the next from waiting for it.
  void sweep(bool takes_all_exits) {
    for (Carried& carried : carried_) carried.found = Nothing{};
    for (BlockId block = 0; block < function_.blocks.size(); ++block) {
      passages_[block].arrivals.clear();
      passages_[block].assumed.clear();
      for (const ValueId argument : function_.blocks[block].arguments) result_.of[argument] = Nothing{};
    }
    result_.is_reached.assign(function_.blocks.size(), false);
    result_.infeasible_edges.clear();
    result_.false_assumes.clear();
    result_.decided_selects.clear();

    std::vector<std::pair<BlockId, Facts::Mark>> open;
    const std::vector<BlockId>& order = dominators_.preorder();
    for (std::size_t position = 0; position < order.size(); ++position) {
      const BlockId block = order[position];
      for (; !open.empty() && !dominators_.dominates(open.back().first, block); open.pop_back())
        facts_.undo(open.back().second);
      if (block != 0 && passages_[block].arrivals.empty() && !passages_[block].is_reentered_sideways) {
        position = dominators_.last(block);
        continue;
      }
      if (sees_only_loops_ && loops_.loop_of(block) == ir::none) {
        pass_through(block);
        continue;
      }
      open.emplace_back(block, facts_.mark());
      enter(block);
      for (const ValueId id : function_.blocks[block].operations) visit(block, id);
      leave(block, takes_all_exits);
    }
    facts_.undo({});
  }

  /// Learns nothing in a block that lies in no loop.
  void pass_through(BlockId block) {
    result_.is_reached[block] = true;
    for (const ValueId id : function_.blocks[block].arguments) result_.of[id] = whole_type(type_of(id));
    for (const ValueId id : function_.blocks[block].operations) {
      result_.of[id] = whole_type(type_of(id));
      if (function_.values[id].opcode == Opcode::Store) store(function_.values[id]);
    }
    for (const auto [index, edge] : llvm::enumerate(function_.blocks[block].terminator.edges))
      follow({block, static_cast<std::uint32_t>(index)}, edge);
  }

  void follow(Arrival arrival, const ir::Edge& edge) {
    const bool is_back = is_retreating(arrival.from, edge.target);
    if (!is_back) passages_[edge.target].arrivals.push_back(arrival);
    for (const auto [argument, given] : llvm::zip(function_.blocks[edge.target].arguments, edge.arguments)) {
      if (is_back)
        carried_[carried_index_.lookup(argument)].see(result_.of[given]);
      else
        result_.of[argument] = join(type_of(argument), result_.of[argument], result_.of[given]);
    }
  }

  void enter(BlockId block) {
    result_.is_reached[block] = true;
    if (passages_[block].is_reentered)
      for (const ValueId argument : function_.blocks[block].arguments) {
        Range& range = result_.of[argument];
        range = join(type_of(argument), range, carried_[carried_index_.lookup(argument)].guess);
        if (std::holds_alternative<Nothing>(range)) range = whole_type(type_of(argument));
      }
    const Facts::Mark mark = facts_.mark();
    if (!facts_.learn_entry(block)) facts_.undo(mark);
  }

  void leave(BlockId block, bool takes_all_exits) {
    if (!result_.false_assumes.empty() && last_doomed_ == block) return;
    for (const auto [index, edge] : llvm::enumerate(function_.blocks[block].terminator.edges)) {
      const Arrival arrival{block, static_cast<std::uint32_t>(index)};
      const Facts::Mark mark = facts_.mark();
      if (!facts_.learn_edge(arrival)) {
        facts_.undo(mark);
        result_.infeasible_edges.push_back(arrival);
        if (!takes_all_exits || !leaves_loop(block, edge.target)) continue;
      }
      follow(arrival, edge);
      facts_.undo(mark);
    }
  }

  void visit(BlockId block, ValueId id) {
    const ir::Value& value = function_.values[id];
    if (value.opcode == Opcode::Store) return store(value);
    if (value.opcode != Opcode::Assume) {
      result_.of[id] = evaluate(id);
      return;
    }
    const Facts::Mark mark = facts_.mark();
    if (facts_.learn_truth(value.operands[0], true)) return passages_[block].assumed.push_back(value.operands[0]);
    facts_.undo(mark);
    result_.false_assumes.push_back(id);
    last_doomed_ = block;
  }

  Range evaluate(ValueId id) {
    const ir::Value& value = function_.values[id];
    const ir::Type& type = type_of(id);
    const auto operand = [&](std::size_t position) -> const Range& { return result_.of[value.operands[position]]; };
    if (ir::is_comparison(value.opcode)) {
      const Orders possible = facts_.orders(value.operands[0], value.operands[1]);
      return truth_range(type, (possible & ~orders_of(value.opcode)) != 0, (possible & orders_of(value.opcode)) != 0);
    }
    if (ir::reads_rounding_mode(module_, value)) return whole_type(type);
    const bool wraps = module_.semantics.wraps_signed;
    const Integers* left = value.operands.empty() ? nullptr : std::get_if<Integers>(&operand(0));
    if (value.opcode >= Opcode::Add && value.opcode <= Opcode::ShiftRight) {
      result_.is_exact[id] =
          left != nullptr && cannot_wrap(value.opcode, type, *left, std::get<Integers>(operand(1)), wraps);
      return binary(value.opcode, type, operand(0), operand(1), wraps);
    }
    switch (value.opcode) {
      case Opcode::Negate:
        result_.is_exact[id] =
            left != nullptr && type.is_signed && (!wraps || !left->getSignedMin().isMinSignedValue());
        [[fallthrough]];
      case Opcode::Complement:
      case Opcode::Not:
        return unary(value.opcode, type, operand(0));
      case Opcode::Convert:
        result_.is_exact[id] =
            left != nullptr && type.kind == ir::TypeKind::Integer && fits(type_of(value.operands[0]), *left, type);
        return converted(type_of(value.operands[0]), operand(0), type);
      case Opcode::Select:
        return select(id);
      case Opcode::Load:
        return load(value);
      case Opcode::Math:
        if (value.operands.size() == 1 && function_.values[value.operands[0]].type == value.type)
          return math(module_.texts[value.index], type, operand(0));
        [[fallthrough]];
      default:
        return whole_type(type);
    }
  }

  Range select(ValueId id) {
    const ir::Value& value = function_.values[id];
    Range range;
    llvm::SmallVector<ValueId, 2> picked;
    for (const unsigned arm : {1U, 2U}) {
      const Facts::Mark mark = facts_.mark();
      if (facts_.learn_truth(value.operands[0], arm == 1)) {
        picked.push_back(value.operands[arm]);
        range = join(type_of(id), range, result_.of[picked.back()]);
      }
      facts_.undo(mark);
    }
    if (picked.size() == 1) result_.decided_selects.emplace_back(id, picked[0]);
    return picked.empty() ? whole_type(type_of(id)) : range;
  }

  Elements elements(ValueId pointer) const {
    return arrays_.elements(pointer, [&](ValueId index) -> const Range& { return result_.of[index]; });
  }

  llvm::MutableArrayRef<Carried> cells(std::size_t array, Elements span) {
    if (arrays_.all()[array].count > most_separate_elements) span = {0, 1};
    return llvm::MutableArrayRef(carried_).slice(contents_[array].first_carried + span.first, span.end - span.first);
  }

  /// An element that nothing has been stored in is unknown.
  Range held(std::size_t array, Elements span) {
    const ir::Type& type = module_.types[arrays_.all()[array].element];
    Range range;
    if (!arrays_.all()[array].is_table) {
      for (const Carried& cell : cells(array, span)) range = join(type, range, join(type, cell.guess, cell.found));
    } else if (span.end - span.first > most_separate_elements) {
      range = contents_[array].whole_table;
    } else {
      for (std::uint64_t at = span.first; at < span.end; ++at) range = join(type, range, contents_[array].table[at]);
    }
    return std::holds_alternative<Nothing>(range) ? whole_type(type) : range;
  }

  Range load(const ir::Value& value) {
    const ir::Type& type = module_.types[value.type];
    const ir::Value& address = function_.values[value.operands[0]];
    if (address.opcode == Opcode::FieldAddress && type.kind == ir::TypeKind::Integer) {
      const ir::Field& field = ir::field_of(module_, function_, address);
      if (field.bit_width != 0 && field.bit_width < type.bits && ir::is_integer(module_.types, field.type)) {
        const Integers bits = Integers::getFull(field.bit_width);
        return module_.types[field.type].is_signed ? bits.signExtend(type.bits) : bits.zeroExtend(type.bits);
      }
    }
    const std::uint32_t array = arrays_.array_of(value.operands[0]);
    if (array == ir::none || arrays_.all()[array].element != value.type) return whole_type(type);
    return held(array, elements(value.operands[0]));
  }

  void store(const ir::Value& value) {
    const std::uint32_t array = arrays_.array_of(value.operands[0]);
    if (array == ir::none || arrays_.all()[array].is_table) return;
    for (Carried& cell : cells(array, elements(value.operands[0]))) cell.see(result_.of[value.operands[1]]);
  }

  const ir::Module& module_;
  const ir::Function& function_;
  bool sees_only_loops_;
  graph::Graph graph_;
  graph::DominatorTree dominators_;
  graph::LoopForest loops_;
  Arrays arrays_;
  Ranges result_;
  std::vector<Passage> passages_;
  Facts facts_;
  std::vector<Carried> carried_;
  llvm::DenseMap<ValueId, std::size_t> carried_index_;  ///< Of the arguments of blocks that are reentered.
  std::vector<Contents> contents_;                      ///< Of each array.
  BlockId last_doomed_ = ir::none;                      ///< The last block that had a false Assume.
};

}  // namespace

Ranges analyze(const ir::Module& module, const ir::Function& function) {
  return Solver(module, function, false).solve();
}

Ranges analyze_loops(const ir::Module& module, const ir::Function& function) {
  return Solver(module, function, function.values.size() * 4 > visits_for_widening).solve();
}

}  // namespace stagecraft::ranges
