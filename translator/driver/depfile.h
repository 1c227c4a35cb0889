// Dependencies in the form that Make and Ninja read.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace stagecraft {

/// One rule, and an empty rule for each prerequisite after the first so that a deleted header does not stop Make.
/// These two throw InputError for a name with a line break, which the format cannot hold.
std::string depfile_text(const std::vector<std::string>& targets, const std::vector<std::string>& prerequisites);

/// A compiler's depfile with each name renamed, and with those of `added` that its first rule lacks.
std::string amended_depfile(const std::string& text, const std::function<std::string(const std::string&)>& rename,
                            std::vector<std::string> added);

}  // namespace stagecraft
