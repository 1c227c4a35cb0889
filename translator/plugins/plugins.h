// Loads the plug-ins of --load.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "passes/pipeline.h"

namespace stagecraft::plugins {

using BackEnd = std::function<std::string(const ir::Module&)>;

/// Adds the plug-in's passes to `options`, and its back ends by their names. It stays loaded.
/// This and what it adds throw an InputError that names the plug-in, if that crashes, throws or breaks the IR.
void load_plugin(const std::string& file, PassOptions& options, std::map<std::string, BackEnd>& back_ends);

}  // namespace stagecraft::plugins
