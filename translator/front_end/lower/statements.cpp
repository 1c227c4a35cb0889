// Statements and local declarations.
#include <llvm/Support/SaveAndRestore.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

using Statements = std::vector<Stmt*>;

Stmt* make_at(Lowering& lowering, const clang::Stmt& source, Stmt stmt) {
  stmt.place = place_of(lowering, source.getBeginLoc());
  return make_stmt(lowering, std::move(stmt));
}

Stmt* as_one(Lowering& lowering, const clang::Stmt& source, const Statements& list) {
  const bool stands_alone = list.size() == 1 && !list[0]->is(StmtKind::Declare);
  return stands_alone ? list[0] : make_at(lowering, source, {.kind = StmtKind::Block, .children = list});
}

/// In `View v = View{temporary};` the temporary lives as long as `v`, though Clang does not say so.
bool is_bound_by_named_list(const clang::MaterializeTemporaryExpr& temporary, const clang::VarDecl& owner) {
  const auto* cast = llvm::dyn_cast<clang::CXXFunctionalCastExpr>(owner.getInit()->IgnoreImplicit());
  const auto* list =
      cast != nullptr ? llvm::dyn_cast<clang::InitListExpr>(cast->getSubExpr()->IgnoreImplicit()) : nullptr;
  return list != nullptr && llvm::any_of(list->inits(), [&](const clang::Expr* element) {
           return element->isGLValue() &&
                  (element == &temporary || element->IgnoreImpCasts() == temporary.IgnoreImpCasts());
         });
}

/// Declares the temporaries whose lives `owner` extends, since a second-stage reference extends nothing.
void name_temporaries(Lowering& lowering, const clang::Stmt* stmt, const clang::VarDecl& owner, Statements& out) {
  if (stmt == nullptr ||
      llvm::isa<clang::CXXStdInitializerListExpr, clang::LambdaExpr, clang::ConditionalOperator>(stmt))
    return;
  for (const clang::Stmt* child : stmt->children()) name_temporaries(lowering, child, owner, out);
  const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(stmt);
  if (temporary == nullptr || (temporary->getExtendingDecl() != &owner && !is_bound_by_named_list(*temporary, owner)))
    return;
  const Place place = place_of(lowering, owner.getLocation());
  Variable& variable = make_variable(
      lowering,
      {.name = "temporary", .type = lower_type(lowering, temporary->getType()), .place = place, .is_implicit = true});
  out.push_back(make_stmt(lowering, {.kind = StmtKind::Declare,
                                     .place = place,
                                     .value = lower_expr(lowering, temporary->getSubExpr()),
                                     .variable = &variable}));
  Expr* const name = name_variable(lowering, variable, place);
  const bool is_for_member = temporary->isXValue() && !owner.getType()->isLValueReferenceType();
  lowering.replacements[temporary] = is_for_member ? make_expr(lowering, ExprKind::Move, *temporary, {name}) : name;
}

