// What the engine reports besides the trace.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/engine/protocol.h"

namespace stagecraft::run {

namespace protocol = stage::engine::protocol;

/// protocol::Item says what each part means.
struct Fault {
  protocol::Cause cause = protocol::Cause::Message;
  std::uint32_t site = 0;
  std::string text;
  std::string type_name;
  std::uint64_t number = 0;
  protocol::Effect effect = {};
  std::vector<std::vector<std::uint64_t>> stacks;
  std::vector<protocol::Count> conditions;
  std::vector<protocol::Count> variable_counts;
  std::vector<protocol::Count> branch_counts;
};

struct Report {
  bool finished = false;
  bool has_met_world = false;
  std::vector<std::string> files_read;  ///< Sorted.
  std::vector<Fault> traps;
  std::vector<Fault> effects;
  std::optional<Fault> failure;
};

Report read_report(std::string_view stream);

}  // namespace stagecraft::run
