// The entry's own call: from its C++ parameters to those of its ABI, and back for its result.
#include "translator/by_value/evaluate/evaluate.h"

#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

Obstacle unusual_signature() { return {"it takes or gives a value of a kind that cannot be staged by value"}; }

bool is_passed_directly(const ir::TypeTable& types, TypeId type, const llvm::Type* passed) {
  if (!ir::is_scalar(types, type) || !passed->isSingleValueType() || passed->isVectorTy()) return false;
  return ir::is_floating(types, type) == passed->isFloatingPointTy() &&
         (type == ir::builtin::LongDouble || types[type].bits == width_of(passed));
}

class EntryCall {
 public:
  explicit EntryCall(Machine& machine)
      : machine_(machine),
        writer_(machine.writer),
        function_(writer_.builder.function()),
        next_(machine.request.start.arg_begin()) {}

  void run() {
    const Routine& routine = machine_.program.routine(machine_.request.start);
    Activation activation{routine, nullptr, 0, 0, machine_.tick(), {}, 0, {}};
    State state;
    machine_.activation = &activation;
    machine_.focus(state);
    if (function_.result.passing == ir::Passing::Object) construct_matrix_result();
    if (has_next() && next_->hasStructRetAttr()) {
      ++next_;
      activation.arguments.push_back(Value::runtime(result_slot()));
    }
    for (std::uint32_t index = 0; index < function_.parameters.size(); ++index)
      add_argument(index, activation.arguments);
    if (has_next()) throw unusual_signature();
    run_activation(machine_, activation, std::move(state));
    if (!activation.long_jumps.empty())
      throw Obstacle{"it calls longjmp after the function that called setjmp has returned"};
    for (State& returned : activation.returned) write_return(returned);
  }

 private:
  bool has_next() const { return next_ != machine_.request.start.arg_end(); }

  /// A matrix of fixed size is nothing but its coefficients, so the entry can fill in one that is constructed already.
  void construct_matrix_result() {
    if (function_.result.coefficient == ir::builtin::Void || !has_next() || !next_->hasStructRetAttr())
      throw Obstacle{"it returns an object of a class that is no plain struct"};
    const TypeId matrix = writer_.types[writer_.types[function_.result.type].element].unqualified;
    result_ = writer_.builder.add_slot(matrix, writer_.text("result"));
    const ir::Form form{writer_.types[matrix].name + "()"};
    writer_.emit(Opcode::Construct, ir::builtin::Void, {result_}, ir::intern_form(writer_.builder.module(), form));
  }

  ValueId result_slot() {
    if (result_ == ir::none) result_ = writer_.builder.add_slot(function_.result.type);
    return result_;
  }

  void add_argument(std::uint32_t index, std::vector<Value>& arguments) {
    const ir::Parameter& parameter = function_.parameters[index];
    ValueId value = writer_.builder.parameter(index);
    const TypeId type = parameter.passing == ir::Passing::Object ? writer_.pointee_of(value) : parameter.type;
    if (writer_.types[type].kind == ir::TypeKind::Record) return add_record(parameter, value, type, arguments);
    if (!has_next() || next_->getName().contains(".coerce") ||
        !is_passed_directly(writer_.types, type, next_->getType()))
      throw unusual_signature();
    if (writer_.is(value, ir::TypeKind::Enum)) value = writer_.convert(value, writer_.types[type].element);
    arguments.push_back(Value::runtime(value));
    ++next_;
  }

  /// It comes by its address, or in pieces of eight bytes that Clang names after it, or if it is empty not at all.
  void add_record(const ir::Parameter& parameter, ValueId address, TypeId type, std::vector<Value>& arguments) {
    const std::uint64_t size = ir::size_of(writer_.types, type);
    if (parameter.name.empty() || size == 0) throw unusual_signature();
    if (parameter.passing == ir::Passing::Value) {
      const ValueId whole =
          std::exchange(address, writer_.builder.add_slot(type, writer_.text(parameter.name + "_copy")));
      writer_.emit(Opcode::Store, ir::builtin::Void, {address, whole});
    }
    if (has_next() && next_->getName() == parameter.name) {
      ++next_;
      return arguments.push_back(Value::runtime(address));
    }
    std::vector<llvm::Type*> pieces;
    for (; has_next() && next_->getName().starts_with(parameter.name + ".coerce"); ++next_)
      pieces.push_back(next_->getType());
    if (pieces.empty()) return;
    llvm::Type* like = llvm::StructType::get(pieces.front()->getContext(), pieces);
    const Contents contents = read_memory(machine_, Value::runtime(address), size, true, like);
    std::uint64_t start = 0;
    for (llvm::Type* piece : pieces) {
      for (const Leaf& leaf : leaves_of(piece, machine_.layout)) {
        const std::uint64_t length = machine_.layout.getTypeStoreSize(leaf.type);
        if (start + leaf.offset + length > size) throw unusual_signature();
        arguments.push_back(contents.read(start + leaf.offset, length));
      }
      start += 8;
    }
    if (start < size) throw unusual_signature();
  }

