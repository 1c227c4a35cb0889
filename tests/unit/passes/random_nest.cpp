#include "tests/unit/passes/random_nest.h"

#include <random>

#include "passes/ir/builder.h"

namespace stagecraft::ir {
namespace {

constexpr std::uint64_t nest_buffer_bytes = 8192;

class NestMaker {
 public:
  NestMaker(Module& module, std::uint64_t seed) : random_(seed), builder_(module, module.functions[0]) {
    index_type_ = one_of<TypeId>(
        {builtin::Int, builtin::Int, builtin::Int, builtin::Long, builtin::Unsigned, builtin::UnsignedLong});
    pointer_type_ = module.types.pointer_to(builtin::Int);
    local_ = builder_.add_slot(module.types.array_of(builtin::Int, 3));
    block_ = builder_.add_block();
    for (const std::uint32_t parameter : {2U, 3U})
      sizes_.push_back(converted(builder_.parameter(parameter), index_type_));
    sum_ = builder_.integer(builtin::Int, 0);
    for (std::uint64_t count = 1 + below(4) / 3; count > 0; --count) loop();
    builder_.return_from(block_, sum_);
  }

 private:
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  ValueId any_of(const std::vector<ValueId>& values) { return values[below(values.size())]; }
  ValueId index(std::int64_t number) { return builder_.integer(index_type_, number); }
  ValueId compute(Opcode opcode, ValueId left, ValueId right) {
    const TypeId type = opcode >= Opcode::Equal ? builtin::Bool : builder_.function().values[left].type;
    return builder_.append(block_, opcode, type, {left, right});
  }
  ValueId converted(ValueId value, TypeId type) {
    return builder_.function().values[value].type == type ? value
                                                          : builder_.append(block_, Opcode::Convert, type, {value});
  }
  ValueId shifted(ValueId value) {
    if (below(3) != 0) return value;
    const Opcode opcode = one_of({Opcode::Add, Opcode::Subtract});
    return compute(opcode, value, index(one_of({1, 1, 2})));
  }
  ValueId limit() {
    return shifted(below(3) == 0 && !counters_.empty() ? any_of(counters_) : below(5) == 0 ? index(4) : any_of(sizes_));
  }

  ValueId lesser(ValueId value) {
    const ValueId other = limit();
    return builder_.append(block_, Opcode::Select, index_type_, {compute(Opcode::Less, other, value), other, value});
  }

  /// Statements share the shape of their subscripts, as they do in real loops, or few nests would be parallel.
  ValueId subscript() {
    std::mt19937_64 shape(below(4) == 0 ? random_() : shape_);
    ValueId sum = index(0);
    for (const ValueId counter : counters_) {
      const std::uint64_t kind = shape() % 10;
      if (kind == 0) continue;
      const ValueId size = sizes_[shape() % 2];
      if (kind <= 4) sum = compute(Opcode::Multiply, sum, kind == 4 ? compute(Opcode::Add, size, index(1)) : size);
      if (kind == 5) sum = compute(Opcode::Multiply, sum, index(8));
      const ValueId term = below(3) == 0 ? shifted(counter) : counter;
      sum = compute(kind == 6 ? Opcode::Subtract : Opcode::Add, sum,
                    kind == 7 ? compute(Opcode::Multiply, term, index(2)) : term);
    }
    if (below(12) == 0) sum = compute(Opcode::Add, sum, any_of(sizes_));
    if (below(30) == 0) sum = compute(Opcode::And, sum, index(3));
    return sum;
  }

  ValueId element(std::uint32_t array) {
    return builder_.append(block_, Opcode::Offset, pointer_type_, {builder_.parameter(array), subscript()});
  }
  ValueId local_element(ValueId at) {
    return builder_.append(block_, Opcode::ElementAddress, pointer_type_, {local_, at});
  }
  ValueId load(ValueId address) { return builder_.append(block_, Opcode::Load, builtin::Int, {address}); }
  void store(ValueId address, ValueId value) {
    builder_.append(block_, Opcode::Store, builtin::Void, {address, value});
  }

