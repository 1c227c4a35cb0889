// The tool's side of `stage::specialize`. <stagecraft/specialize/request.h> gives the protocol.
#pragma once

#include <string>
#include <vector>

namespace stagecraft {

/// Takes the directory, the entry's name and its parameters' names. Runs in a worker. Throws InputError.
void serve_specialize(const std::vector<std::string>& arguments);

}  // namespace stagecraft
