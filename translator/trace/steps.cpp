#include "translator/trace/steps.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <bit>
#include <stdexcept>

#include "passes/ir/queries.h"

namespace stagecraft::trace {
namespace {

using graph::Node;

class Decoder {
 public:
  Decoder(Catalog& catalog, ir::Function& function, Steps& steps)
      : catalog_(catalog), types_(catalog.module().types), function_(function), steps_(steps) {}

  void decode(llvm::ArrayRef<Word> words, StepBlock& block) {
    while (!words.empty()) {
      const llvm::ArrayRef<Word> operation = words.slice(2, words[0]);
      Step step{.action = static_cast<Action>(operation[0] & ((1U << encoding::action_bits) - 1)),
                .count = static_cast<std::uint16_t>(operation.size() / encoding::operand_words),
                .index = operation[0] >> encoding::action_bits,
                .place = catalog_.place(words[1]),
                .first = static_cast<std::uint32_t>(steps_.operands.size())};
      for (std::size_t at = 1; at < operation.size(); at += encoding::operand_words) add_operand(&operation[at]);
      if (interpret(step, steps_.operands_of(step))) block.steps.push_back(step);
      words = words.drop_front(2 + operation.size());
    }
  }

 private:
  void add_operand(const Word* words) {
    const auto traced = std::bit_cast<encoding::Operand>(std::array{words[0], words[1], words[2]});
    Operand operand{traced.kind, traced.by_address != 0, catalog_.type(traced.type), traced.low, traced.high};
    if (operand.is_cell()) {
      const std::uint64_t address = std::uint64_t{traced.high} << 32 | traced.low;
      const ir::TypeId type = operand.is_variable() ? operand.type : ir::TypeId{ir::builtin::Void};
      const auto [found, is_new] = cells_.try_emplace({address, type}, steps_.cell_count);
      if (is_new) ++steps_.cell_count;
      operand.low = found->second;
      operand.high = ir::none;
    }
    steps_.operands.push_back(operand);
  }

  /// Returns whether the step has anything left to do.
  bool interpret(Step& step, llvm::MutableArrayRef<Operand> operands) {
    switch (step.action) {
      case Action::Destroy:
        return !catalog_.is_trivial(operands[1].type);
      case Action::Form:
        step.index = resolve_form(catalog_.bytes(step.index), ir::Effects::Any, operands);
        return true;
      case Action::Accessor:
        step.action = Action::Form;
        step.index = is_complex_arithmetic(operands)
                         ? catalog_.pure_form(catalog_.bytes(step.index))
                         : resolve_form(catalog_.bytes(step.index), ir::Effects::ReadsMemory, operands);
        return true;
      case Action::Signature:
        function_.name = catalog_.bytes(step.index);
        function_.place = step.place;
        function_.result = passed(operands[0].type, operands[0].by_address);
        return false;
      case Action::Parameter:
        if (function_.is_entry) return true;
        if (step.index >= function_.parameters.size()) function_.parameters.resize(step.index + 1);
        function_.parameters[step.index] = passed(operands[0].type, operands[0].kind == Kind::NewPlace);
        return true;
      case Action::Return:
        if (operands.size() > 1) operands[1].by_address = function_.result.passing != ir::Passing::Value;
        return true;
      default:
        return true;
    }
  }

  /// Whether an accessor only makes one number from others, of which one is a std::complex.
  bool is_complex_arithmetic(llvm::ArrayRef<Operand> operands) const {
    const auto is_complex = [&](const Operand& operand) {
      return ir::complex_part(types_, operand.type) != ir::builtin::Void && catalog_.is_trivial(operand.type);
    };
    const auto is_number = [&](const Operand& operand) {
      return is_complex(operand) || ir::is_floating(types_, operand.type);
    };
    return operands[0].kind != Kind::NewPlace && llvm::all_of(operands, is_number) &&
           llvm::any_of(operands, is_complex);
  }

  ir::Parameter passed(ir::TypeId type, bool by_address) {
    if (by_address) return {.name = "", .type = types_.pointer_to(type), .passing = ir::Passing::Reference};
    if (catalog_.is_trivial(type)) return {.name = "", .type = types_[type].unqualified};
    return {.name = "", .type = types_.pointer_to(type), .passing = ir::Passing::Object};
  }

