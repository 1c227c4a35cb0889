#include "passes/dependence/accesses.h"

#include "passes/ir/queries.h"

namespace stagecraft::dependence {
namespace {

using ir::Opcode;
using ir::ValueId;

constexpr unsigned most_address_steps = 32;

std::int64_t pointee_size(const Survey& survey, ValueId pointer) {
  return static_cast<std::int64_t>(ir::size_of(survey.module.types, survey.type_of(pointer).element));
}

/// A cast between a class and its base may move the pointer.
bool keeps_address(const Survey& survey, ValueId cast) {
  const ir::Type& from = survey.type_of(survey.value(cast).operands[0]);
  if (from.kind != ir::TypeKind::Pointer) return false;
  const ir::Type& source = survey.module.types[from.element];
  const ir::Type& target = survey.module.types[survey.type_of(cast).element];
  return source.unqualified == target.unqualified || source.kind != ir::TypeKind::Record ||
         target.kind != ir::TypeKind::Record;
}

Access locate(Nest& nest, ValueId operation) {
  const Survey& survey = nest.survey();
  ValueId pointer = survey.value(operation).operands[0];
  Access access{.operation = operation,
                .block = survey.block_of[operation],
                .is_write = survey.value(operation).opcode == Opcode::Store,
                .size = pointee_size(survey, pointer)};
  Polynomial within_row;  // A row may have decayed to a pointer before it is indexed.
  for (unsigned steps = 0; steps < most_address_steps; ++steps) {
    const ir::Value& step = survey.value(pointer);
    if (step.opcode == Opcode::FieldAddress) {
      const ir::Field& field = ir::field_of(survey.module, survey.function, step);
      access.is_whole &= field.bit_width == 0;
      // Storing in a bit-field rewrites its neighbours.
      if (field.bit_width != 0)
        access.size = pointee_size(survey, step.operands[0]);
      else
        access.offset.value = access.offset.value + static_cast<std::int64_t>(field.bit_offset / 8);
    } else if (step.opcode == Opcode::Offset || step.opcode == Opcode::ElementAddress) {
      if (pointee_size(survey, pointer) == 0) break;
      Symbolic index = nest.symbolic(step.operands[1]);
      access.offset.value = access.offset.value + index.value * pointee_size(survey, pointer);
      access.offset.needs.merge(index.needs);
      const ir::Type& whole = survey.module.types[survey.type_of(step.operands[0]).element];
      within_row = within_row + index.value;
      if (step.opcode == Opcode::ElementAddress && whole.count != 0)
        access.subscripts.push_back({std::exchange(within_row, 0), static_cast<std::int64_t>(whole.count)});
    } else if (step.opcode != Opcode::Convert || !keeps_address(survey, pointer)) {
      break;
    }
    pointer = step.operands[0];
  }
  if (access.size != 0 && nest.is_invariant(pointer)) access.root = nest.representative(pointer);
  return access;
}

bool reads_constant(const Survey& survey, const Access& access) {
  if (access.root == ir::none || access.is_write) return false;
  const ir::Value& root = survey.value(access.root);
  return root.opcode == Opcode::String ||
         (root.opcode == Opcode::GlobalAddress && survey.module.globals[root.index].is_table);
}

}  // namespace

std::vector<Access> find_accesses(Nest& nest) {
  const Survey& survey = nest.survey();
  std::vector<ir::BlockId> blocks = survey.loops.nodes(nest.loop());
  llvm::sort(blocks,
             [&](ir::BlockId a, ir::BlockId b) { return survey.dominators.first(a) < survey.dominators.first(b); });
  std::vector<Access> accesses;
  for (const ir::BlockId block : blocks)
    for (const ValueId id : survey.function.blocks[block].operations) {
      const ir::Value& value = survey.value(id);
      const bool is_plain_access = (value.opcode == Opcode::Load || value.opcode == Opcode::Store) &&
                                   !ir::is_volatile_access(survey.module, survey.function, value);
      // The test runs once more than the body does, which a parallel loop's does not.
      const bool is_in_test = block == survey.loops[nest.loop()].header;
      if ((!is_plain_access || is_in_test) && ir::has_effect(survey.module, survey.function, value))
        throw Obstacle("it has an effect whose order matters", {survey.note(id, "the effect is here")});
      if (is_plain_access)
        accesses.push_back(locate(nest, id));
      else if (ir::reads_memory(survey.module, value))
        accesses.push_back({.operation = id, .block = block});
    }
  std::erase_if(accesses, [&](const Access& access) { return reads_constant(survey, access); });
  return accesses;
}

}  // namespace stagecraft::dependence
