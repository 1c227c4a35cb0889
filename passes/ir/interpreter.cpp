#include "passes/ir/interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <climits>
#include <map>
#include <utility>

#include "passes/ir/evaluate.h"
#include "passes/ir/queries.h"

namespace stagecraft::ir {
namespace {

/// Thrown to end a run other than by returning.
struct Halt {
  Ending ending;
  std::string fault = {};
};

void require_defined(bool holds, std::string_view fault) {
  if (!holds) throw Halt{Ending::Undefined, std::string(fault)};  // NOLINT(hicpp-exception-baseclass)
}

struct MemoryObject {
  enum class Byte : std::uint8_t { Indeterminate, Data, Pointer };
  Bytes bytes;
  std::vector<Byte> states;
  bool is_constant = false;
  bool is_shared = false;  ///< Forms can reach it.
};

/// Where a value lies in memory: a bit-field does not fill its bytes.
struct Extent {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  unsigned first_bit = 0;
  unsigned bit_width = 0;
};

class Memory {
 public:
  using Byte = MemoryObject::Byte;

  std::uint64_t allocate(Bytes bytes, Byte state, bool is_shared) {
    std::vector<Byte> states(bytes.size(), state);
    objects_.push_back({.bytes = std::move(bytes), .states = std::move(states), .is_shared = is_shared});
    return objects_.size() << 32;
  }

  MemoryObject& object_at(std::uint64_t address, std::uint64_t size = 0) {
    const std::uint64_t number = (address >> 32) - 1;
    require_defined(number < objects_.size() && offset_of(address) + size <= objects_[number].bytes.size(),
                    "an address is outside its object");
    return objects_[number];
  }

  llvm::APInt read(const Extent& extent, bool must_be_written) {
    const MemoryObject& object = object_at(extent.address, extent.size);
    llvm::APInt bits(static_cast<unsigned>(extent.size * CHAR_BIT), 0);
    for (unsigned i = 0; i < extent.size; ++i) {
      const std::size_t at = offset_of(extent.address) + i;
      require_defined(!must_be_written || object.states[at] != Byte::Indeterminate, "memory is read unwritten");
      bits.insertBits(object.bytes[at], i * CHAR_BIT, CHAR_BIT);
    }
    return bits;
  }

  void write(const Extent& extent, const llvm::APInt& value, Byte state) {
    MemoryObject& object = object_at(extent.address, extent.size);
    require_defined(!object.is_constant, "a constant is written");
    llvm::APInt bits = read(extent, false);
    bits.insertBits(value.zextOrTrunc(extent.bit_width != 0 ? extent.bit_width : bits.getBitWidth()), extent.first_bit);
    for (unsigned i = 0; i < extent.size; ++i) {
      const std::size_t at = offset_of(extent.address) + i;
      object.bytes[at] = static_cast<std::uint8_t>(bits.extractBitsAsZExtValue(CHAR_BIT, i * CHAR_BIT));
      object.states[at] = state;
    }
  }

  void share(std::uint64_t address) {
    if (address != 0) object_at(address).is_shared = true;
  }

  /// Shares what the pointers in shared objects point to.
  void share_pointees() {
    for (std::uint64_t number = 0; number < objects_.size(); ++number)
      for (std::uint64_t at = 0; objects_[number].is_shared && at < objects_[number].bytes.size(); at += sizeof(void*))
        if (objects_[number].states[at] == Byte::Pointer)
          share(read({.address = ((number + 1) << 32) + at, .size = sizeof(void*)}, true).getZExtValue());
  }

  /// A digest of what forms can see. Addresses are left out, since passes renumber slots.
  std::uint64_t digest_shared() const {
    std::uint64_t digest = 0;
    for (const MemoryObject& object : objects_) {
      if (!object.is_shared) continue;
      Bytes data = object.bytes;
      for (std::size_t i = 0; i < data.size(); ++i)
        if (object.states[i] == Byte::Pointer) data[i] = 0;
      digest += llvm::xxh3_64bits(data);
    }
    return digest;
  }

  /// Flips the lowest bit of some word of each shared object.
  void disturb_shared(std::uint64_t seed) {
    for (MemoryObject& object : objects_) {
      if (!object.is_shared || object.is_constant || object.bytes.empty()) continue;
      const std::size_t at = seed % object.bytes.size() / sizeof(int) * sizeof(int);
      if (object.states[at] == Byte::Data && !is_in_special_double(object.bytes, at)) object.bytes[at] ^= 1U;
    }
  }

