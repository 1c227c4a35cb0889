// Names that say what a local holds, for those that the source has no name for.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <string>

#include "passes/structure/expressions.h"

namespace stagecraft::emit {

struct Nameless {
  ir::ValueId variable = ir::none;  ///< None for a slot.
  std::string source_name;
  ir::ValueId first_value = ir::none;
  ir::ValueId destination = ir::none;  ///< An address at which it is stored.
  bool is_fixed = false;               ///< It keeps its first value.
};

/// Takes the locals of one function in the order of their declarations.
class ValueNamer {
 public:
  explicit ValueNamer(const structure::Expressions& expressions) : expressions_(expressions) {}

  /// The source's name if there is one. Else by its operands (`minus_x`, `a_b` for a product, `x_squared`, `row_2`), by
  /// where it goes (`out_at_2`), or by its operation (`sum`). Empty if nothing is known.
  std::string name_for(const Nameless& local);

 private:
  struct Power {
    ir::ValueId base = ir::none;
    std::uint64_t exponent = 1;
  };

  std::string word_for(ir::ValueId id) const;
  Power power_of(ir::ValueId id) const;
  std::string name_of_power(const Power& power) const;
  std::string name_of_place(ir::ValueId pointer, const char* link) const;
  std::string name_from_operands(ir::ValueId id) const;
  std::string name_of_operation(ir::ValueId id) const;

  const structure::Expressions& expressions_;
  llvm::DenseMap<ir::ValueId, Power> powers_;
  llvm::DenseMap<ir::ValueId, std::string> words_;  ///< The names that operands have given to variables.
};

}  // namespace stagecraft::emit
