#include "translator/by_value/write/addresses.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include <climits>

#include "passes/ir/queries.h"

namespace stagecraft::by_value {
namespace {

using ir::TypeKind;

llvm::StringRef name_of_type_node(const llvm::MDOperand& operand) {
  const auto* node = llvm::dyn_cast<llvm::MDNode>(operand);
  const auto* name = node != nullptr ? llvm::dyn_cast<llvm::MDString>(node->getOperand(0)) : nullptr;
  return name != nullptr ? name->getString() : "";
}

/// The builtin type that alias analysis knows by this name, or `none`.
TypeId aliased_type(const ir::TypeTable& types, llvm::StringRef name) {
  using namespace ir::builtin;
  for (const TypeId type : {Short, Int, Long, LongLong, Float, Double, LongDouble, WideChar, Char16, Char32})
    if (types[type].name == name) return type;
  return ir::none;
}

TypeId without_sign(TypeId type) {
  using namespace ir::builtin;
  return llvm::is_contained<TypeId>({UnsignedShort, Unsigned, UnsignedLong, UnsignedLongLong}, type) ? type - 1 : type;
}

bool is_same_named_type(const ir::Type& type, llvm::StringRef alias_name) {
  const std::string name = llvm::demangle(alias_name);
  llvm::StringRef written = name;
  written.consume_front("typeinfo name for ");
  return last_part_of_type(written) == last_part_of_type(type.name);
}

bool is_unsigned_operation(const llvm::Value* value) {
  using llvm::Instruction;
  const auto* operation = llvm::dyn_cast<Instruction>(value);
  if (operation == nullptr) return false;
  if (const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(operation)) return comparison->isUnsigned();
  if (llvm::isa<llvm::OverflowingBinaryOperator>(operation)) return !operation->hasNoSignedWrap();
  return llvm::is_contained<unsigned>(
      {Instruction::LShr, Instruction::UDiv, Instruction::URem, Instruction::ZExt, Instruction::UIToFP},
      operation->getOpcode());
}

bool is_like(const ir::TypeTable& types, TypeId a, TypeId b) {
  return ir::is_floating(types, a) == ir::is_floating(types, b) && ir::is_pointer(types, a) == ir::is_pointer(types, b);
}

/// The scalar of an Eigen matrix or array of fixed size, which holds nothing else. Void for any other type.
TypeId coefficient_of(const ir::TypeTable& types, TypeId type) {
  llvm::StringRef name = types.body(type).name;
  if ((name.consume_front("Eigen::Matrix<") || name.consume_front("Eigen::Array<")) && !name.contains("-1"))
    for (const TypeId scalar : {ir::builtin::Float, ir::builtin::Double, ir::builtin::Int})
      if (name.starts_with(types[scalar].name + ",")) return scalar;
  return ir::builtin::Void;
}

}  // namespace

struct Addresses::Path {
  struct Step {
    Opcode opcode;  ///< Convert leads from a complex number to its parts, and Call from a matrix to its own.
    std::int64_t index;
    TypeId type;  ///< Of what it leads to.
  };
  std::int64_t first = 0;  ///< How far the pointer itself moves.
  llvm::SmallVector<Step, 4> steps;
  llvm::SmallVector<TypeId, 2> records;
};

Access access_of(const llvm::Instruction& load_or_store) {
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(&load_or_store);
  Access access{
      .alignment =
          (load != nullptr ? load->getAlign() : llvm::cast<llvm::StoreInst>(load_or_store).getAlign()).value()};
  access.is_volatile = load_or_store.isVolatile();
  access.looks_unsigned = load != nullptr && llvm::any_of(load->users(), is_unsigned_operation);
  if (const llvm::MDNode* tag = load_or_store.getMetadata(llvm::LLVMContext::MD_tbaa)) {
    access.scalar = name_of_type_node(tag->getOperand(1));
    if (tag->getOperand(0) != tag->getOperand(1)) access.record = name_of_type_node(tag->getOperand(0));
  }
  return access;
}

TypeId builtin_type_of(const ir::TypeTable& types, const Access& access) {
  const TypeId type = aliased_type(types, access.scalar);
  return type != ir::none && access.looks_unsigned && without_sign(type + 1) == type ? type + 1 : type;
}

void subscript_first_elements(Writer& writer) {
  ir::Function& function = writer.builder.function();
  llvm::DenseSet<ValueId> arrays;
  for (const ir::Block& block : function.blocks)
    for (const ValueId id : block.operations)
      if (writer[id].opcode == Opcode::Offset && writer[writer[id].operands[0]].opcode == Opcode::Parameter)
        arrays.insert(writer[id].operands[0]);
  for (writer.block = 0; writer.block < function.blocks.size(); ++writer.block) {
    for (const ValueId id : std::exchange(function.blocks[writer.block].operations, {})) {
      const Opcode opcode = writer[id].opcode;
      if ((opcode == Opcode::Load || opcode == Opcode::Store || opcode == Opcode::FieldAddress) &&
          arrays.contains(writer[id].operands[0])) {
        const ValueId array = writer[id].operands[0];
        const ValueId first = writer.emit(Opcode::Offset, writer.type_of(array), {array, writer.index(0)});
        function.values[first].place = writer[id].place;
        function.values[id].operands[0] = first;
      }
      function.blocks[writer.block].operations.push_back(id);
    }
  }
}

std::optional<Addresses::Path> Addresses::find(Address address,
                                               llvm::function_ref<bool(TypeId, const Path&)> accepts) const {
  TypeId type = writer_.pointee_of(address.pointer);
  const auto size = static_cast<std::int64_t>(ir::size_of(types_, type));
  if (size == 0) return std::nullopt;
  Path path;
  path.first = llvm::divideFloorSigned(address.offset, size);
  for (std::uint64_t rest = address.offset - path.first * size; !types_[type].is_volatile;) {
    if (rest == 0 && accepts(type, path)) return path;
    const bool is_const = types_[type].is_const;
    const ir::Type& body = types_[type].kind == TypeKind::Array ? types_[type] : types_.body(type);
    if (const TypeId part = ir::complex_part(types_, type); part != ir::builtin::Void || body.kind == TypeKind::Array) {
      type = body.kind == TypeKind::Array ? body.element : types_.qualified(part, is_const);
      const std::uint64_t each = ir::size_of(types_, type);
      if (each == 0) break;
      path.steps.push_back({body.kind == TypeKind::Array ? Opcode::ElementAddress : Opcode::Convert,
                            static_cast<std::int64_t>(rest / each), type});
      rest %= each;
      continue;
    }
    if (const TypeId scalar = coefficient_of(types_, type); scalar != ir::builtin::Void) {
      type = types_.qualified(scalar, is_const);
      path.steps.push_back({Opcode::Call, static_cast<std::int64_t>(rest / ir::size_of(types_, type)), type});
      rest %= ir::size_of(types_, type);
      continue;
    }
    const auto field = llvm::find_if(body.fields, [&](const ir::Field& each) {
      return each.bit_width == 0 && rest - each.bit_offset / CHAR_BIT < ir::size_of(types_, each.type) &&
             scope_.can_access(type, each.name);
    });
    if (field == body.fields.end() || types_[ir::innermost_element(types_, field->type)].is_volatile) break;
    path.records.push_back(type);
    type = is_const && !field->is_mutable ? types_.qualified(field->type, true) : field->type;
    path.steps.push_back({Opcode::FieldAddress, field - body.fields.begin(), type});
    rest -= field->bit_offset / CHAR_BIT;
  }
  return std::nullopt;
}

ValueId Addresses::step(ValueId pointer, std::int64_t count) {
  return count == 0 ? pointer : writer_.emit(Opcode::Offset, writer_.type_of(pointer), {pointer, writer_.index(count)});
}

ValueId Addresses::follow(ValueId pointer, const Path& path) {
  pointer = step(pointer, path.first);
  for (const Path::Step& each : path.steps) {
    const TypeId type = types_.pointer_to(each.type);
    if (each.opcode == Opcode::Call) {
      const ir::Form data{types_[each.type].is_const ? "$c0.data()" : "$&0.data()", ir::Effects::None};
      pointer = writer_.emit(Opcode::Offset, type, {writer_.call(data, type, {pointer}), writer_.index(each.index)});
      continue;
    }
    pointer = each.opcode == Opcode::Convert ? step(writer_.convert(pointer, type), each.index)
              : each.opcode == Opcode::FieldAddress
                  ? writer_.emit(each.opcode, type, {pointer}, each.index)
                  : writer_.emit(each.opcode, type, {pointer, writer_.index(each.index)});
  }
  return pointer;
}

ValueId Addresses::decayed(ValueId pointer) {
  const ir::Type& pointee = types_[writer_.pointee_of(pointer)];
  if (pointee.kind != TypeKind::Array) return pointer;
  return writer_.emit(Opcode::ElementAddress, types_.pointer_to(pointee.element), {pointer, writer_.index(0)});
}

TypeId Addresses::type_of(Address address) {
  TypeId pointee = writer_.pointee_of(address.pointer);
  if (types_[pointee].kind == TypeKind::Array) pointee = types_[pointee].element;
  const auto size = static_cast<std::int64_t>(ir::size_of(types_, pointee));
  return address.offset == 0 || (size != 0 && address.offset % size == 0)
             ? types_.pointer_to(pointee)
             : writer_.bytes_pointer(writer_.points_to_const(address.pointer));
}

ValueId Addresses::pointer(Address address) {
  const TypeId type = type_of(address);
  const ValueId start = writer_.convert(decayed(address.pointer), type);
  if (address.offset == 0) return start;
  return step(start, address.offset / static_cast<std::int64_t>(ir::size_of(types_, types_[type].element)));
}

ValueId Addresses::pointer_as(Address address, TypeId type) {
  const TypeId wanted = types_[types_[type].element].unqualified;
  const auto path = find(address, [&](TypeId found, const Path&) { return types_[found].unqualified == wanted; });
  // A pointer to bytes may be used to walk over the whole object.
  const bool is_part = path && ir::size_of(types_, wanted) > 1;
  return writer_.convert(is_part ? follow(address.pointer, *path) : pointer(address), type);
}

ValueId Addresses::bytes(Address address, bool is_const) {
  const ValueId moved = pointer(address);
  const bool is_ready =
      ir::size_of(types_, writer_.pointee_of(moved)) == 1 && (is_const || !writer_.points_to_const(moved));
  return is_ready ? moved : writer_.convert(moved, writer_.bytes_pointer(is_const && writer_.points_to_const(moved)));
}

ValueId Addresses::element(Address address, ValueId index, llvm::Type* element, std::uint64_t stride,
                           std::uint64_t count) {
  const auto path = find(address, [&](TypeId found, const Path& way) {
    const ir::Type& type = types_[found];
    if (type.kind == TypeKind::Array && ir::size_of(types_, type.element) == stride)
      return type.count == count || (count == 0 && (way.steps.empty() || (address.offset != 0 && stride > 1)));
    return false;
  });
  if (path) {
    const ValueId array = follow(address.pointer, *path);
    return writer_.emit(Opcode::ElementAddress, types_.pointer_to(types_[writer_.pointee_of(array)].element),
                        {array, index});
  }
  ValueId start = pointer(address);
  const bool is_const = writer_.points_to_const(start);
  if (ir::size_of(types_, writer_.pointee_of(start)) != stride) {
    const bool is_number =
        element != nullptr && (element->isFloatTy() || element->isDoubleTy() || element->isIntegerTy());
    const TypeId unit = is_number && stride > 1 ? writer_.type_for(element) : ir::builtin::UnsignedChar;
    const bool fits = ir::size_of(types_, unit) == stride;
    start = writer_.convert(
        start, fits ? types_.pointer_to(types_.qualified(unit, is_const)) : writer_.bytes_pointer(is_const));
    if (!fits) {
      const ValueId factor = writer_.builder.integer(ir::builtin::Long, static_cast<std::int64_t>(stride));
      index = writer_.emit(Opcode::Multiply, ir::builtin::Long, {writer_.convert(index, ir::builtin::Long), factor});
    }
  }
  return writer_.emit(Opcode::Offset, writer_.type_of(start), {start, index});
}

ValueId Addresses::typed_pointer(Address address, TypeId type, std::uint64_t size, const Access& access) {
  const bool is_aligned = access.trusts_pointer || access.alignment >= llvm::PowerOf2Ceil(size);
  if (!is_aligned || (!llvm::isPowerOf2_64(size) && type != ir::builtin::LongDouble)) return ir::none;
  const TypeId aliased = aliased_type(types_, access.scalar);
  const auto path = find(address, [&](TypeId found, const Path& way) {
    const ir::Type& body = types_.body(found);
    if (!ir::is_scalar(types_, found) || !is_like(types_, found, type) ||
        ir::size_of(types_, found) != ir::size_of(types_, type))
      return false;
    if (access.trusts_pointer) return true;
    // A vector kernel may alias anything, but finds only coefficients there.
    if (!way.steps.empty() && way.steps.back().opcode == Opcode::Call) return true;
    const auto is_named = [&](TypeId record) { return is_same_named_type(types_.body(record), access.record); };
    if (!way.records.empty() && (access.record.empty() ? way.first != 0 : llvm::none_of(way.records, is_named)))
      return false;
    if (body.kind == TypeKind::Bool) return access.scalar == "bool" || access.scalar == "_Bool";
    if (body.kind == TypeKind::Enum) return is_same_named_type(body, access.scalar);
    if (body.kind == TypeKind::Pointer) return access.scalar.ends_with("pointer") || access.scalar.starts_with("p1 ");
    const bool is_complex_part = !way.steps.empty() && way.steps.back().opcode == Opcode::Convert;
    return (size == 1 && body.unqualified != ir::builtin::Char8) || is_complex_part ||
           without_sign(body.unqualified) == aliased;
  });
  if (path) return follow(address.pointer, *path);
  if (size == 1)
    return writer_.convert(pointer(address), writer_.bytes_pointer(writer_.points_to_const(address.pointer)));
  if (aliased == ir::none || access.trusts_pointer || !is_like(types_, aliased, type) ||
      ir::size_of(types_, aliased) != ir::size_of(types_, type))
    return ir::none;
  const TypeId cast =
      types_.pointer_to(types_.qualified(builtin_type_of(types_, access), writer_.points_to_const(address.pointer)));
  const auto each = static_cast<std::int64_t>(ir::size_of(types_, aliased));
  return address.offset % each == 0 ? step(writer_.convert(address.pointer, cast), address.offset / each)
                                    : writer_.convert(pointer(address), cast);
}

ValueId Addresses::slot_for_copies(TypeId type) {
  const auto [slot, is_new] = slots_for_copies_.try_emplace(type);
  if (is_new) slot->second = writer_.builder.add_slot(type, writer_.text("copied"));
  return slot->second;
}

ValueId Addresses::qualified_pointer(ValueId pointer, const Access& access, bool is_const) {
  if (pointer == ir::none && access.is_volatile) throw Obstacle{"it makes a volatile access"};
  if (pointer == ir::none || (is_const && !access.is_volatile)) return pointer;
  const TypeId scalar = types_[writer_.pointee_of(pointer)].unqualified;
  return writer_.convert(pointer, types_.pointer_to(types_.qualified(scalar, is_const, access.is_volatile)));
}

ValueId Addresses::load(Address address, TypeId type, std::uint64_t size, const Access& access) {
  ValueId from = qualified_pointer(typed_pointer(address, type, size, access), access, true);
  if (from == ir::none) {
    from = slot_for_copies(type);
    if (size != ir::size_of(types_, type))
      writer_.emit(Opcode::Store, ir::builtin::Void, {from, writer_.builder.integer(type, 0)});
    // Only its own slot is written.
    const std::size_t effects = writer_.written.effects;
    writer_.call_standard("string", "memcpy($0, $1, " + std::to_string(size) + ")", ir::Effects::Any, ir::builtin::Void,
                          {from, bytes(address, true)});
    writer_.written.effects = effects;
  }
  const TypeId found = types_[writer_.pointee_of(from)].unqualified;
  const ValueId value = writer_.emit(Opcode::Load, found, {from});
  if (found == ir::builtin::Bool) return writer_.convert(value, ir::builtin::UnsignedChar);
  return types_[found].kind == TypeKind::Enum ? writer_.convert(value, types_[found].element) : value;
}

void Addresses::store(Address address, TypeId type, std::uint64_t size, const Access& access,
                      llvm::function_ref<ValueId(TypeId)> value) {
  if (const ValueId to = qualified_pointer(typed_pointer(address, type, size, access), access, false); to != ir::none) {
    writer_.emit(Opcode::Store, ir::builtin::Void, {to, value(types_[writer_.pointee_of(to)].unqualified)});
    return;
  }
  const ValueId slot = slot_for_copies(type);
  writer_.emit(Opcode::Store, ir::builtin::Void, {slot, value(type)});
  writer_.call_standard("string", "memcpy($0, $1, " + std::to_string(size) + ")", ir::Effects::Any, ir::builtin::Void,
                        {bytes(address, false), slot});
}

bool Addresses::add_members(TypeId type, std::uint64_t offset, std::vector<Member>& members) const {
  const ir::Type& body = types_.body(type);
  const TypeId part = ir::complex_part(types_, type);
  if (types_[type].is_volatile) return false;
  if (ir::is_scalar(types_, type)) {
    members.push_back({offset, body.unqualified});
    return true;
  }
  if (part != ir::builtin::Void || body.kind == TypeKind::Array) {
    const TypeId element = body.kind == TypeKind::Array ? types_[type].element : part;
    for (std::uint64_t index = 0; index < (body.kind == TypeKind::Array ? body.count : 2); ++index)
      if (!add_members(element, offset + index * ir::size_of(types_, element), members)) return false;
    return true;
  }
  return body.is_c_compatible && !body.is_union && body.fields.size() == body.members.size() &&
         llvm::all_of(body.fields, [&](const ir::Field& field) {
           return field.bit_width == 0 && scope_.can_access(type, field.name) &&
                  add_members(field.type, offset + field.bit_offset / CHAR_BIT, members);
         });
}

std::optional<std::vector<Member>> Addresses::members(Address address, std::uint64_t size) {
  std::vector<Member> members;
  const auto path = find(address, [&](TypeId found, const Path&) {
    members.clear();
    return ir::size_of(types_, found) == size && add_members(found, 0, members);
  });
  return path ? std::optional(std::move(members)) : std::nullopt;
}

}  // namespace stagecraft::by_value
