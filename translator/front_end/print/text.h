// Pieces of the two-stage program's text.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "passes/support/cpp_text.h"
#include "translator/front_end/two_stage_program.h"

namespace stagecraft::front {

using cpp::apply_operator;
using cpp::binary;
using cpp::call;
using cpp::comma_list;
using cpp::conditional;
using cpp::Holding;
using cpp::Precedence;
using cpp::prefix;
using cpp::Text;

inline Text string_literal(std::string_view contents) { return {cpp::quoted(contents)}; }

struct Line {
  std::string text;
  Place place = {};
  std::optional<FirstStageVariable> declares = {};
  bool is_tried = false;  ///< In a `try`.
};
using Lines = std::vector<Line>;

/// An identifier for a function, operator or type.
std::string identifier_for(std::string_view name);

}  // namespace stagecraft::front
