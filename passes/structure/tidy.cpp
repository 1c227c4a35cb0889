#include "passes/structure/tidy.h"

#include <llvm/ADT/STLExtras.h>

namespace stagecraft::structure {
namespace {

/// What follows `if (c) continue;` goes under `if (!c)` if it has no more statements than this.
constexpr std::size_t longest_nested_rest = 10;
constexpr std::ptrdiff_t furthest_loop_start = 16;

std::size_t statements_in(const Statement& statement) {
  std::size_t count = 1;
  for (const Statements* inner : {&statement.body, &statement.otherwise})
    for_each_statement(*inner, [&](const Statement&) { ++count; });
  return count;
}

bool is_lone_if(const Statements& statements) { return statements.size() == 1 && statements[0].kind == Kind::If; }

/// Whether there is a jump of this kind that belongs to the loop around the statements.
bool holds_jump(const Statements& statements, Kind kind) {
  return llvm::any_of(statements, [&](const Statement& each) {
    return each.kind == kind || (!each.is_loop() && (holds_jump(each.body, kind) || holds_jump(each.otherwise, kind)));
  });
}

class Tidier {
 public:
  Tidier(Body& body, Control control) : body_(body), expressions_(body.expressions), control_(control) {
    for_each_statement(body.statements, [&](const Statement& statement) {
      if (statement.variable != none) ++writes_[statement.variable];
      expressions_.for_each_variable(statement.value, [&](ValueId variable) { ++reads_[variable]; });
    });
  }

  void tidy_function(Statements& statements) {
    if (expressions_.function().result.type == ir::builtin::Void) drop_final_jumps(statements, Kind::Return);
    tidy_sequence(statements);
  }

 private:
  /// Removes the jumps that lead where running off the end would.
  void drop_final_jumps(Statements& statements, Kind jump) {
    if (!statements.empty() && statements.back().kind == jump) statements.pop_back();
    if (statements.empty()) return;
    if (Statement& last = statements.back(); last.kind == Kind::If || last.kind == Kind::Scope) {
      drop_final_jumps(last.body, jump);
      drop_final_jumps(last.otherwise, jump);
    } else if (last.kind == Kind::Switch) {
      for (Statement& each : last.body) drop_final_jumps(each.body, jump);
    }
    std::size_t rest_size = 0;
    for (std::size_t i = statements.size() - 1; i-- > 0;) {
      rest_size += statements_in(statements[i + 1]);
      if (rest_size > longest_nested_rest || statements[i + 1].kind == Kind::Label) return;
      if (statements[i].kind == Kind::If) nest_rest(statements, i, jump);
    }
  }

  /// `if (c) { a; continue; } b;` becomes `if (c) a; else b;`.
  void nest_rest(Statements& statements, std::size_t position, Kind jump) {
    Statement& branch = statements[position];
    if (branch.body.empty()) swap_sides(branch);
    if (!branch.otherwise.empty() || branch.body.empty() || branch.body.back().kind != jump) return;
    drop_final_jumps(branch.body, jump);
    const auto rest = statements.begin() + static_cast<std::ptrdiff_t>(position) + 1;
    std::move(rest, statements.end(), std::back_inserter(branch.otherwise));
    statements.erase(rest, statements.end());
  }

  void swap_sides(Statement& branch) {
    std::swap(branch.body, branch.otherwise);
    branch.value = expressions_.negation(branch.value);
  }

  void tidy_sequence(Statements& statements) {
    Statements out;
    out.reserve(statements.size());
    for (Statement& statement : statements) {
      if (statement.is_loop()) drop_final_jumps(statement.body, Kind::Continue);
      if (!statement.body.empty()) tidy_sequence(statement.body);
      if (!statement.otherwise.empty()) tidy_sequence(statement.otherwise);
      if (statement.kind == Kind::Assign)
        add_assignment(std::move(statement), out);
      else if (statement.kind == Kind::If)
        add_if(std::move(statement), out);
      else if (statement.kind == Kind::Switch)
        add_switch(std::move(statement), out);
      else if (statement.kind == Kind::While)
        add_loop(std::move(statement), out);
      else
        out.push_back(std::move(statement));
    }
    statements = std::move(out);
  }

