// What the build's flags change in the passes.
#include <doctest/doctest.h>
#include <llvm/ADT/StringRef.h>

#include "passes/ir/text.h"
#include "passes/pipeline.h"

namespace stagecraft {
namespace {

constexpr ir::Semantics with_errno{.math_sets_errno = true};
constexpr ir::Semantics with_rounding{.rounds_dynamically = true};

/// The C++ body that all passes make of these steps.
std::string staged_under(const ir::Semantics& semantics, const std::string& steps, const PassOptions& options = {}) {
  ir::Module module = ir::parse_module(
      "entry f(%x: double, %y: double, %c: bool, %p: int*, %q: double*) -> double {\nstart:\n" + steps + "\n}");
  module.semantics = semantics;
  Diagnostics diagnostics;
  optimize(module, options, diagnostics);
  return emit_cpp(module, 0, options, {}).body;
}

std::size_t times_in(const std::string& text, llvm::StringRef part) { return llvm::StringRef(text).count(part); }

}  // namespace

TEST_CASE("errno: a call that may set it stays, unless --fp=algebraic gives that up") {
  const std::string unused = "%1: double = math \"log\" %x\nreturn %y";
  CHECK(times_in(staged_under(with_errno, unused), "log(") == 1);
  CHECK(times_in(staged_under(with_errno, unused, {.algebraic = true}), "log(") == 0);
  CHECK(times_in(staged_under({}, unused), "log(") == 0);
  CHECK(times_in(staged_under(with_errno, "%1: double = math \"log\" 0.0\nreturn %1"), "log(") == 1);
  CHECK(times_in(staged_under(with_errno, "%1: double = math \"log\" 1.0\nreturn %1"), "log(") == 0);
}

TEST_CASE("errno: a repeat is shared only past what cannot write another code") {
  const auto roots_around = [](const std::string& between) {
    return times_in(staged_under(with_errno, "%1: double = math \"sqrt\" %x\n" + between +
                                                 "\n%3: double = math \"sqrt\" %x\n%4: double = add %1, %3\nreturn %4"),
                    "sqrt(");
  };
  CHECK(roots_around("store %q, %y") == 1);
  CHECK(roots_around("%2: double = math \"acos\" %y") == 1);
  CHECK(roots_around("%2: double = math \"exp\" %y") == 2);
  CHECK(roots_around("store %p, 0") == 2);
  CHECK(roots_around("call \"g()\"") == 2);
}

TEST_CASE("errno: a call is not made conditional") {
  const std::string steps = "%1: double = math \"sqrt\" %x\n%2: double = select %c, %1, %y\nreturn %2";
  CHECK(times_in(staged_under({}, steps), "c ? std::sqrt(x)") == 1);
  CHECK(times_in(staged_under(with_errno, steps), "= std::sqrt(x);") == 1);
}

TEST_CASE("rounding: only what is exact in every mode folds, and nothing passes a call") {
  CHECK(times_in(staged_under(with_rounding, "%1: double = divide 1.0, 4.0\nreturn %1"), "return 0.25;") == 1);
  CHECK(times_in(staged_under(with_rounding, "%1: double = divide 1.0, 3.0\nreturn %1"), "1.0 / 3.0") == 1);
  CHECK(times_in(staged_under(with_rounding, "%1: double = subtract 1.0, 1.0\nreturn %1"),
                 "volatile double term_ = 1.0;") == 1);
  CHECK(times_in(staged_under(with_rounding, "%1: double = subtract %x, 0.0\nreturn %1"), "x - 0.0") == 1);
  const std::string steps = "%1: double = add %x, %y\ncall \"g()\"\nreturn %1";
  CHECK(times_in(staged_under({}, steps), "return x + y;") == 1);
  CHECK(times_in(staged_under(with_rounding, steps), "return x + y;") == 0);
}

}  // namespace stagecraft
