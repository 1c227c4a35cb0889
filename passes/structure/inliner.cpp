#include "passes/structure/inliner.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/structure/form_text.h"

namespace stagecraft::structure {
namespace {

/// A tree with more operations than this becomes a statement.
constexpr std::uint32_t largest_subexpression = 24;

}  // namespace

Inliner::Inliner(Expressions& expressions) : expressions_(expressions), uses_(ir::count_uses(expressions.function())) {
  grow();
}

void Inliner::grow() {
  const std::size_t size = expressions_.size();
  uses_.resize(size, 1);
  is_inlined_.resize(size);
  is_kept_.resize(size);
  holds_access_.resize(size);
  has_weak_name_.resize(size);
  lazy_access_.resize(size);
  has_lazy_error_.resize(size);
  lazy_size_.resize(size);
  size_.resize(size);
  offers_.resize(size);
}

ValueId Inliner::add(ir::Value value) {
  const ValueId id = expressions_.add(std::move(value));
  grow();
  return id;
}

ValueId Inliner::add_lazy(ir::Value value) {
  const ValueId id = add(std::move(value));
  is_inlined_[id] = true;
  return id;
}

ir::MathError Inliner::error_of(ValueId id) const {
  return ir::math_error_of(expressions_.module(), expressions_.function(), expressions_[id]);
}

ir::MathError Inliner::find_commuting_error() const {
  if (!expressions_.module().semantics.math_sets_errno) return ir::MathError::None;
  std::ptrdiff_t lead_of_range = 0;
  for (const ir::Block& block : expressions_.function().blocks) {
    for (const ValueId id : block.operations) {
      if (ir::may_access_errno(expressions_.module(), expressions_.function(), expressions_[id]) &&
          expressions_.own_access(id) != Access::Effect)
        return ir::MathError::None;
      const ir::MathError error = error_of(id);
      lead_of_range += error == ir::MathError::Range ? 1 : error == ir::MathError::Domain ? -1 : 0;
    }
  }
  return lead_of_range > 0 ? ir::MathError::Range : ir::MathError::Domain;
}

Access Inliner::access(ValueId id) const {
  const bool commutes = commuting_error_ != ir::MathError::None && error_of(id) == commuting_error_;
  return std::max(commutes ? Access::Read : expressions_.own_access(id), lazy_access_[id]);
}

Access Inliner::most_in_operand(ValueId user, std::size_t operand) const {
  const ir::Value& value = expressions_[user];
  switch (value.opcode) {
    case Opcode::Select:
      return operand == 0 ? Access::Effect : Access::Read;
    case Opcode::And:
    case Opcode::Or:
      return value.type == ir::builtin::Bool && operand == 1 ? Access::Read : Access::Effect;
    case Opcode::Call:
    case Opcode::Construct: {
      const ir::Form& form = expressions_.module().forms[value.index];
      if (is_one_operation(form.text)) return Access::Effect;
      return form.effects == ir::Effects::Any ? Access::None : Access::Read;
    }
    default:
      return Access::Effect;
  }
}

void Inliner::find_weak_names() {
  for (const ir::Block& block : expressions_.function().blocks) {
    llvm::SmallDenseMap<ir::TextId, ValueId> first_with_name;
    for (const ValueId id : block.operations) {
      const ir::Value& value = expressions_[id];
      if (value.name == 0) continue;
      const ValueId first = first_with_name.try_emplace(value.name, id).first->second;
      const auto is_namesake = [&](ValueId operand) { return expressions_.name(operand) == expressions_.name(id); };
      if (first != id || llvm::any_of(value.operands, is_namesake)) has_weak_name_[id] = has_weak_name_[first] = true;
    }
  }
}

/// Whether a value that has a name reads better without it, as an operand of `user`.
bool Inliner::yields_name(ValueId id, const ir::Value& user, std::size_t operand) const {
  const ir::Value& value = expressions_[id];
  if (user.opcode == Opcode::Select && operand != 0 && value.name == user.name) return true;
  const auto is_sum = [](Opcode opcode) { return opcode == Opcode::Add || opcode == Opcode::Subtract; };
  const bool is_operator = value.opcode <= Opcode::ShiftRight || value.opcode == Opcode::Select;
  const bool needs_parentheses = is_operator && user.opcode <= Opcode::Select &&
                                 !(is_sum(user.opcode) && operand == 0 && value.opcode <= Opcode::Remainder);
  return has_weak_name_[id] && (!needs_parentheses || size_[id] == 1);
}

void Inliner::measure(const ir::Block& block, bool keeps_names) {
  for (const ValueId id : block.operations) {
    const ir::Value& value = expressions_[id];
    std::uint32_t size = 1 + lazy_size_[id];
    for (const ValueId operand : value.operands) size += size_[operand];
    for (const auto [position, operand] : llvm::enumerate(value.operands)) {
      if (!keeps_names || size_[operand] == 0 || expressions_[operand].name == 0) continue;
      // A long expression is best cut where the source had a variable.
      if ((size > largest_subexpression && uses_[id] != 0) || !yields_name(operand, value, position))
        size -= std::exchange(size_[operand], 0);
    }
    const bool fits_no_variable = ir::fits_no_pointer(expressions_.module(), expressions_.function(), value);
    const bool fits = size <= largest_subexpression || fits_no_variable;
    holds_access_[id] =
        access(id) != Access::None || (!fits_no_variable && llvm::any_of(value.operands, [&](ValueId operand) {
          return size_[operand] != 0 && holds_access_[operand];
        }));
    size_[id] = uses_[id] == 1 && !is_kept_[id] && fits ? size : 0;
    offers_[id] = {};
  }
}

void Inliner::decide(const ir::Block& block, bool keeps_names) {
  measure(block, keeps_names);
  const std::uint32_t count = block.operations.size();
  std::vector<std::uint32_t> effects_before(count + 1);
  std::vector<std::uint32_t> accesses_before(count + 1);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Access own = access(block.operations[i]);
    effects_before[i + 1] = effects_before[i] + (own == Access::Effect ? 1 : 0);
    accesses_before[i + 1] = accesses_before[i] + (own != Access::None ? 1 : 0);
  }

