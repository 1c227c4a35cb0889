#include "passes/dependence/parallel_copy.h"

#include <optional>
#include <stdexcept>

#include "passes/dependence/guard_writer.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::dependence {
namespace {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;

/// For a value of a loop's header that is read later: the loop, and the argument in which it meets its copy.
using Merged = llvm::DenseMap<ValueId, std::pair<graph::LoopId, ValueId>>;

/// Makes all ways into a loop lead through one new block, which has what the header's arguments start as.
BlockId add_preheader(ir::Builder& builder, const Nest& nest) {
  ir::Function& function = builder.function();
  const BlockId header = nest.survey().loops[nest.loop()].header;
  const BlockId preheader = builder.add_block();
  std::vector<ir::Edge*> entries;
  for (const BlockId from : nest.survey().graph.predecessors(header))
    for (ir::Edge& edge : function.blocks[from].terminator.edges) {
      if (edge.target != header || nest.survey().loops.contains(nest.loop(), from)) continue;
      edge.target = preheader;
      entries.push_back(&edge);
    }
  ir::Edge entry{header, entries[0]->arguments};
  for (std::size_t position = entry.arguments.size(); position-- > 0;) {
    ValueId& start = entry.arguments[position];
    if (llvm::all_of(entries, [&](const ir::Edge* edge) { return edge->arguments[position] == start; })) {
      for (ir::Edge* edge : entries) edge->arguments.erase(edge->arguments.begin() + position);
    } else {
      start = builder.add_argument(preheader, function.values[start].type);
    }
  }
  std::ranges::reverse(function.blocks[preheader].arguments);
  builder.jump(preheader, std::move(entry));
  return preheader;
}

/// Whether an inner loop makes two trips, given that the outer one does.
bool is_sure_to_repeat(const Counter& inner, const Counter& outer) {
  if (inner.other_last) return false;
  try {
    const Polynomial spare = inner.spare_trips();
    return spare.constant() >= 0 || (spare - outer.spare_trips()).constant() >= 0;
  } catch (const std::overflow_error&) {
    return false;
  }
}

class LoopCopier {
 public:
  LoopCopier(ir::Builder& builder, Plan& plan, BlockId preheader)
      : builder_(builder),
        function_(builder.function()),
        plan_(plan),
        nest_(*plan.nest),
        survey_(nest_.survey()),
        header_(survey_.loops[nest_.loop()].header),
        serial_(builder.add_block()),
        guard_(builder, nest_, preheader, serial_) {
    function_.blocks[serial_].terminator = function_.blocks[preheader].terminator;
  }

  void copy(Merged& merged) {
    guard_.write(plan_.guard, plan_.proof);
    const ValueId bound = write_bound();
    for (const ValueId id : read_later())
      if (nest_.is_invariant(id)) guard_.ahead(id);
    copy_blocks();
    const BlockId done = builder_.add_block();
    write_test(bound, done);
    write_entry();
    merge(done, merged);
    describe(plan_);
    for (const Plan& inner : plan_.inner) {
      if (is_sure_to_repeat(inner.nest->counter(), nest_.counter())) hoist_loads(*inner.nest);
      describe(inner);
    }
  }

 private:
  ValueId copy_of(ValueId id) const { return values_.contains(id) ? values_.lookup(id) : id; }

  std::vector<ValueId> read_later() const {
    const ir::Block& header = function_.blocks[header_];
    std::vector<ValueId> values;
    llvm::copy_if(llvm::concat<const ValueId>(header.arguments, header.operations), std::back_inserter(values),
                  [&](ValueId id) { return survey_.is_live_out[id]; });
    return values;
  }

  /// The first value beyond the counter's last. The serial loop reaches or passes it, so the counter's type holds it.
  ValueId write_bound() {
    const Counter& counter = nest_.counter();
    const Polynomial bound = counter.last + (counter.step > 0 ? 1 : -1);
    const bool is_atom = bound.atoms().size() == 1 && bound == Polynomial::atom(bound.atoms()[0]);
    return guard_.convert(is_atom ? guard_.ahead(bound.atoms()[0]) : guard_.evaluate(bound),
                          function_.values[counter.value].type);
  }

