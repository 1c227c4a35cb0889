// The page that --report writes.
#pragma once

#include <string>

#include "translator/driver/options.h"
#include "translator/driver/translation.h"

namespace stagecraft {

/// Self-contained HTML: the source coloured by stage, and beside it both stages and the graph, linked line by line.
/// Graphviz's `dot` draws the graph.
std::string report_page(const Translation& translation, const Options& options);

}  // namespace stagecraft
