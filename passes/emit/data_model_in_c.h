// C output may be compiled for any machine. These assertions stop that where it would compute something else.
#pragma once

#include <string>

#include "passes/emit/spelling.h"

namespace stagecraft::emit {

/// Needs all other text to have been spelled. Empty if that holds on every data model.
std::string data_model_assertions(Spelling& spelling);

}  // namespace stagecraft::emit
