// What the body of one entry can name, and how it spells that.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <optional>
#include <string>
#include <vector>

#include "passes/ir/ir.h"
#include "translator/by_value/program/marks.h"
#include "translator/by_value/program/plain_program.h"

namespace clang {
class FunctionDecl;
class NamedDecl;
class QualType;
}  // namespace clang

namespace stagecraft::by_value {

/// A function that generated code can call, whose parameters and result are all scalars or references.
struct NamedFunction {
  std::string name;      ///< What stands before the parenthesis. For a member function, after the dot.
  std::string identity;  ///< See callee_identity().
  /// With the object first, for a member function. A reference is listed as a pointer.
  std::vector<ir::Parameter> parameters = {};
  ir::Parameter result = {};
  bool has_object = false;
  bool is_variadic = false;
  bool is_overloaded = false;
  bool is_noexcept = false;
  ir::TypeId c_type = ir::none;  ///< Its type, if C can call it too.
  std::string c_header = {};     ///< The standard header that has to be included for it, if one has.
  ir::Effects effects = ir::Effects::Any;
};

struct NamedVariable {
  std::string name;
  ir::TypeId type;  ///< `none` if that cannot be named.
};

class EntryScope {
 public:
  /// The entry must have a declaration. Adds to `types` those that are asked for.
  EntryScope(const PlainProgram& program, const llvm::Function& entry, ir::TypeTable& types);

  std::optional<NamedFunction> function(const llvm::Function& function);
  /// Under the name of its class, and without the object among its parameters.
  std::optional<NamedFunction> constructor(const llvm::Function& function);
  std::optional<NamedVariable> variable(const llvm::GlobalVariable& variable);
  /// The type of a variable of any file, if it is made of numbers alone. Otherwise `none`.
  ir::TypeId type_of_numbers(const llvm::GlobalVariable& variable);
  Mark mark_on(const llvm::GlobalVariable& variable) const;
  /// Whether its initializer in IR is all the initialization that it gets.
  bool starts_constant(const llvm::GlobalVariable& variable) const;
  bool is_const(const llvm::GlobalVariable& variable) const;
  /// Whether it is, or may have a member that is.
  bool is_volatile(const llvm::GlobalVariable& variable) const;
  /// Whether it is a `static` local that nothing can change, nor what it owns, and whose initializer names no local.
  bool is_lazy_constant(const llvm::GlobalVariable& variable) const;
  bool is_local_to_entry(const llvm::GlobalVariable& variable) const;

  /// Whether the entry may write this member of a class that its parameters lead to.
  bool can_access(ir::TypeId record, const std::string& field) const;
  bool can_name_local(llvm::StringRef name) const;

  /// Why no other body may take the place of the entry's. Empty if one may.
  std::string why_irreplaceable() const;
  /// The entry without blocks, if it takes and gives only scalars and references.
  std::optional<ir::Function> signature();

 private:
  const clang::NamedDecl* visible_declaration(const llvm::GlobalObject& global) const;
  std::string spelled(const clang::NamedDecl& declaration) const;
  ir::TypeId describe(clang::QualType type);
  std::optional<ir::Parameter> describe_parameter(clang::QualType type);
  void note_accessible_fields(clang::QualType type);

  const PlainProgram& program_;
  const clang::FunctionDecl& entry_;
  ir::TypeTable& types_;
  /// By the last part of a class's name, the fields that some class of that name has: true unless one hides it.
  llvm::StringMap<llvm::StringMap<bool>> fields_;
  llvm::DenseSet<const void*> noted_records_;
};

/// Without scopes and template arguments.
llvm::StringRef last_part_of_type(llvm::StringRef name);

}  // namespace stagecraft::by_value
