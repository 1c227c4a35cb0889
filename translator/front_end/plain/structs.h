// The lambdas and local classes that the second stage needs. Each becomes one struct at the top of the entry, written
// from the tree, so its names mean there what they meant in the source.
#pragma once

#include <llvm/ADT/SetVector.h>

#include "translator/front_end/front_end.h"
#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Needs the whole lowered program. Fills in Record::needs, and Variable::is_only_read for captures.
void find_needs_of_structs(Program& program);

struct StructOptions {
  PrettyNames pretty_names;
  std::set<const Variable*>
      held_by_value;  ///< Captures by reference of lambdas that are made anew where they are passed.
};

/// Adds the structs that the definition names to `named`. That of a record with an obstacle fails to compile.
std::string define_struct(const Program& program, const Record& record, const StructOptions& options,
                          llvm::SetVector<const Record*>& named);

}  // namespace stagecraft::front
