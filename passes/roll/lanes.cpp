// The trips of a loop under stage::side_by_side() are taken step by step, all at once. A step of arithmetic goes into a
// vector loop, whose trips are the lanes. Any other step, and one on which all trips agree, is done in front of that
// loop.
//
// The loop touches only arrays of its own. So it stays open, and takes in the next marked loop of its width, until
// something outside needs one of its values, or until it stores whole vectors into an array of the program's.
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/MathExtras.h>

#include <map>
#include <set>

#include "passes/graph/dominators.h"
#include "passes/ir/uses.h"
#include "passes/roll/columns.h"
#include "passes/roll/lane_trips.h"
#include "passes/roll/roll.h"
#include "passes/simplify/rewriter.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

/// Spare lanes repeat the last trip, so that the compiler needs no scalar loop for a remainder. Nor would
/// Clang vectorize a loop of two trips.
std::size_t padded(std::size_t trips) { return llvm::alignTo(trips, 4); }

class LaneWriter {
 public:
  LaneWriter(Module& module, Function& function, bool is_algebraic, Diagnostics& diagnostics)
      : module_(module), function_(function), diagnostics_(diagnostics), out_(module, function, is_algebraic) {}

  void run() {
    for (const BlockId block : graph::reverse_post_order(graph::Graph(function_))) rewrite(block);
    for (const BlockId block : llvm::seq<BlockId>(function_.blocks.size())) place_stores(block);
  }

 private:
  struct Loop {
    std::size_t trips;
    BlockId header, body;
    ValueId counter;
    PlaceId place;
    std::map<Column, ValueId> inputs = {};
  };
  /// Where an operation of one trip is computed.
  struct Lane {
    ValueId value;
    std::uint32_t trip;
  };

  void rewrite(BlockId block) {
    const std::vector<ValueId> operations = std::exchange(function_.blocks[block].operations, {});
    Terminator exit = function_.blocks[block].terminator;
    front_ = block;
    // What these hold is made in one block, which need not dominate the next.
    loaded_.clear();
    arrays_.clear();
    computed_.clear();
    for (llvm::ArrayRef<ValueId> rest = operations; !rest.empty();) {
      if (lane_mark_of(module_, function_.values[rest.front()]) == LaneMark::Begin) {
        rest = rest.drop_front(write_marked(rest));
      } else {
        write_scalar(rest.front());
        rest = rest.drop_front();
      }
    }
    for_each_terminator_use(exit, [&](ValueId& used) { used = scalar(used); });
    close();
    function_.blocks[front_].terminator = std::move(exit);
  }

  void place_stores(BlockId block) {
    std::vector<ValueId>& operations = function_.blocks[block].operations;
    for (const ValueId id : std::exchange(operations, {})) {
      operations.push_back(id);
      if (const auto stores = stores_after_.find(id); stores != stores_after_.end())
        llvm::append_range(operations, stores->second);
    }
  }

  /// Returns how many of the operations it took.
  std::size_t write_marked(llvm::ArrayRef<ValueId> operations) {
    place_ = function_.values[operations.front()].place;
    const LaneTrips found = find_lane_trips(module_, function_, operations);
    if (!found.obstacle.empty()) {
      if (warned_.insert(place_).second) {
        diagnostics_.push_back({.severity = Severity::Warning,
                                .place = module_.places[place_],
                                .message = "the trips of this loop cannot run side by side: " + found.obstacle,
                                .notes = {{module_.places[found.place], "at this statement"}},
                                .name = warning::roll});
      }
      return 1;
    }
    if (found.trips.size() < 2) return 1;
    Column steps(found.trips.size());
    for (std::size_t step = 0; step < found.trips[0].size(); ++step) {
      for (const auto [id, trip] : llvm::zip(steps, found.trips)) id = trip[step];
      write_step(steps);
    }
    if (!store_in_lanes(found))
      for (const ValueId store : found.stores) write_scalar(store);
    return found.length;
  }

