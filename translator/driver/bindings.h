// Gets the values of `static_` parameters to the first stage, as data.
#pragma once

#include <string>
#include <vector>

#include "translator/driver/options.h"

namespace stagecraft {

/// Leaves the values of --bind where `stage::bound` finds them, and returns their names for the front end. Throws
/// InputError for what is not JSON.
StagingOptions offer_bindings(const Options& options);

/// The same for a list of values that are already in the form of <stagecraft/specialize/values.h>.
void offer_values(const std::vector<std::string>& names, const std::string& values);

/// What one of these has left: the list of names, and then that of values.
std::string offered_values();

}  // namespace stagecraft
