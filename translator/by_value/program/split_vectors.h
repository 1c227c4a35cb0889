// The evaluator keeps a vector as its lanes, and computes only with scalars.
#pragma once

#include <llvm/IR/Function.h>

namespace stagecraft::by_value {

/// Rewrites the operations on vectors that it knows as the same operations on each lane. Others stay obstacles.
void split_vectors(llvm::Function& function);

/// Whether an instruction computes one lane of what the source does in one vector operation.
bool is_lane_of_vector(const llvm::Instruction& instruction);

}  // namespace stagecraft::by_value
