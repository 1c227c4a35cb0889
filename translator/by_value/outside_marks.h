// Marks that the command line puts on code which the user cannot edit.
#pragma once

#include <string>
#include <vector>

namespace stagecraft::by_value {

/// Each name is `Class::field`, `function::local`, or a global's.
struct OutsideMarks {
  std::vector<std::string> statics;  ///< --static
  std::vector<std::string> dyns;     ///< --dyn
  std::vector<std::string> scratch;  ///< --scratch

  bool empty() const { return statics.empty() && dyns.empty() && scratch.empty(); }
};

}  // namespace stagecraft::by_value
