// The two-stage program follows the whole source, where a name may find another function than it did in its place.
#pragma once

#include <memory>
#include <optional>

#include "translator/run/source_map.h"

namespace clang {
class ASTConsumer;
}

namespace stagecraft::run {

/// Watches the first stage compile. Sets `found` if printed code calls a function of the user's that no entry reaches.
std::unique_ptr<clang::ASTConsumer> find_strange_call(const SourceMap& sources, std::optional<InputError>& found);

}  // namespace stagecraft::run
