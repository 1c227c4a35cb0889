// Gives the objects that need construction and destruction their C++ scopes.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/structure/body.h"

namespace stagecraft::emit {

enum class Storage : std::uint8_t {
  Plain,     ///< Trivial.
  Scoped,    ///< Declared by its Construct, and destroyed by the end of its scope.
  Optional,  ///< In a std::optional, since its life does not fit a scope.
};

/// By slot. Removes the Destroys that the end of a scope or a return performs, and adds Scopes where one must end
/// early. A Construct takes the place of its slot's address where the object is a result or a temporary.
std::vector<Storage> plan_lifetimes(structure::Body& body);

}  // namespace stagecraft::emit