  void assignment() {
    ValueId value = converted(any_of(counters_), builtin::Int);
    if (below(3) != 0) value = compute(Opcode::Xor, value, load(element(below(2))));
    if (below(12) == 0) {
      for (std::int64_t at = below(4) == 0 ? 1 : 0; at < 3; ++at) store(local_element(index(at)), value);
      value = load(local_element(compute(Opcode::And, any_of(counters_), index(1))));
      store(local_element(index(0)), value);
    }
    if (below(6) == 0)
      sum_ = compute(one_of({Opcode::Add, Opcode::Add, Opcode::Subtract, Opcode::Xor}), sum_, value);
    else
      store(element(below(4) / 3), below(30) == 0 ? sum_ : value);
  }

  Opcode any_comparison() {
    return one_of({Opcode::Less, Opcode::LessEqual, Opcode::Greater, Opcode::Equal, Opcode::NotEqual});
  }

  void condition() {
    const BlockId taken = builder_.add_block();
    const BlockId after = builder_.add_block();
    const Opcode comparison = any_comparison();
    const ValueId left = any_of(counters_);
    builder_.branch(block_, compute(comparison, left, limit()), {taken}, {after, {sum_}});
    block_ = taken;
    assignment();
    builder_.jump(std::exchange(block_, after), {after, {sum_}});
    sum_ = builder_.add_argument(after, builtin::Int);
  }

  void loop() {
    const bool is_falling = below(5) == 0;
    const ValueId near = below(3) == 0 && !counters_.empty() ? shifted(any_of(counters_)) : index(one_of({0, 0, 1}));
    const BlockId header = builder_.add_block();
    const BlockId body = builder_.add_block();
    const BlockId after = builder_.add_block();
    const ValueId start = is_falling ? limit() : near;
    const ValueId tile_end = !is_falling && below(6) == 0 ? lesser(compute(Opcode::Add, near, index(2))) : none;
    builder_.jump(std::exchange(block_, header), {header, {start, sum_}});
    const ValueId counter = builder_.add_argument(header, index_type_);
    const ValueId sum = sum_ = builder_.add_argument(header, builtin::Int);
    const Opcode comparison = below(12) == 0 ? Opcode::NotEqual
                              : is_falling   ? Opcode::Greater
                                             : one_of({Opcode::Less, Opcode::Less, Opcode::LessEqual});
    const ValueId tested = below(4) == 0 ? shifted(counter) : counter;
    builder_.branch(header,
                    compute(comparison, tested,
                            is_falling         ? near
                            : tile_end != none ? tile_end
                                               : limit()),
                    {body}, {after});
    block_ = body;
    counters_.push_back(counter);
    for (std::uint64_t count = one_of({1, 1, 2}); count > 0; --count) {
      if (counters_.size() < 3 && below(2) == 0)
        loop();
      else if (below(6) == 0)
        condition();
      else
        assignment();
    }
    counters_.pop_back();
    builder_.jump(
        block_,
        {header, {compute(is_falling ? Opcode::Subtract : Opcode::Add, counter, index(one_of({1, 1, 1, 2}))), sum_}});
    block_ = after;
    sum_ = sum;
  }

  std::mt19937_64 random_;
  std::uint64_t shape_ = random_();
  Builder builder_;
  TypeId index_type_ = builtin::Int;
  TypeId pointer_type_ = 0;
  BlockId block_ = none;
  ValueId local_ = none;
  ValueId sum_ = none;
  std::vector<ValueId> sizes_;
  std::vector<ValueId> counters_;
};

}  // namespace

Module random_nest(std::uint64_t seed) {
  Module module;
  const TypeId pointer = module.types.pointer_to(builtin::Int);
  Function& function = module.functions.emplace_back();
  function.name = "f";
  function.is_entry = true;
  function.parameters = {{"a", pointer}, {"b", pointer}, {"n", builtin::Int}, {"m", builtin::Int}};
  function.result.type = builtin::Int;
  const NestMaker maker(module, seed);
  return module;
}

Inputs random_nest_inputs(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Bytes contents(nest_buffer_bytes);
  for (std::size_t at = 0; at < contents.size(); at += 4) contents[at] = at * 37 % 251;
  const std::uint64_t middle = nest_buffer_bytes / 4;
  const llvm::APInt second =
      random() % 3 == 0 ? buffer_address(0, middle + 4 * (random() % 24)) : buffer_address(1, middle);
  const auto size = [&] { return llvm::APInt(32, random() % 8 == 0 ? random() % 4 - 2 : random() % 5 + 2, true); };
  return {{buffer_address(0, middle), second, size(), size()}, {contents, contents}, 3000};
}

}  // namespace stagecraft::ir
