// LLVM's intrinsic functions. Any that is not named here or folded by LLVM is an obstacle.
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>

#include "translator/by_value/evaluate/numerics.h"
#include "translator/front_end/llvm_versions.h"

namespace stagecraft::by_value {
namespace {

namespace intrinsic = llvm::Intrinsic;

bool fold_intrinsic(Machine& machine, const llvm::IntrinsicInst& call) {
  if (!llvm::canConstantFoldCallTo(&call, call.getCalledFunction()) || call.isStrictFP() ||
      call.getCalledFunction()->isTargetIntrinsic() || call.getType()->isVectorTy())
    return false;
  llvm::SmallVector<llvm::Constant*, 3> operands;
  for (const llvm::Value* argument : call.args()) {
    const Value value = value_of(machine, argument);
    llvm::Type* type = argument->getType();
    if (!value.is_number() || type->isPointerTy()) return false;
    const llvm::APInt bits = value.bits_at(width_of(type));
    operands.push_back(type->isIntegerTy() ? llvm::ConstantInt::get(type, bits)
                                           : llvm::ConstantFP::get(type, llvm::APFloat(type->getFltSemantics(), bits)));
  }
  const llvm::Constant* result = llvm::ConstantFoldCall(&call, call.getCalledFunction(), operands);
  if (result == nullptr) return false;
  if (llvm::isa<llvm::UndefValue>(result))
    throw Obstacle{.cause = "a built-in function's result is undefined", .is_out_of_bounds = true};
  llvm::SmallVector<Value, 2> leaves;
  append_leaves(machine, result, leaves);
  set_result(machine, call, leaves);
  return true;
}

std::optional<Value> count_bits(Machine& machine, const llvm::IntrinsicInst& call, const std::string& name) {
  const unsigned width = width_of(call.getType());
  const bool is_zero_excluded = call.arg_size() == 1 || llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->isOne();
  if ((width != 32 && width != 64) || !is_zero_excluded) return std::nullopt;
  const ValueId operand = runtime_as(machine, value_of(machine, call.getArgOperand(0)),
                                     width == 32 ? ir::builtin::Unsigned : ir::builtin::UnsignedLongLong);
  const ValueId count =
      machine.writer.call_builtin("__builtin_" + name + (width == 32 ? "($0)" : "ll($0)"), ir::builtin::Int, {operand});
  const llvm::ConstantRange range(llvm::APInt(width, 0), llvm::APInt(width, call.arg_size() == 1 ? width + 1 : width));
  return with_facts(machine, resize_integer(machine, Value::runtime(count), 32, width, true),
                    {range.toKnownBits(), range}, count);
}

std::optional<Value> classify_floating(Machine& machine, const llvm::IntrinsicInst& call) {
  const auto mask =
      static_cast<llvm::FPClassTest>(llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->getZExtValue());
  const char* name = mask == llvm::fcNan      ? "isnan"
                     : mask == llvm::fcInf    ? "isinf"
                     : mask == llvm::fcFinite ? "isfinite"
                     : mask == llvm::fcNormal ? "isnormal"
                                              : nullptr;
  if (name == nullptr) return std::nullopt;
  const llvm::Value* operand = call.getArgOperand(0);
  const ValueId number = runtime_as(machine, value_of(machine, operand), machine.writer.type_for(operand->getType()));
  return Value::runtime(machine.writer.emit(Opcode::Math, ir::builtin::Bool, {number}, machine.writer.text(name)));
}

std::optional<Value> runtime_intrinsic(Machine& machine, const llvm::IntrinsicInst& call) {
  Writer& writer = machine.writer;
  if (call.arg_empty() || !call.getType()->isSingleValueType()) return std::nullopt;
  const unsigned width = width_of(call.getType());
  const auto operand = [&](bool is_signed) {
    return runtime_as(machine, value_of(machine, call.getArgOperand(0)), writer.integer_type(width, is_signed));
  };
  switch (call.getIntrinsicID()) {
    case intrinsic::ctlz:
      return count_bits(machine, call, "clz");
    case intrinsic::cttz:
      return count_bits(machine, call, "ctz");
    case intrinsic::ctpop:
      return count_bits(machine, call, "popcount");
    case intrinsic::is_fpclass:
      return classify_floating(machine, call);
    case intrinsic::minnum:
      return runtime_mathematics(machine, call, "fmin");
    case intrinsic::maxnum:
      return runtime_mathematics(machine, call, "fmax");
    case intrinsic::bswap:
      if (width > 64) return std::nullopt;
      return Value::runtime(writer.call_builtin("__builtin_bswap" + std::to_string(width) + "($0)",
                                                writer.integer_type(width, false), {operand(false)}));
    case intrinsic::abs:
      if ((width != 32 && width != 64) || !llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->isOne())
        return std::nullopt;
      return Value::runtime(
          writer.emit(Opcode::Math, writer.integer_type(width, true), {operand(true)}, writer.text("abs")));
    default:
      return runtime_mathematics(machine, call, intrinsic::getBaseName(call.getIntrinsicID()).split('.').second);
  }
}

void restart_life(Machine& machine, const llvm::IntrinsicInst& marker) {
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(object_of_marker(marker));
  if (local != nullptr && local->isStaticAlloca())
    machine.state->objects(Area::Stack)[value_of(machine, local).object.index] = blank_local(machine, *local);
}

}  // namespace

bool perform_intrinsic(Machine& machine, const llvm::IntrinsicInst& call) {
  const auto argument = [&](unsigned index) { return value_of(machine, call.getArgOperand(index)); };
  constexpr std::uint64_t variadic_list_bytes = 24;
  if (call.isVolatile()) throw Obstacle{"it makes a volatile access"};
  switch (call.getIntrinsicID()) {
    case intrinsic::lifetime_start:
    case intrinsic::lifetime_end:
      restart_life(machine, call);
      break;
    case intrinsic::assume:
    case intrinsic::prefetch:
    case intrinsic::vaend:
    case intrinsic::invariant_start:
    case intrinsic::invariant_end:
    case intrinsic::donothing:
      break;
    case intrinsic::expect:
    case intrinsic::expect_with_probability:
    case intrinsic::launder_invariant_group:
    case intrinsic::strip_invariant_group:
      set_result(machine, call, argument(0));
      break;
    case intrinsic::is_constant:
      set_result(machine, call, Value::number(1, 0));
      break;
    case intrinsic::objectsize:
      set_result(machine, call,
                 Value::number(width_of(call.getType()), argument(1).bits.isOne() ? 0 : ~std::uint64_t{0}));
      break;
    case intrinsic::memcpy:
    case intrinsic::memmove:
      copy_memory(machine, argument(0), argument(1), argument(2), call.hasMetadata(llvm::LLVMContext::MD_tbaa_struct));
      break;
    case intrinsic::memset:
      set_memory(machine, argument(0), argument(1), argument(2));
      break;
    case intrinsic::vastart:
      start_variadic_list(machine, argument(0));
      break;
    case intrinsic::vacopy:
      if (!is_tracked(machine, argument(1))) throw Obstacle{"it copies a run-time va_list"};
      copy_memory(machine, argument(0), argument(1), Value::number(64, variadic_list_bytes), false);
      break;
    case intrinsic::trap:
      machine.writer.call({"__builtin_trap()"}, ir::builtin::Void, {});
      end_path(machine, ir::Exit::Unreachable);
      return false;
    case intrinsic::ptrmask:
      if (const Value pointer = argument(0);
          is_tracked(machine, pointer) && pointer.is_known() && argument(1).is_number()) {
        const std::uint64_t mask = argument(1).bits_at(64).getZExtValue();
        if (~mask < object_in(machine, *machine.state, pointer.object).alignment) {
          set_result(machine, call, Value::pointer(pointer.object, static_cast<std::int64_t>(pointer.offset & mask)));
          break;
        }
      }
      throw Obstacle{"it aligns an address"};
    case intrinsic::threadlocal_address:
      throw Obstacle{"it uses a thread-local variable"};
    default:
      if (fold_quarter_turn(machine, call) || fold_intrinsic(machine, call)) break;
      const std::optional<Value> result = runtime_intrinsic(machine, call);
      if (!result)
        throw Obstacle{"it needs the built-in function '" + call.getCalledFunction()->getName().str() +
                       "' at run time"};
      set_result(machine, call, *result);
  }
  return true;
}

}  // namespace stagecraft::by_value
