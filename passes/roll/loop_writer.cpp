#include "passes/roll/loop_writer.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <map>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/roll/supplies.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

/// What the loops of one line are written with.
struct Workbench {
  Builder builder;
  Line& line;
  const LineIndex& index;
  Budget budget;
  std::vector<TextId> counter_names = {};
  std::vector<Step> steps = {};
  Replacements replacements = {};
};

class LoopWriter {
 public:
  LoopWriter(Workbench& bench, const Run& run, llvm::ArrayRef<Supply> supplies, std::size_t outer_loops)
      : bench_(bench), run_(run), supplies_(supplies), outer_loops_(outer_loops) {}

  void write() {
    const Value* first = index_.operation_at(run_.start);
    place_ = first ? first->place : index_.turn_at(run_.start).exit.place;
    plan_inputs();
    plan_results();
    llvm::SmallVector<ValueId> state;
    for (const Carried& variable : carried_) state.push_back(variable.initial);
    std::vector<Level> levels;
    for (const std::uint32_t extent : llvm::reverse(run_.extents))
      levels.push_back(open_loop(run_.is_skipped ? 0 : extent, state));
    write_body(state);
    for (const Level& level : llvm::reverse(levels)) close_loop(level, state);
    for (const auto& [result, variable] : carried_results_) bench_.replacements.replace(result, state[variable]);
    load_results();
  }

 private:
  /// A variable of the loop. It gets one of the trip's definitions, or else the value of the variable before it.
  struct Carried {
    std::uint32_t definition;
    std::uint32_t distance;
    ValueId initial;
  };

  struct Level {
    BlockId header;
    BlockId after;
  };

  TypeId type_of(ValueId id) const { return function_.values[id].type; }

  ValueId add(Opcode opcode, TypeId type, std::initializer_list<ValueId> operands) {
    const ValueId id = builder_.create({.opcode = opcode, .type = type, .operands = operands, .place = place_});
    bench_.steps.push_back({id});
    return id;
  }

  void add_turn(Terminator exit, BlockId next, bool is_ours) {
    bench_.steps.push_back(bench_.line.add_turn({std::move(exit), next, is_ours}));
  }

  ValueId converted(ValueId id, TypeId type) { return type_of(id) == type ? id : add(Opcode::Convert, type, {id}); }

  ValueId element(ValueId array, ValueId subscript) {
    const TypeId pointer = types_.pointer_to(types_[types_[type_of(array)].element].element);
    return add(Opcode::ElementAddress, pointer, {array, subscript});
  }

  ValueId load(ValueId pointer) {
    return add(Opcode::Load, types_[types_[type_of(pointer)].element].unqualified, {pointer});
  }

  ValueId array_for(ValueId example, const char* usual_name) {
    const TextId name = function_.values[example].name;
    return builder_.add_slot(types_.array_of(type_of(example), run_.count),
                             name != 0 ? name : intern_text(builder_.module(), usual_name));
  }

  /// Multiplications by one and additions of zero are left for folding, so that all loops of a group are alike.
  ValueId compute(const Affine& affine, bool is_falling = false, bool is_base_last = true) {
    const ValueId base = builder_.integer(affine.type, affine.base);
    ValueId sum = is_base_last ? none : base;
    for (const auto [counter, stride] : llvm::zip(counters_, llvm::reverse(affine.strides))) {
      const bool subtracts = sum != none && (is_falling || (is_base_last && is_subtracted(stride)));
      const llvm::APInt factor = llvm::APInt(64, stride);
      const ValueId term =
          add(Opcode::Multiply, affine.type,
              {converted(counter, affine.type), builder_.constant(affine.type, subtracts ? -factor : factor)});
      sum = sum == none ? term : add(subtracts ? Opcode::Subtract : Opcode::Add, affine.type, {sum, term});
    }
    if (!is_base_last) return sum;
    if (affine.base >= 0 || !types_[affine.type].is_signed) return add(Opcode::Add, affine.type, {sum, base});
    return add(Opcode::Subtract, affine.type, {sum, builder_.integer(affine.type, -affine.base)});
  }

  /// Adds variables that hold a definition of one trip ago, two trips ago and so on, and gives the last of them.
  /// `initial` is what that one holds in the first trips.
  std::size_t carry(std::uint32_t definition, const std::vector<ValueId>& initial) {
    const auto [found, is_new] = chains_.try_emplace({definition, initial}, carried_.size() + initial.size() - 1);
    for (std::uint32_t distance = 1; is_new && distance <= initial.size(); ++distance)
      carried_.push_back({definition, distance, initial[initial.size() - distance]});
    return found->second;
  }