void declare(Lowering& lowering, const clang::VarDecl& decl, Statements& out) {
  Variable& variable = lower_variable(lowering, decl);
  if (decl.hasGlobalStorage()) {
    if (!decl.isStaticLocal()) return;
    lowering.function->statics.push_back(&variable);
    if (const Type* owner = lowering.function->owner; owner != nullptr && is_written_as_struct(*owner->record)) {
      Expr* const value = decl.hasInit() ? lower_expr(lowering, decl.getInit()) : nullptr;
      Stmt* const declaration = make_stmt(
          lowering, {.kind = StmtKind::Declare, .place = variable.place, .value = value, .variable = &variable});
      out.push_back(
          make_stmt(lowering, {.kind = StmtKind::Block, .place = variable.place, .static_local = declaration}));
    }
    if (!variable.is_made_on_first_use || variable.is_static || !lowering.function->is_entry) return;
    Expr* const touch = make_expr(lowering, {.kind = ExprKind::Discard,
                                             .type = lower_type(lowering, lowering.ast.VoidTy),
                                             .place = variable.place,
                                             .operands = {name_variable(lowering, variable, variable.place)}});
    out.push_back(make_stmt(lowering, {.kind = StmtKind::Evaluate, .place = variable.place, .value = touch}));
    return;
  }
  if (decl.isImplicit() && variable.name.starts_with("__")) {
    variable.is_implicit = true;
    variable.name = variable.name.starts_with("__range")   ? "range"
                    : variable.name.starts_with("__begin") ? "it"
                                                           : "end";
  }
  const clang::Expr* value = decl.getInit();
  const auto* temporary =
      value == nullptr
          ? nullptr
          : llvm::dyn_cast<clang::MaterializeTemporaryExpr>(
                llvm::isa<clang::FullExpr>(value) ? llvm::cast<clang::FullExpr>(value)->getSubExpr() : value);
  if (temporary != nullptr && decl.getType()->isReferenceType()) {
    variable.type = variable.type->referred();
    value = temporary->getSubExpr();
  }
  // A loop over a braced list needs only its array, whose elements then end where they should.
  if (const auto* list = llvm::dyn_cast_or_null<clang::CXXStdInitializerListExpr>(value);
      list != nullptr && decl.isImplicit() &&
      list->getSubExpr()->getType().isDestructedType() != clang::QualType::DK_none) {
    value = llvm::cast<clang::MaterializeTemporaryExpr>(list->getSubExpr())->getSubExpr();
    variable.type = lower_type(lowering, value->getType());
  }
  name_temporaries(lowering, value, decl, out);
  // The compiler computes such a value, and a function can tell that it does.
  const bool is_constant = value != nullptr && decl.getType()->isScalarType() && !llvm::isa<clang::ParmVarDecl>(decl) &&
                           decl.isUsableInConstantExpressions(lowering.ast);
  Expr* lowered = is_constant ? lower_constant(lowering, *value, true) : nullptr;
  // The constant that stands in for a reference to a temporary must not be computed in that way.
  if (temporary != nullptr && value->getType()->isIntegralOrEnumerationType() &&
      !value->HasSideEffects(lowering.ast, false))
    lowered = lower_constant(lowering, *value);
  if (lowered == nullptr && value != nullptr) lowered = lower_expr(lowering, value);
  out.push_back(make_stmt(
      lowering, {.kind = StmtKind::Declare, .place = variable.place, .value = lowered, .variable = &variable}));
  if (const auto* whole = llvm::dyn_cast<clang::DecompositionDecl>(&decl)) {
    variable.name = "parts";
    variable.is_implicit = true;
    for (const clang::BindingDecl* part : whole->bindings()) {
      if (const clang::VarDecl* holder = part->getHoldingVar()) {
        Variable& held = lower_variable(lowering, *holder);
        held.type = held.type->plain;
        declare(lowering, *holder, out);
      }
    }
  }
}

std::optional<std::int64_t> constant_of(const Lowering& lowering, const clang::Expr* expr) {
  clang::Expr::EvalResult result;
  return expr != nullptr && expr->EvaluateAsInt(result, lowering.ast) ? result.Val.getInt().tryExtValue()
                                                                      : std::nullopt;
}

/// Recognizes `for (int i = a; i < b; i += c)` and its like.
void count_trips(const Lowering& lowering, const clang::ForStmt& source, Stmt& loop) {
  std::optional<std::int64_t> stride;
  const clang::Expr* counter = nullptr;
  if (const auto* unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(source.getInc());
      unary != nullptr && unary->isIncrementDecrementOp()) {
    stride = 1;
    counter = unary->getSubExpr();
  } else if (const auto* binary = llvm::dyn_cast_or_null<clang::CompoundAssignOperator>(source.getInc())) {
    if (binary->getOpcode() != clang::BO_AddAssign && binary->getOpcode() != clang::BO_SubAssign) return;
    stride = constant_of(lowering, binary->getRHS());
    counter = binary->getLHS();
  }
  const auto* test = llvm::dyn_cast_or_null<clang::BinaryOperator>(source.getCond());
  if (counter == nullptr || test == nullptr || !test->isComparisonOp() || !stride || *stride == 0 ||
      test->getLHS()->getReferencedDeclOfCallee() != counter->getReferencedDeclOfCallee()) {
    return;
  }
  const clang::Expr* start = nullptr;
  if (const auto* first = llvm::dyn_cast_or_null<clang::DeclStmt>(source.getInit())) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(*first->decl_begin())) start = variable->getInit();
  } else if (const auto* first = llvm::dyn_cast_or_null<clang::BinaryOperator>(source.getInit())) {
    start = first->getRHS();
  }
  const std::optional<std::int64_t> from = constant_of(lowering, start);
  const std::optional<std::int64_t> to = constant_of(lowering, test->getRHS());
  if (!from || !to) return;
  const bool includes_end = test->getOpcode() == clang::BO_LE || test->getOpcode() == clang::BO_GE;
  const std::uint64_t span =
      static_cast<std::uint64_t>(std::max(*from, *to)) - static_cast<std::uint64_t>(std::min(*from, *to));
  loop.trips = span / std::abs(*stride) + (includes_end ? 1 : 0);
}

