#include "passes/emit/declarations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"

namespace stagecraft::emit {
namespace {

using namespace structure;

/// Finds the variables that are not assigned on every path through the tree to a read, flags notwithstanding.
class UnsetFinder {
 public:
  UnsetFinder(const Expressions& expressions, Declarations& declarations)
      : expressions_(expressions), declarations_(declarations) {}

  /// Returns whether the end is reached.
  bool walk(const Statements& statements) {
    return llvm::all_of(statements, [&](const Statement& statement) { return walk_statement(statement); });
  }

 private:
  /// What all paths to one place have assigned since they parted.
  struct Meeting {
    std::size_t start = 0;
    std::optional<std::vector<ValueId>> assigned = {};
  };

  void read(ValueId root) {
    expressions_.for_each_variable(root, [&](ValueId variable) {
      if (!is_set_[variable]) declarations_.locals[variable].may_look_unset = true;
    });
  }

  void assign(ValueId variable) {
    if (is_set_[variable]) return;
    is_set_[variable] = true;
    trail_.push_back(variable);
  }

  void arrive(Meeting& meeting) {
    if (!meeting.assigned) meeting.assigned = llvm::ArrayRef(trail_).drop_front(meeting.start).vec();
    std::erase_if(*meeting.assigned, [&](ValueId variable) { return !is_set_[variable]; });
  }

  void rewind(const Meeting& meeting) {
    for (; trail_.size() > meeting.start; trail_.pop_back()) is_set_[trail_.back()] = false;
  }

  void walk_to(const Statements& statements, Meeting& meeting) {
    if (walk(statements)) arrive(meeting);
    rewind(meeting);
  }

  bool go_on_from(const Meeting& meeting) {
    rewind(meeting);
    if (!meeting.assigned) return false;
    for (const ValueId variable : *meeting.assigned) assign(variable);
    return true;
  }

  bool walk_loop(const Statement& loop) {
    walk(loop.start);
    Meeting after{trail_.size()};
    Meeting* const outer = std::exchange(after_loop_, &after);
    const auto test = [&] {
      read(loop.value);
      if (loop.value != none) arrive(after);
    };
    if (loop.kind == Kind::While) test();
    for (const Statement& step : loop.step) read(step.value);
    walk(loop.body);
    if (loop.kind == Kind::DoWhile) test();
    after_loop_ = outer;
    return go_on_from(after);
  }

  bool walk_statement(const Statement& statement) {
    if (statement.is_loop()) return walk_loop(statement);
    read(statement.value);
    if (statement.variable != none) assign(statement.variable);
    Meeting after{trail_.size()};
    if (statement.kind == Kind::Scope) return walk(statement.body);
    if (statement.kind == Kind::Break) arrive(*after_loop_);
    if (statement.kind == Kind::Leave) arrive(*after_switch_);
    if (statement.kind == Kind::If) {
      walk_to(statement.body, after);
      walk_to(statement.otherwise, after);
    } else if (statement.kind == Kind::Switch) {
      Meeting* const outer = std::exchange(after_switch_, &after);
      if (!statement.body.back().labels.empty()) arrive(after);
      for (const Statement& each : statement.body) walk_to(each.body, after);
      after_switch_ = outer;
    }
    return statement.kind == Kind::Assign || go_on_from(after);
  }

  const Expressions& expressions_;
  Declarations& declarations_;
  std::vector<bool> is_set_ = std::vector<bool>(expressions_.size());
  std::vector<ValueId> trail_;
  Meeting* after_loop_ = nullptr;
  Meeting* after_switch_ = nullptr;
};

class DeclarationPlacer {
 public:
  DeclarationPlacer(const Body& body, const std::vector<Storage>& storage)
      : body_(body), expressions_(body.expressions), storage_(storage) {}