  void copy_blocks() {
    const auto blocks = survey_.loops.nodes(nest_.loop());
    values_.insert(guard_.computed_ahead().begin(), guard_.computed_ahead().end());
    for (const BlockId block : blocks) {
      const BlockId copy = blocks_[block] = builder_.add_block();
      function_.blocks[copy] = function_.blocks[block];
      std::erase_if(function_.blocks[copy].operations, [&](ValueId id) { return values_.contains(id); });
      for (ValueId& id : llvm::concat<ValueId>(function_.blocks[copy].arguments, function_.blocks[copy].operations))
        id = values_[id] = builder_.create(function_.values[id]);
    }
    for (const BlockId block : blocks) {
      ir::for_each_use_in(function_, blocks_[block], [&](ValueId& id) { id = copy_of(id); });
      for (ir::Edge& edge : function_.blocks[blocks_[block]].terminator.edges)
        if (blocks_.contains(edge.target)) edge.target = blocks_[edge.target];
    }
    for (const Accumulator& accumulator : plan_.proof.accumulators) make_unsigned(accumulator);
  }

  /// In another order a signed sum could overflow on the way to the same result. An unsigned one wraps, and comes back.
  void make_unsigned(const Accumulator& accumulator) {
    const ir::Type& type = survey_.type_of(accumulator.value);
    if (type.kind != ir::TypeKind::Integer || !type.is_signed ||
        (accumulator.operation != "+" && accumulator.operation != "*"))
      return;
    const ir::TypeId wrapping = type.bits == 32   ? ir::builtin::Unsigned
                                : type.bits == 64 ? survey_.module.types.wide_integer(false)
                                                  : ir::builtin::UnsignedInt128;
    for (const ValueId original : accumulator.chain) {
      const ValueId link = copy_of(original);
      function_.values[link].type = wrapping;
      if (function_.values[link].operands.size() != 2) continue;
      const std::size_t side = accumulator.chain.contains(function_.values[original].operands[0]) ? 1 : 0;
      const ValueId term = function_.values[link].operands[side];
      const llvm::APInt* constant = ir::constant_of(function_, term);
      const ValueId converted =
          constant != nullptr
              ? builder_.constant(wrapping, llvm::APInt(*constant))
              : builder_.create({Opcode::Convert, wrapping, 0, {term}, 0, function_.values[link].place});
      function_.values[link].operands[side] = converted;
      std::vector<ValueId>& operations = function_.blocks[blocks_[survey_.block_of[original]]].operations;
      if (constant == nullptr) operations.insert(llvm::find(operations, link), converted);
    }
  }

  /// The header only compares the counter with the bound, and what else it computed moves into the body.
  void write_test(ValueId bound, BlockId done) {
    const Counter& counter = nest_.counter();
    const BlockId header = blocks_[header_];
    body_ = builder_.add_block();
    function_.blocks[body_].operations = std::exchange(function_.blocks[header].operations, {});
    const ir::Terminator old = function_.blocks[header].terminator;
    builder_.jump(body_, old.edges[old.edges[0].target == blocks_[counter.body] ? 0 : 1]);
    const ValueId test = builder_.append(header, {counter.step > 0 ? Opcode::Less : Opcode::Greater,
                                                  ir::builtin::Bool,
                                                  0,
                                                  {copy_of(counter.value), bound},
                                                  0,
                                                  old.place});
    builder_.branch(header, test, {body_}, {done});
    function_.blocks[header].terminator.place = old.place;
  }

  void write_entry() {
    ir::Edge entry{blocks_[header_], function_.blocks[serial_].terminator.edges[0].arguments};
    for (const auto [start, argument] : llvm::zip(entry.arguments, function_.blocks[entry.target].arguments))
      start = guard_.convert(start, function_.values[argument].type);
    builder_.jump(guard_.block(), std::move(entry));
  }

  void merge(BlockId done, Merged& merged) {
    const BlockId after = builder_.add_block();
    ir::Edge from_serial{after};
    ir::Edge from_parallel{after};
    for (const ValueId id : read_later()) {
      const ir::Value value = function_.values[id];
      const bool is_retyped = function_.values[copy_of(id)].type != value.type;
      merged[id] = {nest_.loop(), builder_.add_argument(after, value.type, value.name)};
      from_serial.arguments.push_back(id);
      from_parallel.arguments.push_back(is_retyped ? builder_.append(done, Opcode::Convert, value.type, {copy_of(id)})
                                                   : copy_of(id));
    }
    auto& edges = function_.blocks[header_].terminator.edges;
    builder_.jump(after, std::exchange(edges[edges[0].target == nest_.counter().body ? 1 : 0], from_serial));
    builder_.jump(done, std::move(from_parallel));
  }