  void add_assignment(Statement statement, Statements& out) {
    const ir::Value value = expressions_[statement.value];
    if (value.opcode == Opcode::Store && !out.empty() && absorb_subscript(out.back(), statement.value)) out.pop_back();
    // `x = c ? y : x` is `if (c) x = y`.
    if (value.opcode == Opcode::Select && value.type != ir::builtin::Bool && statement.variable != none &&
        (value.operands[1] == statement.variable) != (value.operands[2] == statement.variable)) {
      const bool is_first = value.operands[2] == statement.variable;
      statement = {.kind = Kind::If,
                   .value = is_first ? value.operands[0] : expressions_.negation(value.operands[0]),
                   .place = statement.place,
                   .body = {assignment(statement.variable, value.operands[is_first ? 1 : 2], statement.place)}};
    }
    out.push_back(std::move(statement));
  }

  /// `t = e; a[t] = a[t] + x;` is `a[e] += x`. Both places get the one tree, which the emitter then prints once.
  bool absorb_subscript(const Statement& before, ValueId store) {
    const ValueId variable = before.variable;
    if (before.kind != Kind::Assign || variable == none || !expressions_.name(variable).empty() ||
        writes_.lookup(variable) != 1 || reads_.lookup(variable) != 2 ||
        expressions_.access(before.value) == Access::Effect)
      return false;
    const ValueId address = expressions_[store].operands[0];
    ValueId update = expressions_[store].operands[1];
    if (!expressions_.reads(address, variable) || expressions_.access(update) == Access::Effect) return false;
    while (expressions_[update].opcode != Opcode::Load && !expressions_[update].operands.empty())
      update = expressions_[update].operands[0];
    if (expressions_[update].opcode != Opcode::Load ||
        !expressions_.are_same(expressions_[update].operands[0], address))
      return false;
    std::vector<ValueId> users;
    expressions_.for_each_node(store, [&](ValueId id) { users.push_back(id); });
    for (const ValueId user : users)
      std::ranges::replace(expressions_.function().values[user].operands, variable, before.value);
    return true;
  }

  void add_evaluation(const Statement& branch, Statements& out) {
    if (expressions_.access(branch.value) == Access::Effect)
      out.push_back(assignment(none, branch.value, branch.place));
  }

  bool are_same(const Statement& a, const Statement& b) const {
    if (a.kind != b.kind || a.variable != b.variable || (a.kind == Kind::Goto && a.index != b.index)) return false;
    if (a.kind != Kind::Assign && (a.kind < Kind::Break || a.kind == Kind::Label)) return false;
    if (a.value == none || b.value == none) return a.value == b.value;
    const auto destroyed = [&](ValueId id) {
      return expressions_[id].opcode == Opcode::Destroy ? expressions_[id].operands[0] : none;
    };
    return expressions_.are_same(a.value, b.value) ||
           (destroyed(a.value) != none && destroyed(a.value) == destroyed(b.value));
  }

  /// Moves the constants that both sides begin by assigning to before the branch, and gives what both end with.
  Statements take_common_ends(Statement& branch, Statements& before) const {
    Statements& first = branch.body;
    Statements& second = branch.otherwise;
    Statements after;
    for (; !first.empty() && !second.empty() && first.back().kind == Kind::Assign &&
           are_same(first.back(), second.back());
         first.pop_back(), second.pop_back())
      after.push_back(first.back());
    std::ranges::reverse(after);
    const auto [first_rest, second_rest] =
        std::ranges::mismatch(first, second, [&](const Statement& a, const Statement& b) {
          return a.variable != none && are_same(a, b) && expressions_.is_constant(a.value) &&
                 !expressions_.reads(branch.value, a.variable);
        });
    before.insert(before.end(), first.begin(), first_rest);
    first.erase(first.begin(), first_rest);
    second.erase(second.begin(), second_rest);
    return after;
  }

