#include "tests/unit/passes/random_function.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <random>

#include "passes/ir/builder.h"
#include "passes/ir/text.h"
#include "passes/ir/uses.h"
#include "passes/ir/verify.h"

namespace stagecraft::ir {
namespace {

constexpr const char* random_skeleton = R"(
struct Pair size 16 align 8 { whole: int at 0, few: int at 32 width 3, more: unsigned at 35 width 9, real: double at 64 }
union Either size 4 align 4 { whole: int at 0, natural: unsigned at 0 }
global @0 "counter": int
global @1 "port": volatile int
global @2 "kept": int*
table @3 "primes": const int[4] = {2, 3, 5, 7}
entry "f"(%a: int, %b: int, %u: unsigned, %x: double, %p: int*, %q: int*) -> int {
  slot $cell: int
  slot $row: int[4]
  slot $pair: Pair
  slot $other: Pair
  slot $either: Either
start:
  unreachable
})";

class FunctionGenerator {
 public:
  FunctionGenerator(std::uint64_t seed, const RandomShape& shape) : random_(seed), shape_(shape) {}

  Module generate() {
    const BlockId count = 2 + below(shape_.max_blocks);
    variables_ = {builder_.integer(builtin::Int, 3 + below(10)),
                  builder_.parameter(0),
                  builder_.parameter(1),
                  small_constant(builtin::Int),
                  builder_.parameter(2),
                  builder_.parameter(3),
                  builder_.boolean(true)};
    if (shape_.has_memory) variables_.push_back(builder_.parameter(4));
    constexpr const char* names[] = {"fuel", "i", "j", "k", "bits", "real", "flag", "cursor"};
    for (BlockId block = 1; block < count; ++block) {
      builder_.add_block();
      for (std::size_t i = 0; i < variables_.size(); ++i)
        builder_.add_argument(block, type_of(variables_[i]), intern_text(module_, names[i]));
    }
    dominator_.assign(count, none);
    if (shape_.has_memory) initialize_slots();
    for (block_ = 0; block_ < count; ++block_) {
      if (block_ != 0) variables_ = function_.blocks[block_].arguments;
      for (unsigned left = below(shape_.max_statements + 1); left > 0; --left) statement();
      terminate(count);
    }
    remove_unreachable_blocks(function_);
    return std::move(module_);
  }

  Module generate_unrolled(unsigned trips, bool is_marked) {
    variables_ = {none,
                  builder_.parameter(0),
                  builder_.parameter(1),
                  small_constant(builtin::Int),
                  builder_.parameter(2),
                  builder_.parameter(3),
                  builder_.boolean(true),
                  builder_.parameter(4)};
    initialize_slots();
    const BlockId after = builder_.add_block();
    const ValueId result = builder_.add_argument(after, builtin::Int);
    const auto mark = [&](Opcode opcode) { return is_marked ? add(opcode, builtin::Void, {}) : none; };
    const std::uint64_t body_seed = random_();
    const unsigned odd_trip = below(std::size_t{trips} * 4);
    std::vector<ValueId> kept;
    mark(Opcode::RollBegin);
    for (trip_ = 0; trip_ < trips; ++trip_) {
      mark(Opcode::RollTrip);
      random_.seed(body_seed + (trip_ == odd_trip ? 1 : 0));
      for (unsigned left = 1 + below(3); left > 0; --left) is_marked ? part_of_trip(after) : statement();
      for (unsigned i = 1; i <= 3; ++i)
        if (function_.values[variables_[i]].opcode > Opcode::BlockArgument) variables_[i] = masked(variables_[i]);
      if (is_marked && one_in(4)) kept.push_back(variable(builtin::Int));
    }
    for (const ValueId value : kept) call("keep($0)", Effects::Any, builtin::Void, value);
    call("show($0)", Effects::Any, builtin::Void, variable(builtin::Double));
    builder_.jump(block_, {after, {variable(builtin::Int)}});
    block_ = after;
    mark(Opcode::RollEnd);
    builder_.return_from(after, result);
    return std::move(module_);
  }

 private:
  ValueId masked(ValueId id) {
    const ValueId result = add(Opcode::And, builtin::Int, {id, builder_.integer(builtin::Int, 63)});
    function_.values[result].name = intern_text(module_, "small");
    return result;
  }

