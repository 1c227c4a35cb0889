#include "passes/dependence/survey.h"

#include "passes/dependence/thread_state.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::dependence {
namespace {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;

std::vector<bool> find_live_out(const Survey& survey) {
  std::vector<bool> is_live_out(survey.function.values.size());
  const auto use = [&](ValueId id, BlockId user) {
    const graph::LoopId loop = survey.block_of[id] == ir::none ? ir::none : survey.loops.loop_of(survey.block_of[id]);
    if (loop != ir::none && !survey.loops.contains(loop, user)) is_live_out[id] = true;
  };
  for (const BlockId block : survey.dominators.preorder()) {
    ir::for_each_use_in(survey.function, block, [&](ValueId id) { use(id, block); });
    for (const ir::Edge& edge : survey.function.blocks[block].terminator.edges)
      for (const ValueId id : edge.arguments) use(id, edge.target);
  }
  return is_live_out;
}

std::vector<bool> find_pragmas(const Survey& survey) {
  std::vector<bool> has_pragma(survey.loops.loops().size());
  std::vector<bool> is_pending(survey.function.blocks.size());
  for (const BlockId block : survey.dominators.reverse_post_order()) {
    bool is_waiting = is_pending[block];
    if (is_waiting && survey.loops.is_header(block)) {
      has_pragma[survey.loops.loop_of(block)] = true;
      is_waiting = false;
    }
    is_waiting |= llvm::any_of(survey.function.blocks[block].operations,
                               [&](ValueId id) { return survey.value(id).opcode == Opcode::Pragma; });
    if (is_waiting)
      for (const BlockId next : survey.graph.successors(block)) is_pending[next] = true;
  }
  return has_pragma;
}

std::vector<SlotUses> find_slot_uses(const Survey& survey) {
  std::vector<SlotUses> slots(survey.function.slots.size());
  llvm::DenseMap<ValueId, SlotUses*> derived;
  const auto slot_of = [&](ValueId id) {
    return survey.value(id).opcode == Opcode::SlotAddress ? &slots[survey.value(id).index] : derived.lookup(id);
  };
  for (const BlockId block : survey.dominators.preorder()) {
    for (const ValueId id : survey.function.blocks[block].operations)
      for (const auto [position, operand] : llvm::enumerate(survey.value(id).operands)) {
        SlotUses* const slot = slot_of(operand);
        if (slot == nullptr) continue;
        const Opcode opcode = survey.value(id).opcode;
        const bool is_cast = opcode == Opcode::Convert && survey.type_of(id).kind == ir::TypeKind::Pointer;
        if (position == 0 && (ir::is_address_arithmetic(opcode) || is_cast))
          derived[id] = slot;
        else if (position == 0 && (opcode == Opcode::Load || opcode == Opcode::Store))
          ++slot->accesses;
        else
          slot->escapes = true;
      }
    ir::for_each_terminator_use(survey.function.blocks[block].terminator, [&](ValueId id) {
      if (SlotUses* const slot = slot_of(id)) slot->escapes = true;
    });
  }
  return slots;
}

}  // namespace

Survey::Survey(const ir::Module& of_module, const ir::Function& of_function)
    : module(of_module),
      function(of_function),
      graph(function),
      dominators(graph),
      loops(graph),
      ranges(ranges::analyze_loops(module, function)),
      block_of(ir::defining_blocks(function)),
      is_live_out(find_live_out(*this)),
      has_pragma(find_pragmas(*this)),
      slots(find_slot_uses(*this)),
      is_thread_bound(find_thread_bound(*this)) {}

bool Survey::is_on_every_trip(graph::LoopId loop, BlockId block) const {
  return llvm::all_of(loops[loop].latches, [&](BlockId latch) { return dominators.dominates(block, latch); });
}

bool Survey::has_one_exit(graph::LoopId loop) const {
  return llvm::all_of(loops.nodes(loop).drop_front(), [&](BlockId block) {
    return llvm::all_of(graph.successors(block), [&](BlockId next) { return loops.contains(loop, next); });
  });
}

std::string Survey::extremum_of(ValueId id) const {
  const ir::Value& select = value(id);
  if (select.opcode != Opcode::Select) return "";
  const ir::Value& test = value(select.operands[0]);
  if (test.opcode < Opcode::Less || test.opcode > Opcode::GreaterEqual) return "";
  // Short computations are repeated rather than shared.
  const auto is_same = [&](ValueId a, ValueId b) {
    const ir::Value& x = value(a);
    const ir::Value& y = value(b);
    return a == b || (x.opcode >= Opcode::Add && x.opcode <= Opcode::Convert && x.opcode == y.opcode &&
                      x.type == y.type && x.operands == y.operands);
  };
  const bool is_straight =
      is_same(test.operands[0], select.operands[1]) && is_same(test.operands[1], select.operands[2]);
  const bool is_crossed =
      is_same(test.operands[0], select.operands[2]) && is_same(test.operands[1], select.operands[1]);
  if (!is_straight && !is_crossed) return "";
  return is_straight == (test.opcode == Opcode::Less || test.opcode == Opcode::LessEqual) ? "min" : "max";
}

std::string Survey::name_of(ValueId id, const std::string& otherwise) const {
  const ir::Value& named = value(id);
  const std::string& name = named.opcode == Opcode::Parameter       ? function.parameters[named.index].name
                            : named.opcode == Opcode::GlobalAddress ? module.globals[named.index].name
                            : named.opcode == Opcode::SlotAddress   ? module.texts[function.slots[named.index].name]
                                                                    : module.texts[named.name];
  return name.empty() ? otherwise : "'" + name + "'";
}

}  // namespace stagecraft::dependence
