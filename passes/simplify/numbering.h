// Which values are computed alike.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <utility>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::simplify {

/// By ValueId, the first value that has the same operation on operands with the same numbers. Wherever two values with
/// one number are both available, they are equal, except for calls that read memory: those count as alike only in
/// `form_numbers`. `order` is a reverse post-order.
struct ValueNumbers {
  ValueNumbers(const ir::Module& module, const ir::Function& function, llvm::ArrayRef<ir::BlockId> order);

  ir::ValueId operator[](ir::ValueId id) const { return numbers[id]; }

  std::vector<ir::ValueId> numbers;
  llvm::DenseMap<ir::ValueId, ir::ValueId> form_numbers;
};

}  // namespace stagecraft::simplify