  ValueId returned_record(llvm::ArrayRef<Value> leaves) {
    const std::uint64_t size = ir::size_of(writer_.types, function_.result.type);
    llvm::Type* type = machine_.request.start.getReturnType();
    if (!type->isVoidTy()) {
      const SharedObject whole = make_object(machine_, size, 0, 1);
      if (llvm::alignTo(machine_.layout.getTypeAllocSize(type), 8) != llvm::alignTo(size, 8)) throw unusual_signature();
      for (const auto& [leaf, value] : llvm::zip(leaves_of(type, machine_.layout), leaves)) {
        const std::uint64_t length = machine_.layout.getTypeStoreSize(leaf.type);
        if (leaf.offset + length > size) throw unusual_signature();
        whole->contents.write({leaf.offset, length, written_as(leaf.type)}, value);
      }
      write_memory(machine_, Value::runtime(result_slot()), whole->contents, true);
    } else if (result_ == ir::none) {
      throw unusual_signature();
    }
    return writer_.emit(Opcode::Load, function_.result.type, {result_});
  }

  void write_return(State& state) {
    machine_.focus(state);
    const TypeId type = function_.result.type;
    ValueId result = ir::none;
    if (function_.result.passing == ir::Passing::Object) {
      result = result_;
    } else if (writer_.types[type].kind == ir::TypeKind::Record) {
      result = returned_record(state.registers);
    } else if (type != ir::builtin::Void) {
      if (!is_passed_directly(writer_.types, type, machine_.request.start.getReturnType())) throw unusual_signature();
      result = runtime_as(machine_, state.registers.front(), type);
    }
    writer_.builder.return_from(state.block, result);
  }

  Machine& machine_;
  Writer& writer_;
  ir::Function& function_;
  llvm::Function::arg_iterator next_;
  ValueId result_ = ir::none;
};

/// False if a decision has been made that needs another try.
bool try_entry(Machine& machine) {
  machine.writer.builder.function().blocks.assign(1, {});
  machine.writer.source = nullptr;
  machine.writer.written = {};
  machine.progress = {};
  machine.called_functions.clear();
  machine.unseen_call.reset();
  machine.fall_backs.clear();
  machine.lazy.reset();
  machine.null_tests.clear();
  for (Global& global : machine.globals) global.is_written = false;
  try {
    EntryCall(machine).run();
    if (machine.lazy) give_up_lazy_constant(machine);
  } catch (const Retry&) {
    return false;
  }
  check_private_globals(machine);
  finish_fall_backs(machine);
  return true;
}

}  // namespace

Machine::Machine(PlainProgram& program, const EvaluationRequest& request, ir::Module& module, ir::Function& function)
    : program(program),
      request(request),
      layout(program.module().getDataLayout()),
      scope(program, request.entry, module.types),
      writer(module, function),
      addresses(writer, scope) {}

void Machine::spend(std::uint64_t amount) {
  // What earlier tries have written stays in the function until the end.
  constexpr std::size_t most_values = 20 * limits::operations;
  steps += amount;
  // Leave time for the attempt that falls back.
  const std::uint64_t most_steps = limits::steps / (could_fall_back && has_met_mark && !request.may_fall_back ? 10 : 1);
  if (steps > most_steps || writer.builder.function().values.size() > most_values)
    throw Obstacle{.cause = "evaluating it takes more than " + std::to_string(most_steps) + " steps", .depth = 0};
  if (writer.written.operations <= limits::operations) return;
  // The call that stays for it must be one that has written much of this, and not one within its own recursion.
  const Activation* large = activation;
  while (large->caller != nullptr &&
         writer.written.operations - large->written_before.operations < limits::operations / 2)
    large = large->caller;
  for (const Activation* outer = large->caller; outer != nullptr; outer = outer->caller)
    if (&outer->routine == &large->routine) large = outer;
  throw Obstacle{.cause = "it would grow past " + std::to_string(limits::operations) + " operations",
                 .depth = large->depth};
}

Evaluation evaluate(PlainProgram& program, const EvaluationRequest& request, ir::Module& module) {
  Evaluation result;
  const ir::Function& signature = request.signature;
  result.function = {signature.name,
                     true,
                     signature.is_extern_c,
                     signature.place,
                     signature.parameters,
                     signature.result,
                     {},
                     {},
                     {},
                     {},
                     {},
                     {}};
  Machine machine(program, request, module, result.function);
  try {
    if (const std::string why = machine.scope.why_irreplaceable(); !why.empty()) throw Obstacle{why};
    while (!try_entry(machine)) machine.steps += 1000;
    ir::remove_unreachable_blocks(result.function);
    subscript_first_elements(machine.writer);
    ir::compact(result.function);
  } catch (const Obstacle& obstacle) {
    result.obstacle = obstacle;
    if (obstacle.place.file.empty())
      result.obstacle->place =
          machine.writer.source != nullptr ? place_of(*machine.writer.source) : module.places[signature.place];
  }
  result.headers = std::move(machine.writer.headers);
  result.tally = machine.progress.tally;
  machine.stayed_calls.resize(machine.progress.stayed_calls);
  result.stayed_calls = std::move(machine.stayed_calls);
  result.cursors = llvm::count_if(machine.decisions.cursors,
                                  [&](const auto& each) { return !machine.decisions.merged.contains(each.first); });
  result.has_met_mark = machine.has_met_mark;
  result.merges = std::move(machine.merges);
  result.fall_backs = std::move(machine.fall_backs);
  result.could_fall_back = machine.could_fall_back;
  return result;
}

}  // namespace stagecraft::by_value
