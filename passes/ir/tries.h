// The marks that make a `try`, and the regions between them. ir.h describes the model.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

enum class TryMark : std::uint8_t { None, Try, Body, Catch, Leave, Expose };

/// Its text is no expression, so it is the form of nothing else.
Form form_of(TryMark mark);
TryMark try_mark_of(const Module& module, const Value& operation);
bool has_try(const Module& module, const Function& function);

/// A region is a body or a handler, and goes by the mark that opens it. `none` stands for the function itself.
struct TryRegions {
  std::vector<ValueId> at_start;  ///< By block.
  std::vector<ValueId> around;    ///< By operation. A Leave is in its region; a mark that opens one is not.
};

/// Throws std::logic_error unless the regions nest, and each block is in the same one on every path.
TryRegions find_try_regions(const Module& module, const Function& function);

}  // namespace stagecraft::ir
