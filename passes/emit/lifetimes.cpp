#include "passes/emit/lifetimes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include "passes/emit/objects.h"
#include "passes/emit/temporaries.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {
namespace {

using namespace structure;

/// C++ computes a result and then destroys the locals, the last declared first. This puts each Return before the
/// Destroys that precede it in that order, with the statement that computes its result folded in.
class ReturnLifter {
 public:
  ReturnLifter(const Expressions& expressions, const std::vector<bool>& is_quiet)
      : expressions_(expressions), is_quiet_(is_quiet) {}

  void lift(Statements& statements) {
    for (Statement& statement : statements) {
      const std::uint32_t slot = slot_of(expressions_, statement, Opcode::Construct);
      if (slot != none && rank_[slot] == 0) rank_[slot] = ++count_;
      lift(statement.body);
      lift(statement.otherwise);
    }
    if (statements.empty() || statements.back().kind != Kind::Return) return;
    Statement result = statements.back();
    if (expressions_.access(result.value) != Access::None) return;
    statements.pop_back();
    auto at = first_final_destroy(statements);
    if (at != statements.begin() && computes_result(at[-1], result.value)) {
      result.value = at[-1].value;
      at = statements.erase(at - 1);
    }
    statements.insert(at, std::move(result));
  }

 private:
  Statements::iterator first_final_destroy(Statements& statements) const {
    auto at = statements.end();
    for (std::uint32_t later_rank = 0; at != statements.begin(); --at) {
      const std::uint32_t slot = slot_of(expressions_, at[-1], Opcode::Destroy);
      if (slot == none || (!is_quiet_[slot] && rank_[slot] < std::exchange(later_rank, rank_[slot]))) break;
    }
    return at;
  }

  bool computes_result(const Statement& statement, ValueId result) const {
    if (statement.kind != Kind::Assign || result == none) return false;
    if (statement.variable == result) return expressions_.name(result).empty();
    const ir::Value& value = expressions_[statement.value];
    return expressions_.function().result.passing == ir::Passing::Object && value.opcode == Opcode::Construct &&
           expressions_.are_same(value.operands[0], result);
  }

  const Expressions& expressions_;
  const std::vector<bool>& is_quiet_;
  std::vector<std::uint32_t> rank_ = std::vector<std::uint32_t>(is_quiet_.size());  ///< In the order of the text.
  std::uint32_t count_ = 0;
};

/// Walks the tree as C++ would run it, with a stack of the objects in scope. Those on top may be dead already, if
/// nothing that could tell the difference runs before their scope ends. An object that breaks a rule is a misfit.
class ScopeChecker {
 public:
  ScopeChecker(const Expressions& expressions, const std::vector<Storage>& storage)
      : expressions_(expressions), storage_(storage) {}

  std::vector<std::uint32_t> find_misfits(const Statements& statements) {
    walk(statements);
    return std::move(misfits_);
  }

  /// For each Construct, the position in its sequence of the last statement of its scope.
  llvm::DenseMap<const Statement*, std::size_t> scope_ends;

 private:
  struct Open {
    std::uint32_t slot;
    const Statement* construct;
  };

  bool is_scoped(std::uint32_t slot) const { return slot != none && storage_[slot] == Storage::Scoped; }
  bool is_alive(std::uint32_t slot) const { return depth_[slot] < alive_; }

  void reject(std::size_t a, std::size_t b) {
    for (std::size_t i = std::min(a, b); i < std::min(std::max(a, b), open_.size()); ++i)
      misfits_.push_back(open_[i].slot);
  }

  void check_expression(ValueId id) {
    if (id == none) return;
    const ir::Value& value = expressions_[id];
    if (value.opcode == Opcode::SlotAddress && is_scoped(value.index) && !is_alive(value.index))
      misfits_.push_back(value.index);
    if (expressions_.own_access(id) != Access::None) reject(alive_, open_.size());
    for (const ValueId operand : llvm::drop_begin(value.operands, value.opcode == Opcode::Construct ? 1 : 0))
      check_expression(operand);
  }

