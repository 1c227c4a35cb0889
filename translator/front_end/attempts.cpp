#include "translator/front_end/attempts.h"

#include <utility>

namespace stagecraft::front {
namespace {

struct Attempt {
  Stmt* statement;
  Stmt other = {};  ///< An empty block, or the attempt while that stands in its place.

  void toggle() { std::swap(*statement, other); }
};

std::vector<Attempt> attempts_in(Program& program) {
  std::vector<Attempt> attempts;
  for (Stmt& stmt : program.statements)
    if (stmt.is(StmtKind::If) && stmt.value->is(ExprKind::Call) &&
        stmt.value->function->qualified_name == "stage::detail::try_few_paths")
      attempts.push_back({&stmt, {.place = stmt.place}});
  return attempts;
}

}  // namespace

bool drop_failing_attempts(Program& program, llvm::function_ref<void()> stage) {
  std::vector<Attempt> attempts = attempts_in(program);
  if (attempts.empty()) return false;
  for (Attempt& attempt : attempts) attempt.toggle();
  try {
    stage();
  } catch (const InputError&) {
    for (Attempt& attempt : attempts) attempt.toggle();
    throw;
  }
  for (Attempt& attempt : attempts) {
    attempt.toggle();
    try {
      stage();
    } catch (const InputError&) {
      attempt.toggle();
    }
  }
  return true;
}

}  // namespace stagecraft::front
