// Gives the objects that need construction and destruction their C++ scopes.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/structure/body.h"

namespace stagecraft::emit {

enum class Storage : std::uint8_t {
  Plain,      ///< A variable, to which a Construct assigns: trivial, or else quiet and in no one scope.
  Scoped,     ///< Declared by its Construct, and destroyed by the end of its scope.
  Lingering,  ///< Quiet, and destroyed somewhat late by the end of its scope. The finished plan calls it Scoped.
  Optional,   ///< In a std::optional, since its life does not fit a scope.
};

/// By slot. Removes the Destroys that the end of a scope or a return performs, and adds Scopes where one must end
/// early. A Construct takes the place of its slot's address where the object is a result or a temporary.
std::vector<Storage> plan_lifetimes(structure::Body& body);

}  // namespace stagecraft::emit