  void walk_assignment(const Statement& statement) {
    if (const std::uint32_t slot = slot_of(expressions_, statement, Opcode::Destroy);
        slot != none && storage_[slot] != Storage::Optional) {
      if (!is_scoped(slot)) return;
      if (depth_[slot] + std::size_t{1} == alive_)
        --alive_;
      else
        misfits_.push_back(slot);
      return;
    }
    check_expression(statement.value);
    const std::uint32_t slot = slot_of(expressions_, statement, Opcode::Construct);
    // An exception would destroy the scoped objects before an optional one that is younger.
    if (slot != none && storage_[slot] == Storage::Optional) reject(0, open_.size());
    if (!is_scoped(slot)) return;
    if (depth_[slot] != none) return misfits_.push_back(slot);
    depth_[slot] = open_.size();
    open_.push_back({slot, &statement});
    alive_ = open_.size();
  }

  void walk_return(const Statement& statement, llvm::ArrayRef<Statement> destroys) {
    check_expression(statement.value);
    const bool is_object = expressions_.function().result.passing == ir::Passing::Object;
    const std::uint32_t result = is_object && expressions_[statement.value].opcode == Opcode::SlotAddress
                                     ? expressions_[statement.value].index
                                     : none;
    const auto pass_result = [&] {
      if (alive_ != 0 && open_[alive_ - 1].slot == result) --alive_;
    };
    for (const Statement& destroy : destroys) {
      pass_result();
      if (is_scoped(slot_of(expressions_, destroy, Opcode::Destroy))) walk_assignment(destroy);
    }
    pass_result();
    reject(0, alive_);
  }

  /// Returns whether the end is reached.
  bool walk_sides(llvm::ArrayRef<const Statements*> sides) {
    const std::size_t before = alive_;
    std::optional<std::size_t> after;
    for (const Statements* side : sides) {
      alive_ = before;
      if (!walk(*side)) continue;
      if (after) reject(*after, alive_);
      after = alive_;
    }
    alive_ = after.value_or(before);
    return after.has_value();
  }

  bool walk_switch(const Statement& statement) {
    const Statements nothing;
    std::vector<const Statements*> sides;
    for (const Statement& each : statement.body) sides.push_back(&each.body);
    if (!statement.body.back().labels.empty()) sides.push_back(&nothing);
    if (is_try(statement, expressions_)) return walk_sides(sides);
    const std::size_t outer = std::exchange(alive_at_switch_, alive_);
    walk_sides(sides);
    reject(alive_, std::exchange(alive_at_switch_, outer));
    return true;
  }

  void walk_loop(const Statement& loop) {
    reject(alive_, open_.size());
    const std::size_t outer = std::exchange(alive_at_loop_, alive_);
    walk(loop.start);
    walk(loop.step);
    if (walk(loop.body)) reject(alive_, alive_at_loop_);
    alive_ = std::exchange(alive_at_loop_, outer);
  }

  bool walk_statement(const Statement& statement) {
    if (statement.kind != Kind::Assign) check_expression(statement.value);
    switch (statement.kind) {
      case Kind::Assign:
        walk_assignment(statement);
        return true;
      case Kind::If:
        return walk_sides({&statement.body, &statement.otherwise});
      case Kind::Switch:
        return walk_switch(statement);
      case Kind::Scope:
        return walk_sides({&statement.body});
      case Kind::While:
      case Kind::DoWhile:
        walk_loop(statement);
        return true;
      case Kind::Break:
      case Kind::Continue:
        reject(alive_, alive_at_loop_);
        return false;
      case Kind::Leave:
        reject(alive_, alive_at_switch_);
        return false;
      case Kind::Goto:
        reject(0, alive_);
        return false;
      default:
        return statement.kind == Kind::Label;
    }
  }

  void close_scopes(std::size_t remaining, std::size_t position) {
    for (; open_.size() > remaining; open_.pop_back()) {
      scope_ends[open_.back().construct] = position;
      depth_[open_.back().slot] = none;
    }
    alive_ = std::min(alive_, open_.size());
  }

  bool walk(const Statements& statements) {
    const std::size_t outer = open_.size();
    bool is_reached = true;
    for (const auto [i, statement] : llvm::enumerate(statements)) {
      if (statement.kind == Kind::Return) {
        walk_return(statement, llvm::ArrayRef(statements).drop_front(i + 1));
        is_reached = false;
        break;
      }
      is_reached = walk_statement(statement);
      close_scopes(std::max(outer, alive_), i);
    }
    if (is_reached) reject(outer, open_.size());
    close_scopes(outer, statements.size() - 1);
    return is_reached;
  }