  /// Returns whether it could. A spare lane would have nowhere to store.
  bool store_in_lanes(const LaneTrips& found) {
    const std::size_t trips = found.trips.size();
    if (!is_open_ || loops_.back().trips != trips || padded(trips) != trips) return false;
    Column addresses;
    for (const ValueId id : found.stores) addresses.push_back(replacements_.resolve(function_.values[id].operands[0]));
    if (!are_neighbours(function_, addresses, trips) ||
        fits_no_pointer(module_, function_, function_.values[addresses[0]]))
      return false;
    std::vector<Column> columns(addresses.size() / trips);
    for (const auto [i, id] : llvm::enumerate(found.stores))
      columns[i % columns.size()].push_back(replacements_.resolve(function_.values[id].operands[1]));
    const auto fits = [&](const Column& column) { return is_number(column[0]) && !is_rearranged(column); };
    if (!llvm::all_of(columns, fits)) return false;
    const BlockId body = loops_.back().body;
    for (const auto [first, column] : llvm::zip(addresses, columns))
      store(body, first, loops_.back().counter, in_lanes(column), Opcode::Offset);
    close();
    return true;
  }

  void write_scalar(ValueId id) {
    if (lane_mark_of(module_, function_.values[id]) != LaneMark::None) return;
    // A pragma is for the loop that follows it in the source.
    if (function_.values[id].opcode == Opcode::Pragma) close();
    for (std::size_t i = 0; i < function_.values[id].operands.size(); ++i) {
      const ValueId operand = scalar(function_.values[id].operands[i]);
      function_.values[id].operands[i] = operand;
    }
    out_.enter(front_);
    const ValueId result = out_.add_folded(id);
    if (out_.is_in_this_block(result)) computed_.insert(result);
    replacements_.replace(id, result);
  }

  bool is_number(ValueId id) const {
    const TypeId type = out_.type_of(id);
    return is_floating(module_.types, type) || is_integer(module_.types, type) || type == builtin::Bool;
  }

  bool belongs_in_lanes(ValueId id, llvm::ArrayRef<Column> operands) const {
    const Value& operation = function_.values[id];
    const auto is_constant = [&](ValueId each) { return out_.opcode_of(each) == Opcode::Constant; };
    const auto is_data = [&](const Column& column) {
      return is_floating(module_.types, out_.type_of(column[0])) || lanes_.contains(column[0]);
    };
    const auto is_numeric = [&](const Column& column) { return is_number(column[0]); };
    const auto is_known = [&](const Column& column) { return llvm::all_of(column, is_constant); };
    const auto is_shared = [&](const Column& column) { return llvm::all_equal(column); };
    return operation.opcode <= Opcode::Math && !reads_memory(module_, operation) && is_number(id) &&
           llvm::all_of(operands, is_numeric) && llvm::any_of(operands, is_data) && !llvm::all_of(operands, is_known) &&
           !llvm::all_of(operands, is_shared);
  }

  void write_step(const Column& steps) {
    Value operation = function_.values[steps[0]];
    std::vector<Column> operands(operation.operands.size());
    for (const auto [i, column] : llvm::enumerate(operands))
      for (const ValueId id : steps) column.push_back(replacements_.resolve(function_.values[id].operands[i]));
    if (!belongs_in_lanes(steps[0], operands)) {
      const bool is_shared = llvm::all_of(operands, [](const Column& column) { return llvm::all_equal(column); });
      for (const ValueId id : steps)
        is_shared&& id != steps[0] ? replacements_.replace(id, steps[0]) : write_scalar(id);
      return;
    }
    const auto needs_closing = [&](const Column& column) { return is_rearranged(column); };
    if (is_open_ && (loops_.back().trips != steps.size() || llvm::any_of(operands, needs_closing))) close();
    if (!is_open_) open(steps.size());
    for (const auto [operand, column] : llvm::zip(operation.operands, operands)) operand = in_lanes(column);
    out_.enter(loops_.back().body);
    define(steps, out_.add_folded(out_.create(std::move(operation))));
  }

  /// Folding may have left an input, or a value that is the same in all lanes.
  void define(const Column& steps, ValueId result) {
    const auto input = columns_.find(result);
    const bool varies = out_.is_in_this_block(result);
    if (varies && input == columns_.end()) homes_.try_emplace(result, loops_.size() - 1);
    const auto [known, is_new] = first_steps_.try_emplace(result, steps);
    for (const auto [trip, id] : llvm::enumerate(steps)) {
      if (input != columns_.end()) {
        replacements_.replace(id, input->second[trip]);
      } else if (!varies) {
        replacements_.replace(id, result);
      } else if (!is_new) {
        replacements_.replace(id, known->second[trip]);
      } else {
        lanes_[id] = {result, static_cast<std::uint32_t>(trip)};
      }
    }
  }