  void part_of_trip(BlockId after) {
    const unsigned choice = below(8);
    if (choice < 3) return statement();
    if (choice < 5) {
      const std::uint64_t inner_seed = random_();
      const unsigned count = one_in(2) ? 5 : trip_ * 7 % 5;
      for (inner_trip_ = 0; inner_trip_ < count; ++inner_trip_) {
        random_.seed(inner_seed);
        statement();
      }
      inner_trip_ = 0;
      random_.seed(inner_seed + 1);
      return;
    }
    const BlockId arm = builder_.add_block();
    const BlockId join = builder_.add_block();
    const std::vector<ValueId> before = variables_;
    builder_.branch(block_, condition(1), {arm}, {join, {before.begin() + 1, before.end()}});
    block_ = arm;
    statement();
    if (choice == 5)
      builder_.jump(arm, {after, {expression(builtin::Int, 1)}});
    else if (choice == 6)
      builder_.return_from(arm, expression(builtin::Int, 1));
    else
      builder_.jump(arm, {join, {variables_.begin() + 1, variables_.end()}});
    for (std::size_t i = 1; i < before.size(); ++i) variables_[i] = builder_.add_argument(join, type_of(before[i]));
    block_ = join;
  }

  /// What a constant grows by in this trip: nothing, an affine amount, or an irregular one.
  unsigned drift() {
    if (trip_ == none) return 0;
    return one_of(
        {0U, 0U, 0U, trip_, inner_trip_ + 2 * trip_, 9 - trip_, trip_ * trip_ % 7 + inner_trip_ * inner_trip_});
  }

