#include "passes/roll/roll.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <string>

#include "passes/graph/loops.h"
#include "passes/ir/queries.h"
#include "passes/ir/text.h"
#include "passes/simplify/simplify.h"
#include "tests/unit/passes/random_function.h"

namespace stagecraft::roll {
namespace {

using std::to_string;

std::size_t loops_in(const ir::Module& module) {
  return graph::LoopForest(graph::Graph(module.functions[0])).loops().size();
}

/// Text for each trip, in which `?` stands for the trip's number and `^` for the next one.
std::string unrolled_text(int count, const std::function<std::string(int)>& trip) {
  std::string text;
  for (int i = 0; i < count; ++i)
    for (const char letter : trip(i))
      text += letter == '?' ? to_string(i) : letter == '^' ? to_string(i + 1) : std::string(1, letter);
  return text;
}

struct Rolled {
  ir::Module module;
  Diagnostics warnings = {};

  /// Runs the pipeline on a body that starts with `%s.0` defined, and checks that its behaviour is kept.
  explicit Rolled(const std::string& body)
      : module(ir::parse_module("entry f(%a: int, %b: int, %u: unsigned, %x: double, %p: int*, %q: int*) -> int {\n"
                                "start:\n%s.0: int = load %q\n" +
                                body + "\n}")) {
    ir::check_pass(module, 1, [&](ir::Module& changed) { optimize(changed, {.verify = true}, warnings); });
  }

