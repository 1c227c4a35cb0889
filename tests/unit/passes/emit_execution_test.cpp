// Compiles the text of random functions, runs it, and compares it with the interpreter.
#include <doctest/doctest.h>
#include <llvm/ADT/StringExtras.h>

#include "passes/pipeline.h"
#include "passes/simplify/simplify.h"
#include "tests/unit/passes/check_program.h"
#include "tests/unit/passes/random_function.h"

namespace stagecraft {
namespace {

constexpr const char* batch_prelude = R"(
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>
struct Pair { int whole; int few : 3; unsigned more : 9; double real; };
union Either { int whole; unsigned natural; };
int counter, *kept, memory[2][16], failures;
volatile int port;
using Function = int(int, int, unsigned, double, int*, int*);
void check(const char* name, Function* f, int a, int b, int u, unsigned long bits, int q, const char* before, int result, const char* after) {
  double x;
  std::memcpy(&x, &bits, sizeof x);
  std::memcpy(memory, before, sizeof memory);
  port = counter = 0;
  if (f(a, b, u, x, memory[0], memory[q / 16] + q % 16) == result && std::memcmp(memory, after, sizeof memory) == 0) return;
  std::printf("%s differs\n", name);
  ++failures;
}
)";

std::string two_buffers_as_text(const std::vector<ir::Bytes>& buffers) {
  std::string text = "\"";
  for (const ir::Bytes& buffer : {buffers[0], buffers[1]})
    for (const std::uint8_t byte : buffer) text += "\\x" + llvm::utohexstr(byte);
  return text + '"';
}

/// Statements that run the function called `name` and compare.
std::string checks_of(const ir::Module& module, const std::string& name, std::uint64_t seed) {
  std::string text;
  for (std::uint64_t run = 0; run < 4; ++run) {
    const ir::Inputs inputs = ir::random_inputs((seed * 4) + run);
    const ir::Outcome outcome = ir::interpret(module, module.functions[0], inputs);
    if (outcome.ending != ir::Ending::Returned) continue;
    const auto argument = [&](std::size_t i) { return llvm::toString(inputs.arguments[i], 10, i != 3); };
    const std::uint64_t q = inputs.arguments[5].getZExtValue();
    text +=
        llvm::join_items(", ", "check(\"" + name + '"', name, argument(0), argument(1), argument(2), argument(3) + "UL",
                         std::to_string((((q >> 32) - 1) * 16) + (static_cast<std::uint32_t>(q) / sizeof(int))),
                         two_buffers_as_text(inputs.buffers), llvm::toString(outcome.result, 10, true),
                         two_buffers_as_text(outcome.memory) + ");\n");
  }
  return text;
}

}  // namespace

TEST_CASE("the text of random functions computes what the interpreter does") {
  std::string source = batch_prelude;
  std::string checks;
  for (std::uint64_t seed = 0; seed < ir::case_count(90); ++seed) {
    ir::Module module = ir::random_module(seed, {.is_irreducible = seed % 4 == 0, .has_calls = false});
    const std::string name = "f" + std::to_string(seed);
    checks += checks_of(module, name, seed);
    if (seed % 5 != 0) simplify::run(module, module.functions[0], {});
    for (ir::Parameter& parameter : module.functions[0].parameters) parameter.is_assignable = true;
    source += "int " + name + "(int a, int b, unsigned u, double x, int* p, int* q) " +
              emit_cpp(module, 0, {.control = static_cast<Control>(seed % 3)}, {}).body + "\n";
  }
  source += "int main() {\n" + checks + "return failures != 0;\n}\n";

  // The warnings that are off are about what the random functions compute, not about how it is written.
  check_program(
      source, {"-Wno-type-limits", "-Wno-tautological-compare", "-Wno-div-by-zero", "-Wno-bool-compare",
               "-Wno-overflow", "-Wno-shift-negative-value", "-Wno-dangling-pointer", "-Wno-unused-but-set-parameter"});
}

}  // namespace stagecraft
