#include "translator/by_value/program/source_facts.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Regex.h>

#include "translator/by_value/program/assignment_order.h"
#include "translator/by_value/program/marks.h"
#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::by_value {
namespace {

Place place_in(const clang::ASTContext& ast, clang::SourceLocation location) {
  const clang::PresumedLoc where = ast.getSourceManager().getPresumedLoc(location);
  return where.isValid() ? Place{where.getFilename(), where.getLine(), where.getColumn()} : Place{};
}

/// Clang drops GCC's `optimize` attribute and pragma unread, so only the text shows them.
bool may_have_own_options(const clang::FunctionDecl& function) {
  static const llvm::Regex request("optimize(__)?[ \t]*[(\"][^)\n]*(wrapv|trapv|math|fast|excess|precision|cx-)");
  const clang::SourceManager& sources = function.getASTContext().getSourceManager();
  const clang::SourceLocation end = sources.getExpansionLoc(function.getEndLoc());
  if (end.isInvalid() || sources.isInSystemHeader(end)) return false;
  const auto [file, offset] = sources.getDecomposedLoc(end);
  const llvm::StringRef text = sources.getBufferData(file).take_front(offset);
  return text.contains("optimize") && request.match(text);
}

bool is_in_stage_namespace(const clang::FunctionDecl& function) {
  const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(function.getDeclContext());
  return space != nullptr && space->getName() == "stage" && space->getParent()->isTranslationUnit() &&
         llvm::is_contained({"split", "assume", "roll", "side_by_side", "pragma", "specialize"},
                            function.getNameAsString());
}

/// Null unless GCC and Clang read this otherwise in C.
const char* why_disputed_in_c(const clang::ASTContext& ast, const clang::Expr& expr) {
  if (llvm::isa<clang::DesignatedInitUpdateExpr>(expr))
    return "GCC and Clang differ on an initializer that overrides a part of another; assign that part afterwards";
  const clang::FieldDecl* field = llvm::isa<clang::MemberExpr>(expr) ? expr.getSourceBitField() : nullptr;
  if (field != nullptr && width_of(*field) > ast.getIntWidth(ast.IntTy) &&
      width_of(*field) < ast.getIntWidth(field->getType()))
    return "GCC computes in the width of this bit-field, and Clang in that of its type";
  return nullptr;
}

const char* why_not_unfolded(const front::Lowering& lowering, const clang::Stmt& node, AssignmentOrder& order) {
  if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&node))
    for (const clang::Decl* declaration : declarations->decls())
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration))
        if (const char* why = front::why_disputed(lowering, *variable)) return why;
  if (llvm::isa<clang::OMPExecutableDirective>(node)) return "an OpenMP directive would be lost";
  const auto* expr = llvm::dyn_cast<clang::Expr>(&node);
  if (expr == nullptr) return nullptr;
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(expr);
      call != nullptr && call->getDirectCallee() != nullptr && is_in_stage_namespace(*call->getDirectCallee()))
    return "a function of the namespace 'stage' is called here";
  if (lowering.program.is_for_gcc) {
    if (llvm::isa<clang::SourceLocExpr>(expr)) return "GCC and Clang give different source locations";
    if (const char* why = lowering.ast.getLangOpts().CPlusPlus ? nullptr : why_disputed_in_c(lowering.ast, *expr))
      return why;
    if (order.is_disputed(*expr)) return "GCC and Clang evaluate the sides of this assignment in different orders";
  }
  return front::why_disputed(lowering, *expr);
}

