// Turns a run-time pointer and an offset in bytes back into elements and members.
//
// Generated code must be right under strict aliasing. So a member is named only where the source's own access was to
// that type, within that class. Otherwise the pointer is cast to the type that the source accessed, or bytes are
// copied.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <vector>

#include "translator/by_value/program/entry_scope.h"
#include "translator/by_value/write/writer.h"

namespace stagecraft::by_value {

struct Address {
  ValueId pointer;
  std::int64_t offset = 0;
};

/// What the source says of the object that it reads or writes.
struct Access {
  llvm::StringRef scalar = {};  ///< Its type, as Clang's type-based alias analysis names it. Empty for any.
  llvm::StringRef record = {};  ///< Likewise the class that it is named as a member of, if any.
  std::uint64_t alignment = 1;
  /// The pointer's own type is right: it points to a slot of ours, or a whole object of its type is copied.
  bool trusts_pointer = false;
  bool looks_unsigned = false;  ///< By what is done with the value. It only saves casts.
  bool is_volatile = false;
};

Access access_of(const llvm::Instruction& load_or_store);
/// `none` unless it is to an arithmetic type of more than a byte.
TypeId builtin_type_of(const ir::TypeTable& types, const Access& access);

/// Turns `*p` into `p[0]` for each parameter that has other elements too. For a function that is finished.
void subscript_first_elements(Writer& writer);

/// A scalar within an object.
struct Member {
  std::uint64_t offset;
  TypeId type;
};

class Addresses {
 public:
  Addresses(Writer& writer, const EntryScope& scope) : writer_(writer), types_(writer.types), scope_(scope) {}

  /// One pointer, of the type that `type_of` gives.
  ValueId pointer(Address address);
  TypeId type_of(Address address);
  ValueId pointer_as(Address address, TypeId type);
  ValueId bytes(Address address, bool is_const);
  /// Adds `index` steps of `element`. `count` is the length of the array that the source subscripts, or 0.
  ValueId element(Address address, ValueId index, llvm::Type* element, std::uint64_t stride, std::uint64_t count);

  /// `type` tells the size, and whether the value is an integer, a floating number or a pointer. No result is an enum.
  ValueId load(Address address, TypeId type, std::uint64_t size, const Access& access);
  /// `value` makes what is stored, in the type that it is asked for.
  void store(Address address, TypeId type, std::uint64_t size, const Access& access,
             llvm::function_ref<ValueId(TypeId)> value);

  /// The scalars of the object of `size` bytes that the pointer's type has there, if they can all be named.
  std::optional<std::vector<Member>> members(Address address, std::uint64_t size);

 private:
  struct Path;
  /// To the outermost part that begins at the address and is accepted.
  std::optional<Path> find(Address address, llvm::function_ref<bool(TypeId, const Path&)> accepts) const;
  ValueId follow(ValueId pointer, const Path& path);
  /// A pointer to a scalar that the access may go through, or `none`.
  ValueId typed_pointer(Address address, TypeId type, std::uint64_t size, const Access& access);
  /// The pointer to go through, from what `typed_pointer` has given.
  ValueId qualified_pointer(ValueId pointer, const Access& access, bool is_const);
  bool add_members(TypeId type, std::uint64_t offset, std::vector<Member>& members) const;
  /// The slot through which `memcpy` moves each value of a type.
  ValueId slot_for_copies(TypeId type);
  ValueId decayed(ValueId pointer);
  ValueId step(ValueId pointer, std::int64_t count);

  Writer& writer_;
  ir::TypeTable& types_;
  const EntryScope& scope_;
  std::map<TypeId, ValueId> slots_for_copies_;
};

}  // namespace stagecraft::by_value
