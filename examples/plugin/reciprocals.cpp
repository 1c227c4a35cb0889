// A pass: a division by a power of two becomes a multiplication, which is faster and gives the same bits.
#include <stagecraft/plugin.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>

using namespace stage::plugin;

namespace {

void use_reciprocals(Function& function) {
  for (Block block = 0; block < function.block_count(); ++block) {
    for (const Value quotient : function.operations(block)) {
      if (function.opcode(quotient) != std::string_view("divide")) continue;
      if (function.type(quotient) != std::string_view("double")) continue;
      const List<Value> operands = function.operands(quotient);
      if (function.opcode(operands[1]) != std::string_view("constant")) continue;
      const double divisor = std::strtod(function.text(operands[1]), nullptr);
      int exponent = 0;
      if (std::abs(std::frexp(divisor, &exponent)) != 0.5 || !std::isnormal(1 / divisor)) continue;

      char reciprocal[32];
      std::snprintf(reciprocal, sizeof reciprocal, "%a", 1 / divisor);
      const Value factors[] = {operands[0], function.constant("double", reciprocal)};
      function.replace(quotient, function.insert(quotient, "multiply", "double", {factors, 2}, ""));
    }
  }
}

}  // namespace

void stagecraft_plugin_1(Registry& registry) {
  registry.add_pass("reciprocals", "Multiplies where the source divides by a power of two.", use_reciprocals);
}
