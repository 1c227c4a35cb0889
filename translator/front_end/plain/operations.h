// One node of the tree as second-stage C++, given the texts of its operands. Forms, whole expressions and the bodies of
// structs differ only in where those texts come from.
#pragma once

#include "passes/support/cpp_text.h"
#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Spells names for the place where the text will stand.
class Speller {
 public:
  explicit Speller(const Program& program) : program(program) {}
  virtual ~Speller() = default;

  std::string type_name(const Type* type, const std::string& declarator = "");
  /// With its scope and written template arguments.
  std::string function_name(const Expr& use);
  /// Doubles the signs that have a meaning there.
  virtual std::string escaped(const std::string& text) { return text; }

  const Program& program;

 private:
  /// Learns of each lambda and local class that the text names.
  virtual void note_struct(const Record& /*record*/) {}
};

/// For any node but a name, a literal, a lambda, a `new` or a block.
cpp::Text write_operation(Speller& speller, const Expr& expr, const std::vector<cpp::Text>& parts);
/// What follows a type or a name in order to make a list or a construction: braces or parentheses.
std::string write_initializer(const Expr& made, const std::vector<cpp::Text>& parts);
/// `count` is that of an array.
cpp::Text write_new(Speller& speller, const Expr& expr, const std::vector<cpp::Text>& placement,
                    const std::string& count, const std::string& initializer);
/// Whether an overloaded operator is found by its sign alone, wherever that is written.
bool is_written_as_operator(const Expr& call);

/// Puts the operands for `$0`, `$1` and so on, `type` for `@`, and `dollar` for `$$`.
cpp::Text fill_pattern(std::string_view pattern, const std::vector<cpp::Text>& operands, const std::string& type,
                       std::string_view dollar = "$$");

}  // namespace stagecraft::front
