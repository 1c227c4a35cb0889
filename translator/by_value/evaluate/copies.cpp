// `memcpy`, `memset`, and copies of whole objects.
#include <llvm/ADT/StringExtras.h>

#include <climits>

#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// Up to this many bytes are copied scalar by scalar.
constexpr std::uint64_t longest_split_copy = 256;
/// Up to this many known scalars in a row are stored one by one.
constexpr std::uint64_t longest_spelled_run = 16;

llvm::Type* llvm_type_of(Machine& machine, WrittenAs kind, std::uint64_t size) {
  llvm::LLVMContext& context = machine.program.module().getContext();
  if (kind == WrittenAs::Pointer && size == 8) return llvm::PointerType::getUnqual(context);
  if (kind == WrittenAs::Floating && size == 4) return llvm::Type::getFloatTy(context);
  if (kind == WrittenAs::Floating && size == 8) return llvm::Type::getDoubleTy(context);
  if (kind == WrittenAs::Floating && size == 10) return llvm::Type::getX86_FP80Ty(context);
  return llvm::Type::getIntNTy(context, size * CHAR_BIT);
}

Contents::Extent extent_of(const Machine& machine, const Member& member) {
  const ir::TypeTable& types = machine.writer.types;
  const WrittenAs kind = ir::is_pointer(types, member.type)    ? WrittenAs::Pointer
                         : ir::is_floating(types, member.type) ? WrittenAs::Floating
                                                               : WrittenAs::Integer;
  return {member.offset, member.type == ir::builtin::LongDouble ? 10 : ir::size_of(types, member.type), kind};
}

void call_memory_function(Machine& machine, const std::string& name, ValueId to, ValueId from, const Value& size) {
  const ValueId length = runtime_as(machine, size, ir::builtin::UnsignedLong);
  machine.writer.call_standard("string", name + "($0, $1, $2)", ir::Effects::Any, ir::builtin::Void,
                               {to, from, length});
}

void write_known_run(Machine& machine, Address to, const Contents& contents, std::uint64_t begin, std::uint64_t end) {
  Writer& writer = machine.writer;
  std::string bytes;
  for (std::uint64_t at = begin; at < end; ++at) bytes += static_cast<char>(contents.byte_at(at));
  const ValueId target = machine.addresses.bytes({to.pointer, to.offset + static_cast<std::int64_t>(begin)}, false);
  const Value size = Value::number(64, end - begin);
  if (llvm::all_equal(bytes))
    return call_memory_function(machine, "memset", target, writer.index(contents.byte_at(begin)), size);
  if (end - begin > limits::table_elements)
    throw Obstacle{"the second stage needs a large object that was computed at build time"};
  if (llvm::all_of(bytes, [](char byte) { return llvm::isPrint(byte) || byte == '\n'; }))
    return call_memory_function(machine, "memcpy", target, writer.builder.string(writer.text(bytes)), size);
  const TypeId pointee = writer.types[ir::innermost_element(writer.types, writer.pointee_of(to.pointer))].unqualified;
  const std::uint64_t each = ir::is_integer(writer.types, pointee) ? ir::size_of(writer.types, pointee) : 1;
  const std::uint64_t unit = (end - begin) % each == 0 ? each : 1;
  std::vector<llvm::APInt> numbers;
  for (std::uint64_t at = begin; at < end; at += unit) numbers.push_back(contents.read(at, unit).bits);
  const ValueId table = writer.table(unit == 1 ? ir::builtin::UnsignedChar : pointee, numbers, "");
  call_memory_function(machine, "memcpy", target, machine.addresses.pointer({table}), size);
}

/// The scalar to store next: the one that was written there, or else one element of what the pointer points to.
Contents::Extent next_scalar(Machine& machine, Address to, const Contents& contents, std::uint64_t at,
                             bool trusts_pointer) {
  const ir::TypeTable& types = machine.writer.types;
  const TypeId element = ir::innermost_element(types, machine.writer.pointee_of(to.pointer));
  Contents::Extent extent = contents.scalar_at(at);
  if (extent.offset != at) extent = {at, 1};
  if (ir::is_scalar(types, element) && (trusts_pointer || ir::size_of(types, element) == 1)) {
    const Contents::Extent own = extent_of(machine, {at, element});
    const bool is_plain = at + own.size <= contents.size() && !contents.has(Contents::Kind::InCell, at, own.size) &&
                          !contents.has(Contents::Kind::Undefined, at, own.size);
    if (is_plain && (to.offset + at) % own.size == 0) return own;
  }
  return extent;
}