  /// `if (c) x = 1; else x = 2;` is `x = c ? 1 : 2`, and a flag that is set one way or the other is its condition.
  bool add_choice(const Statement& branch, Statements& out) {
    const auto sets_constant = [&](const Statements& side) {
      return side.size() == 1 && side[0].variable != none && expressions_.is_constant(side[0].value);
    };
    if (!sets_constant(branch.body) || !sets_constant(branch.otherwise) ||
        branch.body[0].variable != branch.otherwise[0].variable)
      return false;
    const ValueId variable = branch.body[0].variable;
    ValueId choice =
        expressions_.is_constant(branch.body[0].value, 1) ? branch.value : expressions_.negation(branch.value);
    if (expressions_[variable].type != ir::builtin::Bool)
      choice = expressions_.add({Opcode::Select,
                                 expressions_[variable].type,
                                 0,
                                 {branch.value, branch.body[0].value, branch.otherwise[0].value}});
    out.push_back(assignment(variable, choice, branch.place));
    return true;
  }

  bool fits_one_test(const Statement& a, const Statement& b) const {
    constexpr std::size_t largest_joined_test = 24;
    return a.kind == Kind::If && b.kind == Kind::If && a.otherwise.empty() && b.otherwise.empty() &&
           expressions_.tree_size(a.value) + expressions_.tree_size(b.value) <= largest_joined_test;
  }

  void add_if(Statement branch, Statements& out) {
    Statements after = take_common_ends(branch, out);
    if (branch.body.empty() && branch.otherwise.empty())
      add_evaluation(branch, out);
    else if (!add_choice(branch, out))
      add_branch(std::move(branch), out);
    std::ranges::move(after, std::back_inserter(out));
  }

  void add_branch(Statement branch, Statements& out) {
    const bool has_else = !branch.otherwise.empty();
    const bool prefers_else = falls_through(branch.body) && !is_lone_if(branch.otherwise) &&
                              (!falls_through(branch.otherwise) || expressions_[branch.value].opcode == Opcode::Not);
    if (branch.body.empty() || (has_else && prefers_else)) swap_sides(branch);
    Statements rest;
    if (!falls_through(branch.body)) std::swap(rest, branch.otherwise);
    if (rest.empty() && is_lone_if(branch.body) && fits_one_test(branch, branch.body[0])) {
      branch.value = expressions_.both(branch.value, branch.body[0].value);
      branch.body = Statements(std::move(branch.body[0].body));
    }
    const bool repeats_jump = !out.empty() && fits_one_test(out.back(), branch) && branch.body.size() == 1 &&
                              !falls_through(branch.body) && are_same(out.back().body[0], branch.body[0]);
    if (repeats_jump)
      out.back().value = expressions_.either(out.back().value, branch.value);
    else
      out.push_back(std::move(branch));
    std::ranges::move(rest, std::back_inserter(out));
  }

  void add_switch(Statement choice, Statements& out) {
    Statements& cases = choice.body;
    if (!cases.empty() && cases.back().labels.empty() && cases.back().body.empty()) cases.pop_back();
    if (cases.empty() || !cases.back().labels.empty())
      std::erase_if(cases, [](const Statement& each) { return each.body.empty(); });
    if (cases.empty()) return add_evaluation(choice, out);
    if (!holds_jump(cases, Kind::Break)) return out.push_back(std::move(choice));

    // C++ would take the `break` as the switch's own. That skips the rest of the case, which is half of the work.
    const ValueId flag = expressions_.variable(ir::builtin::Bool, "done");
    out.push_back(assignment(flag, expressions_.integer(ir::builtin::Bool, 0)));
    for (Statement& each : cases) {
      flag_breaks(each.body, flag);
      drop_final_jumps(each.body, Kind::Leave);
    }
    out.push_back(std::move(choice));
    out.push_back({.kind = Kind::If, .value = flag, .body = {{.kind = Kind::Break}}});
  }

