// Gets the values of `static_` parameters to the first stage, as data.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace stagecraft {

/// Reads each JSON text or @FILE, and leaves the values where `stage::bound` finds them. Returns the absolute paths of
/// the files that it read. Throws InputError for what is not JSON.
std::vector<std::string> offer_bindings(const std::map<std::string, std::string>& bindings);

}  // namespace stagecraft
