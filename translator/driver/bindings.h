// Gets the values of `static_` parameters to the first stage, as data.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace stagecraft {

/// Reads each JSON text or @FILE, and leaves the values where `stage::bound` finds them. Returns the absolute paths of
/// the files that it read. Throws InputError for what is not JSON.
std::vector<std::string> offer_bindings(const std::map<std::string, std::string>& bindings);

/// The same for a list of values that are already in the form of <stagecraft/specialize/values.h>.
void offer_values(const std::vector<std::string>& names, const std::string& values);

}  // namespace stagecraft
