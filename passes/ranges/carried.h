// The guesses of range analysis: what a loop carries back to its header, or an element of an array holds.
#pragma once

#include <optional>

#include "passes/ranges/range.h"

namespace stagecraft::ranges {

struct Carried {
  const ir::Type* type = nullptr;
  Range guess = Nothing{};  ///< What this sweep takes it to be.
  Range found = Nothing{};  ///< What this sweep has seen of it so far.
  /// A loop's counter is widened at once. Others wait, since they often only copy a counter.
  bool is_counter = false;
  std::optional<double> limit = std::nullopt;  ///< The constant that a counter is compared with.
  unsigned growths = 0;

  void see(const Range& range) { found = join(*type, found, range); }
  /// Makes the guess hold what was found, and returns whether it had to. In haste, the guess becomes the whole type.
  bool grow(bool in_haste);
};

}  // namespace stagecraft::ranges
