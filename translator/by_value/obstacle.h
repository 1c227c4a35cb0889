// Why a call cannot be unfolded, or an entry cannot be staged by value.
#pragma once

#include <cstddef>
#include <limits>
#include <string>

#include "passes/support/diagnostic.h"

namespace stagecraft::by_value {

/// It is thrown. The innermost call around it that the entry can make for itself then stays a call. If there is none,
/// the attempt is given up.
struct Obstacle {
  static constexpr std::size_t any_depth = std::numeric_limits<std::size_t>::max();

  std::string cause;  ///< A clause: "it uses 'peak', a variable that is private to its file".
  std::string remedy = {};
  Place place = {};
  std::size_t depth = any_depth;  ///< Only a call that is nested at most this deep may stay for it. None does for 0.
  bool is_out_of_bounds = false;  ///< It may lie on a path that only unrolling has made.
  bool is_crash = false;          ///< The plain build crashes on this path, so the path may simply end.
  bool breaks_mark = false;       ///< What --static asks for cannot be done.
};

}  // namespace stagecraft::by_value