  /// Under `omp simd`, g++ would load on each trip what all trips share. No trip writes it, as the others read it.
  void hoist_loads(Nest& inner) {
    std::vector<ValueId> loads;
    for (const BlockId block : survey_.loops.nodes(inner.loop()))
      if (survey_.is_on_every_trip(inner.loop(), block))
        llvm::copy_if(function_.blocks[block].operations, std::back_inserter(loads), [&](ValueId id) {
          return function_.values[id].opcode == Opcode::Load && inner.is_invariant(id);
        });
    if (loads.empty()) return;
    if (const std::optional<BlockId> ahead = split_only_entry(inner.loop()))
      for (const ValueId load : loads) move_out(load, inner.loop(), *ahead);
  }

  /// A new block on the way into the copy of an inner loop, if there is just one way.
  std::optional<BlockId> split_only_entry(graph::LoopId loop) {
    const BlockId header = survey_.loops[loop].header;
    const BlockId ahead = builder_.add_block();
    std::vector<ir::Edge*> entries;
    for (const BlockId from : survey_.graph.predecessors(header))
      for (ir::Edge& edge : function_.blocks[from == header_ ? body_ : blocks_[from]].terminator.edges)
        if (edge.target == blocks_[header] && !survey_.loops.contains(loop, from)) entries.push_back(&edge);
    if (entries.size() != 1) return std::nullopt;
    builder_.jump(ahead, std::exchange(*entries[0], ir::Edge{ahead}));
    return ahead;
  }

  void move_out(ValueId original, graph::LoopId loop, BlockId ahead) {
    if (!survey_.is_inside(loop, original)) return;
    if (std::erase(function_.blocks[blocks_[survey_.block_of[original]]].operations, copy_of(original)) == 0) return;
    for (const ValueId operand : function_.values[original].operands) move_out(operand, loop, ahead);
    function_.blocks[ahead].operations.push_back(copy_of(original));
  }

  void describe(const Plan& plan) {
    ir::ParallelLoop loop{copy_of(plan.nest->counter().value), plan.directive, {}, plan.proof.private_slots};
    for (const Accumulator& accumulator : plan.proof.accumulators)
      loop.reductions.push_back({copy_of(accumulator.value), accumulator.operation});
    function_.parallel_loops.push_back(std::move(loop));
  }

  ir::Builder& builder_;
  ir::Function& function_;
  Plan& plan_;
  Nest& nest_;
  const Survey& survey_;
  BlockId header_;
  BlockId body_ = ir::none;  ///< Where the copy's test leads.
  BlockId serial_;           ///< Leads to the original loop.
  GuardWriter guard_;
  llvm::DenseMap<ValueId, ValueId> values_;
  llvm::DenseMap<BlockId, BlockId> blocks_;
};

/// The copies' old tests are unused. Simplifying would find them too, but would renumber the values.
void remove_unused_operations(const ir::Module& module, ir::Function& function) {
  std::vector<std::uint32_t> uses = ir::count_uses(function);
  for (const BlockId block : graph::depth_first_tree(graph::Graph(function)).postorder) {
    std::vector<ValueId>& operations = function.blocks[block].operations;
    for (ValueId& id : llvm::reverse(operations)) {
      if (uses[id] != 0 || ir::has_effect(module, function, function.values[id])) continue;
      for (const ValueId operand : function.values[id].operands) --uses[operand];
      id = ir::none;
    }
    std::erase(operations, ir::none);
  }
}

}  // namespace

void add_parallel_copies(ir::Module& module, ir::Function& function, std::vector<Plan>& plans) {
  if (plans.empty()) return;
  const graph::LoopForest& loops = plans[0].nest->survey().loops;
  const std::size_t old_blocks = function.blocks.size();
  ir::Builder builder(module, function);
  // One loop's exit may be the next one's entry, so the entries come first.
  std::vector<BlockId> preheaders;
  preheaders.reserve(plans.size());
  for (const Plan& plan : plans) preheaders.push_back(add_preheader(builder, *plan.nest));
  Merged merged;
  for (const auto [plan, preheader] : llvm::zip(plans, preheaders)) LoopCopier(builder, plan, preheader).copy(merged);

  for (BlockId block = 0; block < function.blocks.size(); ++block)
    ir::for_each_use_in(function, block, [&](ValueId& id) {
      const auto found = merged.find(id);
      if (found != merged.end() && (block >= old_blocks || !loops.contains(found->second.first, block)))
        id = found->second.second;
    });
  ir::remove_unreachable_blocks(function);
  remove_unused_operations(module, function);
}

}  // namespace stagecraft::dependence
