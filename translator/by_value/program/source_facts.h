// What the source of a function says, and its IR does not.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "translator/by_value/obstacle.h"

namespace clang {
class FunctionDecl;
class VarDecl;
}  // namespace clang

namespace stagecraft::by_value {

/// Something in it that the build's compiler may read otherwise than Clang, or a request that unfolding would drop.
std::optional<Obstacle> obstacle_in_source(const clang::FunctionDecl& function, bool is_for_gcc);

/// See EntryScope::is_lazy_constant.
bool is_lazy_constant(const clang::VarDecl& variable);

/// The first and last place of each declaration of a `static_` local.
std::vector<std::pair<Place, Place>> static_initializers(const clang::FunctionDecl& function);

}  // namespace stagecraft::by_value
