// Loads and stores of scalars.
#include <llvm/ADT/StringExtras.h>

#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// Clang names the address of a field after the field, and LLVM numbers namesakes.
void note_field_name(Machine& machine, const Object& object, std::uint64_t offset, const llvm::Value* address) {
  const auto* field = llvm::dyn_cast_or_null<llvm::GetElementPtrInst>(address);
  if (field == nullptr || !field->getSourceElementType()->isStructTy()) return;
  const llvm::StringRef name = field->getName().rtrim("0123456789_");
  if (!name.starts_with("_") && !name.contains('.')) machine.field_names.try_emplace({object.site, offset}, name);
}

/// The bytes that an indexed access may touch: those of the array member that it subscripts, or else all. An array at
/// the end of its struct may be longer than it is declared.
ByteRange reach_of(Machine& machine, const llvm::Value* address, const Object& object) {
  const std::uint64_t object_size = object.contents.size();
  const auto* element = llvm::dyn_cast_or_null<llvm::GetElementPtrInst>(address);
  while (element != nullptr && element->hasAllConstantIndices() && element->getSourceElementType()->isStructTy() &&
         llvm::cast<llvm::Constant>(element->getOperand(1))->isNullValue())
    element = llvm::dyn_cast<llvm::GetElementPtrInst>(element->getPointerOperand());
  if (element == nullptr || !element->getSourceElementType()->isArrayTy() || element->getNumIndices() != 2 ||
      !llvm::isa<llvm::ConstantInt>(element->getOperand(1)))
    return {0, object_size};
  // The member's register must still be that of this path, so it has to be in the same block as the access.
  const auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(element->getPointerOperand());
  if (member == nullptr || !member->getSourceElementType()->isStructTy() || member->getNumIndices() != 2 ||
      member->getParent() != machine.writer.source->getParent())
    return {0, object_size};
  const Value array = value_of(machine, member);
  if (!array.is_known() || static_cast<std::uint64_t>(array.offset) > object_size) return {0, object_size};
  note_field_name(machine, object, array.offset, member);
  const bool is_last = llvm::cast<llvm::ConstantInt>(member->getOperand(2))->getZExtValue() + 1 ==
                       member->getSourceElementType()->getStructNumElements();
  const std::uint64_t end = array.offset + machine.layout.getTypeAllocSize(element->getSourceElementType());
  const bool may_be_flexible = is_last || element->getSourceElementType()->getArrayNumElements() <= 1;
  return {static_cast<std::uint64_t>(array.offset), may_be_flexible ? object_size : std::min(end, object_size)};
}

ValueId text_or_table(Writer& writer, TypeId element, llvm::ArrayRef<llvm::APInt> numbers, const std::string& name) {
  std::string text;
  if (element == ir::builtin::UnsignedChar && numbers.back().isZero())
    for (const llvm::APInt& number : numbers.drop_back()) text += static_cast<char>(number.getZExtValue());
  return !text.empty() && llvm::all_of(text, llvm::isPrint) ? writer.builder.string(writer.text(text))
                                                            : writer.table(element, numbers, name);
}

/// The offsets at which an access of `size` bytes through an indexed pointer may begin.
std::vector<std::uint64_t> places_in(ByteRange reach, const Value& pointer, std::uint64_t size) {
  std::vector<std::uint64_t> places;
  for (std::uint64_t at =
           reach.begin + llvm::mod(pointer.offset - static_cast<std::int64_t>(reach.begin), pointer.scale);
       at + size <= reach.end; at += pointer.scale)
    places.push_back(at);
  return places;
}

/// Reads a constant table that holds what each index would find, if all of that is known.
std::optional<Value> load_from_table(Machine& machine, const Value& pointer, const Object& object, llvm::Type* type,
                                     ByteRange reach) {
  const std::uint64_t size = machine.layout.getTypeStoreSize(type);
  const std::vector<std::uint64_t> places = places_in(reach, pointer, size);
  if (type->isPointerTy() || !llvm::isPowerOf2_64(size) || places.empty() || places.size() > limits::table_elements)
    return std::nullopt;
  const TypeId element = machine.writer.type_for(type);
  std::vector<llvm::APInt> numbers;
  for (const std::uint64_t at : places) {
    if (object.contents.has(Contents::Kind::InCell, at, size) || object.contents.has(Contents::Kind::Unknown, at, size))
      return std::nullopt;
    numbers.push_back(object.contents.read(at, size).bits_at(width_of(type)));
    if (type->isFloatingPointTy() && ir::to_floating(element, numbers.back()).isNaN()) return std::nullopt;
  }
  machine.spend(numbers.size());
  if (llvm::all_equal(numbers)) return Value::number(numbers[0]);
  Writer& writer = machine.writer;
  const ValueId table =
      text_or_table(writer, element, numbers, machine.scope.can_name_local(object.name) ? object.name : "");
  const ValueId place = machine.addresses.element(
      {table}, index_of(machine, pointer, static_cast<std::int64_t>(places[0]), pointer.scale), nullptr, size, 0);
  const Value found =
      Value::runtime(writer.emit(Opcode::Load, writer.types[writer.pointee_of(place)].unqualified, {place}));
  if (!type->isIntegerTy()) return found;
  Facts facts = Facts::exactly(numbers[0]);
  for (const llvm::APInt& number : numbers) facts = facts.either(Facts::exactly(number));
  return with_facts(machine, found, facts, found.id);
}