  enum SlotNumber : std::uint8_t { Cell, Row, Pair, Other, Either };

  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  bool one_in(unsigned chances) { return below(chances) == 0; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  TypeId type_of(ValueId id) const { return function_.values[id].type; }
  ValueId add(Opcode opcode, TypeId type, std::initializer_list<ValueId> operands, std::uint32_t index = 0) {
    return builder_.append(block_, opcode, type, operands, index);
  }
  ValueId load(ValueId pointer) {
    return add(Opcode::Load, types_[types_[type_of(pointer)].element].unqualified, {pointer});
  }
  void store(ValueId pointer, ValueId value) { add(Opcode::Store, builtin::Void, {pointer, value}); }
  ValueId field(SlotNumber slot, std::uint32_t index) {
    const TypeId type = types_[function_.slots[slot].type].fields[index].type;
    return add(Opcode::FieldAddress, types_.pointer_to(type), {builder_.slot_address(slot)}, index);
  }
  ValueId call(const char* text, Effects effects, TypeId type, ValueId operand) {
    return add(Opcode::Call, type, {operand}, intern_form(module_, {.text = text, .effects = effects}));
  }

  ValueId small_constant(TypeId type) {
    const auto growth = static_cast<int>(drift());
    if (type == builtin::Double)
      return builder_.floating(type, one_of({0.0, -0.0, 1.0, -1.0, 2.0, 0.1, -3.5}) * (1 + growth));
    return builder_.integer(type, one_of({0, 0, 1, 1, -1, 2, 3, 7, -4}) + growth);
  }

  ValueId index_below(int power_of_two) {
    if (!one_in(4)) return builder_.integer(builtin::Int, below(power_of_two));
    return add(Opcode::And, builtin::Int, {variable(builtin::Int), builder_.integer(builtin::Int, power_of_two - 1)});
  }

  ValueId variable(TypeId type) {
    while (true)
      if (const ValueId id = variables_[1 + below(variables_.size() - 1)]; type_of(id) == type) return id;
  }

  /// Of an int that any pointer may reach.
  ValueId plain_address() {
    switch (below(8)) {
      case 0:
        return builder_.slot_address(Cell);
      case 1:
        return add(Opcode::ElementAddress, int_pointer_, {builder_.slot_address(Row), index_below(4)});
      case 2:
        return field(one_of({Pair, Other}), 0);
      case 3:
        return builder_.global_address(0);
      case 4:
        return variable(int_pointer_);
      case 5:
        return add(Opcode::Offset, int_pointer_,
                   {add(Opcode::Offset, int_pointer_, {builder_.parameter(4), index_below(4)}), index_below(4)});
      default:
        return add(Opcode::Offset, int_pointer_, {builder_.parameter(4 + below(2)), index_below(4)});
    }
  }

  ValueId address(TypeId type) {
    if (type == builtin::Double) return field(one_of({Pair, Other}), 3);
    if (type == builtin::Unsigned && one_in(2)) return one_in(2) ? field(Either, 1) : field(Pair, 2);
    if (type != builtin::Int) return add(Opcode::Convert, types_.pointer_to(type), {plain_address()});
    if (one_in(20)) return builder_.global_address(1);
    if (one_in(8)) return one_in(2) ? field(Either, 0) : field(Pair, 1);
    return plain_address();
  }

  ValueId condition(unsigned depth) {
    if (one_in(6)) return add(Opcode::Not, builtin::Bool, {expression(builtin::Bool, depth)});
    if (one_in(6))
      return add(one_of({Opcode::And, Opcode::Or, Opcode::Xor, Opcode::Equal}), builtin::Bool,
                 {expression(builtin::Bool, depth), expression(builtin::Bool, depth)});
    const auto type = one_of<TypeId>({builtin::Int, builtin::Int, builtin::Unsigned, builtin::Double});
    if (one_in(3)) return add(Opcode::Equal, builtin::Bool, {variables_[1], small_constant(builtin::Int)});
    return add(static_cast<Opcode>(static_cast<unsigned>(Opcode::Equal) + below(6)), builtin::Bool,
               {expression(type, depth), expression(type, depth)});
  }

  ValueId arithmetic(TypeId type, unsigned depth) {
    const ValueId left = expression(type, depth);
    if (one_in(10))
      return add(type == builtin::Double || one_in(2) ? Opcode::Negate : Opcode::Complement, type, {left});
    if (type == builtin::Double && one_in(6))
      return add(Opcode::Math, type, {left}, intern_text(module_, one_of({"sin", "cos", "fabs"})));
    if (type == builtin::Double)
      return add(one_of({Opcode::Add, Opcode::Subtract, Opcode::Multiply, Opcode::Divide}), type,
                 {left, expression(type, depth)});
    if (one_in(8)) return add(one_of({Opcode::ShiftLeft, Opcode::ShiftRight}), type, {left, index_below(4)});
    if (one_in(8)) {
      const ValueId divisor =
          add(Opcode::Or, type, {expression(type, depth), builder_.integer(type, one_in(20) ? 0 : 1)});
      return add(one_of({Opcode::Divide, Opcode::Remainder}), type, {left, divisor});
    }
    return add(one_of({Opcode::Add, Opcode::Add, Opcode::Subtract, Opcode::Subtract, Opcode::Multiply, Opcode::And,
                       Opcode::Or, Opcode::Xor}),
               type, {left, expression(type, depth)});
  }

  ValueId expression(TypeId type, unsigned depth) {
    if (type == int_pointer_) return plain_address();
    if (depth-- == 0 || one_in(6)) return one_in(3) ? small_constant(type) : variable(type);
    if (type == builtin::Bool) return condition(depth);
    const unsigned choice = below(16);
    if (choice < 4 && shape_.has_memory) return load(address(type));
    if (choice == 4 && shape_.has_memory && type == builtin::Int) {
      const TypeId pointer = types_.pointer_to(types_.qualified(type, true));
      return load(add(Opcode::ElementAddress, pointer, {builder_.global_address(3), index_below(4)}));
    }
    if (choice == 5 && shape_.has_calls) return call("pure($0)", Effects::None, type, expression(type, depth));
    if (choice == 6 && shape_.has_calls) return call("peek($0)", Effects::ReadsMemory, type, variable(builtin::Int));
    if (choice == 7)
      return add(Opcode::Select, type, {condition(depth), expression(type, depth), expression(type, depth)});
    if (choice == 8) {
      const auto between =
          one_of<TypeId>({builtin::Bool, builtin::UnsignedChar, builtin::Short, builtin::Long, builtin::Float});
      const auto source = one_of<TypeId>({builtin::Int, builtin::Unsigned, builtin::Bool});
      return add(Opcode::Convert, type, {add(Opcode::Convert, between, {expression(source, depth)})});
    }
    return arithmetic(type, depth);
  }

  void initialize_slots() {
    store(builder_.slot_address(Cell), variable(builtin::Int));
    store(field(Either, 0), variable(builtin::Int));
    for (int i = 0; i < 4; ++i) {
      const ValueId index = builder_.integer(builtin::Int, i);
      store(add(Opcode::ElementAddress, int_pointer_, {builder_.slot_address(Row), index}),
            expression(builtin::Int, 0));
      for (const SlotNumber slot : {Pair, Other}) {
        const ValueId member = field(slot, i);
        store(member, expression(types_[type_of(member)].element, 0));
      }
    }
  }

  void memory_statement() {
    if (one_in(12)) {
      const ValueId copy = load(builder_.slot_address(one_of({Pair, Other})));
      if (one_in(2)) memory_statement();
      store(builder_.slot_address(one_of({Pair, Other})), copy);
    } else if (one_in(20)) {
      store(builder_.global_address(2), plain_address());
      if (shape_.has_calls && one_in(2)) call("effect($0)", Effects::Any, builtin::Int, variable(builtin::Int));
      variables_.back() = load(builder_.global_address(2));
      store(builder_.global_address(2), builder_.integer(int_pointer_, 0));
    } else if (one_in(12)) {
      const ValueId byte = add(Opcode::Convert, builtin::UnsignedChar, {variable(builtin::Int)});
      store(address(builtin::UnsignedChar), byte);
    } else {
      const auto type = one_of<TypeId>({builtin::Int, builtin::Int, builtin::Int, builtin::Unsigned, builtin::Double});
      const ValueId value = expression(type, 2);
      store(address(type), value);
    }
  }

  void statement() {
    const unsigned choice = below(8);
    if (choice < 3 && shape_.has_memory) {
      memory_statement();
    } else if (choice == 3 && shape_.has_calls) {
      const bool passes_address = shape_.has_memory && one_in(4);
      const ValueId operand = passes_address ? plain_address() : expression(builtin::Int, 1);
      variables_[1 + below(3)] = call(passes_address ? "poke($0)" : "effect($0)", Effects::Any, builtin::Int, operand);
    } else {
      const unsigned assigned = 1 + below(variables_.size() - 1);
      variables_[assigned] = expression(type_of(variables_[assigned]), below(4));
    }
  }

  Edge edge_to(BlockId target) const { return {target, {variables_.begin(), variables_.end()}}; }

  /// Every block is reached from an earlier one, so dominators can be kept as edges are added.
  Edge forward_edge(BlockId count) {
    const bool next_needs_it = dominator_[block_ + 1] == none;
    const BlockId target = next_needs_it ? block_ + 1 : block_ + 1 + below(std::min(count - block_ - 1, 4U));
    BlockId common = block_;
    for (BlockId other = dominator_[target]; other != none && other != common;) {
      BlockId& deeper = other > common ? other : common;
      deeper = dominator_[deeper];
    }
    dominator_[target] = common;
    return edge_to(target);
  }

  Edge backward_edge() {
    if (shape_.is_irreducible) return edge_to(1 + below(block_));
    BlockId target = block_;
    while (dominator_[target] != 0 && !one_in(3)) target = dominator_[target];
    return edge_to(target);
  }

  void terminate(BlockId count) {
    const unsigned choice = below(12);
    if (block_ + 1 == count || (choice < 2 && dominator_[block_ + 1] != none)) {
      if (shape_.has_calls && one_in(2)) call("show($0)", Effects::Any, builtin::Void, variable(builtin::Double));
      builder_.return_from(block_, expression(builtin::Int, 2));
      if (block_ + 1 != count && one_in(8)) function_.blocks[block_].terminator = {.kind = Exit::Trap};
    } else if (choice < 4) {
      builder_.jump(block_, forward_edge(count));
    } else if (choice < 7 && block_ != 0) {
      variables_[0] = add(Opcode::Subtract, builtin::Int, {variables_[0], builder_.integer(builtin::Int, 1)});
      ValueId again = add(Opcode::Greater, builtin::Bool, {variables_[0], builder_.integer(builtin::Int, 0)});
      if (one_in(2)) again = add(Opcode::And, builtin::Bool, {again, condition(1)});
      Edge back = backward_edge();
      builder_.branch(block_, again, std::move(back), forward_edge(count));
    } else if (choice == 7) {
      Terminator exit = {.kind = Exit::Switch, .value = index_below(4), .edges = {forward_edge(count)}};
      for (unsigned label = below(3); label < 3; ++label) {
        exit.cases.push_back(builder_.integer(builtin::Int, label));
        exit.edges.push_back(forward_edge(count));
      }
      function_.blocks[block_].terminator = std::move(exit);
    } else {
      const ValueId test = expression(builtin::Bool, 1 + below(2));
      Edge first = forward_edge(count);
      Edge second = forward_edge(count);
      if (one_in(2)) std::swap(first, second);
      builder_.branch(block_, test, std::move(first), std::move(second));
    }
  }

  std::mt19937_64 random_;
  RandomShape shape_;
  Module module_ = parse_module(random_skeleton);
  TypeTable& types_ = module_.types;
  Function& function_ = module_.functions[0];
  Builder builder_{module_, function_};
  TypeId int_pointer_ = types_.pointer_to(builtin::Int);
  BlockId block_ = 0;
  unsigned trip_ = none;
  unsigned inner_trip_ = 0;
  std::vector<ValueId> variables_;  ///< The first is the fuel, which each backward edge uses up.
  std::vector<BlockId> dominator_;
};

}  // namespace

Module random_module(std::uint64_t seed, const RandomShape& shape) { return FunctionGenerator(seed, shape).generate(); }

Module random_unrolled_module(std::uint64_t seed, unsigned trips, bool is_marked) {
  return FunctionGenerator(seed, {}).generate_unrolled(trips, is_marked);
}

Inputs random_inputs(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto small = [&] { return llvm::APInt(32, random() % 9) - 2; };
  constexpr double reals[] = {0.0, -0.0, 1.0, 0.3, -2.5, 1e300, 7.0, std::numeric_limits<double>::infinity()};
  Inputs inputs = {.arguments = {small(), small(), small(), llvm::APInt::doubleToBits(reals[random() % 8]),
                                 buffer_address(0), buffer_address(random() % 2, random() % 3 * sizeof(int))},
                   .buffers = {Bytes(16 * sizeof(int)), Bytes(16 * sizeof(int))}};
  for (Bytes& buffer : inputs.buffers)
    for (std::size_t i = 0; i < buffer.size(); i += sizeof(int)) buffer[i] = static_cast<std::uint8_t>(random() % 8);
  return inputs;
}

std::string find_difference(const Module& before, const Module& after, std::uint64_t seed, std::uint64_t max_blocks) {
  constexpr std::uint64_t runs = 4;
  for (std::uint64_t input_seed = seed * runs; input_seed < (seed + 1) * runs; ++input_seed) {
    Inputs inputs = random_inputs(input_seed);
    inputs.max_blocks = max_blocks;
    const Outcome expected = interpret(before, before.functions[0], inputs);
    if (expected.ending == Ending::Undefined || expected.ending == Ending::OutOfBlocks) continue;
    inputs.max_blocks *= 100;
    const Outcome found = interpret(after, after.functions[0], inputs);
    if (found == expected) continue;
    const char* what = found.ending != expected.ending     ? "ending"
                       : found.effects != expected.effects ? "effects"
                       : found.memory != expected.memory   ? "memory"
                                                           : "result";
    return "another " + std::string(what) + " on inputs " + std::to_string(input_seed) + " " + found.fault;
  }
  return "";
}

std::uint64_t case_count(std::uint64_t usual) {
  const char* asked = std::getenv("STAGECRAFT_CASES");
  return asked ? std::stoull(asked) : usual;
}

bool check_pass(Module& module, std::uint64_t seed, const std::function<void(Module&)>& pass,
                std::uint64_t max_blocks) {
  const Module before = module;
  std::string fault;
  try {
    pass(module);
    verify(module);
    fault = find_difference(before, module, seed, max_blocks);
    if (!fault.empty()) fault += "\n" + to_text(module);
  } catch (const std::logic_error& error) {
    fault = error.what();
  }
  CHECK_MESSAGE(fault.empty(), "seed ", seed, ": ", fault, "\nfrom\n", to_text(before));
  return fault.empty();
}

}  // namespace stagecraft::ir
