#include "passes/ranges/ranges.h"

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <random>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/text.h"
#include "passes/ranges/passes.h"
#include "passes/simplify/simplify.h"
#include "tests/unit/passes/random_function.h"

namespace stagecraft::ranges {
namespace {

using ir::Opcode;
using ir::ValueId;

/// Gives a random function more to know: small constants in place of some operands, and rounding and float arithmetic.
void bound_some_values(ir::Module& module, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  ir::Function& function = module.functions[0];
  ir::Builder builder(module, function);
  constexpr std::array numbers = {0.0, -0.0,  1.0, -1.0,  2.0,    3.0,        -5.0,
                                  0.5, -0.25, 8.0, 1e308, 1e-320, 16777217.0, infinity};
  constexpr std::array functions = {"floor", "ceil", "trunc", "round", "fabs", "sin"};
  for (ir::Block& block : function.blocks) {
    std::vector<ValueId> operations;
    const auto add = [&](Opcode opcode, ir::TypeId type, llvm::SmallVector<ValueId, 2> operands,
                         std::uint32_t index = 0) {
      return operations.emplace_back(builder.create({opcode, type, index, std::move(operands)}));
    };
    const auto vary = [&](ValueId id) {
      const ir::TypeId type = function.values[id].type;
      const std::uint64_t kind = random() % 12;
      if (type == ir::builtin::Int && kind < 2) return add(Opcode::Remainder, type, {id, builder.integer(type, 5)});
      if (type != ir::builtin::Double || kind > 7) return id;
      if (kind < 2) return builder.floating(type, numbers.at(random() % numbers.size()));
      if (kind == 2)
        return add(Opcode::Math, type, {id}, ir::intern_text(module, functions.at(random() % functions.size())));
      if (kind == 3) return add(Opcode::Convert, type, {add(Opcode::Convert, ir::builtin::Float, {id})});
      const ValueId mask = builder.integer(ir::builtin::Int, 7);
      const ValueId small =
          add(kind == 4 ? Opcode::Remainder : Opcode::And, ir::builtin::Int, {builder.parameter(random() % 2), mask});
      return add(Opcode::Convert, type, {small});
    };
    for (const ValueId id : block.operations) {
      auto operands = function.values[id].operands;
      for (ValueId& operand : operands) operand = vary(operand);
      function.values[id].operands = operands;
      operations.push_back(id);
    }
    block.operations = std::move(operations);
  }
}

ir::Module random_bounded_module(std::uint64_t seed) {
  ir::Module module = ir::random_module(seed, {.is_irreducible = seed % 3 == 0, .has_calls = seed % 4 == 0});
  if (seed % 5 != 0) bound_some_values(module, seed);
  if (seed % 2 == 0) simplify::run(module, module.functions[0], {});
  return module;
}

bool holds_bits(const ir::Type& type, const Range& range, const llvm::APInt& bits) {
  const auto* reals = std::get_if<Reals>(&range);
  if (reals != nullptr && ir::to_floating(type.unqualified, bits).isNaN()) return reals->may_be_nan;
  return covers(range, only(type, bits));
}

/// The range of what a function returns.
std::string range_of_result(const std::string& text) {
  const ir::Module module = ir::parse_module(text);
  const ir::Function& function = module.functions[0];
  return describe(module.types[function.result.type],
                  analyze(module, function).of[function.blocks.back().terminator.value]);
}

TEST_CASE("ranges: every value lies in its range") {
  std::uint64_t seen = 0;
  std::uint64_t bounded = 0;
  const std::uint64_t cases = ir::case_count(400);
  for (std::uint64_t seed = 0; seed < cases; ++seed) {
    ir::Module module = random_bounded_module(seed);
    module.semantics.wraps_signed = seed % 2 == 0;
    ir::Function& function = module.functions[0];
    // Unused values make it huge, so that what lies outside its loops is passed over.
    if (seed % 7 == 0) function.values.resize(160'000, {Opcode::BlockArgument, ir::builtin::Int});
    const Ranges ranges = analyze_loops(module, function);
    for (std::uint64_t trial = 0; trial < 4; ++trial) {
      std::string miss;
      const auto check = [&](ValueId id, const llvm::APInt& bits) {
        const ir::Type& type = module.types[function.values[id].type];
        ++seen;
        bounded += ranges.of[id] == whole_type(type) ? 0 : 1;
        if (miss.empty() && !holds_bits(type, ranges.of[id], bits))
          miss = "value " + std::to_string(id) + ", a " + std::string(ir::name_of(function.values[id].opcode)) +
                 ", is outside " + describe(type, ranges.of[id]);
      };
      const ir::Outcome outcome =
          ir::interpret(module, function, ir::random_inputs(seed * 4 + trial), {.on_value = check});
      if (outcome.ending != ir::Ending::Undefined && !miss.empty())
        FAIL("seed ", seed, ": ", miss, "\n", ir::to_text(module));
    }
  }
  MESSAGE(cases, " functions: ", bounded, " of ", seen, " computed values had a range narrower than their type");
  CHECK(bounded * 10 > seen);
}

TEST_CASE("ranges: acting on them keeps behaviour") {
  for (std::uint64_t seed = 0; seed < ir::case_count(300); ++seed) {
    ir::Module module = random_bounded_module(seed);
    if (!ir::check_pass(module, seed,
                        [](ir::Module& changed) { apply_ranges(changed, changed.functions[0], nullptr); }))
      break;
    if (!ir::check_pass(module, seed, narrow_types)) break;
  }
}

TEST_CASE("ranges: what wraps under -fwrapv is defined without it once it is computed as unsigned") {
  for (std::uint64_t seed = 0; seed < ir::case_count(300); ++seed) {
    ir::Module module = random_bounded_module(seed);
    module.semantics.wraps_signed = true;
    const auto pass = [](ir::Module& changed) {
      apply_ranges(changed, changed.functions[0], nullptr);
      wrap_in_unsigned(changed, changed.functions[0]);
      changed.semantics.wraps_signed = false;
    };
    if (!ir::check_pass(module, seed, pass)) break;
  }
}

TEST_CASE("ranges: a counter is bounded by each kind of test") {
  const auto counter = [](const std::string& comparison) {
    return range_of_result(R"(
      entry "f"() -> int {
      start:
        jump loop(0)
      loop(%i: int):
        %1: bool = )" + comparison +
                           R"( %i, 1000
        branch %1, body, done
      body:
        %2: int = add %i, 1
        jump loop(%2)
      done:
        return %i
      })");
  };
  CHECK(counter("less") == "[0, 1000]");
  CHECK(counter("less_equal") == "[0, 1001]");
  CHECK(counter("not_equal") == "[0, 1000]");
}

TEST_CASE("ranges: what a test proves ends at the join") {
  CHECK(range_of_result(R"(
    entry "f"(%x: double) -> double {
    start:
      %1: bool = equal %x, 1.0
      branch %1, same, done
    same:
      jump done
    done:
      %2: double = add %x, %x
      return %2
    })")
            .empty());
}

TEST_CASE("ranges: elements have their own, and one that was never stored is unknown") {
  const auto element = [](const std::string& index) {
    return range_of_result(R"(
      entry "f"(%x: int) -> int {
        slot $cells: int[3]
      start:
        %1: int = and %x, 7
        %2: int* = element $cells, 0
        store %2, %1
        %3: int* = element $cells, 1
        store %3, 100
        %4: int = and %x, 1
        %5: int* = element $cells, )" +
                           index + R"(
        %6: int = load %5
        return %6
      })");
  };
  CHECK(element("0") == "[0, 7]");
  CHECK(element("%4") == "[0, 100]");
  CHECK(element("2").empty());
}

TEST_CASE("ranges: a table gets the narrowest type, unless its address is seen") {
  const auto narrowed = [](const std::string& more) {
    ir::Module module = ir::parse_module(R"(
      table @0 "t": const long[3] = {(long)1, (long)-300, (long)5}
      entry "f"(%x: int) -> long {
      start:
        %1: const long* = element @0, %x
        %2: long = load %1
        )" + more + R"(
        return %2
      })");
    narrow_types(module);
    return ir::type_to_text(module.types, module.globals[0].type);
  };
  CHECK(narrowed("") == "const short[3]");
  CHECK(narrowed("%3: int = call \"g($0)\" %1") == "const long[3]");
}

}  // namespace
}  // namespace stagecraft::ranges