/// Clang makes an attribute of a pragma that it knows, and the statement then begins at that pragma.
const clang::Stmt& without_attributes(const clang::Stmt& stmt) {
  const auto* attributed = llvm::dyn_cast<clang::AttributedStmt>(&stmt);
  return attributed != nullptr ? without_attributes(*attributed->getSubStmt()) : stmt;
}

clang::SourceLocation start_of(const clang::Stmt& stmt) { return without_attributes(stmt).getBeginLoc(); }

bool marks_loop(const Pragma& pragma, const clang::Stmt* next) {
  return next != nullptr && marks_next_loop(pragma) &&
         llvm::isa<clang::ForStmt, clang::CXXForRangeStmt, clang::WhileStmt, clang::DoStmt>(without_attributes(*next));
}

/// For one that stands first in a loop's body.
bool marks_loop_around(const Pragma& pragma, const clang::Stmt* next) {
  return !marks_loop(pragma, next) && !marks_variable(pragma);
}

Stmt* lower_loop(Lowering& lowering, const clang::Stmt& source, const clang::DeclStmt* tested, const clang::Expr* test,
                 const clang::Expr* step, Statements body, const clang::Stmt* source_body) {
  Stmt* loop = make_at(lowering, source, {.kind = StmtKind::While, .loop_number = ++lowering.loops});
  loop->last_line = place_of(lowering, source.getEndLoc()).line;
  if (tested != nullptr) {
    // The variable is made anew for each trip.
    append_stmt(lowering, tested, body);
    body.push_back(make_at(lowering, source,
                           {.kind = StmtKind::If,
                            .value = lower_expr(lowering, test),
                            .body = make_at(lowering, source, {.kind = StmtKind::Block}),
                            .otherwise = make_at(lowering, source, {.kind = StmtKind::Break})}));
  } else if (test != nullptr) {
    loop->value = lower_expr(lowering, test);
  }
  if (step != nullptr) loop->step = lower_expr(lowering, step);
  if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(source_body)) {
    std::vector<const Pragma*> first = pragmas_between(
        lowering, block->getLBracLoc(), block->body_empty() ? block->getRBracLoc() : start_of(*block->body_front()));
    llvm::erase_if(first, [&](const Pragma* pragma) { return !marks_loop_around(*pragma, block->body_front()); });
    add_hints(lowering, first, true, *loop);
  }
  lowering.loop_body = source_body;
  Stmt* rest = lower_stmt(lowering, source_body);
  if (rest->is(StmtKind::Block)) {
    llvm::append_range(body, rest->children);
  } else {
    body.push_back(rest);
  }
  loop->body = as_one(lowering, *source_body, body);
  return loop;
}

Stmt* lower_for(Lowering& lowering, const clang::ForStmt& source) {
  Statements before;
  append_stmt(lowering, source.getInit(), before);
  Stmt* loop = lower_loop(lowering, source, source.getConditionVariableDeclStmt(), source.getCond(), source.getInc(),
                          {}, source.getBody());
  loop->children = before;
  count_trips(lowering, source, *loop);
  return loop;
}

Stmt* lower_range_for(Lowering& lowering, const clang::CXXForRangeStmt& source) {
  Stmt head{.place = place_of(lowering, source.getBeginLoc())};
  append_stmt(lowering, source.getInit(), head.children);
  append_stmt(lowering, source.getRangeStmt(), head.children);
  if (!count_range_for(lowering, source, head)) {
    append_stmt(lowering, source.getBeginStmt(), head.children);
    append_stmt(lowering, source.getEndStmt(), head.children);
    head.value = lower_expr(lowering, source.getCond());
    head.step = lower_expr(lowering, source.getInc());
  }
  Statements body;
  append_stmt(lowering, source.getLoopVarStmt(), body);
  Stmt* loop = lower_loop(lowering, source, nullptr, nullptr, nullptr, body, source.getBody());
  loop->children = head.children;
  loop->value = head.value;
  loop->step = head.step;
  loop->trips = head.trips;
  return loop;
}