std::vector<Contents::Extent> pieces_to_read(Machine& machine, std::uint64_t size, llvm::Type* like) {
  std::vector<Contents::Extent> pieces;
  std::uint64_t at = 0;
  const auto fill_until = [&](std::uint64_t end) {
    for (; at < end; at += pieces.back().size)
      pieces.push_back({at, std::min<std::uint64_t>({8, llvm::bit_floor(end - at), at == 0 ? 8 : at & -at})});
  };
  if (like != nullptr && machine.layout.getTypeAllocSize(like) == size) {
    for (const Leaf& leaf : leaves_of(like, machine.layout)) {
      // What looks like padding may belong to another member of a union.
      fill_until(leaf.offset);
      if (leaf.type->isFloatTy() || leaf.type->isDoubleTy() || leaf.type->isPointerTy() || leaf.type->isIntegerTy(32)) {
        pieces.push_back({at, machine.layout.getTypeStoreSize(leaf.type), written_as(leaf.type)});
        at += pieces.back().size;
      }
    }
  }
  fill_until(size);
  return pieces;
}

bool is_plainly_tracked(Machine& machine, const Value& pointer) {
  return is_tracked(machine, pointer) && !pointer.is_indexed();
}

/// Readies an object for a write at run time, after which its bytes there are no longer known.
ValueId overwritten(Machine& machine, const Value& to, const Value& size) {
  if (size.is_number()) require_real_pointer(to);
  if (to.is_number()) throw Obstacle{"it copies to a null or absolute address"};
  if (!is_tracked(machine, to)) return machine.addresses.bytes(address_of(machine, to, Presence::Exposed), false);
  if (to.object.area == Area::Global) require_global_access(machine, to.object, true);
  const ValueId target = machine.addresses.bytes(address_of(machine, to, Presence::Stored), false);
  const std::uint64_t length = size.is_number() ? size.bits_at(64).getZExtValue() : 0;
  if (!to.is_indexed()) accessed_object(machine, to, length, true);
  Contents& contents = object_to_write(machine, to.object).contents;
  const std::uint64_t begin = to.is_indexed() ? 0 : to.offset;
  contents.fill(begin, to.is_indexed() || length == 0 ? contents.size() - begin : length, Contents::Kind::Unknown);
  return target;
}

/// Scalar by scalar, so that the source needs no copy in the second stage, and the rest of the array stays known.
void write_element(Machine& machine, const Value& to, const Contents& contents) {
  for (std::uint64_t at = 0; at < contents.size();) {
    Contents::Extent extent = contents.scalar_at(at);
    if (extent.offset != at) extent = {at, 1};
    store(machine, moved(to, static_cast<std::int64_t>(at)), llvm_type_of(machine, extent.type, extent.size),
          contents.read(at, extent.size), {});
    at += extent.size;
  }
}

}  // namespace

void write_memory(Machine& machine, const Value& to, const Contents& contents, bool is_whole_object) {
  require_real_pointer(to);
  if (!is_tracked(machine, to)) {
    const Address target = address_of(machine, to, Presence::Exposed);
    const auto members = is_whole_object ? machine.addresses.members(target, contents.size()) : std::nullopt;
    if (!members) write_out(machine, target, contents, false);
    for (const Member& member : members.value_or(std::vector<Member>())) {
      const Contents::Extent extent = extent_of(machine, member);
      const Value value = contents.read(extent.offset, extent.size);
      if (value.is(Value::Kind::Undefined)) continue;
      machine.addresses.store({target.pointer, target.offset + static_cast<std::int64_t>(extent.offset)}, member.type,
                              extent.size, {.trusts_pointer = true},
                              [&](TypeId type) { return runtime_as(machine, value, type); });
    }
    return note_runtime_store(machine);
  }
  if (accessed_object(machine, to, contents.size(), true).presence != Presence::Absent)
    write_to_slots(machine, to.object, to.offset, contents);
  object_to_write(machine, to.object).contents.paste(to.offset, contents);
}

void write_out(Machine& machine, Address to, const Contents& contents, bool trusts_pointer) {
  machine.spend(contents.size() / 8);
  for (std::uint64_t at = 0, run_end = 0; at < contents.size();) {
    if (contents.kind_at(at) == Contents::Kind::Undefined) {
      ++at;
      continue;
    }
    const Contents::Extent extent = next_scalar(machine, to, contents, at, trusts_pointer);
    for (run_end = std::max(run_end, at);
         run_end < contents.size() && contents.kind_at(run_end) == Contents::Kind::Known;)
      ++run_end;
    const bool is_typed = trusts_pointer || extent.size == 1;
    if (run_end - at > (is_typed ? longest_spelled_run * extent.size : extent.size) ||
        (run_end - at > 4 && extent.size == 1)) {
      write_known_run(machine, to, contents, at, run_end);
      at = run_end;
      continue;
    }
    const Value value = contents.read(at, extent.size);
    machine.addresses.store({to.pointer, to.offset + static_cast<std::int64_t>(at)},
                            machine.writer.type_for(llvm_type_of(machine, extent.type, extent.size)), extent.size,
                            {.trusts_pointer = trusts_pointer},
                            [&](TypeId type) { return runtime_as(machine, value, type); });
    at += extent.size;
  }
}