 private:
  /// A flip in an infinity or a NaN would make a payload, which a copy keeps and `x * 1` does not.
  static bool is_in_special_double(const Bytes& bytes, std::size_t at) {
    const std::size_t start = at / sizeof(double) * sizeof(double);
    if (start + sizeof(double) > bytes.size()) return false;
    const std::uint64_t bits = llvm::support::endian::read64le(&bytes[start]);
    return llvm::is_contained({0x7FF0'0000'0000'0000UL, 0xFFF0'0000'0000'0000UL, 0x7FF8'0000'0000'0000UL}, bits);
  }

  static std::size_t offset_of(std::uint64_t address) { return static_cast<std::uint32_t>(address); }

  std::vector<MemoryObject> objects_;
};

class Machine {
 public:
  Machine(const Module& module, const Inputs& inputs) : module_(module), blocks_left_(inputs.max_blocks) {
    for (const Bytes& buffer : inputs.buffers) visible_.push_back(memory_.allocate(buffer, Memory::Byte::Data, true));
    for (const Global& global : module.globals) {
      globals_.push_back(memory_.allocate(Bytes(size_of(types_, global.type)), Memory::Byte::Data, !global.is_table));
      if (global.is_table)
        fill({.address = globals_.back(), .size = size_of(types_, global.type)}, global.type, global.contents);
      else
        visible_.push_back(globals_.back());
      memory_.object_at(globals_.back()).is_constant = types_[innermost_element(types_, global.type)].is_const;
    }
  }

  Outcome run(const Function& function, llvm::ArrayRef<llvm::APInt> arguments, const Observer& observer) {
    try {
      outcome_.result = call(function, arguments, observer);
    } catch (const Halt& halt) {
      outcome_.ending = halt.ending;
      outcome_.fault = halt.fault;
    }
    for (const std::uint64_t address : visible_) outcome_.memory.push_back(memory_.object_at(address).bytes);
    return std::move(outcome_);
  }

 private:
  struct Frame {
    const Function& function;
    const Observer& observer;
    std::vector<llvm::APInt> values;

    void define(ValueId id, llvm::APInt bits) {
      values[id] = std::move(bits);
      if (observer.on_value) observer.on_value(id, values[id]);
    }
    TypeId type_of(ValueId id) const { return function.values[id].type; }
    std::uint64_t address(ValueId id) const { return values[id].getZExtValue(); }
  };

  Extent field_extent(std::uint64_t address, const Field& field) const {
    if (field.bit_width == 0) return {address, size_of(types_, field.type)};
    const auto first_bit = static_cast<unsigned>(field.bit_offset % CHAR_BIT);
    return {address, llvm::divideCeil(first_bit + field.bit_width, CHAR_BIT), first_bit, field.bit_width};
  }

  void fill(const Extent& extent, TypeId type, const Data& data) {
    if (data.kind == Data::Kind::Scalar) memory_.write(extent, data.bits, Memory::Byte::Data);
    if (data.kind == Data::Kind::Text)
      memory_.write(extent, {64, string_address(data.text) + data.offset}, Memory::Byte::Pointer);
    const Type& body = types_.body(type);
    for (const auto& [i, element] : llvm::enumerate(data.elements)) {
      const Field part = body.kind == TypeKind::Record
                             ? body.fields[i]
                             : Field{"", body.element, i * size_of(types_, body.element) * CHAR_BIT};
      fill(field_extent(extent.address + part.bit_offset / CHAR_BIT, part), part.type, element);
    }
  }

  std::uint64_t string_address(const std::string& text) {
    const auto [found, is_new] = strings_.try_emplace(text);
    if (is_new) {
      found->second = memory_.allocate(Bytes(text.c_str(), text.c_str() + text.size() + 1), Memory::Byte::Data, false);
      memory_.object_at(found->second).is_constant = true;
    }
    return found->second;
  }

  std::vector<llvm::APInt> leaves_of(const Function& function, llvm::ArrayRef<llvm::APInt> arguments) {
    std::vector<std::uint64_t> slots;
    slots.reserve(function.slots.size());
    for (const Slot& slot : function.slots)
      slots.push_back(memory_.allocate(Bytes(size_of(types_, slot.type)), Memory::Byte::Indeterminate, false));
    std::vector<llvm::APInt> values(function.values.size());
    for (const auto& [bits, value] : llvm::zip(values, function.values)) {
      if (value.opcode == Opcode::Constant) bits = function.constants[value.index];
      if (value.opcode == Opcode::Parameter) bits = arguments[value.index];
      if (value.opcode == Opcode::String) bits = {64, string_address(module_.texts[value.index])};
      if (value.opcode == Opcode::SlotAddress) bits = {64, slots[value.index]};
      if (value.opcode == Opcode::GlobalAddress) bits = {64, globals_[value.index]};
    }
    return values;
  }

  llvm::APInt call(const Function& function, llvm::ArrayRef<llvm::APInt> arguments, const Observer& observer) {
    Frame frame = {function, observer, leaves_of(function, arguments)};
    for (BlockId at = 0;;) {
      if (blocks_left_-- == 0) throw Halt{Ending::OutOfBlocks};
      if (observer.on_block) observer.on_block(at);
      for (const ValueId id : function.blocks[at].operations) {
        llvm::APInt result = execute(frame, id);
        if (frame.type_of(id) != builtin::Void) frame.define(id, std::move(result));
      }
      const Terminator& exit = function.blocks[at].terminator;
      if (exit.kind == Exit::Return) return exit.value == none ? llvm::APInt() : frame.values[exit.value];
      if (exit.edges.empty()) throw Halt{exit.kind == Exit::Trap ? Ending::Trapped : Ending::Stopped};
      const Edge& edge = exit.edges[chosen_edge(frame, exit)];
      at = edge.target;
      for (const auto& [id, bits] : llvm::zip(function.blocks[at].arguments, values_of(frame, edge.arguments)))
        frame.define(id, bits);
    }
  }

  static std::size_t chosen_edge(const Frame& frame, const Terminator& exit) {
    if (exit.kind == Exit::Branch) return frame.values[exit.value].isZero() ? 1 : 0;
    const auto matches = [&](ValueId label) { return frame.values[label] == frame.values[exit.value]; };
    return std::ranges::find_if(exit.cases, matches) - exit.cases.begin();
  }

  static llvm::SmallVector<llvm::APInt> values_of(const Frame& frame, llvm::ArrayRef<ValueId> ids) {
    return llvm::to_vector(llvm::map_range(ids, [&](ValueId id) { return frame.values[id]; }));
  }

  llvm::APInt execute(const Frame& frame, ValueId id) {
    const Value& value = frame.function.values[id];
    if (value.opcode <= Opcode::Math) return compute(frame, value);
    if (is_address_arithmetic(value.opcode)) return {64, moved_address(frame, value)};
    switch (value.opcode) {
      case Opcode::Distance: {
        const std::uint64_t a = frame.address(value.operands[0]);
        const std::uint64_t b = frame.address(value.operands[1]);
        require_defined(a >> 32 == b >> 32, "pointers into two objects are subtracted");
        const std::uint64_t size = size_of(types_, pointee_of(module_, frame.function, value.operands[0]));
        return llvm::APInt(64, a - b).sdiv(static_cast<std::int64_t>(size));
      }
      case Opcode::Load:
      case Opcode::Store:
        return access(frame, id);
      case Opcode::Call:
      case Opcode::Construct:
        return run_form(frame, value, module_.forms[value.index].text);
      case Opcode::Destroy:
        return run_form(frame, value, "destroy");
      case Opcode::CallFunction:
        return call(module_.functions[value.index], values_of(frame, value.operands), {});
      case Opcode::Assume:
        require_defined(!frame.values[value.operands[0]].isZero(), "an assumption is false");
        return llvm::APInt();
      default:
        return llvm::APInt();
    }
  }

  llvm::APInt compute(const Frame& frame, const Value& value) {
    llvm::SmallVector<Number, 3> operands;
    for (const ValueId operand : value.operands) operands.push_back({frame.type_of(operand), frame.values[operand]});
    const std::optional<llvm::APInt> result = evaluate(module_, value, operands);
    if (!result) {
      require_defined(value.opcode == Opcode::Math && !is_integer(types_, value.type), name_of(value.opcode));
      return run_form(frame, value, module_.texts[value.index]);
    }
    if (!is_floating(types_, value.type) || !to_floating(value.type, *result).isNaN()) return *result;
    return llvm::APFloat::getNaN(semantics_of(value.type)).bitcastToAPInt().zext(result->getBitWidth());
  }

  std::uint64_t moved_address(const Frame& frame, const Value& value) {
    const std::uint64_t base = frame.address(value.operands[0]);
    if (value.opcode == Opcode::FieldAddress)
      return base + field_of(module_, frame.function, value).bit_offset / CHAR_BIT;
    const llvm::APInt& index = frame.values[value.operands[1]];
    const llvm::APInt steps = types_[frame.type_of(value.operands[1])].is_signed ? index.sext(128) : index.zext(128);
    if (steps.isZero()) return base;
    const Type& pointee = types_[pointee_of(module_, frame.function, value.operands[0])];
    require_defined(value.opcode == Opcode::Offset || steps.ule(pointee.count), "an index is outside its array");
    const llvm::APInt moved = steps * size_of(types_, types_[value.type].element) + base;
    require_defined(moved.lshr(32) == base >> 32, "an address is outside its object");
    memory_.object_at(moved.getZExtValue());
    return moved.getZExtValue();
  }

  llvm::APInt access(const Frame& frame, ValueId id) {
    const Value& value = frame.function.values[id];
    const Value& pointer = frame.function.values[value.operands[0]];
    const std::uint64_t address = frame.address(value.operands[0]);
    const TypeId type = types_[pointer.type].element;
    const Extent extent = pointer.opcode == Opcode::FieldAddress
                              ? field_extent(address, field_of(module_, frame.function, pointer))
                              : Extent{address, size_of(types_, type)};
    const bool is_write = value.opcode == Opcode::Store;
    if (frame.observer.on_access) frame.observer.on_access({id, address, extent.size, is_write});
    llvm::APInt bits = is_write ? frame.values[value.operands[1]] : memory_.read(extent, is_scalar(types_, type));
    if (types_[type].is_volatile)
      outcome_.effects.push_back((is_write ? "write " : "read ") + llvm::toString(bits, 10, false));
    if (is_write) {
      memory_.write(extent, bits, is_pointer(types_, type) ? Memory::Byte::Pointer : Memory::Byte::Data);
    }
    if (is_write || !is_scalar(types_, type)) return bits;
    if (extent.bit_width != 0) bits = bits.extractBits(extent.bit_width, extent.first_bit);
    return types_[type].is_signed ? bits.sextOrTrunc(types_[type].bits) : bits.zextOrTrunc(types_[type].bits);
  }

  llvm::APInt run_form(const Frame& frame, const Value& value, std::string call) {
    const bool has_effects = writes_memory(module_, value);
    llvm::APInt last_pointer(64, 0);
    for (const ValueId operand : value.operands) {
      if (!is_pointer(types_, frame.type_of(operand))) {
        call += " " + llvm::toString(frame.values[operand], 10, types_[frame.type_of(operand)].is_signed);
        continue;
      }
      last_pointer = frame.values[operand];
      call += " +" + std::to_string(static_cast<std::uint32_t>(frame.address(operand)));
      if (has_effects) memory_.share(frame.address(operand));
      if (reads_memory(module_, value) && !last_pointer.isZero())
        call +=
            "=" + std::to_string(memory_.read({.address = frame.address(operand), .size = 1}, false).getZExtValue());
    }
    if (has_effects) memory_.share_pointees();
    if (reads_memory(module_, value)) call += " sees " + std::to_string(memory_.digest_shared());
    const std::uint64_t digest = llvm::xxh3_64bits(call) + (has_effects ? outcome_.effects.size() : 0);
    if (has_effects) {
      outcome_.effects.push_back(call);
      memory_.disturb_shared(digest);
    }
    if (is_pointer(types_, value.type)) return last_pointer;
    const Number small = {builtin::Int, llvm::APInt(32, (digest >> 8) % (value.type == builtin::Bool ? 2 : 16))};
    return convert(types_, small, value.type).value_or(llvm::APInt());
  }

  const Module& module_;
  const TypeTable& types_ = module_.types;
  std::uint64_t blocks_left_;
  Memory memory_;
  std::vector<std::uint64_t> globals_, visible_;
  std::map<std::string, std::uint64_t> strings_;
  Outcome outcome_;
};

}  // namespace

bool Outcome::operator==(const Outcome& other) const {
  return ending == other.ending && llvm::APInt::isSameValue(result, other.result) && effects == other.effects &&
         memory == other.memory;
}

Outcome interpret(const Module& module, const Function& function, const Inputs& inputs, const Observer& observer) {
  return Machine(module, inputs).run(function, inputs.arguments, observer);
}

}  // namespace stagecraft::ir
