// OpenMP. A loop under a directive stays a loop, and its body is staged as any other. A block under a directive is
// treated as such a loop. The directive itself becomes one operation before it, which keeps the variables of its
// clauses in memory. The emitter puts the two together again, and checks that the loop shares no more than it did: see
// passes/emit/openmp.cpp.
#include <clang/AST/ExprOpenMP.h>
#include <clang/AST/StmtOpenMP.h>

#include "passes/ir/openmp.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Clang evaluates some expressions of a directive into variables of its own.
const clang::Expr* as_written(const clang::Expr* expr) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expr->IgnoreImpCasts());
  const auto* held = name != nullptr ? llvm::dyn_cast<clang::OMPCapturedExprDecl>(name->getDecl()) : nullptr;
  return held != nullptr ? held->getInit() : expr;
}

class DirectiveWriter {
 public:
  DirectiveWriter(Lowering& lowering, const clang::OMPExecutableDirective& directive) : lowering_(lowering) {
    find_counters(&directive);
    text = std::string(ir::openmp_start) + directive_name(directive.getDirectiveKind());
    if (const auto* critical = llvm::dyn_cast<clang::OMPCriticalDirective>(&directive);
        critical != nullptr && !critical->getDirectiveName().getName().isEmpty())
      text += "(" + critical->getDirectiveName().getAsString() + ")";
    for (const clang::OMPClause* clause : directive.clauses())
      if (!clause->isImplicit()) text += write(*clause);
  }

  /// Threads write these without a clause, so each write has to stay a write to memory.
  void share_what_is_assigned(const Stmt& loop) {
    std::set<const Variable*> own;
    for (const Expr* listed : operands) own.insert(listed->variable);
    for (const clang::ValueDecl* counter : counters_) own.insert(lowering_.variables.lookup(counter));
    for_each_stmt(loop, [&](const Stmt& stmt) { own.insert(stmt.variable); });
    std::string shared;
    const auto look = [&](const Expr& expr) {
      if ((!expr.is(ExprKind::Assign) && !expr.is(ExprKind::Increment)) || !expr.operand().is(ExprKind::Local) ||
          !own.insert(expr.operand().variable).second)
        return;
      shared += " " + hole(name_variable(lowering_, *expr.operand().variable, loop.place));
    };
    for_each_stmt(loop, [&](const Stmt& stmt) {
      for (const Expr* root : {stmt.value, stmt.step})
        if (root != nullptr) for_each_expr(*root, look);
    });
    if (!shared.empty()) text += std::string(ir::openmp_shares) + shared;
  }

  std::string text;
  std::vector<Expr*> operands;
  std::string unknown;  ///< A clause that has no spelling here.

 private:
  /// Of the directive and of those under it.
  void find_counters(const clang::Stmt* stmt) {
    if (stmt == nullptr) return;
    if (const auto* loop = llvm::dyn_cast<clang::OMPLoopDirective>(stmt))
      for (const clang::Expr* counter : loop->counters())
        counters_.insert(llvm::cast<clang::DeclRefExpr>(counter)->getDecl());
    if (const auto* directive = llvm::dyn_cast<clang::OMPExecutableDirective>(stmt))
      return find_counters(directive->hasAssociatedStmt() ? directive->getRawStmt() : nullptr);
    for (const clang::Stmt* child : stmt->children()) find_counters(child);
  }

  std::string hole(Expr* operand) {
    operands.push_back(operand);
    return "$" + std::to_string(operands.size() - 1);
  }

  std::string value(const clang::Expr* written) {
    const clang::Expr* expr = as_written(written);
    if (clang::Expr::EvalResult known; expr->EvaluateAsInt(known, lowering_.ast))
      return llvm::toString(known.Val.getInt(), 10);
    if (expr->HasSideEffects(lowering_.ast, false) || !expr->isPRValue()) unknown = "with a side effect";
    return hole(lower_expr(lowering_, expr));
  }

  std::string item(const clang::Expr* listed) {
    listed = as_written(listed)->IgnoreParenImpCasts();
    const auto* section = llvm::dyn_cast<clang::ArraySectionExpr>(listed);
    if (section == nullptr) {
      if (!llvm::isa<clang::DeclRefExpr>(listed)) unknown = "on a member";
      return hole(lower_expr(lowering_, listed));
    }
    std::string text = item(section->getBase()) + "[";
    if (section->getLowerBound() != nullptr) text += value(section->getLowerBound());
    return text + ":" + (section->getLength() != nullptr ? value(section->getLength()) : "") + "]";
  }

  std::string list(const clang::OMPClause& clause, const std::string& start) {
    std::vector<std::string> items;
    for (const clang::Stmt* child : clause.children()) {
      const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(child);
      // A counter is private in any case.
      if (name == nullptr || !counters_.contains(name->getDecl()) || !llvm::isa<clang::OMPPrivateClause>(clause))
        items.push_back(item(llvm::cast<clang::Expr>(child)));
    }
    return items.empty() ? "" : " " + start + llvm::join(items, ", ") + ")";
  }

