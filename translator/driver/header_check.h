// The check of the output, for the entries of a header. It need not compile alone, so it is read through its source.
#pragma once

#include "translator/driver/syntax_check.h"

namespace stagecraft {

/// As `first_syntax_error`, with `text` in the place of a header that the compilation includes.
std::optional<SyntaxError> first_error_in_header(const Compilation& compilation, const std::string& header,
                                                 const std::string& text, const std::vector<ir::Form>& forms,
                                                 bool reads_all);

}  // namespace stagecraft