  void plan_inputs() {
    for (std::uint32_t use = 0; use < run_.sources.size(); ++use) {
      const Source& source = run_.sources[use];
      if (source.distance > 0) {
        std::vector<ValueId> initial(source.distance);
        for (std::uint32_t trip = 0; trip < source.distance; ++trip) initial[trip] = use_in(index_, run_, trip, use);
        variable_of_use_[use] = carry(source.definition, initial);
      } else if (supplies_[use].kind == Supply::Kind::Array) {
        fill_array(column_of(index_, run_, use));
      }
    }
  }

  void fill_array(const Column& column) {
    if (input_arrays_.contains(column)) return;
    const ValueId array = input_arrays_[column] = array_for(column[0], "inputs");
    for (std::uint32_t trip = 0; trip < run_.count; ++trip)
      add(Opcode::Store, builtin::Void, {element(array, builder_.integer(builtin::Int, trip)), column[trip]});
  }

  std::optional<std::size_t> find_variable(std::uint32_t definition, std::uint32_t distance) const {
    const auto found = llvm::find_if(carried_, [&](const Carried& variable) {
      return variable.definition == definition && variable.distance == distance;
    });
    return found == carried_.end() ? std::nullopt : std::optional<std::size_t>(found - carried_.begin());
  }

  bool is_used_later(ValueId id) const { return index_.last_use[id] >= run_.end(); }

  void plan_results() {
    for (std::uint32_t definition = 0; definition < definitions_per_trip(index_, run_); ++definition) {
      for (std::uint32_t trip = 0; trip < run_.count && !result_arrays_.contains(definition); ++trip) {
        const ValueId result = definition_in(index_, run_, trip, definition);
        if (!is_used_later(result)) continue;
        const std::uint32_t distance = run_.count - trip;
        if (const auto variable = find_variable(definition, distance))
          carried_results_.emplace_back(result, *variable);
        else if (distance > 1 && bench_.budget == Budget::Arrays)
          result_arrays_[definition] = array_for(result, "results");
        else
          carried_results_.emplace_back(result,
                                        carry(definition, std::vector(distance, builder_.integer(type_of(result), 0))));
      }
    }
  }

  void load_results() {
    for (const auto& [definition, array] : result_arrays_) {
      for (std::uint32_t trip = 0; trip < run_.count; ++trip) {
        const ValueId result = definition_in(index_, run_, trip, definition);
        if (is_used_later(result) && !bench_.replacements.is_replaced(result))
          bench_.replacements.replace(result, load(element(array, builder_.integer(builtin::Int, trip))));
      }
    }
  }

  void jump_to_header(BlockId header, ValueId counter, llvm::ArrayRef<ValueId> state, BlockId next) {
    Edge edge = {header, {counter}};
    llvm::append_range(edge.arguments, state);
    add_turn({.kind = Exit::Jump, .edges = {std::move(edge)}, .place = place_}, next, true);
  }

  Level open_loop(std::uint32_t extent, llvm::MutableArrayRef<ValueId> state) {
    const Level level = {builder_.add_block(), builder_.add_block()};
    jump_to_header(level.header, builder_.integer(builtin::Int, 0), state, level.header);
    const std::size_t depth = std::min(outer_loops_ + counters_.size(), bench_.counter_names.size() - 1);
    counters_.push_back(builder_.add_argument(level.header, builtin::Int, bench_.counter_names[depth]));
    for (const auto [value, variable] : llvm::zip(state, carried_)) {
      const Value& example = function_.values[definition_in(index_, run_, 0, variable.definition)];
      value = builder_.add_argument(level.header, example.type, example.name);
    }
    const ValueId test = add(Opcode::Less, builtin::Bool, {counters_.back(), builder_.integer(builtin::Int, extent)});
    const BlockId body = builder_.add_block();
    add_turn({.kind = Exit::Branch, .value = test, .edges = {{body}, {level.after}}, .place = place_}, body, true);
    return level;
  }

  void close_loop(const Level& level, llvm::MutableArrayRef<ValueId> state) {
    const std::vector<ValueId> arguments = function_.blocks[level.header].arguments;
    const ValueId next = add(Opcode::Add, builtin::Int, {arguments[0], builder_.integer(builtin::Int, 1)});
    function_.values[next].name = function_.values[arguments[0]].name;
    jump_to_header(level.header, next, state, level.after);
    llvm::copy(llvm::drop_begin(arguments), state.begin());
  }

