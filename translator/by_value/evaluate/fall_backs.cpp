// A path that has changed nothing that it has read can leave the generated code, and run the entry as it is written
// from its start. That takes care of rare paths which cannot be unfolded, or which would cost all that is known.
#include "translator/by_value/by_value.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

std::string jump_to_source() { return std::string("goto ") + as_written_label; }

void write_fall_back(Writer& writer, ir::BlockId block) {
  writer.block = block;
  writer.call({jump_to_source()}, ir::builtin::Void, {});
  writer.builder.function().blocks[block].terminator = {.place = writer.place()};
}

bool is_fall_back(const Writer& writer, const ir::Block& block) {
  return !block.operations.empty() && writer.is_call_of(block.operations.back(), jump_to_source());
}

/// The blocks from which a path leads to one that is wanted.
std::vector<bool> leading_to(const ir::Function& function, llvm::function_ref<bool(const ir::Block&)> is_wanted) {
  std::vector<llvm::SmallVector<ir::BlockId, 2>> predecessors(function.blocks.size());
  std::vector<ir::BlockId> pending;
  for (const auto [id, block] : llvm::enumerate(function.blocks)) {
    for (const ir::Edge& edge : block.terminator.edges) predecessors[edge.target].push_back(id);
    if (is_wanted(block)) pending.push_back(id);
  }
  std::vector<bool> found(function.blocks.size());
  while (!pending.empty()) {
    const ir::BlockId id = pending.back();
    pending.pop_back();
    if (!found[id]) llvm::append_range(pending, predecessors[id]);
    found[id] = true;
  }
  return found;
}

/// Nothing had been called where the point was relied on, so the locale there is the one at the start.
void test_decimal_point(Writer& writer) {
  ir::Function& function = writer.builder.function();
  const ir::BlockId rest = writer.builder.add_block();
  const ir::BlockId other = writer.builder.add_block();
  std::swap(function.blocks[0], function.blocks[rest]);
  write_fall_back(writer, other);
  writer.block = 0;
  writer.headers.insert("langinfo.h");
  const ValueId is_other = writer.call({"*nl_langinfo(RADIXCHAR) != '.'"}, ir::builtin::Bool, {});
  function.blocks[0].terminator = {ir::Exit::Branch, is_other, {{other}, {rest}}, {}, writer.place()};
}

}  // namespace

bool can_fall_back(Machine& machine, Past past) {
  if (past == Past::Effects || machine.activation->is_static || machine.unwound != nullptr || machine.lazy)
    return false;
  machine.could_fall_back = true;
  return machine.request.may_fall_back;
}

void fall_back(Machine& machine, ir::BlockId block, std::size_t length, FallBack reason) {
  machine.writer.builder.function().blocks[block].operations.resize(length);
  write_fall_back(machine.writer, block);
  Place& place = reason.why.place;
  if (place.file.empty()) place = place_of(*machine.writer.source);
  machine.fall_backs.try_emplace(place, reason);
}

void finish_fall_backs(Machine& machine) {
  if (machine.fall_backs.empty()) return;
  Writer& writer = machine.writer;
  ir::Function& function = writer.builder.function();
  writer.source = nullptr;
  const std::vector<bool> may_fall_back =
      leading_to(function, [&](const ir::Block& block) { return is_fall_back(writer, block); });
  const std::vector<bool> may_return =
      leading_to(function, [](const ir::Block& block) { return block.terminator.kind == ir::Exit::Return; });
  if (!may_return[0]) throw Obstacle(machine.fall_backs.begin()->second.why);
  for (ir::BlockId block = 0; block < may_return.size(); ++block) {
    if (!may_fall_back[block] || may_return[block]) continue;
    function.blocks[block].operations.clear();
    write_fall_back(writer, block);
  }
  if (machine.relies_on_point) test_decimal_point(writer);
  for (ir::Parameter& parameter : function.parameters) parameter.is_assignable = false;
}

}  // namespace stagecraft::by_value