  bool is_pending(ValueId id) const {
    const auto lane = lanes_.find(id);
    return is_open_ && lane != lanes_.end() && homes_.lookup(lane->second.value) == loops_.size() - 1;
  }

  /// Whether it needs values of the open loop from other lanes.
  bool is_rearranged(const Column& column) const {
    return whole_value(column) == none && llvm::any_of(column, [&](ValueId id) { return is_pending(id); });
  }

  /// The value of some loop whose lanes are just the column, or `none`.
  ValueId whole_value(const Column& column) const {
    const auto lane = lanes_.find(column[0]);
    return lane != lanes_.end() && first_steps_.at(lane->second.value) == column ? lane->second.value : none;
  }

  ValueId in_lanes(const Column& column) {
    if (llvm::all_equal(column)) return scalar(column[0]);
    const ValueId whole = whole_value(column);
    if (whole != none && is_pending(column[0])) return whole;
    if (const auto found = loops_.back().inputs.find(column); found != loops_.back().inputs.end()) return found->second;
    const ValueId array = whole != none ? results_of(whole) : array_of(column);
    const ValueId loaded = load(loops_.back().body, array, loops_.back().counter);
    columns_[loaded] = column;
    return loops_.back().inputs[column] = loaded;
  }

  ValueId scalar(ValueId id) {
    id = replacements_.resolve(id);
    const auto found = lanes_.find(id);
    if (found == lanes_.end()) return id;
    const Lane lane = found->second;
    if (is_pending(id)) close();
    if (!loaded_.contains(id)) {
      const ValueId loaded = load(front_, results_of(lane.value), out_.integer(builtin::Int, lane.trip));
      loaded_[id] = loaded;
    }
    return loaded_[id];
  }

  ValueId array_of(const Column& column) {
    if (const auto found = arrays_.find(column); found != arrays_.end()) return found->second;
    Column values;
    for (const ValueId id : column) values.push_back(scalar(id));
    values.resize(padded(column.size()), values.back());
    if (llvm::all_of(values, [&](ValueId id) { return fits_table(module_, function_.values[id]); })) {
      Data contents = make_table(module_, function_, values, false);
      module_.globals.push_back(
          {.name = "by_lane", .type = contents.type, .is_table = true, .contents = std::move(contents)});
      return arrays_[column] = out_.global_address(static_cast<std::uint32_t>(module_.globals.size() - 1));
    }
    const ValueId array = new_array(values[0], values.size(), "inputs");
    for (const auto [lane, value] : llvm::enumerate(values))
      store(front_, array, out_.integer(builtin::Int, static_cast<std::int64_t>(lane)), value);
    return arrays_[column] = array;
  }

  ValueId results_of(ValueId value) {
    if (const auto found = results_.find(value); found != results_.end()) return found->second;
    const Loop& loop = loops_[homes_.lookup(value)];
    const ValueId array = new_array(value, padded(loop.trips), "results");
    store(loop.body, array, loop.counter, value);
    return results_[value] = array;
  }

  ValueId new_array(ValueId example, std::size_t size, const char* usual_name) {
    const TextId name = function_.values[example].name;
    return out_.add_slot(module_.types.array_of(out_.type_of(example), size),
                         name != 0 ? name : intern_text(module_, usual_name));
  }

  ValueId add(BlockId block, Opcode opcode, TypeId type, std::initializer_list<ValueId> operands) {
    out_.enter(block);
    return out_.add_folded(out_.create({.opcode = opcode, .type = type, .operands = operands, .place = place_}));
  }

  ValueId element(BlockId block, ValueId array, ValueId subscript) {
    const TypeId type = module_.types[pointee_of(module_, function_, array)].element;
    return add(block, Opcode::ElementAddress, module_.types.pointer_to(type), {array, subscript});
  }

  ValueId load(BlockId block, ValueId array, ValueId subscript) {
    const ValueId address = element(block, array, subscript);
    return add(block, Opcode::Load, module_.types[pointee_of(module_, function_, address)].unqualified, {address});
  }

