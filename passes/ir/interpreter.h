// Runs IR, so that tests can compare a function before and after a pass.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

using Bytes = std::vector<std::uint8_t>;

/// The value of a pointer into Inputs::buffers. The high half of any address numbers its object.
inline llvm::APInt buffer_address(std::uint64_t buffer, std::uint64_t byte = 0) {
  return {64, ((buffer + 1) << 32) + byte};
}

struct Inputs {
  std::vector<llvm::APInt> arguments;  ///< As constants are held.
  std::vector<Bytes> buffers = {};     ///< The caller's memory. The user's globals start as zeros.
  std::uint64_t max_blocks = 10'000;   ///< How many blocks may be entered.
};

struct Access {
  ValueId operation = none;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  bool is_write = false;
};

/// Sees the function that was asked for, but not those that it calls. Each member may be empty.
struct Observer {
  std::function<void(BlockId)> on_block = {};
  std::function<void(ValueId, const llvm::APInt&)> on_value = {};  ///< Block arguments and operations' results.
  std::function<void(const Access&)> on_access = {};               ///< Loads and stores.
};

enum class Ending : std::uint8_t { Returned, Stopped, Trapped, Undefined, OutOfBlocks };

struct Outcome {
  Ending ending = Ending::Returned;
  std::string fault;  ///< What was undefined.
  llvm::APInt result;
  std::vector<std::string> effects;  ///< Calls that have effects and volatile accesses, in order.
  std::vector<Bytes> memory;         ///< The buffers at the end, and then the user's globals.

  bool operator==(const Outcome& other) const;
};

/// A form gives a small number that depends on all that it may see: its operands and, unless it is pure, the buffers,
/// the globals and each slot whose address a form has got. One with effects also changes some of that memory.
/// Undefined are: what `evaluate` refuses, a false assumption, leaving an object, and reading what was never written.
/// All NaNs that arithmetic gives are one NaN.
Outcome interpret(const Module& module, const Function& function, const Inputs& inputs, const Observer& observer = {});

}  // namespace stagecraft::ir
