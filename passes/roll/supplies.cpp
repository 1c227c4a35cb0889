#include "passes/roll/supplies.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <tuple>

#include "passes/ir/queries.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

/// Decides how each run gets each operand, alike for all runs of a group, and adds the tables.
class SupplyPlanner {
 public:
  SupplyPlanner(Builder& builder, const LineIndex& index, llvm::ArrayRef<Run> runs, Budget budget)
      : builder_(builder), index_(index), runs_(runs), budget_(budget), supplies_(runs.size()) {}

  std::vector<std::vector<Supply>> plan(llvm::ArrayRef<Group> groups) {
    for (const Group& group : groups) {
      const std::vector<Source>& sources = runs_[group[0]].sources;
      for (const std::size_t run : group) supplies_[run].resize(sources.size());
      for (std::uint32_t use = 0; use < sources.size(); ++use)
        if (sources[use].definition == none) plan_use(group, use);
    }
    return std::move(supplies_);
  }

 private:
  void plan_use(llvm::ArrayRef<std::size_t> group, std::uint32_t use) {
    const Module& module = builder_.module();
    const Function& function = builder_.function();
    std::vector<std::pair<Supply*, const Run*>> members;
    Column pool;
    bool varies = false;
    bool is_affine = true;
    for (const std::size_t number : group) {
      Supply& supply = supplies_[number][use];
      const Column column = column_of(index_, runs_[number], use);
      if (!llvm::all_of(column, [&](ValueId id) { return fits_table(module, function.values[id]); })) {
        if (!llvm::all_equal(column)) supply.kind = Supply::Kind::Array;
        continue;
      }
      members.emplace_back(&supply, &runs_[number]);
      llvm::append_range(pool, column);
      varies |= !llvm::all_equal(column);
      const auto integers = as_integers(module, function, column);
      const auto affine = integers ? fit_affine(module.types, *integers, runs_[number].extents) : std::nullopt;
      is_affine &= affine.has_value();
      if (affine) supply.affine = *affine;
    }
    if (!varies) return;
    const bool is_falling = llvm::all_of(members, [](const auto& member) {
      return llvm::all_of(member.first->affine.strides,
                          [](std::int64_t stride) { return stride == 0 || is_subtracted(stride); });
    });
    const ValueId table = is_affine ? none : table_of(pool, table_name(runs_[group[0]], use));
    std::int64_t first = 0;
    for (const auto& [supply, run] : members) {
      supply->kind = is_affine ? Supply::Kind::Affine : Supply::Kind::Table;
      supply->is_falling = is_affine && is_falling;
      supply->is_base_last = members.size() == 1 && !supply->is_falling;
      supply->table = table;
      if (!is_affine) supply->affine = trip_number(run->extents, first);
      // A loop of one trip has any stride: let it be like the others.
      if (is_affine && run->count == 1) supply->affine.strides = first_of_several_trips(members).strides;
      first += run->count;
    }
  }

  static const Affine& first_of_several_trips(const std::vector<std::pair<Supply*, const Run*>>& members) {
    return llvm::find_if(members, [](const auto& member) { return member.second->count > 1; })->first->affine;
  }

  /// After what the trip does with the operand.
  std::string table_name(const Run& run, std::uint32_t use) const {
    const std::uint32_t number = index_.first_use[run.start] + use;
    const auto at =
        static_cast<Position>(std::ranges::upper_bound(index_.first_use, number) - index_.first_use.begin() - 1);
    const Value* user = index_.operation_at(at);
    if (!user) return "values";
    if (is_comparison(user->opcode)) {
      const bool ends_our_loop = !index_.operation_at(at + 1) && index_.turn_at(at + 1).is_ours;
      return ends_our_loop ? "counts" : "limits";
    }
    const Value* next = index_.operation_at(at + 1);
    switch (user->opcode) {
      case Opcode::Offset:
      case Opcode::ElementAddress: {
        const Value& base = index_.function.values[user->operands[0]];
        return base.opcode == Opcode::Parameter ? index_.function.parameters[base.index].name + "_index" : "indices";
      }
      case Opcode::Add:
      case Opcode::Subtract:
        return next && next->opcode == Opcode::ElementAddress ? "starts" : "terms";
      case Opcode::Multiply:
        return "factors";
      case Opcode::Divide:
      case Opcode::Remainder:
        return "divisors";
      case Opcode::Call:
      case Opcode::CallFunction:
        return "arguments";
      default:
        return "values";
    }
  }

  ValueId table_of(const Column& column, const std::string& name) {
    const auto [found, is_new] = tables_.try_emplace(column, none);
    if (!is_new) return found->second;
    Module& module = builder_.module();
    Data contents = make_table(module, builder_.function(), column, budget_ != Budget::Free);
    module.globals.push_back({.name = name, .type = contents.type, .is_table = true, .contents = std::move(contents)});
    return found->second = builder_.global_address(static_cast<std::uint32_t>(module.globals.size() - 1));
  }

  Builder& builder_;
  const LineIndex& index_;
  llvm::ArrayRef<Run> runs_;
  Budget budget_;
  std::vector<std::vector<Supply>> supplies_;
  std::map<Column, ValueId> tables_;
};

}  // namespace

Affine trip_number(const Extents& extents, std::int64_t first) {
  Affine number = {.type = builtin::Int, .base = first, .strides = {1}};
  for (const std::uint32_t extent : llvm::drop_end(extents)) number.strides.push_back(number.strides.back() * extent);
  return number;
}

std::vector<Group> group_runs(const LineIndex& index, llvm::ArrayRef<Run> runs) {
  std::map<std::tuple<std::uint64_t, std::size_t, std::vector<Source>, std::vector<TypeId>>, std::size_t> numbers;
  std::vector<Group> groups;
  for (const auto [number, run] : llvm::enumerate(runs)) {
    std::vector<TypeId> types(run.sources.size());
    for (std::uint32_t use = 0; use < types.size(); ++use)
      types[use] = index.function.values[use_in(index, run, 0, use)].type;
    const auto [found, is_new] = numbers.try_emplace(
        {index.shape_hash(run.start, run.period), run.extents.size(), run.sources, std::move(types)}, groups.size());
    if (is_new) groups.emplace_back();
    groups[found->second].push_back(number);
  }
  return groups;
}

std::vector<std::vector<Supply>> plan_supplies(Builder& builder, const LineIndex& index, llvm::ArrayRef<Run> runs,
                                               llvm::ArrayRef<Group> groups, Budget budget) {
  return SupplyPlanner(builder, index, runs, budget).plan(groups);
}

}  // namespace stagecraft::roll