  Declarations run() {
    has_labels_ = llvm::any_of(body_.statements, [](const Statement& each) { return each.kind == Kind::Label; });
    first_branch_ = llvm::find_if(llvm::ArrayRef(body_.statements),
                                  [](const Statement& each) { return each.kind != Kind::Assign; });
    walk_scope(body_.statements, nullptr);
    if (!has_labels_) UnsetFinder(expressions_, result_).walk(body_.statements);
    for (auto& [local, site] : sites_) place(local, site);
    return std::move(result_);
  }

 private:
  struct Scope {
    std::uint32_t parent;
    const Statement* owner;  ///< The statement of the parent that holds it.
    bool is_loop_head = false;
    bool is_open = true;
  };

  /// The narrowest scope around all mentions of a local, and its first statement that holds one.
  struct Site {
    std::uint32_t scope;
    const Statement* statement;
    bool escapes = false;  ///< Whether a slot's address is used for more than loading and storing.
  };

  void widen(Site& site) const {
    site.statement = scopes_[site.scope].owner;
    site.scope = scopes_[site.scope].parent;
  }

  Site& mention(LocalId local) {
    Site& site = sites_.try_emplace(local, Site{scope_, statement_}).first->second;
    while (!scopes_[site.scope].is_open) widen(site);
    return site;
  }

  enum class Use : std::uint8_t { Value, Loaded, Stored };

  void note(ValueId id, Use use) {
    if (id == none) return;
    const ir::Value& value = expressions_[id];
    if (expressions_.is_variable(id)) {
      ++result_.locals[id].reads;
      if (value.opcode != Opcode::Parameter) mention(id);
    } else if (value.opcode == Opcode::SlotAddress) {
      const LocalId local = local_of_slot(expressions_, value.index);
      result_.locals[local].reads += use != Use::Stored ? 1 : 0;
      if (storage_[value.index] != Storage::Scoped) mention(local).escapes |= use == Use::Value;
    } else if (value.opcode == Opcode::GlobalAddress ||
               (value.opcode >= Opcode::Call && value.opcode <= Opcode::Construct)) {
      result_.leaves_and_calls.insert(id);
    }
    if (value.opcode == Opcode::Store && expressions_.is_variable(value.operands[1]) &&
        result_.locals[value.operands[1]].destination == none)
      result_.locals[value.operands[1]].destination = value.operands[0];
    Use first = ir::is_address_arithmetic(value.opcode) ? use : Use::Value;
    if (value.opcode == Opcode::Load) first = Use::Loaded;
    if (value.opcode == Opcode::Store || value.opcode == Opcode::Construct) first = Use::Stored;
    // An object that is built within an expression has no name.
    const bool is_nameless =
        value.opcode == Opcode::Construct && (id != statement_->value || statement_->kind != Kind::Assign);
    for (const auto [i, operand] : llvm::enumerate(value.operands))
      if (i != 0 || !is_nameless) note(operand, i == 0 ? first : Use::Value);
  }

  void open_scope(const Statement* owner) {
    scopes_.push_back({scope_, owner});
    scope_ = scopes_.size() - 1;
  }

  void close_scope() {
    scopes_[scope_].is_open = false;
    statement_ = scopes_[scope_].owner;
    scope_ = scopes_[scope_].parent;
  }

  void walk_scope(const Statements& statements, const Statement* owner) {
    if (statements.empty()) return;
    open_scope(owner);
    for (const Statement& statement : statements) walk_statement(statement);
    close_scope();
  }

  void walk_statement(const Statement& statement) {
    statement_ = &statement;
    if (statement.kind == Kind::While) {
      open_scope(&statement);
      scopes_[scope_].is_loop_head = true;
      for (const Statement& each : llvm::concat<const Statement>(statement.start, statement.step)) walk_statement(each);
    }
    note(statement.value, Use::Value);
    if (statement.variable != none) {
      ++result_.locals[statement.variable].writes;
      if (expressions_[statement.variable].opcode != Opcode::Parameter) mention(statement.variable);
    }
    if (statement.kind == Kind::Switch) {
      for (const Statement& each : statement.body) walk_scope(each.body, &statement);
    } else {
      walk_scope(statement.body, &statement);
      walk_scope(statement.otherwise, &statement);
    }
    if (statement.kind == Kind::While) close_scope();
  }

