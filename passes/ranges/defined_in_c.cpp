#include <llvm/ADT/DenseMap.h>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ranges/passes.h"
#include "passes/ranges/ranges.h"

namespace stagecraft::ranges {
namespace {

using ir::Opcode;
using ir::TypeId;
using ir::ValueId;

bool may_be_undefined_in_c(const ir::Module& module, const ir::Value& value) {
  const bool overflows = value.opcode == Opcode::Add || value.opcode == Opcode::Subtract ||
                         value.opcode == Opcode::Multiply || value.opcode == Opcode::Negate;
  return (value.opcode == Opcode::ShiftLeft || (overflows && module.semantics.wraps_signed)) &&
         ir::is_integer(module.types, value.type) && module.types[value.type].is_signed;
}

TypeId unsigned_twin(TypeId type) {
  using namespace ir::builtin;
  return type == Int ? Unsigned : type == Long ? UnsignedLong : type == LongLong ? UnsignedLongLong : UnsignedInt128;
}

}  // namespace

void wrap_in_unsigned(ir::Module& module, ir::Function& function) {
  if (llvm::none_of(function.values, [&](const ir::Value& value) { return may_be_undefined_in_c(module, value); }))
    return;
  const std::vector<bool> is_exact = analyze(module, function).is_exact;
  ir::Builder builder(module, function);
  for (ir::Block& block : function.blocks) {
    std::vector<ValueId> operations;
    const auto as_unsigned = [&](ValueId id, TypeId type, ir::PlaceId place) {
      const ir::Value value = function.values[id];
      if (value.opcode == Opcode::Constant) return builder.constant(type, llvm::APInt(function.constants[value.index]));
      if (value.opcode == Opcode::Convert && value.name == 0 && function.values[value.operands[0]].type == type)
        return value.operands[0];
      return operations.emplace_back(builder.create({Opcode::Convert, type, 0, {id}, 0, place}));
    };
    for (const ValueId id : block.operations) {
      if (ir::Value wrapped = function.values[id]; may_be_undefined_in_c(module, wrapped) && !is_exact[id]) {
        wrapped.type = unsigned_twin(wrapped.type);
        wrapped.name = 0;
        const std::size_t converted = wrapped.opcode == Opcode::ShiftLeft ? 1 : wrapped.operands.size();
        for (std::size_t i = 0; i < converted; ++i)
          wrapped.operands[i] = as_unsigned(wrapped.operands[i], wrapped.type, wrapped.place);
        operations.push_back(builder.create(std::move(wrapped)));
        function.values[id].opcode = Opcode::Convert;
        function.values[id].operands = {operations.back()};
      }
      operations.push_back(id);
    }
    block.operations = std::move(operations);
  }
}

}  // namespace stagecraft::ranges
