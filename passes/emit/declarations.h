// Where each local is declared: in the narrowest scope that is right.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <cstdint>
#include <vector>

#include "passes/emit/lifetimes.h"

namespace stagecraft::emit {

/// A variable's ValueId, or a slot's number past all of those.
using LocalId = std::uint32_t;

inline LocalId local_of_slot(const structure::Expressions& expressions, std::uint32_t slot) {
  return expressions.size() + slot;
}

struct Local {
  const structure::Statement* declaration = nullptr;  ///< The statement that declares it by giving it its first value.
  ir::ValueId destination = ir::none;                 ///< The address at which it is first stored.
  std::uint32_t writes = 0;
  std::uint32_t reads = 0;
  bool may_look_unset = false;  ///< Whether a compiler could find a path to a read that passes no write.
};

struct Declarations {
  llvm::DenseMap<LocalId, Local> locals;
  /// The locals that are declared on their own, just before a statement.
  llvm::DenseMap<const structure::Statement*, std::vector<LocalId>> before;
  llvm::SetVector<ir::ValueId> leaves_and_calls;  ///< The globals, forms and functions that the body names.
};

/// The result points into the body.
Declarations place_declarations(const structure::Body& body, const std::vector<Storage>& storage);

}  // namespace stagecraft::emit