  /// Nothing else touches the element until the loop has run. So the store follows its value at once, which else would
  /// wait on the stack.
  void store(BlockId block, ValueId array, ValueId subscript, ValueId value, Opcode step = Opcode::ElementAddress) {
    const std::size_t size = operations_in(block).size();
    const ValueId address = step == Opcode::Offset ? add(block, step, out_.type_of(array), {array, subscript})
                                                   : element(block, array, subscript);
    add(block, Opcode::Store, builtin::Void, {address, value});
    if (!out_.is_in_this_block(value) && (block != front_ || !computed_.contains(value))) return;
    llvm::append_range(stores_after_[value], llvm::drop_begin(operations_in(block), size));
    operations_in(block).resize(size);
  }

  std::vector<ValueId>& operations_in(BlockId block) { return function_.blocks[block].operations; }

  void open(std::size_t trips) {
    const BlockId header = out_.add_block();
    const BlockId body = out_.add_block();
    loops_.push_back({trips, header, body, out_.add_argument(header, builtin::Int, counter_name_), place_});
    is_open_ = true;
  }

  void close() {
    if (!std::exchange(is_open_, false)) return;
    const Loop& loop = loops_.back();
    const BlockId after = out_.add_block();
    const auto number = [&](std::size_t n) { return out_.integer(builtin::Int, static_cast<std::int64_t>(n)); };
    out_.append(front_, {.opcode = Opcode::Pragma, .index = directive_, .place = loop.place});
    out_.jump(front_, {loop.header, {number(0)}});
    const ValueId test = add(loop.header, Opcode::Less, builtin::Bool, {loop.counter, number(padded(loop.trips))});
    out_.branch(loop.header, test, {loop.body}, {after});
    // In a block of its own, since the body may get more stores.
    const BlockId latch = out_.add_block();
    const ValueId next = add(latch, Opcode::Add, builtin::Int, {loop.counter, number(1)});
    function_.values[next].name = counter_name_;
    out_.jump(loop.body, {latch});
    out_.jump(latch, {loop.header, {next}});
    for (const BlockId block : {front_, loop.header, loop.body, latch})
      function_.blocks[block].terminator.place = loop.place;
    front_ = after;
  }

  Module& module_;
  Function& function_;
  Diagnostics& diagnostics_;
  simplify::Rewriter out_;
  const TextId counter_name_ = intern_text(module_, "lane");
  const TextId directive_ = intern_text(module_, "omp simd");
  Replacements replacements_;
  std::set<PlaceId> warned_;
  PlaceId place_ = 0;
  BlockId front_ = 0;  ///< Takes the scalar operations. The open loop will follow it.
  std::vector<Loop> loops_;
  bool is_open_ = false;  ///< The last loop is.

  llvm::DenseMap<ValueId, Lane> lanes_;      ///< By an operation of a trip.
  llvm::DenseMap<ValueId, ValueId> loaded_;  ///< Likewise: its value after the loop.
  std::map<Column, ValueId> arrays_;
  llvm::DenseSet<ValueId> computed_;  ///< The scalar values of the block in hand.
  llvm::DenseMap<ValueId, std::vector<ValueId>> stores_after_;
  // By a value in a loop:
  llvm::DenseMap<ValueId, std::size_t> homes_;
  std::map<ValueId, Column> first_steps_;  ///< The operations that it stands for.
  std::map<ValueId, Column> columns_;      ///< What it was loaded from, if it is an input.
  llvm::DenseMap<ValueId, ValueId> results_;
};

}  // namespace

void write_lanes(Module& module, Function& function, const PassOptions& options, Diagnostics& diagnostics) {
  if (llvm::all_of(function.values, [&](const Value& value) { return lane_mark_of(module, value) == LaneMark::None; }))
    return;
  if (options.algebraic) module.semantics.math_sets_errno = false;
  simplify::repeat({{"remove_trivial_arguments", simplify::remove_trivial_arguments},
                    {"merge_blocks", simplify::merge_blocks},
                    {"split_structs", simplify::split_structs},
                    {"promote_slots", simplify::promote_slots}},
                   module, function, options);
  LaneWriter(module, function, options.algebraic, diagnostics).run();
}

}  // namespace stagecraft::roll
