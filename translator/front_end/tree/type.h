// Types, with the marks that say which parts belong to the second stage.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "translator/front_end/tree/class_traits.h"

namespace stagecraft::front {

struct Record;
struct Instance;
struct Observation;

enum class TypeKind : std::uint8_t {
  Void,
  Bool,
  Integer,
  Floating,
  Enum,
  OtherScalar,      ///< Member pointers, `nullptr_t`, vector extensions: known by name alone.
  Pointer,          ///< To `element`.
  Reference,        ///< To `element`.
  RvalueReference,  ///< To `element`.
  Array,            ///< Of `count` times `element`, which holds the qualifiers.
  Function,         ///< From `arguments` to `element`.
  Record,           ///< A class of the user's. `element` is the class around it, if that is a template's.
  Library,          ///< A class of a library's, likewise.
  Closure,          ///< The type of a lambda, as `creator` makes it.
  Constant,         ///< A template argument that is no type, spelled `name`.
  Code,             ///< `element` in the second stage: `dyn<element>`.
  Parameter,        ///< A template's parameter that stands for `element`, and may bring marks along.
};

/// A type with no Code, Parameter or creator in it is *plain*: it is the type in the plain build. A type with no
/// Parameter in it is a *shape*: it is the type in the first stage. Types are uniqued, so pointers compare them.
struct Type {
  TypeKind kind = TypeKind::Void;
  bool is_const = false;
  bool is_volatile = false;
  std::string name = {};  ///< Qualified, without template arguments.
  const Type* element = nullptr;
  std::uint64_t count = 0;
  std::vector<const Type*> arguments = {};
  bool is_template = false;  ///< Has angle brackets, even if `arguments` is empty.
  bool is_variadic = false;
  bool is_noexcept = false;
  bool has_destructor = false;  ///< One that is not trivial.
  bool is_member_pointer = false;
  Record* record = nullptr;
  Instance* creator = nullptr;

  // Set by the table.
  Traits traits = {};    ///< Of a library's class.
  bool is_view = false;  ///< It has Trait::View.
  const Type* plain = nullptr;
  const Type* unqualified = nullptr;
  /// Of a bare class: what the guard has seen its destructor do.
  mutable const Observation* destruction = nullptr;

  bool is(TypeKind wanted) const { return kind == wanted; }
  bool is_arithmetic() const { return is(TypeKind::Bool) || is(TypeKind::Integer) || is(TypeKind::Floating); }
  bool is_scalar() const {
    return is_arithmetic() || is(TypeKind::Enum) || is(TypeKind::OtherScalar) || is(TypeKind::Pointer);
  }
  bool is_reference() const { return is(TypeKind::Reference) || is(TypeKind::RvalueReference); }
  bool is_class() const { return is(TypeKind::Record) || is(TypeKind::Library) || is(TypeKind::Closure); }
  bool is_library(std::string_view wanted) const { return is(TypeKind::Library) && name == wanted; }
  bool has(Trait trait) const { return traits.has(trait); }
  bool is_function_pointer() const { return is(TypeKind::Pointer) && element->is(TypeKind::Function); }
  /// The element of an array of any rank, which bears its qualifiers; any other type itself.
  const Type* innermost() const { return is(TypeKind::Array) ? element->innermost() : this; }
  /// Const, or an array of const.
  bool is_read_only() const { return innermost()->is_const; }
  /// What a reference refers to; any other type itself.
  const Type* referred() const { return is_reference() ? element : this; }
  /// The plain type without qualifiers.
  const Type* bare() const { return plain->unqualified; }
};

class TypeTable {
 public:
  const Type* intern(Type type);

  const Type* qualified(const Type* type, bool is_const, bool is_volatile = false);
  /// `type`, with the qualifiers of `model` added.
  const Type* qualified_as(const Type* type, const Type* model);
  const Type* pointer_to(const Type* type) { return intern({.kind = TypeKind::Pointer, .element = type}); }
  const Type* reference_to(const Type* type, TypeKind kind = TypeKind::Reference);
  /// `type` as one second-stage object.
  const Type* second(const Type* type);

  /// `type` with `change` applied to its element and to each of its arguments.
  template <class Change>
  const Type* rebuild(const Type* type, Change change) {
    Type result = *type;
    if (result.element != nullptr) result.element = change(result.element);
    for (const Type*& argument : result.arguments) argument = change(argument);
    return result.is_reference() ? reference_to(result.element, result.kind) : intern(std::move(result));
  }

 private:
  using Key = std::tuple<TypeKind, unsigned, std::string, const Type*, std::uint64_t, std::vector<const Type*>, Record*,
                         Instance*>;
  const Type* without_marks(const Type* type);

  std::map<Key, std::unique_ptr<Type>> types_;
};

/// Whether `test` holds for `type` or for a type that it is built from. Does not look inside Code.
template <class Test>
bool any_part(const Type* type, Test test) {
  if (test(type)) return true;
  if (type->is(TypeKind::Code)) return false;
  if (type->element != nullptr && any_part(type->element, test)) return true;
  for (const Type* argument : type->arguments) {
    if (any_part(argument, test)) return true;
  }
  return false;
}

/// Carries the marks of some types over to the types that a library derives from them: from `vector<dyn<int>>` to
/// its iterator, say.
class Marks {
 public:
  explicit Marks(TypeTable& types) : types_(&types) {}

  void learn(const Type* marked);
  const Type* apply(const Type* plain) const;
  /// Whether some cell has this scalar type; whether some first-stage part has.
  bool has_cell(const Type* plain) const;
  bool has_first(const Type* plain) const;
  bool has_cells() const;

 private:
  TypeTable* types_;
  std::map<const Type*, const Type*> marked_;
  std::vector<const Type*> first_;
  std::vector<const Type*> first_classes_;
};

inline bool is_iterator(const Type* type) { return type->is_class() && type->name.ends_with("iterator"); }
/// Of an array, or of a class that is like one.
inline std::optional<std::uint64_t> fixed_length(const Type* type) {
  if (type->has(Trait::Array)) return std::stoull(type->arguments[1]->name);
  return type->is(TypeKind::Array) ? std::optional(type->count) : std::nullopt;
}
inline bool is_text_view(const Type* type) { return type->is_view && type->has(Trait::Text); }

}  // namespace stagecraft::front
