#include "passes/ir/types.h"

#include <doctest/doctest.h>

namespace stagecraft::ir {

TEST_CASE("a pointer made before its struct has a body is the same type afterwards") {
  TypeTable types;
  const TypeId node = types.named(TypeKind::Record, "Node");
  const TypeId early = types.pointer_to(types.qualified(node, true));
  types.definition(node).fields.push_back({.name = "next", .type = early});
  CHECK(types.pointer_to(types.qualified(types.named(TypeKind::Record, "Node"), true)) == early);
  CHECK(types.body(types[early].element).fields.size() == 1);
}

}  // namespace stagecraft::ir
