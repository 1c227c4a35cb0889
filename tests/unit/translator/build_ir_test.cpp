#include "translator/trace/build_ir.h"

#include <doctest/doctest.h>
#include <stagecraft/first_stage/encoding.h>

#include <array>
#include <bit>
#include <optional>
#include <random>

#include "passes/ir/interpreter.h"
#include "passes/ir/verify.h"

namespace stagecraft {
namespace {

using stage::encoding::Action;
using stage::encoding::Kind;
using stage::encoding::Operand;

Operand cell_at(unsigned number, Kind kind = Kind::Variable) { return {kind, 0, ir::builtin::Unsigned, 8 * number, 0}; }
Operand fresh_cell(unsigned number) { return cell_at(number, Kind::NewVariable); }
Operand literal(unsigned value) { return {Kind::Bits, 0, ir::builtin::Unsigned, value, 0}; }
Operand address_of_cell(unsigned number) { return {Kind::Variable, 1, ir::builtin::Unsigned, 8 * number, 0}; }

void trace_step(TracedBlock& block, Action action, std::initializer_list<Operand> operands) {
  const unsigned index = action <= Action::Not ? ir::builtin::Unsigned : 0U;
  block.words.insert(block.words.end(), {static_cast<unsigned>(1 + 3 * operands.size()), 0,
                                         static_cast<unsigned>(action) | index << stage::encoding::action_bits});
  for (const Operand& operand : operands)
    for (const unsigned word : std::bit_cast<std::array<unsigned, 3>>(operand)) block.words.push_back(word);
}

/// The entry takes and returns an `unsigned`.
ir::Module module_of_trace(std::vector<TracedBlock> blocks) {
  ir::Module module;
  ir::Function& entry = module.functions.emplace_back();
  entry.parameters = {{.name = "x", .type = ir::builtin::Unsigned}};
  entry.result.type = ir::builtin::Unsigned;
  Trace trace;
  trace.functions.push_back({std::move(blocks)});
  build_ir(std::move(trace), module);
  ir::verify(module, "after build_ir");
  return module;
}

std::size_t argument_count(const ir::Function& function) {
  std::size_t count = 0;
  for (const ir::Block& block : function.blocks) count += block.arguments.size();
  return count;
}

/// Any graph, irreducible ones too, over a few cells that are assigned, born again and written through pointers.
class RandomTrace {
 public:
  explicit RandomTrace(unsigned seed) : random_(seed), blocks_(2 + pick(12)) {
    for (RandomBlock& block : blocks_) {
      block.updates.resize(pick(3));
      for (Update& update : block.updates) update = {pick(cells), pick(cells), pick(100), pick(8)};
      block.tested = pick(cells);
      block.successors.resize(pick(6) == 0 ? 0 : 1 + pick(2));
      for (unsigned& successor : block.successors) successor = pick(blocks_.size());
    }
  }

  std::vector<TracedBlock> traced() const {
    std::vector<TracedBlock> result(1);
    for (unsigned cell = 0; cell < cells; ++cell) trace_step(result[0], Action::Parameter, {fresh_cell(cell)});
    result[0].successors = {1};
    for (const RandomBlock& block : blocks_) {
      TracedBlock& out = result.emplace_back();
      for (const Update& update : block.updates) {
        Operand target = update.way < 3 ? fresh_cell(update.to) : cell_at(update.to);
        if (update.way == 7) {
          trace_step(out, Action::Copy, {cell_at(cells, Kind::NewPlace), address_of_cell(update.to)});
          target = cell_at(cells, Kind::Place);
        }
        trace_step(out, Action::Add, {target, cell_at(update.from), literal(update.added)});
      }
      if (block.successors.empty()) trace_step(out, Action::Return, {{}, cell_at(block.tested)});
      if (block.successors.size() == 2) {
        trace_step(out, Action::And, {fresh_cell(cells), cell_at(block.tested), literal(4)});
        trace_step(out, Action::Branch, {{}, cell_at(cells)});
      }
      for (const unsigned successor : block.successors) out.successors.push_back(successor + 1);
    }
    return result;
  }

  std::optional<unsigned> run(unsigned argument) const {
    std::vector<unsigned> values(cells, argument);
    for (unsigned at = 0, steps = 0; steps < 100; ++steps) {
      const RandomBlock& block = blocks_[at];
      for (const Update& update : block.updates) values[update.to] = values[update.from] + update.added;
      if (block.successors.empty()) return values[block.tested];
      at = (values[block.tested] & 4) != 0 ? block.successors.front() : block.successors.back();
    }
    return std::nullopt;
  }

 private:
  static constexpr unsigned cells = 4;
  struct Update {
    unsigned to, from, added, way;
  };
  struct RandomBlock {
    std::vector<Update> updates;
    unsigned tested = 0;
    std::vector<unsigned> successors;
  };

  unsigned pick(std::size_t count) { return static_cast<unsigned>(random_() % count); }

  std::mt19937 random_;
  std::vector<RandomBlock> blocks_;
};

TEST_CASE("build_ir keeps the meaning of random traces") {
  int compared = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const RandomTrace trace(seed);
    const ir::Module module = module_of_trace(trace.traced());
    for (const unsigned argument : {0U, 5U, 62U}) {
      const std::optional<unsigned> wanted = trace.run(argument);
      if (!wanted) continue;
      const ir::Outcome outcome = ir::interpret(module, module.functions[0], {{llvm::APInt(32, argument)}});
      REQUIRE(outcome.ending == ir::Ending::Returned);
      REQUIRE(outcome.result.getZExtValue() == *wanted);
      ++compared;
    }
  }
  CHECK(compared > 1000);
}

TEST_CASE("variables that reuse an address have slots of their own, and only if they need one") {
  std::vector<TracedBlock> blocks(1);
  for (unsigned variable = 0; variable < 3; ++variable) {
    trace_step(blocks[0], Action::Copy, {fresh_cell(0), literal(variable)});
    if (variable < 2) trace_step(blocks[0], Action::Copy, {cell_at(1, Kind::NewPlace), address_of_cell(0)});
  }
  trace_step(blocks[0], Action::Return, {{}, cell_at(0)});
  const ir::Function function = module_of_trace(blocks).functions[0];
  CHECK(function.slots.size() == 2);
  CHECK(function.values[function.blocks[0].terminator.value].opcode == ir::Opcode::Constant);
}

TEST_CASE("many live cells and many ways to one exit give one block argument") {
  constexpr unsigned cells = 3000, branches = 20'000, exit = branches + 1;
  std::vector<TracedBlock> blocks(exit + 1);
  for (unsigned cell = 0; cell <= cells; ++cell) trace_step(blocks[0], Action::Parameter, {fresh_cell(cell)});
  blocks[0].successors = {1};
  for (unsigned at = 1; at < exit; ++at) {
    trace_step(blocks[at], Action::Add, {cell_at(at % cells), cell_at(at % cells), literal(1)});
    trace_step(blocks[at], Action::Branch, {{}, cell_at(cells)});
    blocks[at].successors = {exit, at + 1};
  }
  trace_step(blocks[exit], Action::Return, {{}, cell_at(1)});
  CHECK(argument_count(module_of_trace(blocks).functions[0]) == 1);
}

}  // namespace
}  // namespace stagecraft
