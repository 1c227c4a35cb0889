// An object that is made from bytes has run no constructor. This proves for a class that it has no such objects: C++
// allows none, or the class is confined to this file, and no address of one changes its type here.
#include <clang/AST/RecursiveASTVisitor.h>
#include <llvm/Support/Path.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Adds the classes that a value of this type holds, or leads to.
void add_classes_behind(clang::QualType type, ClassSet& classes) {
  if (type.isNull() || type->isDependentType()) return;
  const clang::Type& core = *type->getBaseElementTypeUnsafe();
  add_classes_behind(core.getPointeeType(), classes);
  if (const auto* atomic = core.getAs<clang::AtomicType>()) add_classes_behind(atomic->getValueType(), classes);
  if (const auto* function = core.getAs<clang::FunctionProtoType>()) {
    add_classes_behind(function->getReturnType(), classes);
    for (const clang::QualType parameter : function->param_types()) add_classes_behind(parameter, classes);
  }
  const clang::CXXRecordDecl* record = core.getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || !classes.insert(record->getCanonicalDecl()).second) return;
  for (const clang::CXXBaseSpecifier& base : record->bases()) add_classes_behind(base.getType(), classes);
  for (const clang::FieldDecl* field : record->getDefinition()->fields()) add_classes_behind(field->getType(), classes);
}

/// Its storage holds nothing until a constructor has run.
bool is_standard_allocator(const clang::CXXRecordDecl& record) {
  const std::string name = record.getQualifiedNameAsString();
  return name == "std::allocator" || name == "std::__new_allocator" || name == "__gnu_cxx::new_allocator";
}

class ExposureFinder : public clang::RecursiveASTVisitor<ExposureFinder> {
 public:
  ExposureFinder(const Lowering& lowering, ExposedClasses& found) : lowering_(lowering), found_(found) {}

  static bool shouldVisitTemplateInstantiations() { return true; }
  static bool shouldVisitImplicitCode() { return true; }

  bool TraverseCXXMethodDecl(clang::CXXMethodDecl* method) {
    return is_standard_allocator(*method->getParent()) || RecursiveASTVisitor::TraverseCXXMethodDecl(method);
  }

