// What lets one reading of the headers serve the front end, the first stage and the check of the output.
#include <doctest/doctest.h>

#include "passes/ir/text.h"
#include "tests/unit/translator/snippet.h"
#include "translator/driver/paused_check.h"
#include "translator/run/packing.h"

namespace stagecraft {
namespace {

TEST_CASE("a module is unpacked as it was packed") {
  const ir::Module module = ir::parse_module(R"ir(
    struct Range size 8 align 4 { low: int at 0, high: int at 32 }
    table @0 "odd": const int[3] = {1, 3, 5}
    entry "low"(%range: const Range*) -> int {
    start:
      %low: const int* = field "low" %range
      %1: int = load %low
      %2: int = call pure "f($0, $1)" %1, 7
      return %2
    })ir");
  CHECK(ir::to_text(run::Unpacker(run::pack(module)).next<ir::Module>()) == ir::to_text(module));
  CHECK_THROWS(run::Unpacker(run::pack(module).substr(0, 100)).next<ir::Module>());
}

TEST_CASE("each request finds a snapshot as it was made") {
  std::string state = "made";
  run::Snapshot snapshot([&] {
    state += " prepared";
    return [&](std::string_view request) {
      if (request.empty()) throw InputError({"a.cpp", 3, 1}, "nothing was asked");
      return state += request;
    };
  });
  CHECK(std::exchange(state, "changed") == "made");
  CHECK(snapshot.ask(" once") == "made prepared once");
  CHECK_THROWS_WITH_AS(snapshot.ask(""), "nothing was asked", InputError);
  CHECK(snapshot.ask(std::string(1 << 20, '.')).size() == (1 << 20) + 13);
}

TEST_CASE("the output is checked where the entry stands, after the files have gone") {
  llvm::SmallString<64> directory;
  REQUIRE(!llvm::sys::fs::createUniqueDirectory("paused", directory));
  const std::string file = (directory + "/a.cpp").str();
  const std::string source = "#include \"a.h\"\nSTAGED int f(int x) { return x; }\nint later(int);\n";
  std::ofstream(file) << source;
  std::ofstream((directory + "/a.h").str()) << "int early(int);\nclass Closed { static int hidden; };\n";
  std::optional<PausedCheck> check;
  FrontEnd front_end({file, {"-std=c++20"}}, [&](Parse& parse) { check.emplace(parse, file, source); });
  llvm::sys::fs::remove_directories(directory);

  const EntrySite site = front_end.stage({}).entries.at(0);
  const auto passes = [&](const std::string& value) {
    return check && check->passes({{0, site, {"", "{ return " + value + "; }", {}, {}, {}}}}, {}, Bodies::None);
  };
  CHECK(passes("early(x)"));
  CHECK(!passes("later(x)"));
  CHECK(!passes("Closed::hidden"));
}

}  // namespace
}  // namespace stagecraft
