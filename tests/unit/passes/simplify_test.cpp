#include "passes/simplify/simplify.h"

#include <doctest/doctest.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <string>

#include "passes/ir/text.h"
#include "passes/ir/verify.h"

namespace stagecraft::simplify {
namespace {

/// The lines of the simplified body, joined by "; ".
std::string simplified(const std::string& result, const std::string& body, bool is_algebraic = false) {
  std::string lines = body;
  std::replace(lines.begin(), lines.end(), ';', '\n');
  const std::size_t first_step =
      lines.rfind("slot ") == std::string::npos ? 0 : lines.find('\n', lines.rfind("slot ")) + 1;
  ir::Module module = ir::parse_module(R"(
struct Point size 8 align 4 { x: int at 0, y: int at 32 }
union Either size 4 align 4 { whole: int at 0, real: float at 0 }
global @0 "port": volatile int
table @1 "odd": const int[3] = {1, 3, 5}
entry f(%a: int, %b: int, %c: bool, %x: double, %y: double, %p: int*, %q: int*, %r: int* restrict) -> )" +
                                       result + " {\n" + lines.insert(first_step, "start:\n") + "\n}");
  ir::verify(module);
  run(module, module.functions[0], {.algebraic = is_algebraic, .verify = true});
  const std::string text = ir::to_text(module, module.functions[0]);
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::StringRef(text).split("b0:\n").second.rsplit("\n}").first.split(parts, '\n');
  std::string joined;
  for (const llvm::StringRef part : parts) joined += (joined.empty() ? "" : "; ") + part.trim().str();
  return joined;
}

void check_kept(const std::string& result, const std::string& body, bool is_algebraic = false) {
  CHECK(simplified(result, body, is_algebraic) ==
        llvm::StringRef(body).substr(body.starts_with("slot") ? body.find("; ") + 2 : 0).str());
}

std::string algebraic(const std::string& body) { return simplified("double", body, true); }

}  // namespace

TEST_CASE("constants fold, but not what is undefined") {
  CHECK(simplified("int", "%0: int = multiply 6, 7; return %0") == "return 42");
  CHECK(simplified("int", "%0: const int* = element @1, 2; %1: int = load %0; return %1") == "return 5");
  check_kept("int", "%0: int = divide 1, 0; return %0");
  check_kept("int", "%0: int = add 2147483647, 1; return %0");
  check_kept("int", "%0: const int* = element @1, 3; %1: int = load %0; return %1");
  check_kept("double", "%0: double = divide 0.0, 0.0; return %0");
}

TEST_CASE("strict folding keeps signed zeros and NaNs") {
  CHECK(simplified("double", "%0: double = multiply 1.0, %x; %1: double = add %0, -0.0; return %1") == "return %x");
  check_kept("double", "%0: double = add %x, 0.0; return %0");
  check_kept("double", "%0: double = multiply %x, 0.0; return %0");
  check_kept("double", "%0: double = subtract %x, %x; return %0");
  check_kept("bool", "%0: bool = equal %x, %x; return %0");
}

TEST_CASE("steps join unless their sum overflows") {
  CHECK(simplified("int", "%0: int = add %a, 1; %1: int = subtract %0, 1; return %1") == "return %a");
  CHECK(simplified("int", "%0: int = add %a, 1; %1: int = subtract %0, 3; return %1") ==
        "%0: int = subtract %a, 2; return %0");
  check_kept("int", "%0: int = add %a, 2000000000; %1: int = add %0, 2000000000; return %1");
}

TEST_CASE("costly subexpressions are shared, and short subscripts are not") {
  CHECK(
      simplified("double", "%0: double = math sin %x; %1: double = math sin %x; %2: double = add %0, %1; return %2") ==
      "%0: double = math \"sin\" %x; %1: double = add %0, %0; return %1");
  check_kept("void", "%0: int = add %a, %b; call \"f($0)\" %0; %1: int = add %a, %b; call \"f($0)\" %1; return");
}

TEST_CASE("a load is reused only if nothing between may write its memory") {
  const auto around = [](const std::string& between) {
    return "store %p, 1; " + between + "; %v: int = load %p; return %v";
  };
  CHECK(simplified("int", around("%0: int* = offset %p, 1; store %0, 2")).ends_with("return 1"));
  CHECK(simplified("int", around("store %r, 2")).ends_with("return 1"));
  check_kept("int", around("store %q, 2"));
  check_kept("int", around("call \"f()\""));
  check_kept("int", around("%0: char* = convert %p; %1: char* = offset %0, 3; store %1, (char)2"));
  check_kept("int", "%0: int = load @0; %1: int = load @0; store @0, 1; store @0, 1; return 0");
  check_kept("int",
             "slot $e: Either; %0: int* = field \"whole\" $e; store %0, 1; %1: float* = field \"real\" $e; "
             "store %1, (float)2.0; %2: int = load %0; return %2");
}

TEST_CASE("a store is dead only if nothing can see it") {
  CHECK(simplified("void", "store %p, 1; store %q, 2; store %p, 3; return") == "store %q, 2; store %p, 3; return");
  check_kept("void", "store %p, 1; call \"may_throw()\"; store %p, 3; return");
  check_kept("int", "store %p, 1; %0: int = load %q; store %p, 3; return %0");
}

