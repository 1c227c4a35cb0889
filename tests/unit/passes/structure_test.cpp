#include "passes/structure/structure.h"

#include <doctest/doctest.h>

#include <random>

#include "passes/ir/builder.h"
#include "passes/ir/text.h"
#include "passes/simplify/simplify.h"
#include "tests/unit/passes/random_function.h"
#include "tests/unit/passes/tree_to_graph.h"

namespace stagecraft::structure {
namespace {

using ir::builtin::Bool;
using ir::builtin::Int;

constexpr const char* bare_entry = R"(
entry "f"(%a: int, %b: int, %u: unsigned, %x: double, %p: int*, %q: int*) -> int {
start:
  unreachable
})";

/// Edges go anywhere, and most tests are calls, so that every path is taken sooner or later.
ir::Module random_tangle(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  ir::Module module = ir::parse_module(bare_entry);
  ir::Function& function = module.functions[0];
  ir::Builder builder(module, function);
  const std::uint32_t form = ir::intern_form(module, {.text = "effect($0)"});
  const BlockId count = 3 + below(seed % 16 == 0 ? 40 : 12);
  for (BlockId block = 1; block < count; ++block) {
    builder.add_block();
    for (const char* name : {"i", "j", ""}) builder.add_argument(block, Int, ir::intern_text(module, name));
  }
  builder.jump(0, {1, {builder.integer(Int, 0), builder.parameter(0), builder.parameter(1)}});
  for (BlockId block = 1; block < count; ++block) {
    std::vector<ValueId> values = function.blocks[block].arguments;
    const auto effect = [&] { return builder.append(block, Opcode::Call, Int, {values[below(3)]}, form); };
    if (below(3) == 0) values[1 + below(2)] = effect();
    if (below(4) == 0) values[0] = builder.append(block, Opcode::Add, Int, {values[0], builder.integer(Int, 1)});
    if (below(8) == 0) std::swap(values[1], values[2]);
    const auto edge = [&] {
      const BlockId target = below(4) == 0 ? 1 + below(block) : std::min(count - 1, block + 1 + below(3));
      return ir::Edge{target, {values[0], values[1], below(8) == 0 ? builder.integer(Int, 7) : values[2]}};
    };
    const unsigned choice = below(12);
    if (block + 1 == count || choice == 0) {
      builder.return_from(block, values[below(3)]);
    } else if (choice < 4) {
      effect();
      builder.jump(block, edge());
    } else if (choice == 4) {
      const ValueId subject = builder.append(block, Opcode::And, Int, {effect(), builder.integer(Int, 3)});
      function.blocks[block].terminator = {
          ir::Exit::Switch, subject, {edge(), edge(), edge()}, {builder.integer(Int, 0), builder.integer(Int, 1)}};
    } else {
      const ValueId test = builder.append(
          block, Opcode::Less, Bool, {choice < 7 ? values[0] : effect(), builder.integer(Int, choice < 7 ? 3 : 8)});
      ir::Edge first = edge();
      builder.branch(block, test, std::move(first), edge());
    }
  }
  return module;
}

std::size_t count_of(const Body& body, std::initializer_list<Kind> kinds) {
  std::size_t count = 0;
  for_each_statement(body.statements, [&](const Statement& each) { count += std::ranges::count(kinds, each.kind); });
  return count;
}

std::size_t depth_of(const Statements& statements) {
  std::size_t depth = 0;
  for (const Statement& each : statements)
    depth = std::max({depth, 1 + depth_of(each.body), 1 + depth_of(each.otherwise)});
  return depth;
}

/// Returns the greatest depth of the trees.
std::size_t check_each_mode(const ir::Module& original, std::uint64_t seed) {
  // Some tangles never end.
  const std::uint64_t max_blocks = 16 * original.functions[0].blocks.size();
  std::size_t depth = 0;
  for (const Control control : {Control::Structured, Control::Sese, Control::Goto}) {
    CAPTURE(control);
    ir::Module result = original;
    REQUIRE(ir::check_pass(
        result, seed,
        [&](ir::Module& module) {
          const Body body = structure(module, module.functions[0], control);
          if (control != Control::Goto) CHECK(count_of(body, {Kind::Goto}) == 0);
          if (control == Control::Sese) {
            CHECK(count_of(body, {Kind::Break, Kind::Leave, Kind::Continue, Kind::DoWhile}) == 0);
            CHECK(count_of(body, {Kind::Return}) <= 1);
          }
          depth = std::max(depth, depth_of(body.statements));
          module.functions[0] = tree_to_graph(module, body, seed / 4 % 2 == 0);
        },
        max_blocks));
  }
  return depth;
}

/// `size` tests in a row. The false side of each goes on, and `leave` says where its true side goes.
template <class Leave>
ir::Module ladder(unsigned size, const Leave& leave) {
  ir::Module module = ir::parse_module(bare_entry);
  ir::Builder builder(module, module.functions[0]);
  const std::uint32_t form = ir::intern_form(module, {.text = "effect($0)"});
  for (unsigned i = 0; i <= 2 * size; ++i) builder.add_block();
  builder.jump(0, {1});
  for (BlockId block = 1; block <= 2 * size; ++block) {
    builder.append(block, Opcode::Call, Int, {builder.integer(Int, block)}, form);
    const ValueId result = builder.append(block, Opcode::Call, Int, {builder.parameter(0)}, form);
    const ValueId test = builder.append(block, Opcode::Equal, Bool, {result, builder.integer(Int, 3)});
    if (leave(block) == none)
      builder.jump(block, {block + 1});
    else
      builder.branch(block, test, {leave(block)}, {block + 1});
  }
  builder.return_from((2 * size) + 1, builder.append((2 * size) + 1, Opcode::Call, Int, {builder.parameter(1)}, form));
  return module;
}

}  // namespace

TEST_CASE("structuring keeps the behaviour of random graphs in each mode") {
  for (std::uint64_t seed = 0; seed < ir::case_count(240); ++seed) {
    ir::Module module =
        seed % 2 == 0
            ? random_tangle(seed)
            : ir::random_module(seed, {.max_blocks = 14, .max_statements = 2, .is_irreducible = seed % 3 == 0});
    if (seed % 8 >= 2) simplify::run(module, module.functions[0], {});
    check_each_mode(module, seed);
  }
}

TEST_CASE("long ladders of exits and deep nests give shallow trees") {
  constexpr BlockId size = 300;
  const auto to_the_end = [](BlockId) { return (2 * size) + 1; };
  const auto nested_ifs = [](BlockId block) { return block <= size ? (2 * size) + 2 - block : none; };
  const auto nested_loops = [](BlockId block) { return block > size ? (2 * size) + 1 - block : none; };
  const auto overlapping = [](BlockId block) { return std::min(block + 2, (2 * size) + 1); };
  CHECK(check_each_mode(ladder(size, to_the_end), 1) <= 16);
  CHECK(check_each_mode(ladder(size, nested_ifs), 2) <= 16);
  CHECK(check_each_mode(ladder(size, overlapping), 3) <= 16);
  CHECK(check_each_mode(ladder(size, nested_loops), 4) <= 80);
}

}  // namespace stagecraft::structure
