// Ties an output to the standard that it was staged for.
#pragma once

#include <string>

#include "translator/driver/translation.h"

namespace stagecraft {

/// Text for the end of the output, which fails to compile under another standard. Empty unless the user's files hold
/// something whose meaning depends on the standard: a `u8` literal, or a test of the standard or of a feature.
std::string standard_guard(const Translation& translation);

}  // namespace stagecraft
