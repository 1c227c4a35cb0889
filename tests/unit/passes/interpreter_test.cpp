#include "passes/ir/interpreter.h"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>

#include "passes/graph/loops.h"
#include "passes/ir/text.h"
#include "passes/ir/verify.h"
#include "tests/unit/passes/random_function.h"

namespace stagecraft::ir {
namespace {

Outcome outcome_of(const std::string& type, const std::string& body) {
  const Module module = parse_module(
      "struct Bits size 4 align 4 { low: int at 0 width 3, high: unsigned at 3 width 9 }\n"
      "entry f() -> " +
      type + " {\nslot $row: int[2]\nslot $bits: Bits\nb0:\n" + body + "\nreturn %r\n}");
  verify(module);
  return interpret(module, module.functions[0], {});
}

std::uint64_t bits_from(const std::string& type, const std::string& operation) {
  const Outcome outcome = outcome_of(type, "%r: " + type + " = " + operation);
  REQUIRE(outcome.ending == Ending::Returned);
  return outcome.result.getZExtValue();
}

}  // namespace

TEST_CASE("operations compute what C++ does") {
  CHECK(bits_from("int", "divide -7, 2") == static_cast<unsigned>(-7 / 2));
  CHECK(bits_from("int", "remainder -7, 2") == static_cast<unsigned>(-7 % 2));
  CHECK(bits_from("int", "shift_right -7, (long)1") == static_cast<unsigned>(-7 >> 1));
  CHECK(bits_from("unsigned", "multiply (unsigned)4000000000, (unsigned)3") == 4000000000U * 3U);
  CHECK(bits_from("bool", "less (unsigned)4000000000, (unsigned)3") == 0);
  CHECK(bits_from("bool", "less -1, 3") == 1);
  CHECK(bits_from("bool", "greater_equal nan_7FF8000000000000, 1.0") == 0);
  CHECK(bits_from("bool", "not_equal nan_7FF8000000000000, 1.0") == 1);
  CHECK(bits_from("bool", "less -0.5, 0.0") == 1);
  CHECK(bits_from("bool", "convert 256") == 1);
  CHECK(bits_from("int", "convert true") == 1);
  CHECK(bits_from("unsigned", "convert -0.9") == 0);
  CHECK(bits_from("long", "convert (char)-2") == static_cast<std::uint64_t>(-2));
  CHECK(bits_from("float", "convert 16777217") == std::bit_cast<unsigned>(16777216.0F));
  CHECK(bits_from("double", "add 0.1, 0.2") == std::bit_cast<std::uint64_t>(0.1 + 0.2));
  CHECK(bits_from("double", "math pow 2.0, -3") == std::bit_cast<std::uint64_t>(0.125));
  CHECK(bits_from("float", "math sqrt (float)2.0") == std::bit_cast<unsigned>(std::sqrt(2.0F)));
  CHECK(outcome_of("double", "%l: long double = math sqrt (long double)2.25\n%r: double = convert %l").result ==
        std::bit_cast<std::uint64_t>(1.5));
}

TEST_CASE("the interpreter detects undefined behaviour") {
  for (const char* body :
       {"%r: int = add 2147483647, 1", "%r: int = divide 1, 0", "%r: int = remainder -2147483648, -1",
        "%r: int = shift_left 1, 32", "%r: int = shift_left 1, -1", "%r: int = convert 3e9",
        "%r: int = math abs -2147483648", "assume false\n%r: int = add 1, 1",
        "%p: int* = element $row, 1\n%r: int = load %p", "%p: int* = element $row, 2\nstore %p, 1\n%r: int = add 1, 1"})
    CHECK_MESSAGE(outcome_of("int", body).ending == Ending::Undefined, std::string(body));
}

TEST_CASE("a bit-field is cut and extended, and leaves its neighbour alone") {
  const Outcome outcome = outcome_of("int", R"(%low: int* = field low $bits
    %high: unsigned* = field high $bits
    store %low, 13
    store %high, (unsigned)0
    %r: int = load %low)");
  CHECK(outcome.result.getSExtValue() == -3);
}

TEST_CASE("a call makes no NaN of an infinity that it can reach") {
  const Module module = parse_module(R"ir(entry f(%x: double) -> double {
    slot $real: double
    b0:
    store $real, %x
    call "poke($0)" $real
    %r: double = load $real
    return %r
  })ir");
  const llvm::APInt infinity = llvm::APInt::doubleToBits(HUGE_VAL);
  CHECK(interpret(module, module.functions[0], {.arguments = {infinity}}).result == infinity);
}

TEST_CASE("random functions are valid, mostly defined, and survive the text form") {
  unsigned defined = 0;
  unsigned irreducible = 0;
  constexpr unsigned count = 60;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    Module module = random_module(seed, {.is_irreducible = seed % 2 == 1});
    verify(module);
    const bool is_reducible = graph::LoopForest(graph::Graph(module.functions[0])).is_reducible();
    CHECK((is_reducible || seed % 2 == 1));
    irreducible += is_reducible ? 0 : 1;
    defined += interpret(module, module.functions[0], random_inputs(seed)).ending == Ending::Undefined ? 0 : 1;
    check_pass(module, seed, [](Module& changed) { changed = parse_module(to_text(changed)); });
  }
  CHECK(defined > count * 3 / 4);
  CHECK(irreducible > 0);
}

}  // namespace stagecraft::ir