  ValueId operand(std::uint32_t use, llvm::ArrayRef<ValueId> state) {
    const Source& source = run_.sources[use];
    if (source.definition != none)
      return source.distance == 0 ? copies_[source.definition] : state[variable_of_use_[use]];
    const Supply& supply = supplies_[use];
    const ValueId first = use_in(index_, run_, 0, use);
    if (supply.kind == Supply::Kind::Same) return first;
    if (supply.kind == Supply::Kind::Array)
      return load(element(input_arrays_[column_of(index_, run_, use)], compute(trip_number(run_.extents, 0))));
    const ValueId number = compute(supply.affine, supply.is_falling, supply.is_base_last);
    return converted(supply.kind == Supply::Kind::Table ? load(element(supply.table, number)) : number, type_of(first));
  }

  void define(ValueId copy) {
    const auto array = result_arrays_.find(static_cast<std::uint32_t>(copies_.size()));
    copies_.push_back(copy);
    if (array != result_arrays_.end())
      add(Opcode::Store, builtin::Void, {element(array->second, compute(trip_number(run_.extents, 0))), copy});
  }

  /// Copies the first trip, and turns the state into that for the next one.
  void write_body(llvm::MutableArrayRef<ValueId> state) {
    const PlaceId loop_place = place_;
    llvm::SmallDenseMap<BlockId, BlockId> new_blocks;
    for (Position at = run_.start; at < run_.start + run_.period; ++at)
      if (!index_.operation_at(at)) new_blocks[index_.turn_at(at).next] = builder_.add_block();
    std::uint32_t use = 0;
    const auto supply = [&](ValueId& used) { used = operand(use++, state); };
    for (Position at = run_.start; at < run_.start + run_.period; ++at) {
      if (const Value* original = index_.operation_at(at)) {
        Value copy = *original;
        place_ = copy.place;
        llvm::for_each(copy.operands, supply);
        const bool is_mark = is_roll_mark(copy.opcode);
        const ValueId id = builder_.create(std::move(copy));
        if (!is_mark) bench_.steps.push_back({id});
        define(id);
        continue;
      }
      Turn turn = index_.turn_at(at);
      for_each_terminator_use(turn.exit, supply);
      for (Edge& edge : turn.exit.edges)
        if (new_blocks.contains(edge.target)) edge.target = new_blocks[edge.target];
      add_turn(std::move(turn.exit), new_blocks[turn.next], turn.is_ours);
      for (const ValueId argument : function_.blocks[turn.next].arguments)
        define(builder_.add_argument(new_blocks[turn.next], type_of(argument), function_.values[argument].name));
    }
    for (std::size_t i = state.size(); i-- > 0;)
      state[i] = carried_[i].distance == 1 ? copies_[carried_[i].definition] : state[i - 1];
    place_ = loop_place;
  }

  Workbench& bench_;
  Builder& builder_ = bench_.builder;
  Function& function_ = builder_.function();
  TypeTable& types_ = builder_.module().types;
  const LineIndex& index_ = bench_.index;
  const Run& run_;
  llvm::ArrayRef<Supply> supplies_;
  std::size_t outer_loops_;
  PlaceId place_ = 0;
  std::vector<ValueId> counters_;  ///< From the outermost in.
  std::vector<ValueId> copies_;    ///< Of the trip's definitions.
  std::vector<Carried> carried_;
  std::map<std::pair<std::uint32_t, std::vector<ValueId>>, std::size_t> chains_;
  std::map<std::uint32_t, std::size_t> variable_of_use_;
  std::vector<std::pair<ValueId, std::size_t>> carried_results_;
  std::map<Column, ValueId> input_arrays_;
  std::map<std::uint32_t, ValueId> result_arrays_;  ///< By definition.
};

}  // namespace

void write_loops(Module& module, Function& function, Line& line, const LineIndex& index, llvm::ArrayRef<Run> runs,
                 Budget budget) {
  if (runs.empty()) return;
  Workbench bench = {Builder(module, function), line, index, budget};
  for (const char* name : {"i", "j", "k", "m"}) bench.counter_names.push_back(intern_text(module, name));
  const auto groups = group_runs(index, runs);
  const auto supplies = plan_supplies(bench.builder, index, runs, groups, budget);
  // Several like loops are likely to get one around them.
  std::vector<std::size_t> outer_loops(runs.size());
  for (const auto& group : groups)
    for (const std::size_t run : group) outer_loops[run] = group.size() > 2 && budget != Budget::Arrays ? 1 : 0;

  Position copied = 0;
  for (const auto [number, run] : llvm::enumerate(runs)) {
    llvm::append_range(bench.steps, llvm::ArrayRef(line.steps).slice(copied, run.start - copied));
    LoopWriter(bench, run, supplies[number], outer_loops[number]).write();
    copied = run.end();
  }
  llvm::append_range(bench.steps, llvm::drop_begin(line.steps, copied));
  line.steps = std::move(bench.steps);
  line.resolve(function, bench.replacements);
}

}  // namespace stagecraft::roll
