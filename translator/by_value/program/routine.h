// A function of the plain build, made ready for evaluation.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "translator/by_value/obstacle.h"

namespace clang {
class Decl;
}

namespace stagecraft::by_value {

/// A scalar within a value.
struct Leaf {
  llvm::Type* type;
  std::uint64_t offset;
};

/// In the order of their offsets. Void has none.
llvm::SmallVector<Leaf, 2> leaves_of(llvm::Type* type, const llvm::DataLayout& layout);

/// What a branch is about to do with a value. Paths on which such a value differs should not meet before it.
enum class Tested : std::uint8_t { No, Yes, IfCallerTests };

/// Holds one leaf of an argument or an instruction.
struct Register {
  const llvm::Value* value;
  llvm::Type* type;
  Tested tested = Tested::No;
};

struct RoutineBlock {
  const llvm::BasicBlock* code;
  const llvm::Loop* loop;           ///< The innermost.
  std::vector<unsigned> live = {};  ///< The registers that are read from here on, with its own phis.
  bool is_dead_end = true;          ///< No path from here returns, as where an error is reported.
};

/// Its scalar locals are in SSA form, it has no `select`, and each call of a function is the last thing that its block
/// does, so that the paths which return from one meet as any others do.
struct Routine {
  llvm::Function* function = nullptr;
  std::string name;
  std::optional<Obstacle> obstacle;  ///< If there is one, the function must not be unfolded.
  bool is_entry = false;

  std::vector<RoutineBlock> blocks;  ///< In reverse post-order.
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> block_numbers;
  llvm::LoopInfo loops;
  std::vector<Register> registers;
  llvm::DenseMap<const llvm::Value*, unsigned> first_registers;
  std::vector<const llvm::AllocaInst*> locals;
  llvm::DenseMap<const llvm::Value*, std::string> names;  ///< Of the source variables that hold the values.
  llvm::DenseSet<const llvm::Instruction*> static_calls;  ///< Those in the initializer of a `static_`.
};

/// Changes the function, though not what it does. The declaration may be null.
std::unique_ptr<Routine> prepare_routine(llvm::Function& function, const clang::Decl* declaration, bool is_for_gcc);

Place place_of(const llvm::Function& function);
Place place_of(const llvm::Instruction& instruction);

}  // namespace stagecraft::by_value