Contents read_memory(Machine& machine, const Value& from, std::uint64_t size, bool is_whole_object, llvm::Type* like) {
  if (is_plainly_tracked(machine, from)) {
    const Contents& source = accessed_object(machine, from, size, false).contents;
    machine.spend(size / 32);
    note_known_read(machine, from);
    if (!source.has(Contents::Kind::Unknown, from.offset, size)) return source.slice(from.offset, size);
  }
  std::optional<std::vector<Member>> members;
  if (is_whole_object && !is_tracked(machine, from) && !from.is_number())
    members = machine.addresses.members(address_of(machine, from, Presence::Exposed), size);
  std::vector<Contents::Extent> pieces;
  for (const Member& member : members.value_or(std::vector<Member>())) pieces.push_back(extent_of(machine, member));
  if (!members) pieces = pieces_to_read(machine, size, like);
  Contents result(size);
  for (const Contents::Extent& piece : pieces) {
    result.write(piece, load(machine, moved(from, static_cast<std::int64_t>(piece.offset)),
                             llvm_type_of(machine, piece.type, piece.size), {.trusts_pointer = members.has_value()}));
  }
  return result;
}

void copy_memory(Machine& machine, const Value& to, const Value& from, const Value& size, bool is_whole_object) {
  const std::uint64_t length = size.is_number() ? size.bits_at(64).getZExtValue() : 0;
  if (size.is_number() && length == 0) return;
  if (size.is_number()) regret_index(machine, to);
  if (length != 0 && length <= std::min<std::uint64_t>(to.scale, longest_split_copy) && is_tracked(machine, to))
    return write_element(machine, to, read_memory(machine, from, length, is_whole_object, nullptr));
  const auto is_known = [&] {
    return is_plainly_tracked(machine, from) &&
           !accessed_object(machine, from, length, false).contents.has(Contents::Kind::Unknown, from.offset, length);
  };
  const auto has_members = [&](const Value& pointer) {
    return is_whole_object && pointer.is(Value::Kind::Runtime) &&
           machine.addresses.members(address_of(machine, pointer, Presence::Exposed), length);
  };
  const auto is_long_named_constant = [&] {
    if (length <= longest_split_copy || is_tracked(machine, to) || from.object.area != Area::Global) return false;
    return kind_of_global(machine, from.object) == GlobalKind::Constant &&
           machine.scope.variable(*llvm::cast<llvm::GlobalVariable>(machine.globals[from.object.index].symbol));
  };
  if (length != 0 && !to.is_indexed() &&
      ((is_known() && !is_long_named_constant()) ||
       (length <= longest_split_copy && (is_tracked(machine, to) || (has_members(to) && has_members(from)))))) {
    llvm::Type* like =
        is_tracked(machine, to) && to.offset == 0 ? accessed_object(machine, to, length, true).type : nullptr;
    return write_memory(machine, to, read_memory(machine, from, length, is_whole_object, like), is_whole_object);
  }
  // A null pointer may come with a size that is zero at run time.
  if (from.is_number()) throw Obstacle{"it copies from a null or absolute address"};
  if (size.is_number()) regret_index(machine, from);
  const ValueId source = machine.addresses.bytes(address_to_read(machine, from), true);
  const auto is_unreachable = [&](const Value& pointer) {
    return is_tracked(machine, pointer) &&
           object_in(machine, *machine.state, pointer.object).presence != Presence::Exposed;
  };
  const bool are_apart = to.kind == from.kind
                             ? is_tracked(machine, to) && is_tracked(machine, from) && to.object != from.object
                             : is_unreachable(to) || is_unreachable(from);
  call_memory_function(machine, are_apart ? "memcpy" : "memmove", overwritten(machine, to, size), source, size);
  if (!is_tracked(machine, from)) note_runtime_load(machine);
  if (!is_tracked(machine, to)) note_runtime_store(machine);
}

void set_memory(Machine& machine, const Value& to, const Value& byte, const Value& size) {
  const std::uint64_t length = size.is_number() ? size.bits_at(64).getZExtValue() : 0;
  if (size.is_number() && length == 0) return;
  if (size.is_number()) regret_index(machine, to);
  if (length != 0 && byte.is_number() && is_plainly_tracked(machine, to)) {
    accessed_object(machine, to, length, true);
    machine.spend(length / 32);
    Contents contents(length);
    contents.fill(0, length, Contents::Kind::Known, byte.bits_at(CHAR_BIT).getZExtValue());
    return write_memory(machine, to, contents, false);
  }
  const ValueId filler = extended_integer(machine, byte, CHAR_BIT, false, ir::builtin::Int);
  call_memory_function(machine, "memset", overwritten(machine, to, size), filler, size);
  if (!is_tracked(machine, to)) note_runtime_store(machine);
}

}  // namespace stagecraft::by_value