/// Whether a constant of this type leads to nothing that may change, and has no destructor but to free its blocks.
bool is_deeply_constant(clang::QualType type, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  const clang::Type& element = *type->getBaseElementTypeUnsafe();
  const auto is_constant_part = [&](clang::QualType part) { return is_deeply_constant(part, depth + 1); };
  if (depth > deepest || type.isVolatileQualified() || element.isReferenceType()) return false;
  if (element.isPointerType()) {
    const clang::QualType pointee = element.getPointeeType();
    return pointee->isFunctionType() || (pointee.isConstQualified() && is_constant_part(pointee));
  }
  const clang::CXXRecordDecl* record = element.getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return element.isScalarType();
  const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
  if (instance != nullptr && record->isInStdNamespace() &&
      llvm::is_contained({"vector", "basic_string", "map", "multimap", "set", "allocator"}, record->getName())) {
    return llvm::all_of(instance->getTemplateArgs().asArray(), [&](const clang::TemplateArgument& argument) {
      const clang::QualType part = argument.getAsType();
      return part->isIncompleteType() || is_constant_part(part);
    });
  }
  const clang::CXXDestructorDecl* destructor = record->getDestructor();
  return (destructor == nullptr || !destructor->isUserProvided()) &&
         llvm::all_of(record->bases(), [&](const auto& base) { return is_constant_part(base.getType()); }) &&
         llvm::all_of(record->fields(), [&](const clang::FieldDecl* field) {
           return !field->isMutable() && is_constant_part(field->getType());
         });
}

}  // namespace

bool is_lazy_constant(const clang::VarDecl& variable) {
  if (!variable.isStaticLocal() || !variable.hasInit() || !variable.getType().isConstant(variable.getASTContext()) ||
      !is_deeply_constant(variable.getType()))
    return false;
  bool depends_on_call = false;
  for_each_node(variable.getInit(), [&](const clang::Stmt& node) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    const clang::ValueDecl* named =
        name != nullptr && name->isNonOdrUse() == clang::NOUR_None ? name->getDecl() : nullptr;
    const auto* local = llvm::dyn_cast_or_null<clang::VarDecl>(named);
    // The locals of a lambda within the initializer are its own.
    const bool is_outer =
        local != nullptr && local->hasLocalStorage() && local->getDeclContext()->Encloses(variable.getDeclContext());
    const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&node);
    depends_on_call |= is_outer || llvm::isa_and_nonnull<clang::BindingDecl>(named) ||
                       llvm::isa<clang::CXXThisExpr>(node) || (lambda != nullptr && lambda->capture_size() != 0);
  });
  return !depends_on_call;
}

std::optional<Obstacle> obstacle_in_source(const clang::FunctionDecl& function, bool is_for_gcc) {
  const clang::FunctionDecl* definition = function.getDefinition();
  if (definition == nullptr) return std::nullopt;
  clang::ASTContext& ast = function.getASTContext();
  const Place start = place_in(ast, definition->getLocation());
  if (is_for_gcc && may_have_own_options(*definition))
    return Obstacle{.cause = "its file asks GCC for options that bear on results", .place = start};
  if (definition->hasAttr<clang::NakedAttr>() || definition->isMultiVersion())
    return Obstacle{.cause = "it has an attribute that bears on its meaning", .place = start};
  if (const auto* coroutine = llvm::dyn_cast_or_null<clang::CoroutineBodyStmt>(definition->getBody()))
    return Obstacle{.cause = "it is a coroutine", .place = place_in(ast, coroutine->getBeginLoc())};

  front::Program program;
  program.is_for_gcc = is_for_gcc;
  const front::Lowering lowering(ast, program);
  AssignmentOrder order;
  std::optional<Obstacle> found;
  for_each_node(*definition, [&](const clang::Stmt& node) {
    if (found) return;
    if (const char* why = why_not_unfolded(lowering, node, order)) {
      const auto [cause, remedy] = llvm::StringRef(why).split("; ");
      found = {cause.str(), remedy.str(), place_in(ast, node.getBeginLoc())};
    }
  });
  return found;
}

std::vector<std::pair<Place, Place>> static_initializers(const clang::FunctionDecl& function) {
  std::vector<std::pair<Place, Place>> ranges;
  const clang::FunctionDecl* definition = function.getDefinition();
  if (definition == nullptr) return ranges;
  const clang::ASTContext& ast = function.getASTContext();
  for (const clang::Decl* declaration : definition->decls()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (variable != nullptr && variable->isLocalVarDecl() && mark_of(*variable) == Mark::Static &&
        variable->getLocation().isFileID())
      ranges.emplace_back(place_in(ast, variable->getLocation()), place_in(ast, variable->getEndLoc()));
  }
  return ranges;
}

}  // namespace stagecraft::by_value
