// Passes that find the Select or Switch that some branches stand for.
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include "passes/graph/loops.h"
#include "passes/ir/builder.h"
#include "passes/ir/evaluate.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/simplify/control_flow.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// A branch on whether an integer or enum equals a constant.
struct CaseTest {
  ValueId compared;  ///< The operand of the comparison.
  ValueId subject;   ///< The same before it was promoted, if it was.
  Number label;
  Edge if_equal;
  Edge otherwise;
};

std::optional<CaseTest> case_test_of(const Module& module, const Function& function, BlockId block) {
  const Terminator& exit = function.blocks[block].terminator;
  if (exit.kind != Exit::Branch) return {};
  const Value& test = function.values[exit.value];
  if (test.opcode != Opcode::Equal && test.opcode != Opcode::NotEqual) return {};
  const unsigned side = constant_of(function, test.operands[0]) ? 1 : 0;
  const llvm::APInt* label = constant_of(function, test.operands[1 - side]);
  const Value& compared = function.values[test.operands[side]];
  const TypeKind kind = module.types[compared.type].kind;
  if (!label || (kind != TypeKind::Integer && kind != TypeKind::Enum)) return {};
  const unsigned equal = test.opcode == Opcode::Equal ? 0 : 1;
  return CaseTest{test.operands[side],
                  compared.opcode == Opcode::Convert ? compared.operands[0] : test.operands[side],
                  {compared.type, *label},
                  exit.edges[equal],
                  exit.edges[1 - equal]};
}

class SwitchFinder {
 public:
  SwitchFinder(Module& module, Function& function) : module_(module), function_(function) {}

  bool run() {
    for (const BlockId block : order_.blocks)
      if (const std::vector<CaseTest> chain = chain_from(block); is_worth_a_switch(chain)) make_switch(block, chain);
    return remove_unreachable_blocks(function_);
  }

 private:
  /// Whether a block, reached from one place, holds nothing but its test.
  bool is_bare_test(BlockId number, const CaseTest& test) const {
    const Block& block = function_.blocks[number];
    const auto is_of_test = [&](ValueId id) {
      return id == block.terminator.value || (id == test.compared && id != test.subject);
    };
    return order_.graph.predecessors(number).size() == 1 && block.arguments.empty() && !has_outside_uses_[number] &&
           llvm::all_of(block.operations, is_of_test) && llvm::none_of(test.if_equal.arguments, is_of_test) &&
           llvm::none_of(test.otherwise.arguments, is_of_test);
  }

  std::vector<CaseTest> chain_from(BlockId block) {
    std::vector<CaseTest> chain;
    llvm::DenseSet<llvm::APInt> labels;
    while (!is_visited_[block]) {
      std::optional<CaseTest> test = case_test_of(module_, function_, block);
      if (!test || is_loop_condition(block, *test)) break;
      const bool continues = chain.empty() || (test->subject == chain[0].subject &&
                                               test->label.type == chain[0].label.type && is_bare_test(block, *test));
      if (!continues || !labels.insert(test->label.bits).second) break;
      is_visited_[block] = true;
      block = test->otherwise.target;
      chain.push_back(std::move(*test));
    }
    return chain;
  }

  bool is_loop_condition(BlockId block, const CaseTest& test) const {
    return loops_.is_header(block) && !loops_.contains(loops_.loop_of(block), test.if_equal.target);
  }

  /// A few values that all lead to one place read better with `||`.
  static bool is_worth_a_switch(const std::vector<CaseTest>& chain) {
    const auto is_like_first = [&](const CaseTest& test) { return is_same_edge(test.if_equal, chain[0].if_equal); };
    return chain.size() >= (llvm::all_of(chain, is_like_first) ? 5U : 3U);
  }

  /// A switch on an enum itself can name its cases.
  ValueId best_subject(const std::vector<CaseTest>& chain) const {
    const Type& subject = module_.types[function_.values[chain[0].subject].type];
    const auto is_in_range = [&](const CaseTest& test) {
      const auto narrow = convert(module_.types, test.label, subject.unqualified);
      return narrow && convert(module_.types, {subject.unqualified, *narrow}, test.label.type) == test.label.bits &&
             llvm::is_contained(llvm::map_range(subject.enumerators, [](const Enumerator& e) { return e.value; }),
                                narrow->getSExtValue());
    };
    const bool is_enum = subject.kind == TypeKind::Enum && subject.bits <= module_.types[chain[0].label.type].bits;
    return is_enum && llvm::all_of(chain, is_in_range) ? chain[0].subject : chain[0].compared;
  }

  void make_switch(BlockId block, const std::vector<CaseTest>& chain) {
    Terminator& exit = function_.blocks[block].terminator;
    exit = {.kind = Exit::Switch, .value = best_subject(chain), .place = exit.place};
    for (const CaseTest& test : chain) {
      exit.cases.push_back(builder_.constant(function_.values[exit.value].type, test.label.bits));
      exit.edges.push_back(test.if_equal);
    }
    exit.edges.push_back(chain.back().otherwise);
  }

  Module& module_;
  Function& function_;
  Builder builder_{module_, function_};
  const BlockOrder order_{function_};
  const graph::LoopForest loops_{order_.graph};
  const std::vector<bool> has_outside_uses_ = blocks_with_outside_uses(function_);
  std::vector<bool> is_visited_ = std::vector<bool>(function_.blocks.size());
};

}  // namespace

bool form_switches(Module& module, Function& function) { return SwitchFinder(module, function).run(); }

bool form_selects(Module& module, Function& function) {
  Builder builder(module, function);
  bool has_changed = false;
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    Terminator& exit = function.blocks[block].terminator;
    if (exit.kind != Exit::Branch || exit.edges[0].target != exit.edges[1].target) continue;
    Edge edge = exit.edges[0];
    const auto& others = exit.edges[1].arguments;
    const auto [yes, no] = std::ranges::mismatch(edge.arguments, others);
    if (yes == edge.arguments.end() || !std::equal(yes + 1, edge.arguments.end(), no + 1)) continue;
    const Value& argument = function.values[function.blocks[edge.target].arguments[yes - edge.arguments.begin()]];
    *yes = builder.append(block, {.opcode = Opcode::Select,
                                  .type = argument.type,
                                  .operands = {exit.value, *yes, *no},
                                  .name = argument.name,
                                  .place = exit.place});
    exit = {.kind = Exit::Jump, .edges = {std::move(edge)}, .place = exit.place};
    has_changed = true;
  }
  return has_changed;
}

}  // namespace stagecraft::simplify
