// Each phase of the front end by its printed result.
#include "tests/unit/translator/snippet.h"

namespace stagecraft {
namespace {

TEST_SUITE("tree") {
  TEST_CASE("a range-for over an array counts") {
    const doctest::String tree =
        after(Phase::Tree, "STAGED int f(int (&a)[3]) { int s = 0; for (int e : a) s += e; return s; }");
    CHECK(tree == Has("i < 3uL"));
    CHECK(tree == Has("int e = range[i];"));
  }

  TEST_CASE("a default argument and its conversion are spelled out") {
    CHECK(after(Phase::Tree, "short k; int g(long n = k); STAGED int f() { return g(); }") ==
          Has("g(static_cast<long>(k))"));
  }

  TEST_CASE("only the taken side of an if constexpr is left") {
    const doctest::String tree =
        after(Phase::Tree, "STAGED int f() { if constexpr (sizeof(char) == 1) return 7; else return 8; }");
    CHECK(tree == Has("return 7;"));
    CHECK(tree != Has("return 8;"));
  }

  TEST_CASE("a function that no entry reaches is not lowered") {
    CHECK(after(Phase::Tree, "int idle() { return 1; } STAGED int f() { return 2; }") != Has("idle"));
  }

  TEST_CASE("a construct without a node says what to write") {
    CHECK(after(Phase::Tree, "STAGED void f() { asm goto(\"\" :::: out); out:; }") == Has("unsupported(\"asm goto"));
  }
}

TEST_SUITE("effects") {
  TEST_CASE("a caller has the effects of its callees") {
    CHECK(after(Phase::Effects, "int n; void tick() { ++n; } void g() { tick(); } STAGED void f() { g(); }") ==
          Has("g\n  1: effect: 'n' is a mutable global\n  1: writes more than its locals\n"));
    CHECK(after(Phase::Effects, "int n; int g() { return n; } STAGED int f() { return g(); }") ==
          Has("effect: 'n' is a mutable global"));
  }

  TEST_CASE("a callee that only reads through an address does not keep it") {
    const std::string entry = "STAGED void f(int x) { g(&x); }";
    CHECK(after(Phase::Effects, "int g(const int* p) { return *p; }" + entry) != Has("may keep"));
    CHECK(after(Phase::Effects, "const int* last; void g(const int* p) { last = p; }" + entry) ==
          Has("may keep the address in 'p'"));
  }

  TEST_CASE("noexcept ends a throw, and a cycle is found") {
    CHECK(after(Phase::Effects, "void g() { throw 1; } STAGED void f() noexcept { g(); }") ==
          Has("g\n  1: may throw\n"));
    CHECK(after(Phase::Effects, "int g(int n) { return n ? g(n - 1) : 0; } STAGED int f() { return g(3); }") ==
          Has("is recursive"));
  }
}

TEST_SUITE("pointers") {
  TEST_CASE("a pointer may point to all that it was ever given") {
    const doctest::String facts =
        after(Phase::Pointers, "STAGED int f() { int a = 1, b = 2; int* p = &a; p = &b; int& r = *p; return r; }");
    CHECK(facts == Has("'p' may point into 'a'"));
    CHECK(facts == Has("'p' may point into 'b'"));
    CHECK(facts == Has("'r' may be bound to 'b'"));
  }

  TEST_CASE("what a helper returns is translated to the caller's objects") {
    const doctest::String facts = after(Phase::Pointers,
                                        "int* next(int* p) { return p + 1; } STAGED int f() { int a[2] = {}, b[2] = "
                                        "{}; int* q = next(a); return *q + *next(b); }");
    CHECK(facts == Has("'q' may point into 'a'"));
    CHECK(facts != Has("'q' may point into 'b'"));
  }
}

TEST_SUITE("stages") {
  TEST_CASE("a store through a pointer promotes what that points to") {
    CHECK(after(Phase::Stages, "STAGED int f(int x) { int a = 0; int* p = &a; *p = x; return a; }") ==
          Has("'a' is dyn<int>"));
  }

  TEST_CASE("a C callback that is given its own context settles") {
    const doctest::String stages = after(Phase::Stages, R"(
      void each(void (*visit)(void*, int), void* user, int n) { for (int i = 0; i < n; ++i) visit(user, i); }
      void add(void* user, int i) { *static_cast<int*>(user) += i; }
      STAGED int f(int n) { int total = 0; each(add, &total, n); return total; })");
    CHECK(stages == Has("'total' is dyn<int>"));
  }

  TEST_CASE("a chain of promotions may take any number of rounds") {
    // Each round promotes one variable.
    constexpr int length = 300;
    std::string text = "STAGED int f(int x) {";
    for (int i = 0; i <= length; ++i) text += "int v" + std::to_string(i) + " = 0;";
    for (int i = 0; i < length; ++i) text += "v" + std::to_string(i) + " = v" + std::to_string(i + 1) + ";";
    CHECK(after(Phase::Stages, text + "v" + std::to_string(length) + " = x; return v0; }") == Has("'v0' is dyn<int>"));
  }

  TEST_CASE("a program that is refused still shows its stages") {
    CHECK(after(Phase::Stages, "STAGED int f(int x) { int y = x; static_<int> k = y; return k; }") ==
          Has("'y' is dyn<int>"));
  }
}

TEST_SUITE("calls") {
  TEST_CASE("one helper runs, or is unfolded, by the stages of its arguments") {
    const doctest::String calls =
        after(Phase::Calls, "int twice(int n) { return 2 * n; } STAGED int f(int x) { return twice(3) + twice(x); }");
    CHECK(calls == Has("'twice' runs in the first stage"));
    CHECK(calls == Has("'twice' is unfolded"));
  }

  TEST_CASE("a recursion that run-time data ends stays, or is outlined for its static_ arguments") {
    const std::string rest =
        " k, int n) { return n ? k + sum(k, n - 1) : 0; } STAGED int f(int x) { return sum(2, x); }";
    CHECK(after(Phase::Calls, "int sum(int" + rest) == Has("'sum' stays, as it is recursive"));
    CHECK(after(Phase::Calls, "int sum(static_<int>" + rest) == Has("'sum' is outlined"));
  }

  TEST_CASE("a helper that names what the entry cannot stays a call") {
    CHECK(
        after(Phase::Calls,
              "class C { int n; public: int get(int k) { return n * k; } }; STAGED int f(C& c) { return c.get(2); }") ==
        Has("'get' stays, as the second stage needs 'n'"));
  }
}

TEST_SUITE("crossings") {
  TEST_CASE("a number is lifted where it meets run-time data") {
    CHECK(after(Phase::Crossings, "STAGED int f(int x) { int k = 2; return x * k; }") ==
          Has("'k' is lifted to dyn<int>"));
  }

  TEST_CASE("a static_ whose address may be kept gets one constant copy, and an unmarked object moves") {
    const std::string start = "struct P { int a, b; }; void keep(const P&); STAGED void f() { const ";
    CHECK(after(Phase::Crossings, start + "static_<P> p{1, 2}; keep(p); }") == Has("'p' gets a constant copy"));
    CHECK(after(Phase::Stages, start + "P p{1, 2}; keep(p); }") == Has("'p' is const dyn<P>"));
  }

  TEST_CASE("cells are converted for a call that stays") {
    CHECK(after(Phase::Crossings, "struct V { dyn<int> a; }; void use(V); STAGED void f(int x) { V v{x}; use(v); }") ==
          Has("is converted to dyn<V>"));
  }
}

TEST_SUITE("structs") {
  const std::string sink = "template <class F> void sink(F f, ...) { f(1); }";

  TEST_CASE("the names in a helper's lambda keep their meaning") {
    const Snippet snippet(
        sink +
        "namespace n { int g; void helper(int k) { auto add = [k](int x) { g += x * k; }; sink(add); } }"
        "STAGED void f(int g) { n::helper(g); }");
    CHECK(snippet.struct_named("Add") == Has("int k;"));
    CHECK(snippet.struct_named("Add") == Has("n::g += x * k;"));
  }

  TEST_CASE("a generic lambda gets an overload for each instance") {
    const Snippet snippet(
        "long g; template <class F> void both(F f) { static int n; f(++n); f(2.0); }"
        "STAGED void f() { auto add = [](auto x) { g += x; }; both(add); }");
    CHECK(snippet.struct_named("Add") == Has("operator()(int x)"));
    CHECK(snippet.struct_named("Add") == Has("operator()(double x)"));
  }

  TEST_CASE("a static_ that a run-time lambda may write is refused") {
    const std::string start = sink + "int g; STAGED void f() { static_<int> k = 2; sink([&](int x) { ";
    CHECK(Snippet(start + "g = k * x; }); }").error.empty());
    CHECK(Snippet(start + "int& r = k; r = g = x; }); }").error.starts_with("'k' is static_"));
  }
}

}  // namespace
}  // namespace stagecraft
