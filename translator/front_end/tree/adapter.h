// The one interface through which the front end learns about libraries. Each file in libraries/ implements it, and
// registers itself. The front end asks every adapter, so one answers only for its own classes and functions, and leaves
// the defaults for the rest. See docs/adapters.md.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "passes/support/cpp_text.h"
#include "translator/front_end/tree/class_traits.h"

namespace stagecraft::front {

struct Binding;
struct Body;
struct Expr;
struct Function;
struct LibraryCall;
struct Program;
struct Type;
class TypeTable;
struct Value;
struct Walk;

/// Where a library lives. What is declared there is not the user's code, even if a plain -I has found it.
struct Home {
  std::string_view space = {};         ///< Its outermost namespace.
  std::string_view folder = {};        ///< A part of the path of each of its headers.
  std::string_view macro_prefix = {};  ///< Of the macros that configure it.
  bool is_stateless = false;           ///< It keeps no address that it is given in state of its own.
};

/// The value of an enumerator in the base class of this name, of the class that is asked about.
using BaseConstants = llvm::function_ref<std::optional<std::int64_t>(llvm::StringRef base, llvm::StringRef name)>;
using SpellType = llvm::function_ref<std::string(const Type*)>;

class Adapter {
 public:
  virtual ~Adapter() = default;

  // What it is.
  virtual std::vector<Home> homes() const { return {}; }
  /// Where only the name is known, the type has no arguments.
  virtual Traits traits_of(const Type& /*type*/) const { return {}; }
  /// Sets the fields that tree.h lists for a library's function.
  virtual void describe(Function& /*function*/, Program& /*program*/) const {}
  /// Whether the functions in a scope of this name, or with this name, reach outside the program.
  virtual bool has_effects(llvm::StringRef /*space*/, llvm::StringRef /*name*/) const { return false; }
  /// What goes into Type::count.
  virtual std::optional<std::uint64_t> count_of(const Type& /*type*/, BaseConstants /*constants*/) const { return {}; }
  /// What a member without parameters gives, if the class alone decides that.
  virtual std::optional<std::uint64_t> fixed_result(const Type& /*type*/, llvm::StringRef /*member*/,
                                                    BaseConstants /*constants*/) const {
    return {};
  }
  /// The type of its elements, if that is none of its arguments.
  virtual const Type* element_of(TypeTable& /*types*/, const Type& /*shape*/) const { return nullptr; }

  // How its calls are staged.
  /// Sees a call before the general rules do. Stages it and sets `call.value`, or leaves advice in `call`.
  virtual void stage(LibraryCall& /*call*/) const {}
  /// The shape that an operand is to have in a call that runs in the first stage.
  virtual const Type* operand_shape(LibraryCall& /*call*/, std::size_t /*index*/) const { return nullptr; }

  // How it is printed.
  /// The header that teaches the first stage to copy the class, and to hold cells in it.
  virtual std::string_view header_for(const Type& /*type*/) const { return {}; }
  /// What people call a class whose own name they never write.
  virtual std::optional<std::string> familiar_name(const Type& /*type*/, SpellType /*spell*/) const { return {}; }
  /// For a variable whose exact type only the first stage's compiler knows.
  virtual std::optional<std::string> declare(const Binding& /*binding*/, const std::string& /*name*/) const {
    return {};
  }
};

/// A library of expression templates stages and prints its own operations: those of Function::algebra.
class Algebra {
 public:
  virtual ~Algebra() = default;

  virtual Value stage(Walk& walk, const Expr& root, const Type* hint) const = 0;
  /// An operand that it has given Crossing::Cells.
  virtual cpp::Text print_cells(Body& body, const Expr& operand) const = 0;
  /// Nothing for a call that is printed as it is written.
  virtual std::optional<cpp::Text> print_call(Body& body, const Expr& call) const = 0;
  /// What stands for a type in the name of a callee that runs on cells.
  virtual const Type* on_cells(TypeTable& types, const Type* type) const = 0;
};

using Adapters = std::map<std::string_view, std::unique_ptr<Adapter>>;
Adapters& adapters();

/// A global of this type adds an adapter.
template <class Kind>
struct Registered {
  explicit Registered(std::string_view name) { adapters()[name] = std::make_unique<Kind>(); }
};

/// The first answer that is not empty.
template <class Answer, class... Parameters, class... Arguments>
Answer ask_adapters(Answer (Adapter::*question)(Parameters...) const, Arguments&&... arguments) {
  for (const auto& [name, adapter] : adapters())
    if (Answer answer = (*adapter.*question)(arguments...)) return answer;
  return {};
}

/// All that the adapters say of a library's class.
Traits traits_from_adapters(const Type& type);
/// Null for a namespace that is no library's.
const Home* home_of(std::string_view space);
bool is_in_library_folder(std::string_view path);
bool configures_library(std::string_view macro);

/// Whether `name` is one of `words`, which spaces separate.
bool is_among(llvm::StringRef name, llvm::StringRef words);

}  // namespace stagecraft::front
