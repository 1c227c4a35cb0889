#include "translator/trace/objects.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "passes/ir/queries.h"

namespace stagecraft::trace {
namespace {

/// Objects up to this size are filled part by part, which the passes can see through.
constexpr std::uint64_t small_object_bytes = 128;

/// A type's name as it stands in the text of a form.
std::string name_in_form(const Cursor& cursor, ir::TypeId type) {
  std::string name;
  for (const char character : cursor.types().body(type).name) name.append(character == '$' ? 2 : 1, character);
  return name;
}

void construct(Cursor& cursor, const Operand& variable, const std::string& arguments,
               llvm::ArrayRef<ir::ValueId> holes) {
  const bool is_array = cursor.types()[variable.type].kind == ir::TypeKind::Array;
  if (is_array && !holes.empty())
    cursor.refuse("a second-stage array of class objects cannot be copied; use std::array instead");
  const std::string text = is_array ? "{}" : name_in_form(cursor, variable.type) + "(" + arguments + ")";
  llvm::SmallVector<ir::ValueId, 2> operands = {cursor.address(variable)};
  llvm::append_range(operands, holes);
  cursor.append(ir::Opcode::Construct, ir::builtin::Void, operands, cursor.catalog().form({.text = text}));
}

/// Calls memset or memmove on the whole of the object.
void call_on_bytes(Cursor& cursor, const std::string& function, ir::ValueId object, ir::ValueId source) {
  const std::string call = function + "($0, $1, $2)";
  const ir::Form form{.text = "__builtin_" + call, .c_text = call, .c_callee = function, .c_header = "string.h"};
  const auto size = static_cast<std::int64_t>(ir::size_of(cursor.types(), cursor.pointee_of(object)));
  const ir::TypeKind element = cursor.types()[ir::innermost_element(cursor.types(), cursor.pointee_of(object))].kind;
  // The size holds only where pointers are as wide as they are here.
  if (element == ir::TypeKind::Pointer || element == ir::TypeKind::Record)
    cursor.catalog().module().semantics.word_use = ir::WordUse::Arithmetic;
  const ir::ValueId bytes = cursor.convert(cursor.writable(object), cursor.types().pointer_to(ir::builtin::Void));
  cursor.append(ir::Opcode::Call, ir::builtin::Void,
                {bytes, source, cursor.builder().integer(ir::builtin::UnsignedLong, size)},
                cursor.catalog().form(form));
}

bool has_plain_fields(const ir::Type& record) {
  return record.is_c_compatible && !record.is_union && record.fields.size() == record.members.size() &&
         llvm::none_of(record.members, [](const ir::Field& member) { return member.name.empty(); });
}

bool is_volatile(const Cursor& cursor, ir::ValueId object) {
  return cursor.types()[ir::innermost_element(cursor.types(), cursor.pointee_of(object))].is_volatile;
}

/// A volatile object gets an access to each of its parts, however many there are.
bool goes_part_by_part(const Cursor& cursor, ir::ValueId object) {
  const ir::TypeId type = cursor.pointee_of(object);
  return ir::size_of(cursor.types(), type) <= small_object_bytes || is_volatile(cursor, object);
}

void fill_with_zeros(Cursor& cursor, ir::ValueId object) {
  const ir::TypeId id = cursor.types()[cursor.pointee_of(object)].unqualified;
  const ir::Type& type = cursor.types()[id];
  const bool is_split = goes_part_by_part(cursor, object);
  if (type.kind == ir::TypeKind::Array && is_split) {
    for (std::int64_t i = 0; i < static_cast<std::int64_t>(type.count); ++i)
      fill_with_zeros(cursor, cursor.element_address(object, cursor.builder().integer(ir::builtin::Int, i)));
  } else if (type.kind == ir::TypeKind::Record && is_split && has_plain_fields(type)) {
    for (std::uint32_t i = 0; i < type.fields.size(); ++i) fill_with_zeros(cursor, cursor.field_address(object, i));
  } else if (type.kind == ir::TypeKind::Record && !type.is_c_compatible) {
    const std::uint32_t form = cursor.catalog().form({.text = name_in_form(cursor, id) + "()"});
    cursor.store(object, cursor.append(ir::Opcode::Call, id, {}, form));
  } else if (type.kind == ir::TypeKind::Array || type.kind == ir::TypeKind::Record) {
    call_on_bytes(cursor, "memset", object, cursor.zero(ir::builtin::Int));
  } else {
    cursor.store(object, cursor.zero(id));
  }
}

void copy_bytes(Cursor& cursor, ir::ValueId to, ir::ValueId from) {
  const ir::Type& type = cursor.types()[cursor.pointee_of(to)];
  if (type.kind != ir::TypeKind::Array) {
    cursor.store(to, cursor.load(from));
  } else if (!goes_part_by_part(cursor, to) && !is_volatile(cursor, from)) {
    const ir::TypeId bytes = cursor.types().pointer_to(cursor.types().qualified(ir::builtin::Void, true));
    call_on_bytes(cursor, "memmove", to, cursor.convert(from, bytes));
  } else {
    for (std::int64_t i = 0; i < static_cast<std::int64_t>(type.count); ++i) {
      const ir::ValueId index = cursor.builder().integer(ir::builtin::Int, i);
      const ir::ValueId source = cursor.element_address(from, index);
      copy_bytes(cursor, cursor.element_address(to, index), source);
    }
  }
}

}  // namespace

void declare_object(Cursor& cursor, const Operand& variable) {
  if (cursor.catalog().is_trivial(variable.type)) {
    cursor.write(variable, ir::none);
  } else {
    construct(cursor, variable, "", {});
  }
}

void value_initialize_object(Cursor& cursor, const Operand& variable, bool is_zeroed) {
  if (!cursor.catalog().is_trivial(variable.type)) {
    construct(cursor, variable, "", {});
  } else if (variable.slot() == ir::none) {
    cursor.write(variable, cursor.zero(variable.type));
  } else if (is_zeroed) {
    fill_with_zeros(cursor, cursor.address(variable));
  } else {
    // The elements have a constructor, or default member initializers.
    const ir::TypeId element = ir::innermost_element(cursor.types(), variable.type);
    const std::uint32_t form = cursor.catalog().form({.text = name_in_form(cursor, element) + "()"});
    for (std::vector<ir::ValueId> pending = {cursor.address(variable)}; !pending.empty();) {
      const ir::ValueId object = pending.back();
      pending.pop_back();
      const ir::Type& type = cursor.types()[cursor.pointee_of(object)];
      if (type.kind != ir::TypeKind::Array) cursor.store(object, cursor.append(ir::Opcode::Call, element, {}, form));
      for (auto i = static_cast<std::int64_t>(type.count); i-- > 0;)
        pending.push_back(cursor.element_address(object, cursor.builder().integer(ir::builtin::Int, i)));
    }
  }
}

void copy_object(Cursor& cursor, const Operand& to, const Operand& from, bool is_move) {
  const ir::TypeKind kind = cursor.types()[to.type].kind;
  const bool is_same = to.type == from.type;
  const bool is_from_class = cursor.types()[from.type].kind == ir::TypeKind::Record && !from.by_address;
  const bool is_trivial = cursor.catalog().is_trivial(to.type);
  if (to.kind == Kind::NewPlace || (kind != ir::TypeKind::Array && kind != ir::TypeKind::Record && !is_from_class) ||
      (kind == ir::TypeKind::Record && is_trivial && is_same)) {
    cursor.write(to, cursor.read(from));
    return;
  }
  if (kind == ir::TypeKind::Array && is_trivial) {
    copy_bytes(cursor, cursor.address(to), cursor.address(from));
    return;
  }

  // A constructor, an assignment operator or a conversion function has to run.
  const bool is_object = is_same || (is_from_class && !cursor.catalog().is_trivial(from.type));
  const ir::ValueId source = is_object ? cursor.address(from) : cursor.read(from);
  const bool is_moved = is_move && !cursor.types()[cursor.pointee_of(source)].is_const;
  const auto hole = [&](const std::string& number) {
    if (is_moved) return "std::move($&" + number + ")";
    return (is_object ? "$c" : "$") + number;
  };
  if (is_trivial) {
    if (kind == ir::TypeKind::Pointer)
      cursor.refuse("convert this second-stage object to a pointer by an explicit cast");
    const std::string text = "static_cast<" + name_in_form(cursor, to.type) + ">(" + hole("0") + ")";
    cursor.write(to, cursor.append(ir::Opcode::Call, to.type, {source}, cursor.catalog().form({.text = text})));
  } else if (to.is_new() || kind == ir::TypeKind::Array) {
    construct(cursor, to, hole("0"), {source});
  } else {
    cursor.append(ir::Opcode::Call, ir::builtin::Void, {cursor.writable(cursor.address(to)), source},
                  cursor.catalog().form({.text = "$&0 = " + hole("1")}));
  }
}

}  // namespace stagecraft::trace