  const ir::Terminator& exit = block.terminator;
  if (exit.value != none && (exit.kind == ir::Exit::Return || !keeps_names || expressions_[exit.value].name == 0))
    offers_[exit.value] = {.root = count};
  if (exit.kind == ir::Exit::Jump)
    for (const ValueId id : exit.edges[0].arguments) offers_[id] = {.root = count};

  for (std::uint32_t i = count; i-- > 0;) {
    const ValueId id = block.operations[i];
    const ir::Value& value = expressions_[id];
    const Access own = access(id);
    Offer offer = offers_[id];
    const auto keeps_order = [&] {
      if (own == Access::Effect) return accesses_before[offer.root] - accesses_before[i + 1] == offer.accesses_above;
      return !holds_access_[id] || effects_before[offer.root] - effects_before[i + 1] == offer.effects_above;
    };
    // Only a place that takes an effect is sure to be evaluated.
    const Access needed = may_set_errno(id) ? Access::Effect : own;
    is_inlined_[id] = size_[id] != 0 && offer.root != none && needed <= offer.most && keeps_order();
    if (is_inlined_[id]) {
      offer.effects_above += own == Access::Effect ? 1 : 0;
      offer.accesses_above += own != Access::None ? 1 : 0;
    } else {
      offer = {.root = i};
    }
    for (const auto [position, operand] : llvm::enumerate(value.operands)) {
      Offer& passed = offers_[operand] = offer;
      passed.most = std::min(offer.most, most_in_operand(id, position));
    }
  }
}

bool Inliner::is_one_expression(BlockId id) {
  const ir::Block& block = expressions_.function().blocks[id];
  if (block.operations.size() > largest_subexpression) return false;
  decide(block, false);
  const bool result = llvm::all_of(block.operations, [&](ValueId each) { return is_inlined_[each]; });
  for (const ValueId each : block.operations) size_[each] = 0;
  return result;
}

void Inliner::make_lazy(BlockId block, ValueId select) {
  for (const ValueId id : std::exchange(expressions_.function().blocks[block].operations, {})) {
    is_inlined_[id] = true;
    lazy_access_[select] = std::max(lazy_access_[select], access(id));
    if (may_set_errno(id)) has_lazy_error_[select] = true;
    lazy_size_[select] += 1 + lazy_size_[id];
  }
}

std::vector<bool> Inliner::finish(const std::vector<ValueId>& kept) {
  grow();
  find_weak_names();
  for (const ValueId id : kept) is_kept_[id] = true;
  for (const ir::Block& block : expressions_.function().blocks) {
    decide(block, true);
    for (const ValueId id : block.operations) size_[id] = 0;
  }
  return std::move(is_inlined_);
}

}  // namespace stagecraft::structure
