#include "passes/simplify/control_flow.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::simplify {
using namespace ir;

BlockOrder::BlockOrder(const Function& function)
    : graph(function), blocks(graph::reverse_post_order(graph)), is_header(graph.size()) {
  std::vector<bool> is_passed(graph.size());
  for (const BlockId block : blocks) {
    is_passed[block] = true;
    for (const BlockId next : graph.successors(block))
      if (is_passed[next]) is_header[next] = true;
  }
}

std::vector<bool> blocks_with_outside_uses(const Function& function) {
  const std::vector<BlockId> homes = defining_blocks(function);
  std::vector<bool> result(function.blocks.size());
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    for_each_use_in(function, block, [&](ValueId used) {
      if (homes[used] != none && homes[used] != block) result[homes[used]] = true;
    });
  return result;
}

bool is_same_edge(const Edge& a, const Edge& b) { return a.target == b.target && a.arguments == b.arguments; }

const Edge& edge_taken(const Function& function, const Terminator& exit, const llvm::APInt& value) {
  if (exit.kind == Exit::Branch) return exit.edges[value.isZero() ? 1 : 0];
  const auto label = llvm::find_if(exit.cases, [&](ValueId id) { return *constant_of(function, id) == value; });
  return exit.edges[label - exit.cases.begin()];
}

bool remove_idle_choices(Terminator& exit) {
  if (exit.kind != Exit::Branch && exit.kind != Exit::Switch) return false;
  const Edge otherwise = exit.edges.back();
  const auto is_idle = [&](const Edge& edge) { return is_same_edge(edge, otherwise); };
  if (exit.edges.size() > 1 && llvm::none_of(llvm::drop_end(exit.edges), is_idle)) return false;
  Terminator rest = {.kind = Exit::Jump, .place = exit.place};
  for (const auto& [label, edge] : llvm::zip(exit.cases, exit.edges)) {
    if (is_idle(edge)) continue;
    rest.kind = Exit::Switch;
    rest.value = exit.value;
    rest.cases.push_back(label);
    rest.edges.push_back(edge);
  }
  rest.edges.push_back(otherwise);
  exit = std::move(rest);
  return true;
}

LoopPragmas::LoopPragmas(const Function& function, const BlockOrder& order) {
  const auto is_pragma = [&](ValueId id) { return function.values[id].opcode == Opcode::Pragma; };
  std::vector<BlockId> next_header(function.blocks.size(), none);
  for (const BlockId block : llvm::reverse(order.blocks)) {
    for (const BlockId next : order.graph.successors(block))
      if (next_header[block] == none) next_header[block] = order.is_header[next] ? next : next_header[next];
    if (llvm::any_of(function.blocks[block].operations, is_pragma)) headers_.emplace_back(block, next_header[block]);
  }
}

void LoopPragmas::remove_orphans(Function& function) const {
  if (headers_.empty()) return;
  const BlockOrder order(function);
  for (const auto& [block, header] : headers_)
    if (header == none || !order.is_header[header])
      std::erase_if(function.blocks[block].operations,
                    [&](ValueId id) { return function.values[id].opcode == Opcode::Pragma; });
}

}  // namespace stagecraft::simplify
