#include "passes/support/cpp_text.h"

#include <doctest/doctest.h>

namespace stagecraft::cpp {
namespace {

TEST_CASE("operators get the parentheses that the grammar needs") {
  const Text difference = binary({"a"}, "-", {"b"});
  CHECK(binary(difference, "-", difference).text == "a - b - (a - b)");
  CHECK(binary(difference, "*", {"c"}).text == "(a - b) * c");
  CHECK(prefix("-", prefix("-", {"a"})).text == "-(-a)");
  CHECK(call("f", {binary({"a"}, ",", {"b"})}).text == "f((a, b))");
}

TEST_CASE("operators get the parentheses that compilers ask for") {
  CHECK(binary(binary({"a"}, "&&", {"b"}), "||", {"c"}).text == "(a && b) || c");
  CHECK(binary({"a"}, "<<", binary({"b"}, "+", {"c"})).text == "a << (b + c)");
  CHECK(binary(prefix("!", {"a"}), "==", {"b"}).text == "(!a) == b");
  CHECK(binary(binary({"out"}, "<<", {"a"}), "<<", {"b"}).text == "out << a << b");
}

TEST_CASE("declarators nest from the inside out") {
  CHECK(declaration("int", array_declarator(pointer_declarator("&", "", "row"), 3)) == "int (&row)[3]");
  CHECK(declaration("int", pointer_declarator("*", "const ", array_declarator("all", 2))) == "int* const all[2]");
  CHECK(declaration("void", function_declarator(pointer_declarator("*", "", ""), {"int"}, true)) ==
        "void (*)(int) noexcept");
}

}  // namespace
}  // namespace stagecraft::cpp
