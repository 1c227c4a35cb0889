// Dependencies in the form that Make and Ninja read.
#pragma once

#include <string>
#include <vector>

namespace stagecraft {

/// One rule, and an empty rule for each prerequisite after the first so that a deleted header does not stop Make.
/// Throws InputError for a name with a line break, which the format cannot hold.
std::string depfile_text(const std::string& target, const std::vector<std::string>& prerequisites);

}  // namespace stagecraft