  /// A class that is not trivial is never a value, so its `$0` becomes `$&0`, and its `$r0` is moved from.
  std::uint32_t resolve_form(const std::string& text, ir::Effects effects, llvm::MutableArrayRef<Operand> operands) {
    std::string rewritten;
    for (llvm::StringRef rest = text; !rest.empty();) {
      const llvm::StringRef plain = rest.starts_with("$$") ? rest.take_front(2) : rest.substr(0, rest.find('$'));
      rewritten += plain;
      rest = rest.drop_front(plain.size());
      if (!plain.empty()) continue;
      const llvm::StringRef start = rest;
      const bool is_lvalue = rest.consume_front("$&") || rest.consume_front("$c");
      const bool is_prvalue = !is_lvalue && rest.consume_front("$r");
      if (!is_lvalue && !is_prvalue) rest = rest.drop_front();
      std::size_t hole = 0;
      if (rest.consumeInteger(10, hole) || hole + 1 >= operands.size())
        throw std::logic_error("a hole of this form has no operand: " + text);
      Operand& operand = operands[hole + 1];
      const bool is_object = types_[operand.type].kind == ir::TypeKind::Record && !catalog_.is_trivial(operand.type);
      operand.by_address = is_lvalue || is_object;
      if (is_object && !is_lvalue) {
        rewritten += is_prvalue ? "std::move($&" + std::to_string(hole) + ")" : "$&" + std::to_string(hole);
      } else {
        rewritten += start.drop_back(rest.size());
      }
    }
    const std::uint32_t index =
        catalog_.form({.text = text, .effects = effects, .is_lvalue = operands[0].kind == Kind::NewPlace});
    return rewritten == text ? index : catalog_.reworded_form(index, rewritten);
  }

  Catalog& catalog_;
  ir::TypeTable& types_;
  ir::Function& function_;
  Steps& steps_;
  llvm::DenseMap<std::pair<std::uint64_t, ir::TypeId>, std::uint32_t> cells_;
};

/// Makes edges lead past the blocks that only jump. One block of a cycle of those remains.
void skip_empty_blocks(std::vector<StepBlock>& blocks) {
  std::vector<Node> destination(blocks.size(), ir::none);
  std::vector<Node> chain;
  for (Node start = 0; start < blocks.size(); ++start) {
    Node at = start;
    for (; destination[at] == ir::none; at = blocks[at].successors[0]) {
      destination[at] = at;
      if (!blocks[at].steps.empty() || blocks[at].successors.size() != 1) break;
      chain.push_back(at);
    }
    for (const Node link : chain) destination[link] = destination[at];
    chain.clear();
  }
  for (StepBlock& block : blocks) {
    for (Node& successor : block.successors) successor = destination[successor];
    if (block.successors.size() == 2 && block.successors[0] == block.successors[1]) {
      block.successors.pop_back();
      block.steps.pop_back();
    }
  }
}

/// Also drops what is unreachable, and puts the rest in reverse post-order.
void join_chains(Steps& steps) {
  std::vector<StepBlock>& blocks = steps.blocks;
  const std::vector<Node> order = graph::reverse_post_order(graph_of(steps));
  std::vector<std::uint32_t> ways_in(blocks.size());
  for (const Node node : order)
    for (const Node successor : blocks[node].successors) ++ways_in[successor];

  std::vector<StepBlock> joined;
  std::vector<Node> new_number(blocks.size(), ir::none);
  for (const Node node : order) {
    if (new_number[node] != ir::none) continue;
    new_number[node] = static_cast<Node>(joined.size());
    StepBlock& block = joined.emplace_back(std::move(blocks[node]));
    while (block.successors.size() == 1 && ways_in[block.successors[0]] == 1) {
      new_number[block.successors[0]] = new_number[node];
      StepBlock next = std::move(blocks[block.successors[0]]);
      if (block.steps.empty()) {
        block.steps = std::move(next.steps);
      } else {
        llvm::append_range(block.steps, next.steps);
      }
      block.successors = next.successors;
    }
  }
  for (StepBlock& block : joined)
    for (Node& successor : block.successors) successor = new_number[successor];
  blocks = std::move(joined);
}

}  // namespace

Steps decode(TracedFunction traced, Catalog& catalog, ir::Function& function) {
  Steps steps;
  std::size_t words = 0;
  for (const TracedBlock& block : traced.blocks) words += block.words.size();
  steps.operands.reserve(words / encoding::operand_words);

  // A new start goes in front, as the traced one may be the head of a loop.
  steps.blocks.resize(traced.blocks.size() + 1);
  steps.blocks[0].successors = {1};
  Decoder decoder(catalog, function, steps);
  for (auto [from, to] : llvm::zip(traced.blocks, llvm::drop_begin(steps.blocks))) {
    decoder.decode(std::exchange(from.words, {}), to);
    for (const Node successor : from.successors) to.successors.push_back(successor + 1);
  }
  skip_empty_blocks(steps.blocks);
  join_chains(steps);
  return steps;
}

graph::Graph graph_of(const Steps& steps) {
  std::vector<graph::Arc> arcs;
  for (Node node = 0; node < steps.blocks.size(); ++node)
    for (const Node successor : steps.blocks[node].successors) arcs.emplace_back(node, successor);
  return {steps.blocks.size(), std::move(arcs)};
}

}  // namespace stagecraft::trace
