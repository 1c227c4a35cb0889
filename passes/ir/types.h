// The types of the second stage, uniqued in one table.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace stagecraft::ir {

using TypeId = std::uint32_t;

/// The types that every table starts with: each enumerator is a TypeId.
namespace builtin {
enum : TypeId {  // NOLINT(performance-enum-size)
  Void,
  Bool,
  Char,
  SignedChar,
  UnsignedChar,
  Short,
  UnsignedShort,
  Int,
  Unsigned,
  Long,
  UnsignedLong,
  LongLong,
  UnsignedLongLong,
  Int128,
  UnsignedInt128,
  WideChar,
  Char8,
  Char16,
  Char32,
  Float,
  Double,
  LongDouble,
  NullPointer,
  Count
};
}  // namespace builtin

enum class TypeKind : std::uint8_t {
  Void,
  Bool,
  Integer,
  Floating,
  Enum,      ///< `element` is the underlying type. Only Convert, Equal and NotEqual compute with it.
  Pointer,   ///< To `element`.
  Array,     ///< Of `count` times `element`. Qualifiers stand on the element.
  Function,  ///< From `parameters` to `element`.
  Record,    ///< A struct, class or union, identified by its name.
  Opaque,    ///< Copied and compared, and otherwise known by name alone: member pointers, `std::nullptr_t`.
};

struct Field {
  std::string name;
  TypeId type = 0;
  std::uint64_t bit_offset = 0;
  unsigned bit_width = 0;  ///< Not zero for a bit-field.
  bool is_mutable = false;
};

struct Enumerator {
  std::string name;  ///< Qualified, as the entry would write it.
  std::int64_t value = 0;
};

struct Type {
  TypeKind kind = TypeKind::Void;
  bool is_const = false;
  bool is_volatile = false;
  TypeId unqualified = 0;  ///< Holds the body of a record or enum.
  std::string name = {};   ///< C++ spelling of a named type. With a declarator it goes wholly on the left.
  unsigned bits = 0;       ///< Of a bool, integer, floating, enum or pointer type.
  bool is_signed = false;
  TypeId element = 0;
  std::uint64_t count = 0;
  std::vector<TypeId> parameters = {};
  bool is_variadic = false;
  bool is_noexcept = false;
  std::vector<Enumerator> enumerators = {};

  // A record gets these after it is named, so that it can point to itself.
  bool is_complete = false;
  bool is_union = false;
  bool is_trivial = true;    ///< Copied as bytes, assignable and without a destructor: it may be an SSA value.
  bool shows_moves = false;  ///< Copying or moving one runs the user's code, so no move may be added.
  bool destructor_throws = false;
  bool is_c_compatible = false;    ///< `members` says all that there is to say about it.
  bool overloads_address = false;  ///< A unary `&` may call a function.
  std::uint64_t size = 0;          ///< In bytes.
  std::uint64_t alignment = 0;
  /// What can follow a dot, with the fields of bases and of anonymous members too. FieldAddress indexes this. Fields
  /// whose bits overlap are in a union. Empty for a library class that hides its data.
  std::vector<Field> fields = {};
  /// The members as they are declared. An anonymous struct or union has an empty name.
  std::vector<Field> members = {};
};

/// What differs between the targets that a first stage can serve.
struct DataModel {
  unsigned word_bits = 64;  ///< Of `long` and of pointers.
  bool is_char_signed = true;
  bool is_wide_char_signed = true;
};

class TypeTable {
 public:
  TypeTable() : TypeTable(DataModel()) {}
  explicit TypeTable(const DataModel& model);

  /// `std::ptrdiff_t`.
  TypeId difference() const { return types_[builtin::Long].bits == 64 ? builtin::Long : builtin::Int; }
  /// `std::int64_t` or `std::uint64_t`.
  TypeId wide_integer(bool is_signed) const {
    return (types_[builtin::Long].bits == 64 ? builtin::Long : builtin::LongLong) + (is_signed ? 0 : 1);
  }

  const Type& operator[](TypeId id) const { return types_[id]; }
  std::size_t size() const { return types_.size(); }

  TypeId qualified(TypeId type, bool is_const, bool is_volatile = false);
  TypeId pointer_to(TypeId pointee);
  TypeId array_of(TypeId element, std::uint64_t count);
  TypeId function(TypeId result, std::vector<TypeId> parameters, bool is_variadic, bool is_noexcept = false);
  /// The record, enum or opaque type of this name, made on first use.
  TypeId named(TypeKind kind, const std::string& name);
  /// For giving a named type its body.
  Type& definition(TypeId id) { return types_[types_[id].unqualified]; }
  /// The unqualified form of a type, which holds the body of a named one.
  const Type& body(TypeId id) const { return types_[types_[id].unqualified]; }

 private:
  TypeId intern(const std::string& key, Type type);

  std::deque<Type> types_;
  std::map<std::string, TypeId> by_key_;
};

}  // namespace stagecraft::ir