/// Undefined unless the bytes hold a known value.
Value known_at(const Contents& contents, std::uint64_t offset, std::uint64_t size) {
  if (contents.has(Contents::Kind::Unknown, offset, size) || contents.has(Contents::Kind::Undefined, offset, size))
    return {};
  const Value value = contents.read(offset, size);
  return value.is_known() ? value : Value();
}

/// What each index would find, if that is one known value, as with the tags of an array of numbers.
std::optional<Value> common_value(Machine& machine, const Value& pointer, const Contents& contents, std::uint64_t size,
                                  ByteRange reach) {
  const std::vector<std::uint64_t> places = places_in(reach, pointer, size);
  machine.spend(places.size() / 16);
  const Value first = places.empty() ? Value() : known_at(contents, places[0], size);
  const auto is_alike = [&](std::uint64_t at) { return are_same(first, known_at(contents, at, size)); };
  return !first.is(Value::Kind::Undefined) && llvm::all_of(places, is_alike) ? std::optional(first) : std::nullopt;
}

/// After a store at a run-time index. Other fields of the elements stay known, and so does one that had this value.
void forget_stored(Machine& machine, const Value& pointer, const Value& value, std::uint64_t size, ByteRange reach) {
  Contents& contents = object_to_write(machine, pointer.object).contents;
  machine.spend((reach.end - reach.begin) / 128);
  if (pointer.scale <= size) return contents.fill(reach.begin, reach.end - reach.begin, Contents::Kind::Unknown);
  for (const std::uint64_t at : places_in(reach, pointer, size))
    if (value.is(Value::Kind::Undefined) || !are_same(value, known_at(contents, at, size)))
      contents.fill(at, size, Contents::Kind::Unknown);
}

Value load_at_run_time(Machine& machine, Address address, llvm::Type* type, const Access& access) {
  return Value::runtime(
      machine.addresses.load(address, machine.writer.type_for(type), machine.layout.getTypeStoreSize(type), access));
}

Value load_indexed(Machine& machine, const Value& pointer, llvm::Type* type, const Access& access,
                   const llvm::Value* address) {
  const Global* global = pointer.object.area == Area::Global ? &machine.globals[pointer.object.index] : nullptr;
  if (global != nullptr) require_global_access(machine, pointer.object, false);
  const auto* variable = global != nullptr ? llvm::cast<llvm::GlobalVariable>(global->symbol) : nullptr;
  const Object& object = object_in(machine, *machine.state, pointer.object);
  const bool has_name = global != nullptr && global->kind == GlobalKind::Constant &&
                        machine.scope.variable(*variable) && machine.scope.type_of_numbers(*variable) != ir::none;
  if (global != nullptr && global->kind == GlobalKind::Constant) regret_joined_address(machine, pointer.loss);
  const ByteRange reach = reach_of(machine, address, object);
  std::optional<Value> result =
      common_value(machine, pointer, object.contents, machine.layout.getTypeStoreSize(type), reach);
  if (!result && !has_name && object.presence == Presence::Absent)
    result = load_from_table(machine, pointer, object, type, reach);
  if (!result && !has_name) regret_index(machine, pointer);
  const LossId loss = result || has_name ? loss_after_selecting(machine, pointer.loss) : 0;
  if (!result) {
    const bool is_original =
        global != nullptr && global->kind == GlobalKind::Constant && machine.scope.variable(*variable);
    if (global == nullptr) suggest_element(machine, pointer.object, type);
    result = load_at_run_time(machine, address_to_read(machine, pointer, reach), type,
                              is_original && !access.is_volatile ? access : Access{.trusts_pointer = true});
  }
  if (!result->is_known()) result->loss = loss;
  return *result;
}

void store_at_run_time(Machine& machine, Address address, llvm::Type* type, const Value& value, Access access) {
  if (value.is(Value::Kind::Undefined)) return;
  access.looks_unsigned =
      value.is(Value::Kind::Runtime) && !machine.writer.types[machine.writer.type_of(value.id)].is_signed;
  machine.addresses.store(address, machine.writer.type_for(type), machine.layout.getTypeStoreSize(type), access,
                          [&](TypeId wanted) { return runtime_as(machine, value, wanted); });
}

ByteRange bytes_at(const Value& pointer, std::uint64_t size) {
  return {static_cast<std::uint64_t>(pointer.offset), pointer.offset + size};
}