  const Expressions& expressions_;
  const std::vector<Storage>& storage_;
  std::vector<Open> open_;
  std::vector<std::uint32_t> depth_ = std::vector<std::uint32_t>(storage_.size(), none);  ///< In `open_`, by slot.
  std::size_t alive_ = 0, alive_at_loop_ = 0, alive_at_switch_ = 0;                       ///< How many of `open_`.
  std::vector<std::uint32_t> misfits_;
};

class ScopeWriter {
 public:
  ScopeWriter(const Expressions& expressions, const std::vector<Storage>& storage, const std::vector<bool>& is_quiet,
              const ScopeChecker& checker)
      : expressions_(expressions), storage_(storage), is_quiet_(is_quiet), scope_ends_(checker.scope_ends) {}

  Statements rewrite(Statements& statements) {
    Witnesses next{std::vector(statements.size() + 1, statements.size()), {}};
    next.of_quiet = next.of_any;
    for (std::size_t i = statements.size(); i-- > 0;) {
      next.of_any[i] = is_witness(statements[i]) ? i : next.of_any[i + 1];
      next.of_quiet[i] =
          slot_of(expressions_, statements[i], Opcode::Construct) != none || statements[i].kind == Kind::Label
              ? i
              : next.of_quiet[i + 1];
    }
    return rewrite_range(statements, next, 0, statements.size());
  }

 private:
  /// For each position, the next statement that could tell whether an object has been destroyed. A quiet one only must
  /// not pile up with others.
  struct Witnesses {
    std::vector<std::size_t> of_any, of_quiet;
  };

  bool is_implicit(const Statement& statement) const {
    const std::uint32_t slot = slot_of(expressions_, statement, Opcode::Destroy);
    return slot != none && storage_[slot] != Storage::Optional;
  }

  bool is_witness(const Statement& statement) const {
    return !is_implicit(statement) && (statement.kind == Kind::Label || !statement.body.empty() ||
                                       statement.is_loop() || expressions_.access(statement.value) != Access::None);
  }

  Statements rewrite_range(Statements& statements, const Witnesses& next, std::size_t begin, std::size_t end) {
    Statements out;
    for (std::size_t i = begin; i < end; ++i) {
      Statement& statement = statements[i];
      if (const auto found = scope_ends_.find(&statement);
          found != scope_ends_.end() &&
          (is_quiet_[slot_of(expressions_, statement, Opcode::Construct)] ? next.of_quiet
                                                                          : next.of_any)[found->second + 1] < end) {
        out.push_back({.kind = Kind::Scope, .body = rewrite_range(statements, next, i, found->second + 1)});
        i = found->second;
      } else {
        statement.body = rewrite(statement.body);
        statement.otherwise = rewrite(statement.otherwise);
        out.push_back(std::move(statement));
      }
    }
    return out;
  }

  const Expressions& expressions_;
  const std::vector<Storage>& storage_;
  const std::vector<bool>& is_quiet_;
  const llvm::DenseMap<const Statement*, std::size_t>& scope_ends_;
};

/// Finds the lingering objects that are mentioned outside the scope of their Construct. They become variables.
class LingerChecker {
 public:
  LingerChecker(const Expressions& expressions, std::vector<Storage>& storage)
      : expressions_(expressions), storage_(storage) {}

  void check(const Statements& statements) {
    std::vector<std::uint32_t> own;
    for (const Statement& statement : statements) {
      const std::uint32_t slot = slot_of(expressions_, statement, Opcode::Construct);
      if (slot != none && is_in_scope_[slot]) reject(slot);
      if (slot != none) is_in_scope_[own.emplace_back(slot)] = true;
      check_expression(statement.value);
      if (statement.variable != none) check_handed_on(statement.value);
      for (const Statements* inner : {&statement.start, &statement.step, &statement.body, &statement.otherwise})
        check(*inner);
    }
    for (const std::uint32_t slot : own) is_in_scope_[slot] = false;
  }