  std::string reduction(const clang::OMPReductionClause& clause) {
    const clang::DeclarationName name = clause.getNameInfo().getName();
    const clang::OverloadedOperatorKind symbol = name.getCXXOverloadedOperator();
    const std::string operation = symbol != clang::OO_None ? clang::getOperatorSpelling(symbol) : name.getAsString();
    const auto is_declared = [](const clang::Expr* step) { return llvm::isa_and_nonnull<clang::CallExpr>(step); };
    if (clause.getModifierLoc().isValid() || llvm::any_of(clause.reduction_ops(), is_declared)) unknown = "reduction";
    return list(clause, "reduction(" + operation + " : ");
  }

  std::string write(const clang::OMPClause& clause) {
    using namespace clang;
    const std::string name = llvm::omp::getOpenMPClauseName(clause.getClauseKind()).str();
    if (const auto* sum = llvm::dyn_cast<OMPReductionClause>(&clause)) return reduction(*sum);
    const auto* last = llvm::dyn_cast<OMPLastprivateClause>(&clause);
    if (llvm::isa<OMPPrivateClause, OMPFirstprivateClause>(clause) ||
        (last != nullptr && last->getKindLoc().isInvalid()))
      return list(clause, name + "(");
    // The second stage has variables that the source could not list. They are shared, as these say the rest are.
    const auto* rest = llvm::dyn_cast<OMPDefaultClause>(&clause);
    if (llvm::isa<OMPSharedClause>(clause) ||
        (rest != nullptr &&
         llvm::is_contained({llvm::omp::OMP_DEFAULT_none, llvm::omp::OMP_DEFAULT_shared}, rest->getDefaultKind())))
      return "";
    const auto* test = llvm::dyn_cast<OMPIfClause>(&clause);
    if (llvm::isa<OMPNumThreadsClause, OMPSafelenClause, OMPSimdlenClause, OMPCollapseClause>(clause) ||
        (test != nullptr && test->getNameModifier() == llvm::omp::OMPD_unknown))
      return " " + name + "(" + value(llvm::cast<clang::Expr>(*clause.children().begin())) + ")";
    if (const auto* plan = llvm::dyn_cast<OMPScheduleClause>(&clause);
        plan != nullptr && plan->getFirstScheduleModifierLoc().isInvalid()) {
      const std::string kind = getOpenMPSimpleClauseTypeName(clause.getClauseKind(), plan->getScheduleKind());
      return " schedule(" + kind + (plan->getChunkSize() != nullptr ? ", " + value(plan->getChunkSize()) : "") + ")";
    }
    if (const auto* places = llvm::dyn_cast<OMPProcBindClause>(&clause))
      return " proc_bind(" +
             std::string(getOpenMPSimpleClauseTypeName(clause.getClauseKind(),
                                                       static_cast<unsigned>(places->getProcBindKind()))) +
             ")";
    if (!llvm::isa<OMPNowaitClause>(clause)) unknown = name;
    return " " + name;
  }

  Lowering& lowering_;
  std::set<const clang::ValueDecl*> counters_;
};

Stmt* refuse_directive(Lowering& lowering, const clang::Stmt& source, const std::string& what) {
  return refuse(lowering, source, what + " is not supported; move it into a [[gnu::noinline]] function");
}

Stmt* under_directive(Lowering& lowering, const clang::Stmt& directive, DirectiveWriter& writer, Stmt* loop) {
  writer.share_what_is_assigned(*loop);
  Stmt* line = openmp_statement(lowering, place_of(lowering, directive.getBeginLoc()), writer.text, writer.operands);
  return make_stmt(lowering, {.kind = StmtKind::Block, .place = line->place, .children = {line, loop}});
}

Stmt* lower_block_directive(Lowering& lowering, const clang::OMPExecutableDirective& directive) {
  DirectiveWriter writer(lowering, directive);
  if (!writer.unknown.empty()) return refuse_directive(lowering, directive, "the OpenMP clause " + writer.unknown);
  const Place place = place_of(lowering, directive.getBeginLoc());
  Stmt* loop = make_stmt(lowering, {.kind = StmtKind::While, .place = place, .loop_number = ++lowering.loops});
  count_trips(lowering, *loop, integer_literal(lowering, lowering.ast.getSizeType(), 2, place), "omp_trip");
  loop->pragmas = {std::string(ir::openmp_block)};
  loop->body = lower_stmt(lowering, directive.getRawStmt());
  loop->last_line = place_of(lowering, directive.getRawStmt()->getEndLoc()).line;
  return under_directive(lowering, directive, writer, loop);
}

