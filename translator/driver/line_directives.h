// The `#line` directives of a generated source, which go on holding when its entries are replaced.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "translator/driver/splice.h"
#include "translator/front_end/front_end.h"

namespace stagecraft {

/// Those of the source or of one of its headers that the preprocessor obeys, in their order. `text` is that file's.
std::vector<LineDirective> line_directives(const Compilation& compilation, const std::string& file,
                                           std::string_view text);

}  // namespace stagecraft
