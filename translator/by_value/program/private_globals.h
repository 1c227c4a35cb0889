// What all the code of a program does with a variable that only its own file can name.
#pragma once

#include <cstdint>

#include "translator/by_value/program/plain_program.h"

namespace stagecraft::by_value {

enum class PrivateUse : std::uint8_t {
  NeverWritten,
  Scratch,  ///< Whoever reads it has set all of it first, with no call of unseen code or of `entry` in between.
  Lasting,  ///< Anything else.
};

PrivateUse classify_private_global(PlainProgram& program, llvm::GlobalVariable& global, const llvm::Function& entry);

/// The functions that may use a global, themselves or through the calls that they make by name.
llvm::DenseSet<const llvm::Function*> functions_reaching(const llvm::GlobalVariable& global);

}  // namespace stagecraft::by_value