Stmt* lower_if(Lowering& lowering, const clang::IfStmt& source) {
  Statements list;
  append_stmt(lowering, source.getInit(), list);
  append_stmt(lowering, source.getConditionVariableDeclStmt(), list);
  lowering.program.semantics.asks_if_constant |= source.isConsteval();
  if (source.isConstexpr() || source.isConsteval()) {
    const clang::Stmt* taken = source.isNegatedConsteval() ? source.getThen() : source.getElse();
    if (source.isConstexpr()) taken = source.getNondiscardedCase(lowering.ast).value_or(nullptr);
    if (taken != nullptr) list.push_back(lower_stmt(lowering, taken));
  } else {
    Stmt* choice = make_at(lowering, source, {.kind = StmtKind::If, .value = lower_expr(lowering, source.getCond())});
    choice->body = lower_stmt(lowering, source.getThen());
    if (source.getElse() != nullptr) choice->otherwise = lower_stmt(lowering, source.getElse());
    list.push_back(choice);
  }
  return as_one(lowering, source, list);
}

Stmt* lower_switch(Lowering& lowering, const clang::SwitchStmt& source) {
  Statements list;
  append_stmt(lowering, source.getInit(), list);
  append_stmt(lowering, source.getConditionVariableDeclStmt(), list);
  Stmt* choice = make_at(lowering, source, {.kind = StmtKind::Switch, .value = lower_expr(lowering, source.getCond())});
  choice->body = lower_stmt(lowering, source.getBody());
  list.push_back(choice);
  return as_one(lowering, source, list);
}

void append_case(Lowering& lowering, const clang::SwitchCase& label, Statements& out) {
  const auto* numbered = llvm::dyn_cast<clang::CaseStmt>(&label);
  const auto lower_bound = [&](const clang::Expr* value) {
    if (value != nullptr && llvm::isa<clang::CharacterLiteral>(value->IgnoreImpCasts()))
      value = value->IgnoreImpCasts();
    return value != nullptr ? lower_expr(lowering, value) : nullptr;
  };
  out.push_back(make_at(lowering, label,
                        {.kind = StmtKind::Case,
                         .value = numbered != nullptr ? lower_bound(numbered->getLHS()) : nullptr,
                         .step = numbered != nullptr ? lower_bound(numbered->getRHS()) : nullptr}));
  append_stmt(lowering, label.getSubStmt(), out);
}

Stmt* lower_try(Lowering& lowering, const clang::CXXTryStmt& source) {
  lowering.function->has_try = true;
  Stmt* attempt =
      make_at(lowering, source, {.kind = StmtKind::Try, .body = lower_stmt(lowering, source.getTryBlock())});
  for (unsigned i = 0; i < source.getNumHandlers(); ++i) {
    const clang::CXXCatchStmt& handler = *source.getHandler(i);
    Variable* caught =
        handler.getExceptionDecl() != nullptr ? &lower_variable(lowering, *handler.getExceptionDecl()) : nullptr;
    if (caught != nullptr && note_identity(lowering, handler.getCaughtType()))
      return refuse(lowering, handler, "catching a local enum is not supported; move the enum out of its function");
    attempt->children.push_back(make_at(
        lowering, handler,
        {.kind = StmtKind::Catch, .body = lower_stmt(lowering, handler.getHandlerBlock()), .variable = caught}));
  }
  return attempt;
}

/// The call, if `stmt` is `stage::roll();`, `stage::side_by_side();` or `stage::pragma(...);`.
const clang::CallExpr* loop_directive(const clang::Stmt* stmt) {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(stmt);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr || top_namespace(*callee) != "stage" || callee->getIdentifier() == nullptr) return nullptr;
  return is_among(callee->getName(), "roll side_by_side pragma") ? call : nullptr;
}