  std::size_t operations() const {
    std::size_t count = 0;
    for (const ir::Block& block : module.functions[0].blocks) count += block.operations.size();
    return count;
  }
  std::string table_type(std::size_t table) const {
    return ir::type_to_text(module.types, module.globals.at(table).type);
  }
};

std::string marked(int count, const std::function<std::string(int)>& trip) {
  return "roll_begin\n" + unrolled_text(count, [&](int i) { return "roll_trip\n" + trip(i); }) + "roll_end\n";
}

}  // namespace

TEST_CASE("a long nest comes back as a nest, without tables") {
  const Rolled rolled(unrolled_text(20 * 18,
                                    [](int i) {
                                      return "call \"f($0, $1)\" " + to_string(i % 18 * 20 + i / 18) + ", " +
                                             to_string(i) + "\n";
                                    }) +
                      "return 0");
  CHECK(loops_in(rolled.module) == 2);
  CHECK(rolled.module.globals.empty());
  CHECK(rolled.operations() < 12);
}

TEST_CASE("a nest with statements around its inner loop rolls unasked") {
  const auto row = [](int i) {
    std::string text = "%t.?.0: int = call \"begin($0)\" ?\n";
    for (int k = 0; k < 32; ++k)
      text += "%t.?." + to_string(k + 1) + ": int = call \"step($0, $1)\" %t.?." + to_string(k) + ", " +
              to_string(i * 50 - k) + "\n";
    return text + "call \"end($0)\" %t.?.32\n";
  };
  const Rolled rolled(unrolled_text(9, row) + "return 0");
  CHECK(loops_in(rolled.module) == 2);
  CHECK(rolled.operations() < 14);
}

TEST_CASE("a nest with as many rows as a long run has trips rolls both ways") {
  const auto row = [](int i) {
    std::string text = "%t.?.0: int = xor %a, " + to_string(i + 1) + "\n";
    for (int k = 0; k < 40; ++k)
      text += "%t.?." + to_string(k + 1) + ": int = call \"step($0, $1)\" %t.?." + to_string(k) + ", " +
              to_string(i * 50 - k) + "\n";
    return text + "call \"end($0)\" %t.?.40\n";
  };
  const Rolled rolled(unrolled_text(110, row) + "return 0");
  CHECK(loops_in(rolled.module) == 2);
  CHECK(rolled.operations() < 14);
}

TEST_CASE("what is short, or would be slower, does not roll unasked") {
  CHECK(loops_in(Rolled(unrolled_text(255, [](int) { return "call \"f($0)\" ?\n"; }) + "return 0").module) == 0);
  CHECK(loops_in(Rolled(unrolled_text(256, [](int) { return "call \"f($0)\" ?\n"; }) + "return 0").module) == 1);
  CHECK(loops_in(
            Rolled(unrolled_text(300, [](int i) { return "call \"f($0)\" " + to_string(i * i) + "\n"; }) + "return 0")
                .module) == 0);
  CHECK(loops_in(
            Rolled(unrolled_text(300, [](int) { return "%?: int = divide %a, ^\ncall \"f($0)\" %?\n"; }) + "return 0")
                .module) == 0);
}

TEST_CASE("another operator splits a run") {
  const Rolled rolled(
      unrolled_text(700,
                    [](int i) { return std::string("%s.^: int = ") + (i == 333 ? "and" : "xor") + " %s.?, ^\n"; }) +
      "return %s.700");
  CHECK(loops_in(rolled.module) == 2);
}

TEST_CASE("irregular constants go in tables of the narrowest exact type") {
  const auto trip = [](int i) {
    return "call \"f($0, $1, $2, $3)\" " + to_string(i * i) + ", " + to_string(100 - i * i * i) + ", " +
           to_string(i * i) + ".5, " + (i == 3 ? "0.1" : "-0.0") + "\n";
  };
  const Rolled rolled(marked(9, trip) + "return 0");
  CHECK(loops_in(rolled.module) == 1);
  CHECK(rolled.table_type(0) == "const unsigned char[9]");
  CHECK(rolled.table_type(1) == "const short[9]");
  CHECK(rolled.table_type(2) == "const float[9]");
  CHECK(rolled.table_type(3) == "const double[9]");
  CHECK(rolled.warnings.empty());
}

TEST_CASE("rows of different lengths, empty ones too, become one nest") {
  const auto row = [](int i) {
    const int length = i * 7 % 5;
    std::string text;
    for (int k = 0; k < length; ++k) {
      const std::string id = "?." + to_string(k);
      text += "%0" + id + ": int* = offset %p, " + to_string((i + k * k) % 8) + "\n%1" + id + ": int = load %0" + id +
              "\n%t.?." + to_string(k + 1) + ": int = add " + (k == 0 ? "0" : "%t." + id) + ", %1" + id + "\n";
    }
    return text + "call \"f($0, $1)\" ?, " + (length == 0 ? "0" : "%t.?." + to_string(length)) + "\n";
  };
  const Rolled rolled(marked(12, row) + "return 0");
  CHECK(loops_in(rolled.module) == 2);
  CHECK(rolled.warnings.empty());
}

TEST_CASE("trips with side exits roll, the last one too") {
  for (const std::string leave : {"roll_end\nreturn ?\n", "jump found(?)\n"}) {
    const auto trip = [&](int) {
      return "%?: bool = equal %a, ?\nbranch %?, out?, on?\nout?:\n" + leave + "on?:\ncall \"f()\"\n";
    };
    const Rolled rolled("roll_begin\n" + unrolled_text(6, [&](int i) { return "roll_trip\n" + trip(i); }) +
                        "jump found(-1)\nfound(%r: int):\nroll_end\nreturn %r");
    CHECK(loops_in(rolled.module) == 1);
    CHECK(rolled.operations() == 4);
    CHECK(rolled.warnings.empty());
  }
}

TEST_CASE("values go into and out of a requested loop through arrays") {
  const Rolled rolled(unrolled_text(8, [](int) { return "%in.?: int = call \"in?()\"\n"; }) +
                      marked(8, [](int) { return "%out.?: int = multiply %in.?, %a\n"; }) +
                      unrolled_text(8, [](int) { return "call \"out?($0)\" %out.?\n"; }) + "return 0");
  CHECK(loops_in(rolled.module) == 1);
  CHECK(rolled.module.functions[0].slots.size() == 2);
}

TEST_CASE("a warning names the trip that cannot be rolled") {
  const Rolled rolled(marked(9, [](int i) { return i == 4 ? "call \"g()\"\n" : "call \"f($0)\" ?\n"; }) + "return 0");
  CHECK(loops_in(rolled.module) == 2);
  REQUIRE(rolled.warnings.size() == 1);
  CHECK(rolled.warnings[0].message == "this loop is rolled but for 1 of its trips: trip 5 differs from trip 4");
}

TEST_CASE("rolling keeps the behaviour of random unrolled loops") {
  std::uint64_t rolled = 0;
  const std::uint64_t count = ir::case_count(120);
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    const bool is_marked = seed % 20 != 0;
    ir::Module module = ir::random_unrolled_module(seed, is_marked ? 1 + seed % 13 : 280, is_marked);
    Diagnostics warnings;
    const auto roll = [&](ir::Module& changed) {
      roll_marked_loops(changed, changed.functions[0], {}, warnings);
      if (seed % 40 == 0) simplify::run(changed, changed.functions[0], {});
      roll_long_runs(changed, changed.functions[0]);
    };
    if (!ir::check_pass(module, seed, roll)) return;
    rolled += loops_in(module) > 0 ? 1 : 0;
    if (!ir::check_pass(module, seed, [&](ir::Module& changed) { simplify::run(changed, changed.functions[0], {}); }))
      return;
    CHECK(std::ranges::none_of(module.functions[0].values,
                               [](const ir::Value& value) { return ir::is_roll_mark(value.opcode); }));
  }
  CHECK(rolled > count / 2);
}

}  // namespace stagecraft::roll
