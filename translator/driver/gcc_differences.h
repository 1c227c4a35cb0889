// Where GCC reads a file otherwise than Clang does, whatever the macros say.
#pragma once

#include <clang/Lex/Preprocessor.h>

namespace stagecraft {

/// Makes an error of each: a macro in `#pragma pack`, and a header that is newer than the `.gch` file beside it.
void refuse_gcc_differences(clang::Preprocessor& preprocessor);

}  // namespace stagecraft
