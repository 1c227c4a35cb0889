// Writes expressions with the fewest casts and parentheses that keep their types exact and compilers quiet.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "passes/emit/declarations.h"
#include "passes/emit/spelling.h"
#include "passes/structure/form_text.h"

namespace stagecraft::emit {

using ir::ValueId;

/// What things are called at the statement being written.
struct Bindings {
  llvm::DenseMap<LocalId, std::string> locals;
  llvm::DenseSet<LocalId> references;  ///< Pointers of the IR that are C++ references.
  std::map<std::uint32_t, std::string> globals;
  std::map<std::uint32_t, std::string> functions;
  std::map<ir::TextId, std::string> literals;  ///< Those that have a name.
};

class ExpressionPrinter {
 public:
  ExpressionPrinter(const structure::Expressions& expressions, const std::vector<Storage>& storage,
                    const Bindings& bindings, Spelling& spelling)
      : expressions_(expressions),
        module_(expressions.module()),
        types_(module_.types),
        storage_(storage),
        bindings_(bindings),
        spelling_(spelling) {}

  // operators.cpp
  /// In its exact type.
  Text value(ValueId id);
  /// For initializing or assigning to something of the given type, which may do a harmless conversion itself.
  Text value_for(TypeId type, ValueId id);
  /// With exactly the value's type.
  Text exact_value(ValueId id);
  /// `target = value`, or `target += ...` or `++target`. `target` is a variable, or else the address of a place.
  std::string assignment(ValueId target, bool is_variable, ValueId id);
  /// An operand of a comparison as it is written, without a conversion that goes unsaid.
  ValueId written_operand(ValueId comparison, std::size_t side) const;

  // places.cpp
  /// The lvalue that a pointer points to.
  Text place(ValueId pointer);
  /// Whether that can be written without a `*`.
  bool names_place(ValueId pointer) const;

  // calls.cpp
  /// The form of a Call or Construct, with its holes filled.
  Text form(ValueId id);
  /// If a Construct's form is `T(...)` or `T{...}`, for its own type: the brackets and what is between them.
  std::optional<std::string> constructor_arguments(ValueId construct);
  /// If a Construct only moves from a named local: that local's address.
  ValueId moved_local(ValueId construct) const;

 private:
  /// The operands of an arithmetic operation or a comparison, as they are written.
  struct Operands {
    ValueId left, right;
  };

  const ir::Value& at(ValueId id) const { return expressions_[id]; }
  const llvm::APInt& bits_of(ValueId constant) const { return expressions_.function().constants[at(constant).index]; }
  bool is_arithmetic(TypeId type) const;
  TypeId promoted(TypeId type) const;
  bool is_widening(TypeId from, TypeId to) const;
  bool is_bit_field(ValueId address) const;
  bool adds_only_qualifiers(TypeId from, TypeId to) const;
  ValueId without_promotion(ValueId id, bool keeps_bool) const;
  Operands operands_of(ValueId id) const;
  Text operand(ValueId id, ValueId other, TypeId type);
  std::pair<ir::Opcode, Text> operator_and_right(ValueId id, const Operands& operands);
  Text binary(ValueId id);
  Text unary(ValueId id);
  Text choice(ValueId id);
  Text conversion(ValueId id);
  std::optional<std::string> compound_assignment(ValueId target, bool is_variable, ValueId id);

  Text subscript(ValueId id);
  std::pair<bool, Text> signed_step(ValueId id);
  std::string before_member(ValueId pointer);
  Text address(ValueId id);
  Text address_of_place(ValueId id);
  Text pointer_conversion(ValueId id);
  ValueId without_added_const(ValueId pointer) const;
  Text load(ValueId id);

  Text math(ValueId id);
  Text call(ValueId id);
  ValueId without_implicit_cast(ValueId id) const;
  bool is_sequence_index(llvm::ArrayRef<structure::FormToken> tokens, std::size_t position,
                         llvm::ArrayRef<ValueId> holes) const;
  bool points_to_const(ValueId pointer) const;
  bool is_written_const(ValueId pointer) const;
  bool needs_const(const structure::FormToken& token, ValueId id) const;
  bool is_written_loosely(ValueId id) const;
  bool may_be_lvalue(ValueId id) const;
  Text value_hole(const structure::FormToken& token, ValueId id);
  Text hole(const structure::FormToken& token, ValueId id);
  std::vector<structure::FormToken> without_idle_moves(llvm::ArrayRef<structure::FormToken> tokens,
                                                       llvm::ArrayRef<ValueId> holes) const;
  std::string c_temporary(ValueId id);
  std::string fill(ValueId id, llvm::ArrayRef<structure::FormToken> written);

  const structure::Expressions& expressions_;
  const ir::Module& module_;
  const ir::TypeTable& types_;
  const std::vector<Storage>& storage_;
  const Bindings& bindings_;
  Spelling& spelling_;
};

}  // namespace stagecraft::emit