void apply_directive(Lowering& lowering, const clang::CallExpr& call, Stmt* loop) {
  const std::string name = "stage::" + call.getDirectCallee()->getNameAsString();
  const Place place = place_of(lowering, call.getBeginLoc());
  if (loop == nullptr || (!loop->is(StmtKind::While) && !loop->is(StmtKind::DoWhile))) {
    throw InputError(place, name + "() must stand directly before a loop");
  }
  if (call.getNumArgs() == 0) {
    loop->is_rolled = true;
    loop->has_lanes = name == "stage::side_by_side";
    return;
  }
  const std::optional<std::string> text = call.getArg(0)->tryEvaluateString(lowering.ast);
  if (!text) throw InputError(place, "the text of stage::pragma() must be a constant string");
  if (text->find_first_of("\r\n") != std::string::npos || text->ends_with('\\')) {
    throw InputError(place, "the text of stage::pragma() must not hold a line break");
  }
  loop->pragmas.push_back(*text);
}

Stmt* lower_block(Lowering& lowering, const clang::CompoundStmt& source) {
  Statements list;
  std::vector<const clang::CallExpr*> directives;
  const bool is_loop_body = lowering.loop_body == &source;
  clang::SourceLocation previous = source.getLBracLoc();
  // Lowers the pragmas before a statement, and returns those that mark it as a loop.
  const auto take_pragmas = [&](const clang::Stmt* next) {
    std::vector<const Pragma*> hints;
    for (const Pragma* pragma :
         pragmas_between(lowering, previous, next != nullptr ? start_of(*next) : source.getRBracLoc())) {
      if (marks_loop(*pragma, next))
        hints.push_back(pragma);
      else if (!is_loop_body || next != source.body_front() || !marks_loop_around(*pragma, next))
        list.push_back(lower_pragma(lowering, *pragma));
    }
    if (next != nullptr) previous = next->getEndLoc();
    return hints;
  };
  for (const clang::Stmt* child : source.body()) {
    const std::vector<const Pragma*> hints = take_pragmas(child);
    if (const clang::CallExpr* directive = loop_directive(child)) {
      directives.push_back(directive);
      continue;
    }
    const std::size_t next = list.size();
    append_stmt(lowering, child, list);
    if (!hints.empty()) add_hints(lowering, hints, false, *list[next]);
    for (const clang::CallExpr* directive : std::exchange(directives, {})) {
      apply_directive(lowering, *directive, next < list.size() ? list[next] : nullptr);
    }
  }
  for (const clang::CallExpr* directive : directives) apply_directive(lowering, *directive, nullptr);
  take_pragmas(nullptr);
  if (source.hasStoredFPFeatures()) {
    list.push_back(
        refuse(lowering, source,
               "a floating-point pragma is not supported here; move the block into a [[gnu::noinline]] function"));
  }
  return make_at(lowering, source, {.kind = StmtKind::Block, .children = list});
}

Stmt* lower_simple(Lowering& lowering, const clang::Stmt& stmt) {
  if (const clang::CallExpr* directive = loop_directive(&stmt)) apply_directive(lowering, *directive, nullptr);
  if (const auto* expr = llvm::dyn_cast<clang::Expr>(&stmt)) {
    return make_at(lowering, stmt, {.kind = StmtKind::Evaluate, .value = lower_expr(lowering, expr)});
  }
  if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(&stmt)) return lower_block(lowering, *block);
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&stmt)) return lower_if(lowering, *choice);
  if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&stmt)) return lower_switch(lowering, *choice);
  if (const auto* loop = llvm::dyn_cast<clang::ForStmt>(&stmt)) return lower_for(lowering, *loop);
  if (const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&stmt)) return lower_range_for(lowering, *loop);
  if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(&stmt)) {
    return lower_loop(lowering, stmt, loop->getConditionVariableDeclStmt(), loop->getCond(), nullptr, {},
                      loop->getBody());
  }
  if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(&stmt)) {
    Stmt* lowered = lower_loop(lowering, stmt, nullptr, loop->getCond(), nullptr, {}, loop->getBody());
    lowered->kind = StmtKind::DoWhile;
    return lowered;
  }
  if (const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(&stmt)) {
    return make_at(lowering, stmt,
                   {.kind = StmtKind::Return,
                    .value = exit->getRetValue() != nullptr ? lower_expr(lowering, exit->getRetValue()) : nullptr});
  }
  if (const auto* jump = llvm::dyn_cast<clang::GotoStmt>(&stmt)) {
    return make_at(lowering, stmt, {.kind = StmtKind::Goto, .text = jump->getLabel()->getNameAsString()});
  }
  if (const auto* attempt = llvm::dyn_cast<clang::CXXTryStmt>(&stmt)) return lower_try(lowering, *attempt);
  if (const auto* jump = llvm::dyn_cast<clang::IndirectGotoStmt>(&stmt)) return lower_computed_goto(lowering, *jump);
  if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&stmt)) return lower_assembly(lowering, *assembly);
  if (llvm::isa<clang::BreakStmt>(stmt)) return make_at(lowering, stmt, {.kind = StmtKind::Break});
  if (llvm::isa<clang::ContinueStmt>(stmt)) return make_at(lowering, stmt, {.kind = StmtKind::Continue});
  if (llvm::isa<clang::CoroutineBodyStmt>(stmt))
    return refuse(lowering, stmt, "coroutines are not supported; write an ordinary function");
  if (Stmt* directive = lower_openmp(lowering, stmt)) return directive;
  return refuse(lowering, stmt,
                std::string("this kind of statement (") + stmt.getStmtClassName() +
                    ") is not supported; move it into a [[gnu::noinline]] function");
}

