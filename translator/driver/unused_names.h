// A first stage uses up helpers and constants, and a compiler would then warn of them.
#pragma once

#include <vector>

#include "translator/driver/splice.h"

namespace stagecraft {

/// Needs the entries of one file. Fills in StagedEntry::unused.
void find_unused_names(const std::vector<SpareName>& spare_names, std::vector<StagedEntry>& entries);

}  // namespace stagecraft