 private:
  void reject(std::uint32_t slot) {
    if (storage_[slot] != Storage::Lingering) return;
    // Another class may have no default constructor, or no assignment.
    const bool is_variable =
        is_quiet_library_class(expressions_.module().types, expressions_.function().slots[slot].type);
    storage_[slot] = is_variable ? Storage::Plain : Storage::Optional;
  }

  /// A result has no Destroy to say how long it is needed.
  void check_handed_on(ValueId id) {
    const ir::Value& value = expressions_[id];
    const ir::Parameter& result = expressions_.function().result;
    if (result.passing != ir::Passing::Object || value.type != result.type) return;
    if (value.opcode == Opcode::SlotAddress) reject(value.index);
    for (const ValueId operand : value.operands) check_handed_on(operand);
  }

  void check_expression(ValueId id) {
    if (id == none) return;
    const ir::Value& value = expressions_[id];
    if (value.opcode == Opcode::SlotAddress && !is_in_scope_[value.index]) reject(value.index);
    for (const ValueId operand : llvm::drop_begin(value.operands, value.opcode == Opcode::Construct ? 1 : 0))
      check_expression(operand);
  }

  const Expressions& expressions_;
  std::vector<Storage>& storage_;
  std::vector<bool> is_in_scope_ = std::vector<bool>(storage_.size());
};

/// Leaves the Destroys that must be written, and no branch whose first side is empty.
void remove_implicit_destroys(Expressions& expressions, const std::vector<Storage>& storage, Statements& statements) {
  Statements out;
  for (Statement& statement : statements) {
    const std::uint32_t slot = slot_of(expressions, statement, Opcode::Destroy);
    if (slot != none && storage[slot] != Storage::Optional) continue;
    remove_implicit_destroys(expressions, storage, statement.body);
    remove_implicit_destroys(expressions, storage, statement.otherwise);
    if (statement.kind == Kind::If && statement.body.empty()) {
      if (statement.otherwise.empty() && expressions.access(statement.value) != Access::Effect) continue;
      std::swap(statement.body, statement.otherwise);
      statement.value = expressions.negation(statement.value);
      if (statement.body.empty()) statement.kind = Kind::Assign;
    }
    out.push_back(std::move(statement));
    if (out.back().kind == Kind::Return) break;
  }
  statements = std::move(out);
}

}  // namespace

std::vector<Storage> plan_lifetimes(Body& body) {
  Expressions& expressions = body.expressions;
  const ir::TypeTable& types = expressions.module().types;
  std::vector<Storage> storage;
  std::vector<bool> is_quiet_slot;
  for (const ir::Slot& slot : expressions.function().slots) {
    const bool is_trivial = types.body(ir::innermost_element(types, slot.type)).is_trivial;
    storage.push_back(is_trivial ? Storage::Plain : Storage::Scoped);
    is_quiet_slot.push_back(!is_trivial && is_quiet(types, slot.type));
  }
  if (storage.empty()) return storage;

  fold_temporaries(body);
  ReturnLifter(expressions, is_quiet_slot).lift(body.statements);
  const auto give_up_scope = [&](std::uint32_t slot) {
    if (storage[slot] == Storage::Scoped) storage[slot] = is_quiet_slot[slot] ? Storage::Lingering : Storage::Optional;
  };
  constexpr int most_rounds = 8;
  for (int round = 1;; ++round) {
    if (round == most_rounds) llvm::for_each(llvm::seq<std::uint32_t>(storage.size()), give_up_scope);
    ScopeChecker checker(expressions, storage);
    const std::vector<std::uint32_t> misfits = checker.find_misfits(body.statements);
    // The others may fit, once the quiet ones are out of their way.
    const bool has_quiet = llvm::any_of(misfits, [&](std::uint32_t slot) { return is_quiet_slot[slot]; });
    for (const std::uint32_t slot : misfits)
      if (is_quiet_slot[slot] || !has_quiet) give_up_scope(slot);
    if (!misfits.empty()) continue;
    body.statements = ScopeWriter(expressions, storage, is_quiet_slot, checker).rewrite(body.statements);
    LingerChecker(expressions, storage).check(body.statements);
    remove_implicit_destroys(expressions, storage, body.statements);
    std::ranges::replace(storage, Storage::Lingering, Storage::Scoped);
    return storage;
  }
}

}  // namespace stagecraft::emit