  void flag_breaks(Statements& statements, ValueId flag) {
    for (Statement& statement : statements) {
      if (statement.is_loop()) continue;
      flag_breaks(statement.body, flag);
      flag_breaks(statement.otherwise, flag);
    }
    if (statements.empty() || statements.back().kind != Kind::Break) return;
    statements.back() = assignment(flag, expressions_.integer(ir::builtin::Bool, 1));
    statements.push_back({.kind = Kind::Leave});
  }

  /// In `while (!done) { ...; if (c) done = true; }`, the last statement is `done = c`.
  void set_flag_outright(Statement& loop) const {
    if (loop.value == none || loop.body.empty() || expressions_[loop.value].opcode != Opcode::Not) return;
    const ValueId flag = expressions_[loop.value].operands[0];
    Statement& last = loop.body.back();
    if (last.kind != Kind::If || !last.otherwise.empty() || last.body.size() != 1 || last.body[0].variable != flag ||
        !expressions_.is_constant(last.body[0].value, 1))
      return;
    int writes = 0;
    for_each_statement(loop.body, [&](const Statement& each) { writes += each.variable == flag ? 1 : 0; });
    if (writes == 1) last = assignment(flag, last.value, last.place);
  }

  void add_loop(Statement loop, Statements& out) {
    set_flag_outright(loop);
    if (loop.body.empty() && !body_.advice.contains(loop.index)) std::swap(loop.body, loop.step);
    if (!loop.step.empty()) loop.start = take_start(loop.step[0].variable, out);
    if (control_ == Control::Structured && loop.value == none && is_tested_at_bottom(loop.body)) {
      loop.kind = Kind::DoWhile;
      loop.value = expressions_.negation(loop.body.back().value);
      loop.body.pop_back();
    }
    out.push_back(std::move(loop));
  }

  bool is_tested_at_bottom(const Statements& body) const {
    if (body.empty() || holds_jump(body, Kind::Continue)) return false;
    const Statement& last = body.back();
    if (last.kind != Kind::If || !last.otherwise.empty() || last.body[0].kind != Kind::Break) return false;
    // The test of a `do` cannot see what its body declares.
    bool is_visible = true;
    expressions_.for_each_variable(last.value, [&](ValueId variable) {
      is_visible = is_visible && (writes_.lookup(variable) != 1 || llvm::none_of(body, [&](const Statement& each) {
                                    return each.variable == variable;
                                  }));
    });
    return is_visible;
  }

  /// Takes the assignment that gives a counter its first value from just before the loop.
  Statements take_start(ValueId counter, Statements& before) const {
    for (auto at = before.end(); at != before.begin() && before.end() - at < furthest_loop_start;) {
      --at;
      if (at->kind != Kind::Assign) break;
      if (at->variable != counter) continue;
      const Access access = expressions_.access(at->value);
      const auto commutes = [&](const Statement& later) {
        const Access other = expressions_.access(later.value);
        return !expressions_.reads(later.value, counter) && !expressions_.reads(at->value, later.variable) &&
               (std::min(access, other) == Access::None || std::max(access, other) != Access::Effect);
      };
      if (expressions_.reads(at->value, counter) || !std::all_of(at + 1, before.end(), commutes)) break;
      Statements start = {std::move(*at)};
      before.erase(at);
      return start;
    }
    return {};
  }

  const Body& body_;
  Expressions& expressions_;
  Control control_;
  llvm::DenseMap<ValueId, std::uint32_t> reads_, writes_;
};

}  // namespace

void tidy(Body& body, Control control) { Tidier(body, control).tidy_function(body.statements); }

}  // namespace stagecraft::structure
