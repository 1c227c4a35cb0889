#include "passes/ranges/carried.h"

namespace stagecraft::ranges {

bool Carried::grow(bool in_haste) {
  if (covers(guess, found)) return false;
  constexpr unsigned patience = 3;
  const unsigned step = growths++;
  if (in_haste) {
    guess = whole_type(*type);
  } else if (is_counter) {
    // Stopping just short of the limit, and then at it, is what bounds a loop that tests with `!=`.
    const double margin = step <= 1 ? 1 : 0;
    const bool stops = limit && step <= 2;
    guess = widen(*type, guess, found, stops ? *limit + margin : -infinity, stops ? *limit - margin : infinity);
  } else if (step < patience) {
    guess = join(*type, guess, found);
  } else {
    guess = widen(*type, guess, found, step == patience ? 0 : -infinity, step == patience ? 255 : infinity);
  }
  return true;
}

}  // namespace stagecraft::ranges