  const LoopAdvice* advice_of(const Scope& scope) const {
    const auto found =
        scope.owner && scope.owner->is_loop() ? body_.advice.find(scope.owner->index) : body_.advice.end();
    return found == body_.advice.end() ? nullptr : &found->second;
  }

  /// Whether the user shares the trips of a loop among threads, each of which needs its own locals.
  bool is_private(const Scope& scope) const {
    const LoopAdvice* advice = advice_of(scope);
    return advice && llvm::any_of(advice->pragmas, [&](ir::TextId text) {
             return expressions_.module().texts[text].starts_with("omp");
           });
  }

  template <class Predicate>
  void widen_past(Site& site, const Predicate& must_leave) const {
    for (Site outer = site; outer.scope != 0 && !is_private(scopes_[outer.scope]);) {
      const bool leaves = must_leave(scopes_[outer.scope]);
      widen(outer);
      if (leaves) site = outer;
    }
  }

  bool gives_first_value(const Statement& statement, LocalId local) const {
    if (statement.kind != Kind::Assign) return false;
    if (local < expressions_.size()) return statement.variable == local && !expressions_.reads(statement.value, local);
    const ir::Value& value = expressions_[statement.value];
    const auto is_local = [&](ValueId id) {
      return expressions_[id].opcode == Opcode::SlotAddress &&
             local_of_slot(expressions_, expressions_[id].index) == local;
    };
    int mentions = 0;
    expressions_.for_each_node(statement.value, [&](ValueId id) { mentions += is_local(id) ? 1 : 0; });
    return (value.opcode == Opcode::Store || value.opcode == Opcode::Construct) && is_local(value.operands[0]) &&
           mentions == 1 && storage_[local - expressions_.size()] == Storage::Plain;
  }

  void place(LocalId id, Site site) {
    Local& local = result_.locals[id];
    const bool is_slot = id >= expressions_.size();
    const bool is_fresh = gives_first_value(*site.statement, id);
    // Nothing says when a slot's contents are dead, so they may be needed by the next trip, or through a pointer.
    if (is_slot &&
        (site.escapes || storage_[id - expressions_.size()] == Storage::Optional || (has_labels_ && !is_fresh)))
      widen_past(site, [](const Scope&) { return true; });
    else if (is_slot && !is_fresh)
      widen_past(site, [](const Scope& scope) { return scope.owner->is_loop(); });
    else if (local.may_look_unset)
      widen_past(site, [&](const Scope& scope) { return advice_of(scope) && advice_of(scope)->is_dispatcher; });

    if (scopes_[site.scope].is_loop_head && (is_slot || site.statement != scopes_[site.scope].owner->start.data()))
      widen(site);
    if (has_labels_ && site.scope == 0) site.statement = std::min(site.statement, first_branch_);
    if (gives_first_value(*site.statement, id))
      local.declaration = site.statement;
    else
      result_.before[site.statement].push_back(id);
  }

  const Body& body_;
  const Expressions& expressions_;
  const std::vector<Storage>& storage_;
  bool has_labels_ = false;
  const Statement* first_branch_ = nullptr;  ///< A jump may pass any declaration after it.
  std::vector<Scope> scopes_;
  std::uint32_t scope_ = none;
  const Statement* statement_ = nullptr;
  llvm::MapVector<LocalId, Site> sites_;
  Declarations result_;
};

}  // namespace

Declarations place_declarations(const Body& body, const std::vector<Storage>& storage) {
  return DeclarationPlacer(body, storage).run();
}

}  // namespace stagecraft::emit