TEST_CASE("slots become values, through references and copies of structs") {
  CHECK(simplified("int",
                   "slot $n: int; slot $ref: int*; store $ref, $n; store $n, %a; branch %c, then, join; "
                   "then:; %0: int* = load $ref; store %0, %b; jump join; join:; %1: int = load $n; return %1") ==
        "%n: int = select %c, %b, %a; return %n");
  CHECK(simplified("int",
                   "slot $one: Point; slot $two: Point; %0: int* = field y $one; store %0, %b; %1: Point = load $one; "
                   "store $two, %1; %2: int* = field y $two; %3: int = load %2; return %3") == "return %b");
  check_kept("int", "slot $n: int; call \"keep($0)\" $n; store $n, 1; call \"f()\"; %0: int = load $n; return %0");
}

TEST_CASE("a dead cycle goes, and its endless loop stays") {
  CHECK(simplified("void", "jump loop(0); loop(%i: int):; %0: int = add %i, 1; jump loop(%0)") ==
        "jump b1; b1:; jump b1");
}

TEST_CASE("a flag that is only tested becomes a jump") {
  CHECK(simplified("int",
                   "branch %c, set, test(false); set:; call \"f()\"; jump test(true); test(%flag: bool):; "
                   "branch %flag, yes, no; yes:; return %a; no:; return %b") ==
        "branch %c, b1, b2; b1:; call \"f()\"; return %a; b2:; return %b");
}

TEST_CASE("alike arms merge") {
  CHECK(simplified(
            "int",
            "branch %c, yes, no; yes:; %0: int = call \"f()\"; return %0; no:; %1: int = call \"f()\"; return %1") ==
        "%0: int = call \"f()\"; return %0");
}

TEST_CASE("a chain of comparisons becomes a switch") {
  CHECK(simplified("int",
                   "%0: bool = equal %a, 1; branch %0, out(10), two; two:; %1: bool = not_equal 2, %a; branch %1, "
                   "three, out(20); "
                   "three:; %2: bool = equal %a, 3; branch %2, out(30), out(0); out(%v: int):; return %v") ==
        "switch %a, 1: b1(10), 2: b1(20), 3: b1(30), b1(0); b1(%v: int):; return %v");
}

TEST_CASE("the pragma of a loop that folds away does not pass to the next loop") {
  CHECK(simplified("void",
                   "pragma \"omp simd\"; jump once; once:; branch false, once, loop; loop:; call \"f()\"; jump loop") ==
        "jump b1; b1:; call \"f()\"; jump b1");
}

TEST_CASE("algebraic folding removes zeros, ones and signs") {
  CHECK(algebraic("%0: double = multiply %x, 0.0; %1: double = divide %0, %y; %2: double = add %1, %y; return %2") ==
        "return %y");
  CHECK(algebraic("%0: double = multiply -1.0, %x; %1: double = multiply %0, %y; %2: double = multiply %y, %x; "
                  "%3: double = add %1, %2; return %3") == "return 0.0");
  CHECK(algebraic("%0: double = subtract 0.0, %x; %1: double = add %0, %y; return %1") ==
        "%0: double = subtract %y, %x; return %0");
  check_kept("double", "%0: double = multiply %x, -2.0; return %0", true);
  check_kept("double", "%0: double = add %x, %y; %1: double = subtract %0, %y; return %1", true);
  check_kept("double", "%0: double = divide 0.0, 0.0; return %0", true);
  check_kept("bool", "%0: bool = math \"isnan\" %x; return %0", true);
}

TEST_CASE("algebraic folding knows quarter turns") {
  CHECK(algebraic("%0: double = math cos 1.5707963267948966; return %0") == "return 0.0");
  CHECK(algebraic("%0: double = math sin -3.1415926535897949; return %0") == "return 0.0");  // 4 ulp off.
  CHECK(algebraic("%0: double = math sin -3.1415926535897953; return %0") != "return 0.0");  // 5 ulp off.
  CHECK(simplified("float", "%0: float = math sin (float)3.14159274; return %0", true) == "return (float)0.0");
  CHECK(simplified("double", "%0: double = math cos 1.5707963267948966; return %0") == "return 6.123233995736766e-17");

  const auto turned = [](const std::string& function, const std::string& angle) {
    return algebraic("%0: double = " + angle + "; %1: double = math " + function + " %0; return %1");
  };
  const auto plus = [](const std::string& function) { return "%0: double = math \"" + function + "\" %x; return %0"; };
  const auto minus = [](const std::string& function) {
    return "%0: double = math \"" + function + "\" %x; %1: double = negate %0; return %1";
  };
  CHECK(turned("sin", "add %x, 1.5707963267948966") == plus("cos"));
  CHECK(turned("cos", "add 1.5707963267948966, %x") == minus("sin"));
  CHECK(turned("sin", "subtract %x, 1.5707963267948966") == minus("cos"));
  CHECK(turned("sin", "subtract 3.141592653589793, %x") == plus("sin"));
  CHECK(turned("cos", "subtract 3.141592653589793, %x") == minus("cos"));
  CHECK(turned("cos", "subtract 1.5707963267948966, %x") == plus("sin"));
  CHECK(turned("sin", "negate %x") == minus("sin"));
  CHECK(turned("cos", "negate %x") == plus("cos"));
}

}  // namespace stagecraft::simplify
