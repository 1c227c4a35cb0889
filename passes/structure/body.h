// A function as a tree of statements over variables: what the emitters print.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "passes/structure/expressions.h"

namespace stagecraft::structure {

enum class Kind : std::uint8_t {
  Assign,   ///< Evaluates `value`, and stores it in `variable` if there is one.
  If,       ///< On `value`: `body` or `otherwise`.
  Switch,   ///< On `value`. Its `body` holds only Cases, none of which falls into the next or holds a loop's Break.
  Case,     ///< `body`, for the constants `labels`, or by default if there are none.
  While,    ///< `for (start; value; step) body`. There may be no `value`.
  DoWhile,  ///< `do body while (value)`.
  Scope,    ///< `body` in braces.
  Try,      ///< Only ends a node of a flow. In a tree it is a Switch: see `is_try`.
  Break,    ///< Out of the innermost loop.
  Leave,    ///< Out of the innermost switch.
  Continue,
  Return,  ///< `value`, if there is one.
  Trap,
  Unreachable,
  Label,  ///< `index`.
  Goto,   ///< To the label `index`.
};

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
  Kind kind = Kind::Assign;
  ValueId value = none;
  ValueId variable = none;
  ir::PlaceId place = 0;
  std::uint32_t index = none;  ///< For a loop, its key in Body::advice.
  Statements body = {};
  Statements otherwise = {};
  Statements start = {};  ///< At most one Assign.
  Statements step = {};   ///< At most one Assign.
  std::vector<ValueId> labels = {};

  bool is_loop() const { return kind == Kind::While || kind == Kind::DoWhile; }
};

inline Statement assignment(ValueId variable, ValueId value, ir::PlaceId place = 0) {
  return {.kind = Kind::Assign, .value = value, .variable = variable, .place = place};
}

/// A `try` is a Switch on its mark. The first Case is its body and the others are its handlers; each begins with the
/// mark that opens it. No jump but a Return leaves one.
inline bool is_try(const Statement& statement, const Expressions& expressions) {
  return statement.kind == Kind::Switch && expressions.try_mark(statement.value) == ir::TryMark::Try;
}

/// Whether control can run off the end. A loop is taken to end.
bool falls_through(const Statements& statements);

/// Visits each statement, const or not, before those inside it.
template <class AnyStatements, class Visit>
void for_each_statement(AnyStatements& statements, const Visit& visit) {
  for (auto& statement : statements) {
    visit(statement);
    for (auto* inner : {&statement.start, &statement.body, &statement.otherwise, &statement.step})
      for_each_statement(*inner, visit);
  }
}

struct LoopAdvice {
  std::vector<ir::TextId> pragmas;
  std::optional<ir::ParallelLoop> parallel;  ///< In a finished Body, it names variables.
  bool is_dispatcher = false;  ///< Made for an irreducible region: any variable may carry a value between its trips.
};

/// The depth of the tree is bounded, whatever the graph was, so walks over it recurse.
struct Body {
  Expressions expressions;
  Statements statements = {};
  std::map<std::uint32_t, LoopAdvice> advice = {};
  std::vector<ValueId> variable_of = {};  ///< By the function's own ValueIds. `none` for what needs no variable.
  std::vector<ValueId> region_of = {};    ///< Likewise: ir::TryRegions::around. Empty if there is no `try`.
};

}  // namespace stagecraft::structure