void append_local(Lowering& lowering, const clang::Stmt& stmt, const clang::VarDecl& variable, Statements& out) {
  if (is_jump_table(lowering, variable)) return;
  if (variable.getType()->isVariablyModifiedType()) {
    if (Stmt* vector = declare_variable_array(lowering, variable)) return out.push_back(vector);
    out.push_back(refuse(lowering, stmt, "this variable-length array is not supported; use a std::vector"));
  }
  const bool names_register = variable.hasLocalStorage() && variable.hasAttr<clang::AsmLabelAttr>();
  if (const std::string name = names_register ? "asm" : unknown_attribute(variable); !name.empty()) {
    out.push_back(refuse(
        lowering, stmt,
        "the attribute '" + name + "' is not supported on a local here; move it into a [[gnu::noinline]] function"));
  }
  if (const char* why = why_disputed(lowering, variable)) out.push_back(refuse(lowering, stmt, why));
  if (Stmt* reference = variable.isStaticLocal() ? declare_first_call_static(lowering, variable) : nullptr)
    return out.push_back(reference);
  declare(lowering, variable, out);
}

}  // namespace

void append_stmt(Lowering& lowering, const clang::Stmt* stmt, Statements& out) {
  if (stmt == nullptr || llvm::isa<clang::NullStmt>(stmt)) return;
  if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(stmt)) {
    for (const clang::Decl* decl : declarations->decls())
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(decl)) append_local(lowering, *stmt, *variable, out);
  } else if (const auto* attributed = llvm::dyn_cast<clang::AttributedStmt>(stmt)) {
    append_stmt(lowering, attributed->getSubStmt(), out);
  } else if (const auto* label = llvm::dyn_cast<clang::SwitchCase>(stmt)) {
    append_case(lowering, *label, out);
  } else if (const auto* target = llvm::dyn_cast<clang::LabelStmt>(stmt)) {
    lowering.function->has_labels = true;
    out.push_back(make_at(lowering, *stmt, {.kind = StmtKind::Label, .text = target->getName()}));
    append_stmt(lowering, target->getSubStmt(), out);
  } else {
    out.push_back(lower_simple(lowering, *stmt));
  }
}

Stmt* refuse(Lowering& lowering, const clang::Stmt& source, std::string message) {
  Expr* refusal = make_expr(lowering, {.kind = ExprKind::Unsupported,
                                       .type = lower_type(lowering, lowering.ast.VoidTy),
                                       .place = place_of(lowering, source.getBeginLoc()),
                                       .text = std::move(message),
                                       .is_effect = true});
  return make_at(lowering, source, {.kind = StmtKind::Evaluate, .value = refusal});
}

Stmt* make_stmt(Lowering& lowering, Stmt stmt) {
  if (stmt.value != nullptr) stmt.value->ends_statement = true;
  return &lowering.program.statements.emplace_back(std::move(stmt));
}

Stmt* lower_stmt(Lowering& lowering, const clang::Stmt* stmt) {
  const llvm::SaveAndRestore deeper(lowering.depth, lowering.depth + 1);
  Statements list;
  append_stmt(lowering, stmt, list);
  return as_one(lowering, *stmt, list);
}

}  // namespace stagecraft::front