Stmt* lower_loop_directive(Lowering& lowering, const clang::OMPLoopDirective& directive) {
  DirectiveWriter writer(lowering, directive);
  if (!writer.unknown.empty()) return refuse_directive(lowering, directive, "the OpenMP clause " + writer.unknown);
  Stmt* nest = lower_stmt(lowering, directive.getRawStmt());
  Stmt* loop = nest;
  for (unsigned depth = 0; depth < directive.getLoopsNumber(); ++depth, loop = loop->body) {
    while (loop->is(StmtKind::Block) && loop->children.size() == 1) loop = loop->children[0];
    if (!loop->is(StmtKind::While)) return refuse_directive(lowering, directive, "a statement between collapsed loops");
    loop->pragmas.emplace_back(depth == 0 ? ir::openmp_loop : ir::openmp_inner_loop);
  }
  return under_directive(lowering, directive, writer, nest);
}

/// `x += e` or `++x` as text, with its operands added to `operands`. Empty for anything else.
std::string update_text(const Expr& update, std::vector<Expr*>& operands) {
  if (!update.is(ExprKind::Assign) && !update.is(ExprKind::Increment)) return "";
  const std::string target = "$" + std::to_string(operands.size());
  llvm::append_range(operands, update.operands);
  if (update.is(ExprKind::Increment)) return update.is_postfix ? target + update.text : update.text + target;
  return target + " " + update.text + " $" + std::to_string(operands.size() - 1);
}

/// The statement is one operation.
Stmt* lower_atomic(Lowering& lowering, const clang::OMPAtomicDirective& directive) {
  const auto* source = llvm::dyn_cast<clang::Expr>(directive.getRawStmt());
  const Expr* whole = source != nullptr ? lower_expr(lowering, source) : nullptr;
  std::string clauses;
  for (const clang::OMPClause* clause : directive.clauses())
    clauses += " " + llvm::omp::getOpenMPClauseName(clause->getClauseKind()).str();
  std::vector<Expr*> operands;
  std::string text;
  if (whole != nullptr && (clauses == " read" || clauses == " capture")) {
    Expr* value = whole->operands[1];
    while (value->is(ExprKind::Convert) || value->is(ExprKind::Load)) value = value->operands[0];
    operands = {whole->operands[0]};
    if (clauses == " read") operands.push_back(value);
    text = clauses == " read" ? "$1" : value->text == "=" ? "" : update_text(*value, operands);
    if (!text.empty()) text = "$0 = " + text;
  } else if (whole != nullptr && (whole->text == "=" ? clauses == " write" : clauses.empty() || clauses == " update")) {
    text = update_text(*whole, operands);
  }
  if (text.empty()) return refuse_directive(lowering, directive, "this form of 'omp atomic'");
  return openmp_statement(lowering, place_of(lowering, directive.getBeginLoc()),
                          "_Pragma(\"omp atomic" + clauses + "\") " + text, operands);
}

}  // namespace

Stmt* openmp_statement(Lowering& lowering, const Place& place, std::string text, std::vector<Expr*> operands) {
  Expr* operation = make_expr(lowering, {.kind = ExprKind::Builtin,
                                         .type = lower_type(lowering, lowering.ast.VoidTy),
                                         .place = place,
                                         .operands = std::move(operands),
                                         .text = std::move(text),
                                         .is_effect = true,
                                         .is_late = true,
                                         .has_side_effects = true});
  return make_stmt(lowering, {.kind = StmtKind::Evaluate, .place = place, .value = operation});
}

Stmt* lower_openmp(Lowering& lowering, const clang::Stmt& stmt) {
  using namespace clang;
  const auto* directive = llvm::dyn_cast<OMPExecutableDirective>(&stmt);
  if (directive == nullptr) return nullptr;
  if (const auto* atomic = llvm::dyn_cast<OMPAtomicDirective>(directive)) return lower_atomic(lowering, *atomic);
  if (llvm::isa<OMPParallelForDirective, OMPParallelForSimdDirective, OMPSimdDirective, OMPForDirective,
                OMPForSimdDirective>(stmt))
    return lower_loop_directive(lowering, llvm::cast<OMPLoopDirective>(stmt));
  if (llvm::isa<OMPParallelDirective, OMPCriticalDirective, OMPSingleDirective, OMPMasterDirective, OMPSectionDirective,
                OMPSectionsDirective, OMPParallelSectionsDirective>(stmt))
    return lower_block_directive(lowering, *directive);
  if (llvm::isa<OMPBarrierDirective>(stmt))
    return openmp_statement(lowering, place_of(lowering, stmt.getBeginLoc()), "_Pragma(\"omp barrier\")", {});
  return refuse_directive(lowering, stmt, "'omp " + directive_name(directive->getDirectiveKind()) + "'");
}

}  // namespace stagecraft::front
