// How holes, marks and tables are written.
#include <doctest/doctest.h>

#include <regex>

#include "passes/ir/text.h"
#include "passes/pipeline.h"

namespace stagecraft {
namespace {

ir::Module module_with_steps(const std::string& steps, const std::string& outside = "") {
  return ir::parse_module(
      "struct Point size 8 align 4 { x: int at 0, y: int at 32 }\n" + outside +
      "\nentry f(%a: int, %c: bool, %d: bool, %p: int*) -> void {\nslot $point: const Point\nstart:\n" + steps +
      "\nreturn\n}");
}

std::string whole_text(const ir::Module& module, const EmitOptions& options = {}) {
  const EmittedEntry entry = emit_cpp(module, 0, {}, options);
  return entry.helpers + entry.body;
}

std::string text_of_steps(const std::string& steps) { return whole_text(module_with_steps(steps)); }

doctest::String shown(const std::string& text) { return text.c_str(); }

}  // namespace

TEST_CASE("a prvalue hole is cast only where its filling is an lvalue") {
  CHECK(shown(text_of_steps("call \"g($r0)\" %a")) == doctest::Contains("g(static_cast<int>(a));"));
  CHECK(shown(text_of_steps("%1: int = load %p\ncall \"g($r0)\" %1")) == doctest::Contains("g(static_cast<int>(*p));"));
  CHECK(shown(text_of_steps("%1: int = select %c, %a, %a\ncall \"g($r0)\" %1")) ==
        doctest::Contains("g(static_cast<int>(c ? a : a));"));
  CHECK(shown(text_of_steps("%1: int = select %c, %a, 0\ncall \"g($r0)\" %1")) == doctest::Contains("g(c ? a : 0);"));
  CHECK(shown(text_of_steps("%1: int = add %a, 1\ncall \"g($r0, $r1)\" %1, 2")) == doctest::Contains("g(a + 1, 2);"));
}

TEST_CASE("a hole has its exact type and constness") {
  CHECK(shown(text_of_steps("%1: bool = xor %c, %d\ncall \"g($0)\" %1")) ==
        doctest::Contains("g(static_cast<bool>(c ^ d));"));
  CHECK(shown(text_of_steps("%1: const int* = field \"x\" $point\ncall \"g($c0)\" %1")) ==
        doctest::Contains("g(std::as_const(point.x));"));
  CHECK(shown(text_of_steps("call \"g($0)\" $point")) == doctest::Contains("g(static_cast<const Point*>("));
}

TEST_CASE("a literal in a form holds no trigraph") {
  ir::Module module = module_with_steps("call \"g()\"");
  module.forms[0].text = "g(\"?\?\?!\")";
  CHECK(shown(whole_text(module)) == doctest::Contains(R"(g("?\?\?!");)"));
}

TEST_CASE("marks surround the forms that have callees, and change nothing else") {
  ir::Module module = module_with_steps(
      "%1: int = call \"-h($0)\" %a\n%2: int = negate %1\n%3: int = call \"k($0)\" %2\ncall \"$0/2\" %3\n"
      "%4: int = call \"k($0)\" 1\ncall \"2/$0\" %4");
  module.forms[0].callees = module.forms[1].callees = module.forms[2].callees = {"symbol"};
  const std::string marked = whole_text(module, {.reserved_names = {}, .marks_forms = true});
  CHECK(shown(marked) == doctest::Contains("/*form 2*//*form 1*/k(-(/*form 0*/-h(a)/*end*/))/*end*//2/*end*/;"));
  CHECK(shown(marked) == doctest::Contains("2/ /*form 1*/k(1)/*end*/;"));
  CHECK(std::regex_replace(marked, std::regex(R"((/) /\*form \d+\*/|/\*(form \d+|end)\*/)"), "$1") ==
        whole_text(module));
}

TEST_CASE("a table that a helper names too is defined once") {
  ir::Module module = ir::parse_module(R"ir(
table @0 "odd": const int[3] = {1, 3, 5}
entry f() -> void {
start:
  call "g($&0)" @0
  call_function #1
  return
}
function helper() -> void {
start:
  call "g($&0)" @0
  return
})ir");
  for (const bool is_inside : {false, true}) {
    const std::string text = whole_text(module, {.reserved_names = {}, .helpers_inside = is_inside});
    REQUIRE(shown(text) == doctest::Contains("static const int f_odd[3] = {1, 3, 5};"));
    CHECK(text.find("{1, 3, 5}") == text.rfind("{1, 3, 5}"));
    CHECK(text.find("{1, 3, 5}") < text.find("g(f_odd)"));
  }
}

TEST_CASE("a table names the member of a union, and leaves out a long run of zeros") {
  ir::Module module = module_with_steps("call \"g($&0, $&1)\" @0, @1", R"(
union Either size 4 align 4 { whole: int at 0, real: float at 0 }
table @0 "either": const Either = {7}
table @1 "sparse": const int[12] = {0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})");
  module.globals[0].contents.member = "whole";
  CHECK(shown(whole_text(module)) == doctest::Contains("either = {.whole = 7};"));
  CHECK(shown(whole_text(module)) == doctest::Contains("sparse[12] = {0, 2};"));
}

}  // namespace stagecraft
