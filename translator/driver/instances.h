// The branches that a template's body gets for its loose instances: those on types that it cannot name.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "translator/driver/splice.h"

namespace stagecraft {

/// A second stage with the instance's types spelled by the template's parameters. Throws InputError, at `place`, if
/// it needs one that has no such spelling.
std::string with_given_types(const std::string& body, const LooseInstance& instance, const Place& place);

/// A loose instance whose branch another instance would take, and not be right in. With the error.
std::optional<std::pair<EntrySite, InputError>> first_unfit_instance(const std::vector<StagedEntry>& entries,
                                                                     const ir::Module& module);

/// Needs no instance to be unfit. Leaves one entry for each branch, with the stricter conditions first.
void share_branches(std::vector<StagedEntry>& entries);

}  // namespace stagecraft
