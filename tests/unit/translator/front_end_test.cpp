// The front end as a whole, on snippets: the stages that it infers, the program that it prints, and what it refuses.
#include "tests/unit/translator/snippet.h"

namespace stagecraft {
namespace {

TEST_CASE("run-time data promotes what it flows into, and nothing else") {
  const Snippet snippet("STAGED int f(int x) { int known = 2; int late = known * x; return late + known; }");
  CHECK(snippet.stage_of("known") == Stage::First);
  CHECK(snippet.stage_of("late") == Stage::Second);
}

TEST_CASE("a run-time condition promotes what it decides only if that is read afterwards") {
  const Snippet snippet("STAGED int f(int x) { int a = 0, b = 0; if (x) { a = 1; b = 1; x += b; } return x + a; }");
  CHECK(snippet.stage_of("a") == Stage::Second);
  CHECK(snippet.stage_of("b") == Stage::First);
}

TEST_CASE("a loop stays if run-time data bounds it") {
  CHECK(Snippet("STAGED int f(int n) { int s = 0; for (int i = 0; i < n; ++i) s += 2; return s; }").stage_of("i") ==
        Stage::Second);
  CHECK(Snippet("STAGED int f(int s) { for (int i = 0; i < 3; ++i) s += s; return s; }").stage_of("i") == Stage::First);
}

TEST_CASE("an address that a run-time call may keep promotes its object") {
  const Snippet snippet("void keep(const int*); STAGED void f() { int lent = 1; keep(&lent); }");
  CHECK(snippet.stage_of("lent") == Stage::Second);
  CHECK(snippet.about("the call of 'keep'").message.ends_with("its body is not visible"));
}

TEST_CASE("cells stay apart until a run-time value indexes them") {
  CHECK(Snippet("STAGED int f(int x) { dyn<int> a[2] = {x, 1}; return a[1]; }").stage_of("a") == Stage::Mixed);
  CHECK(Snippet("STAGED int f(int x) { dyn<int> a[2] = {x, 1}; return a[x]; }").stage_of("a") == Stage::Second);
}

TEST_CASE("a sum of what differs from path to path is promoted, and a cursor is not") {
  const Snippet snippet(R"(
    const int table[] = {1, 1, 2, 3};
    STAGED int f(int x) {
      static_<int> at = 0;
      int sum = 0, cursor = 0;
      if (x) at = 1;
      sum += table[at];
      cursor += at;
      return sum + table[cursor];
    })");
  CHECK(snippet.stage_of("sum") == Stage::Second);
  CHECK(snippet.stage_of("cursor") == Stage::First);
}

TEST_CASE("what a try changes is promoted if a handler reads it") {
  const Snippet snippet(R"(
    void risky();
    STAGED int f() {
      int step = 0, unseen = 0;
      try { step = unseen = 1; risky(); } catch (...) { return step; }
      return 0;
    })");
  CHECK(snippet.stage_of("step") == Stage::Second);
  CHECK(snippet.stage_of("unseen") == Stage::First);
  CHECK(snippet.prints("stage::may_throw();"));
}

TEST_CASE("a helper is printed once for each combination of stages") {
  const Snippet snippet(
      "int add(int a, int b) { return a + b; } STAGED int f(int x) { return add(x, 1) * add(2, x) * add(x, 3); }");
  CHECK(snippet.prints("add(stage::code<int> a, int b)"));
  CHECK(snippet.prints("add_2(int a, stage::code<int> b)"));
  CHECK(!snippet.prints("add_3"));
}

TEST_CASE("a table of labels is lowered to a switch") {
  const Snippet snippet(
      "STAGED int f(int x) { static void* to[] = {&&a, &&b}; goto *to[1]; a: return x; b: return -x; }");
  CHECK(snippet.prints("switch (1)"));
  CHECK(!snippet.prints("to["));
}

TEST_CASE("each instance of a template is an entry, with a condition of its own") {
  const Snippet snippet("template <int N> STAGED int f(int x) { return N * x; } int g() { return f<2>(1) + f<3>(1); }");
  REQUIRE(snippet.program.entries.size() == 2);
  CHECK(snippet.program.entries[0].condition == "N == 2");
  CHECK(snippet.program.entries[1].condition == "N == 3");
}

TEST_CASE("run-time data in a static_ is refused by its name") {
  CHECK(Snippet("STAGED int f(int x) { static_<int> k = x; return k; }").error.starts_with("'k' is static_"));
}

}  // namespace
}  // namespace stagecraft
