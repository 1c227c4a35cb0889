// Compiles a two-stage program to an object file, with joins inserted.
#pragma once

#include <set>
#include <string>

#include "translator/run/reading.h"
#include "translator/run/source_map.h"

namespace stagecraft::run {

/// Returns the object file's bytes. `exported` are the symbols that the objects linked beside it need. Fills `sources`.
/// In the line tables, names of files lose the prefix `checkout`.
std::string compile_with_joins(Reading& reading, const std::set<std::string>& exported, SourceMap& sources,
                               bool is_algebraic, const std::string& checkout);

/// The object file for a C or C++ source of --link, which is read as the build's compiler reads it. Throws InputError.
std::string compile_linked_source(const Compilation& compilation);

}  // namespace stagecraft::run