  /// With these, std::vector tells of its unused capacity. They write nothing.
  bool TraverseCallExpr(clang::CallExpr* call) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    return (callee != nullptr && callee->getIdentifier() != nullptr &&
            callee->getName() == "__sanitizer_annotate_contiguous_container") ||
           RecursiveASTVisitor::TraverseCallExpr(call);
  }

  bool VisitCXXNewExpr(const clang::CXXNewExpr* made) {
    if (made->getNumPlacementArgs() != 1 || made->getOperatorNew() == nullptr ||
        !made->getOperatorNew()->isReservedGlobalPlacementOperator())
      return true;
    const clang::Expr* address = made->getPlacementArg(0)->IgnoreParens();
    if (!lowering_.ast.hasSimilarType(address->IgnoreParenCasts()->getType(), made->getType())) return true;
    while (const auto* cast = llvm::dyn_cast<clang::CastExpr>(address)) {
      placements_.insert(cast);
      address = cast->getSubExpr()->IgnoreParens();
    }
    return true;
  }

  bool VisitCastExpr(const clang::CastExpr* cast) {
    if (cast->getCastKind() == clang::CK_LValueToRValueBitCast) add_classes_behind(cast->getType(), found_.by_bit_cast);
    if (placements_.contains(cast) ||
        !llvm::is_contained({clang::CK_BitCast, clang::CK_LValueBitCast, clang::CK_LValueToRValueBitCast,
                             clang::CK_IntegralToPointer, clang::CK_PointerToIntegral, clang::CK_BaseToDerived,
                             clang::CK_BaseToDerivedMemberPointer, clang::CK_ReinterpretMemberPointer},
                            cast->getCastKind()))
      return true;
    expose(cast->getType());
    return expose(cast->getSubExpr()->getType());
  }

  bool VisitCallExpr(const clang::CallExpr* call) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (callee == nullptr || callee->isVariadic())
      for (const clang::Expr* argument : call->arguments()) expose(argument->getType());
    return true;
  }

  bool VisitCXXConstructExpr(const clang::CXXConstructExpr* call) {
    if (call->getConstructor()->isVariadic())
      for (const clang::Expr* argument : call->arguments()) expose(argument->getType());
    return true;
  }

  bool VisitVAArgExpr(const clang::VAArgExpr* argument) { return expose(argument->getType()); }

  bool VisitAsmStmt(const clang::AsmStmt* assembly) {
    for (const clang::Stmt* operand : const_cast<clang::AsmStmt*>(assembly)->children())
      expose(llvm::cast<clang::Expr>(operand)->getType());
    return true;
  }

  /// The standard library's unions know which member they hold.
  bool VisitFieldDecl(const clang::FieldDecl* field) {
    const clang::DeclContext* space = field->getParent()->getEnclosingNamespaceContext();
    return !field->getParent()->isUnion() || space->isStdNamespace() || expose(field->getType());
  }

  bool VisitFunctionDecl(const clang::FunctionDecl* function) {
    const clang::FunctionDecl* definition = function->getDefinition();
    const bool is_shared =
        definition == nullptr
            ? function->isReferenced() && !function->isDefaulted() && (function->isUsed() || function->isPureVirtual())
            : definition->isExternallyVisible() && !definition->isInlined() && !is_implicit_instance(*definition);
    if (!is_shared || function->getBuiltinID() != 0) return true;
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
    if (method != nullptr && method->isImplicitObjectMemberFunction() &&
        (definition == nullptr || !llvm::isa<clang::CXXConstructorDecl>(method)))
      expose(method->getThisType());
    return expose(function->getType());
  }

  bool VisitVarDecl(const clang::VarDecl* variable) {
    const bool is_shared = variable->hasGlobalStorage() && variable->isExternallyVisible() &&
                           !variable->isStaticLocal() && !variable->isInline();
    return !is_shared || expose(variable->getType());
  }

 private:
  static bool is_implicit_instance(const clang::FunctionDecl& function) {
    return function.getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation;
  }

  bool expose(clang::QualType type) {
    add_classes_behind(type, found_.in_any_way);
    return true;
  }

  const Lowering& lowering_;
  ExposedClasses& found_;
  llvm::DenseSet<const clang::CastExpr*> placements_;
};

const ExposedClasses& exposed_classes(Lowering& lowering) {
  if (!lowering.exposed)
    ExposureFinder(lowering, lowering.exposed.emplace()).TraverseDecl(lowering.ast.getTranslationUnitDecl());
  return *lowering.exposed;
}

/// What the standard calls an implicit-lifetime class, aggregates aside. Each trivially copyable one that can be
/// constructed by copying is among them.
bool may_begin_life_as_bytes(const clang::CXXRecordDecl& record) {
  const auto is_trivial = [](const clang::CXXConstructorDecl* each) { return each->isTrivial() && !each->isDeleted(); };
  const bool is_implicitly_trivial = (record.needsImplicitCopyConstructor() && record.hasTrivialCopyConstructor() &&
                                      record.hasSimpleCopyConstructor()) ||
                                     (record.needsImplicitMoveConstructor() && record.hasTrivialMoveConstructor());
  return record.hasTrivialDestructor() && (is_implicitly_trivial || llvm::any_of(record.ctors(), is_trivial));
}

/// Another file can then call none of its inline members.
bool is_defined_in_source_file(const Lowering& lowering, const clang::CXXRecordDecl& record) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const clang::SourceLocation place = sources.getExpansionLoc(record.getLocation());
  return sources.isWrittenInMainFile(place) &&
         llvm::is_contained<llvm::StringRef>({".cpp", ".cc", ".cxx", ".c++", ".C"},
                                             llvm::sys::path::extension(sources.getFilename(place)));
}

}  // namespace

bool is_always_constructed(Lowering& lowering, const clang::CXXRecordDecl& record) {
  const clang::CXXRecordDecl* key = record.getCanonicalDecl();
  if (may_begin_life_as_bytes(record))
    return is_defined_in_source_file(lowering, record) && !exposed_classes(lowering).in_any_way.contains(key);
  // Compilers also let `bit_cast` make a class whose copy operations are all deleted.
  return !record.isTriviallyCopyable() || !exposed_classes(lowering).by_bit_cast.contains(key);
}

}  // namespace stagecraft::front
