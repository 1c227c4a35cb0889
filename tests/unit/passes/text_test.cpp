#include "passes/ir/text.h"

#include <doctest/doctest.h>

#include <stdexcept>
#include <string>

#include "passes/ir/verify.h"

namespace stagecraft::ir {

TEST_CASE("the text form reads back as it was written") {
  const std::string text = R"ir(enum Mode: unsigned char
struct Range size 16 align 8 { low: int at 0, flag: unsigned at 32 width 3, next: const Range* at 64 }
class "std::string"
global @0 "::level": volatile int
table @1 "odd": const long[2][1] = {{(long)1}, {(long)-3}}

entry "sum"(%a: const int* restrict, %n: int, %0: Mode, %f: void(int, char* const ...)*) -> long {
  slot $range: Range align 64
  slot $0: "std::string"
b0:
  %low: int* = field "low" $range
  store %low, 0
  construct "T($0)" $0, "a\22b\0A"
  jump b1(0, (long)0)
b1(%i: int, %total: long):
  %1: bool = less %i, %n
  branch %1, b2, b3
b2:
  %2: double = math "fma" -0.0, 1e+20, -inf
  %i.1: int = call pure "f($0, $1, $2)" %2, (float)0.5, (long double)0x1.8p0
  switch %0, (Mode)1: b3, (Mode)200: b3, b1(%i.1, %total)
b3:
  destroy $0
  return %total
}
)ir";
  const Module module = parse_module(text);
  verify(module);
  CHECK(to_text(module) == text);
}

TEST_CASE("malformed text is refused with its line") {
  CHECK_THROWS_WITH_AS(parse_module("entry f() -> int {\nb0:\n  frobnicate\n}"), doctest::Contains("line 3"),
                       std::invalid_argument);
}

TEST_CASE("the verifier names the fault") {
  const auto check = [](const std::string& body, const char* fault) {
    const Module module = parse_module("entry f(%c: bool, %x: int) -> int {\nb0:\n" + body + "\n}");
    CHECK_THROWS_WITH_AS(verify(module), doctest::Contains(fault), std::logic_error);
  };
  check("branch %c, b1, b2\nb1:\n%y: int = add %x, 1\njump b2\nb2:\nreturn %y", "does not dominate");
  check("%y: int = add %x, 1.0\nreturn %y", "types do not fit");
  check("jump b1\nb1(%y: int):\nreturn %y", "number of arguments");
  check("jump b0", "leads to the start");
  check("return %c", "result does not fit");
  check("switch %x, 1: b1, 1: b1, b1\nb1:\nreturn 0", "distinct constant");
}

}  // namespace stagecraft::ir
