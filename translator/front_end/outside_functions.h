// The one table of the functions that a first stage may call without seeing their code. Any other is an effect.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>

#include "runtime/engine/protocol.h"

namespace stagecraft {

/// What a function depends on, beside its arguments and the memory that they lead to.
enum class Reads : std::uint8_t {
  Nothing,
  RoundingMode,
  Exception,  ///< The one that is being handled, which must be the first stage's own.
  Locale,     ///< Unless its `locale_free` test holds.
  Files,      ///< Those that it is given. Only a `static_` object can hold one.
  World,      ///< It never runs early, and is listed for what it does with addresses.
};

struct OutsideFunction {
  Reads reads = Reads::Nothing;
  bool may_set_errno = false;
  bool only_reads = false;     ///< It writes no memory.
  bool forgets = false;        ///< It keeps no address that it is given, though its result may be one.
  bool reads_strings = false;  ///< It reads a `const char*` up to its first zero, and no further.
  stage::engine::protocol::LocaleTest locale_free = {};
  std::uint8_t tested = 0;  ///< The argument that the test looks at.
};

/// By a C function's name, or a C++ function's qualified name without template arguments. Null if it is not listed.
const OutsideFunction* find_outside_function(llvm::StringRef name);

}  // namespace stagecraft
