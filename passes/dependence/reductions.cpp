#include "passes/dependence/reductions.h"

#include "passes/ir/queries.h"

namespace stagecraft::dependence {
namespace {

using ir::Opcode;
using ir::ValueId;

/// Who reads each value in a loop. An edge argument is read by the block argument, and a branch's condition by `none`.
struct LoopFlows {
  std::multimap<ValueId, ValueId> readers;
  std::multimap<ValueId, ValueId> sources;  ///< Of block arguments.
};

LoopFlows find_flows(const Survey& survey, graph::LoopId loop) {
  LoopFlows flows;
  for (const ir::BlockId id : survey.loops.nodes(loop)) {
    const ir::Block& block = survey.function.blocks[id];
    for (const ValueId operation : block.operations)
      for (const ValueId operand : survey.value(operation).operands) flows.readers.emplace(operand, operation);
    if (block.terminator.value != ir::none) flows.readers.emplace(block.terminator.value, ir::none);
    for (const ir::Edge& edge : block.terminator.edges) {
      if (!survey.loops.contains(loop, edge.target)) continue;
      for (const auto [given, argument] : llvm::zip(edge.arguments, survey.function.blocks[edge.target].arguments)) {
        flows.readers.emplace(given, argument);
        flows.sources.emplace(argument, given);
      }
    }
  }
  return flows;
}

/// The operation that a link of the chain performs, "" if it only passes a partial result on, or nothing if it is no
/// link.
std::optional<std::string> operation_of(const Survey& survey, const LoopFlows& flows, const std::set<ValueId>& chain,
                                        ValueId id) {
  const ir::Value& value = survey.value(id);
  const auto is_partial = [&](std::size_t position) { return chain.contains(value.operands[position]); };
  if (value.opcode == Opcode::BlockArgument) {
    const auto sources = llvm::make_second_range(llvm::make_range(flows.sources.equal_range(id)));
    return llvm::all_of(sources, [&](ValueId source) { return chain.contains(source); }) ? std::optional("")
                                                                                         : std::nullopt;
  }
  if (value.opcode == Opcode::Select) {
    if (!is_partial(0)) return is_partial(1) && is_partial(2) ? std::optional("") : std::nullopt;
    const std::string extremum = survey.extremum_of(id);
    return !extremum.empty() && is_partial(1) != is_partial(2) ? std::optional(extremum) : std::nullopt;
  }
  if (value.operands.size() != 2 || is_partial(0) == is_partial(1)) return std::nullopt;
  const bool is_bool = value.type == ir::builtin::Bool;
  switch (value.opcode) {
    case Opcode::Add:
      return "+";
    case Opcode::Subtract:
      return is_partial(0) ? std::optional("+") : std::nullopt;
    case Opcode::Multiply:
      return "*";
    case Opcode::And:
      return is_bool ? "&&" : "&";
    case Opcode::Or:
      return is_bool ? "||" : "|";
    case Opcode::Xor:
      return is_bool ? std::nullopt : std::optional("^");
    default:
      return std::nullopt;
  }
}

std::optional<Accumulator> match_accumulator(const Survey& survey, const LoopFlows& flows, ir::BlockId header,
                                             ValueId argument) {
  const auto readers_of = [&](ValueId id) {
    return llvm::make_second_range(llvm::make_range(flows.readers.equal_range(id)));
  };
  Accumulator accumulator{argument, "", {argument}};
  for (std::vector<ValueId> open = {argument}; !open.empty();) {
    const ValueId id = open.back();
    open.pop_back();
    for (const ValueId reader : readers_of(id)) {
      if (reader == ir::none || (reader != argument && survey.block_of[reader] == header)) return std::nullopt;
      if (accumulator.chain.insert(reader).second) open.push_back(reader);
    }
  }
  for (const ValueId id : accumulator.chain) {
    const auto is_its_extremum = [&](ValueId reader) {
      return !survey.extremum_of(reader).empty() && survey.value(reader).operands[0] == id;
    };
    if (ir::is_comparison(survey.value(id).opcode) && llvm::all_of(readers_of(id), is_its_extremum)) continue;
    const std::optional<std::string> operation = operation_of(survey, flows, accumulator.chain, id);
    if (!operation || survey.value(id).type != survey.value(argument).type) return std::nullopt;
    if (accumulator.operation.empty()) accumulator.operation = *operation;
    if (!operation->empty() && *operation != accumulator.operation) return std::nullopt;
  }
  if (accumulator.operation.empty() || survey.type_of(argument).kind == ir::TypeKind::Pointer) return std::nullopt;
  return accumulator;
}

}  // namespace

std::vector<Accumulator> find_accumulators(const Nest& nest, bool may_reorder_floats) {
  const Survey& survey = nest.survey();
  const ir::BlockId header = survey.loops[nest.loop()].header;
  const LoopFlows flows = find_flows(survey, nest.loop());
  std::vector<Accumulator> accumulators;
  for (const ValueId argument : survey.function.blocks[header].arguments) {
    if (argument == nest.counter().value) continue;
    const std::string name = survey.name_of(argument, "a value");
    std::optional<Accumulator> accumulator = match_accumulator(survey, flows, header, argument);
    if (!accumulator) throw Obstacle("each trip needs " + name + " from the one before");
    if (survey.type_of(argument).kind == ir::TypeKind::Floating && !may_reorder_floats)
      throw Obstacle("the order of the operations on " + name + " decides its rounding; --fp=algebraic allows another");
    accumulators.push_back(std::move(*accumulator));
  }
  return accumulators;
}

}  // namespace stagecraft::dependence