/// String functions read a word at a time, and so a little past a literal's end. Any bytes may lie there.
std::optional<Value> last_word_of_text(Machine& machine, const Value& pointer, std::uint64_t size) {
  if (pointer.object.area != Area::Global || kind_of_global(machine, pointer.object) != GlobalKind::Constant)
    return std::nullopt;
  const Contents& text = accessed_object(machine, pointer, 0, false).contents;
  const std::uint64_t rest = text.size() - pointer.offset;
  if (rest == 0 || rest >= size || !text.cells().empty() || text.byte_at(text.size() - 1) != 0) return std::nullopt;
  return Value::number(text.read(pointer.offset, rest).bits_at(8 * size));
}

}  // namespace

void require_real_pointer(const Value& pointer) {
  constexpr std::uint64_t first_page = 4096;
  if (!pointer.is_number()) return;
  throw Obstacle{.cause = "it uses a null or absolute address",
                 .is_out_of_bounds = true,
                 .is_crash = pointer.is(Value::Kind::Number) && pointer.bits_at(64).ult(first_page)};
}

bool is_tracked(Machine& machine, const Value& pointer) {
  return pointer.is(Value::Kind::Pointer) &&
         (pointer.object.area != Area::Global || kind_of_global(machine, pointer.object) != GlobalKind::Named);
}

const Object& accessed_object(Machine& machine, const Value& pointer, std::uint64_t size, bool is_write) {
  if (pointer.object.area == Area::Global) require_global_access(machine, pointer.object, is_write);
  const Object& object = object_in(machine, *machine.state, pointer.object);
  if (size > object.contents.size() || static_cast<std::uint64_t>(pointer.offset) > object.contents.size() - size)
    throw Obstacle{.cause = "it reaches outside an object", .is_out_of_bounds = true};
  return object;
}

Value load(Machine& machine, const Value& pointer, llvm::Type* type, const Access& access, const llvm::Value* address) {
  require_real_pointer(pointer);
  if (width_of(type) % 8 != 0) throw Obstacle{"it keeps an integer of an unusual width in memory"};
  if (is_errno(machine, pointer) && width_of(type) == 32) {
    if (machine.state->known_errno.is(Value::Kind::Number)) return machine.state->known_errno;
    // It may change before the path falls back.
    machine.state->past = Past::Effects;
  }
  if (!is_tracked(machine, pointer)) {
    note_runtime_load(machine);
    if (access.is_volatile) machine.state->past = Past::Effects;
    return load_at_run_time(machine, address_of(machine, pointer, Presence::Exposed), type, access);
  }
  if (pointer.is_indexed()) return load_indexed(machine, pointer, type, access, address);
  const std::uint64_t size = machine.layout.getTypeStoreSize(type);
  if (const std::optional<Value> word = last_word_of_text(machine, pointer, size)) return *word;
  const Object& object = accessed_object(machine, pointer, size, false);
  if (object.contents.has(Contents::Kind::Unknown, pointer.offset, size))
    return load_at_run_time(machine, address_of(machine, pointer, Presence::Stored, bytes_at(pointer, size)), type,
                            {.trusts_pointer = true});
  note_known_read(machine, pointer);
  Value value = object.contents.read(pointer.offset, size);
  if (value.is(Value::Kind::Number) && !type->isPointerTy()) {
    note_decision(machine);
    ++machine.progress.tally.lookups;
  }
  return value;
}

void store(Machine& machine, const Value& pointer, llvm::Type* type, const Value& value, const Access& access,
           const llvm::Value* address) {
  require_real_pointer(pointer);
  if (width_of(type) % 8 != 0) throw Obstacle{"it keeps an integer of an unusual width in memory"};
  if (!is_tracked(machine, pointer)) {
    store_at_run_time(machine, address_of(machine, pointer, Presence::Exposed), type, value, access);
    if (access.is_volatile) return note_effect(machine);
    if (!is_errno(machine, pointer) || width_of(type) != 32) return note_runtime_store(machine);
    machine.state->known_errno = value;
    return;
  }
  if (pointer.is_indexed()) {
    if (pointer.object.area == Area::Global) require_global_access(machine, pointer.object, true);
    regret_index(machine, pointer);
    suggest_element(machine, pointer.object, type);
    const ByteRange reach = reach_of(machine, address, object_in(machine, *machine.state, pointer.object));
    store_at_run_time(machine, address_of(machine, pointer, Presence::Stored, reach), type, value,
                      {.trusts_pointer = true});
    return forget_stored(machine, pointer, value, machine.layout.getTypeStoreSize(type), reach);
  }
  const std::uint64_t size = machine.layout.getTypeStoreSize(type);
  if (accessed_object(machine, pointer, size, true).presence != Presence::Absent)
    store_at_run_time(machine, address_of(machine, pointer, Presence::Stored, bytes_at(pointer, size)), type, value,
                      {.trusts_pointer = true});
  Object& object = object_to_write(machine, pointer.object);
  object.contents.write({static_cast<std::uint64_t>(pointer.offset), size, written_as(type)}, value);
  if (!value.is_known()) note_field_name(machine, object, pointer.offset, address);
}

}  // namespace stagecraft::by_value
