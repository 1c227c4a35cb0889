#include "translator/trace/slots.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"

namespace stagecraft::trace {
namespace {

bool needs_memory(const Step& step, const Operand& operand, const Catalog& catalog) {
  const ir::TypeKind kind = catalog.module().types[operand.type].kind;
  // No value stands for a record that is yet to be written, or that is zeroed field by field.
  const bool is_unfilled = step.action == Action::Declare || step.action == Action::Zero;
  return operand.by_address || step.action == Action::Volatile || step.action == Action::Align ||
         kind == ir::TypeKind::Array ||
         (kind == ir::TypeKind::Record && (is_unfilled || !catalog.is_trivial(operand.type)));
}

/// GNU's attribute may ask for less than the type has, which `alignas` may not.
void align(ir::Slot& slot, std::uint32_t bytes, const ir::TypeTable& types) {
  const ir::TypeId element = ir::innermost_element(types, slot.type);
  const std::uint64_t natural =
      ir::is_scalar(types, element) ? ir::size_of(types, element) : types.body(element).alignment;
  if (bytes > natural) slot.alignment = std::max(slot.alignment, bytes);
}

/// Visits a step's result after its other operands.
template <class Visit>
void for_each_variable(Steps& steps, const StepBlock& block, const Visit& visit) {
  for (const Step& step : block.steps)
    for (Operand& operand : llvm::reverse(steps.operands_of(step)))
      if (operand.is_variable()) visit(step, operand);
}

/// Numbers, in `Operand::high`, the life that each mention of a candidate belongs to. Joins the lives that meet.
llvm::IntEqClasses find_lives(Steps& steps, const Dominance& dominance, const std::vector<bool>& is_candidate) {
  Accesses accesses(steps.cell_count);
  for (graph::Node node = 0; node < steps.blocks.size(); ++node)
    for_each_variable(steps, steps.blocks[node], [&](const Step&, const Operand& operand) {
      if (!is_candidate[operand.cell()]) return;
      operand.is_new() ? accesses.write(operand.cell(), node) : accesses.read(operand.cell(), node);
    });
  const Reaching reaching = accesses.solve(dominance);

  std::uint32_t count = reaching.definition_count;
  llvm::IntEqClasses lives(count);
  std::vector<std::uint32_t> current(steps.cell_count);
  for (const auto [block, links] : llvm::zip(steps.blocks, reaching.blocks)) {
    for (const Merge& merge : links.merges)
      for (const Definition source : merge.sources)
        if (source != never_written) lives.join(merge.definition, source);
    for (const Link& input : links.inputs) current[input.cell] = input.definition;
    for_each_variable(steps, block, [&](const Step&, Operand& operand) {
      if (!is_candidate[operand.cell()]) return;
      if (operand.is_new()) current[operand.cell()] = count++;
      operand.high = current[operand.cell()];
    });
    lives.grow(count);
    for (const Link& output : links.outputs) lives.join(output.definition, current[output.cell]);
  }
  lives.compress();
  return lives;
}

/// Visits each variable that a step gives a value, with the body of the `try` around the step.
template <class Visit>
void for_each_result(const Steps& steps, const TryBodies& try_bodies, const Visit& visit) {
  for (const auto [block, body] : llvm::zip(steps.blocks, try_bodies))
    for (const Step& step : block.steps)
      if (const Operand& result = steps.operands_of(step)[0]; result.is_variable()) visit(result, body);
}

/// By life: whether a throw can leave the variable with a value that it got in the body.
std::vector<bool> find_changed_in_tries(const Steps& steps, const TryBodies& try_bodies,
                                        const std::vector<bool>& is_candidate, const llvm::IntEqClasses& lives) {
  // The one body of all its births, or else 0.
  std::vector<std::uint32_t> born_in(lives.getNumClasses(), ir::none);
  for_each_result(steps, try_bodies, [&](const Operand& result, std::uint32_t body) {
    if (!result.is_new() || !is_candidate[result.cell()]) return;
    std::uint32_t& known = born_in[lives[result.high]];
    known = known == ir::none || known == body ? body : 0;
  });
  std::vector<bool> is_changed(lives.getNumClasses());
  for_each_result(steps, try_bodies, [&](const Operand& result, std::uint32_t body) {
    if (!result.is_new() && body != 0 && born_in[lives[result.high]] != body) is_changed[lives[result.high]] = true;
  });
  return is_changed;
}

}  // namespace

void assign_slots(Steps& steps, const Dominance& dominance, const TryBodies& try_bodies, const Catalog& catalog,
                  ir::Function& function) {
  std::vector<bool> is_candidate(steps.cell_count);
  for_each_result(steps, try_bodies, [&](const Operand& result, std::uint32_t body) {
    if (!result.is_new() && body != 0) is_candidate[result.cell()] = true;
  });
  for (const StepBlock& block : steps.blocks)
    for_each_variable(steps, block, [&](const Step& step, const Operand& operand) {
      if (needs_memory(step, operand, catalog)) is_candidate[operand.cell()] = true;
    });
  if (llvm::none_of(is_candidate, std::identity())) return;

  const llvm::IntEqClasses lives = find_lives(steps, dominance, is_candidate);
  const std::vector<bool> is_changed_in_try = find_changed_in_tries(steps, try_bodies, is_candidate, lives);
  std::vector<std::uint32_t> slots(lives.getNumClasses(), ir::none);
  for (const StepBlock& block : steps.blocks)
    for_each_variable(steps, block, [&](const Step& step, const Operand& operand) {
      if (!is_candidate[operand.cell()]) return;
      if (!needs_memory(step, operand, catalog) && !is_changed_in_try[lives[operand.high]]) return;
      std::uint32_t& slot = slots[lives[operand.high]];
      if (slot == ir::none) {
        slot = static_cast<std::uint32_t>(function.slots.size());
        function.slots.push_back({.type = operand.type});
      }
      if (step.action == Action::Volatile)
        function.slots[slot].type = catalog.module().types.qualified(operand.type, false, true);
      if (step.action == Action::Align) align(function.slots[slot], 1U << step.index, catalog.module().types);
    });
  for (const StepBlock& block : steps.blocks)
    for_each_variable(steps, block, [&](const Step&, Operand& operand) {
      if (is_candidate[operand.cell()]) operand.high = slots[lives[operand.high]];
    });
}

}  // namespace stagecraft::trace
