// Locals, fields and globals, and which globals belong to the second stage.
#include <llvm/ADT/SmallPtrSet.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Whether a const object of this type can still be used to change something.
bool reaches_mutable(clang::QualType type, llvm::SmallPtrSetImpl<const clang::Type*>& seen) {
  const clang::Type* base = type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (!seen.insert(base).second || base->isFunctionPointerType() || base->isFunctionReferenceType()) return false;
  if (base->isPointerType() || base->isReferenceType()) {
    return !base->getPointeeType().isConstQualified() || reaches_mutable(base->getPointeeType(), seen);
  }
  const clang::CXXRecordDecl* record = base->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return false;
  const llvm::StringRef space = top_namespace(*record);
  if (space != "std" && space != "Eigen") {
    return llvm::any_of(
               record->fields(),
               [&](const auto* field) { return field->isMutable() || reaches_mutable(field->getType(), seen); }) ||
           llvm::any_of(record->bases(), [&](const auto& parent) { return reaches_mutable(parent.getType(), seen); });
  }
  // A library's class owns what its pointers lead to, but for these.
  const auto* specialization = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
  if (specialization == nullptr) return false;
  const llvm::StringRef name = record->getName();
  if (name == "atomic" || name == "function") return true;
  const bool is_pointer = name.ends_with("_ptr") || name == "span" || name == "reference_wrapper" || name == "Map";
  const std::vector<clang::TemplateArgument> arguments = flatten(specialization->getTemplateArgs().asArray());
  if (is_pointer && !arguments[0].getAsType().isConstQualified()) return true;
  return llvm::any_of(arguments, [&](const clang::TemplateArgument& argument) {
    return argument.getKind() == clang::TemplateArgument::Type && reaches_mutable(argument.getAsType(), seen);
  });
}

bool reads_a_local(const clang::Stmt& stmt, const clang::VarDecl& variable) {
  if (llvm::isa<clang::CXXThisExpr>(stmt)) return true;
  if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&stmt)) {
    const auto* other = llvm::dyn_cast<clang::VarDecl>(use->getDecl());
    return other != nullptr && other->hasLocalStorage() && other->getDeclContext() == variable.getDeclContext() &&
           use->isNonOdrUse() == clang::NOUR_None;
  }
  return llvm::any_of(stmt.children(),
                      [&](const clang::Stmt* child) { return child != nullptr && reads_a_local(*child, variable); });
}

/// Its initializer may still turn out to have an effect: see summarize().
bool is_plainly_mutable(const Lowering& lowering, const clang::VarDecl& decl, const Variable& variable) {
  const clang::Expr* initializer = decl.getAnyInitializer();
  if (initializer != nullptr && decl.isStaticLocal() && reads_a_local(*initializer, decl)) return true;
  if (variable.is_static) return false;
  const clang::QualType type = lowering.ast.getBaseElementType(decl.getType().getNonReferenceType());
  if (!type.isConstQualified() || type.isVolatileQualified() || variable.type->referred()->is(TypeKind::Code))
    return true;
  llvm::SmallPtrSet<const clang::Type*, 8> seen;
  return reaches_mutable(type, seen) || (initializer == nullptr && !variable.is_library);
}

void describe_global(Lowering& lowering, const clang::VarDecl& decl, Variable& variable) {
  variable.storage = decl.isStaticLocal() ? Storage::StaticLocal : Storage::Global;
  variable.name = qualified_name(lowering, decl);
  if (const auto* specialization = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl)) {
    llvm::raw_string_ostream out(variable.name);
    clang::printTemplateArgumentList(out, specialization->getTemplateArgs().asArray(), printing_policy(lowering));
  }
  variable.is_library = is_library(lowering, decl);
  variable.is_mutable = is_plainly_mutable(lowering, decl, variable);
  variable.visibility = visibility_of(lowering, decl);
  const clang::VarDecl* definition = nullptr;
  const clang::Expr* initializer = decl.getAnyInitializer(definition);
  if (!variable.is_mutable && !variable.is_library && initializer != nullptr) lowering.pending.push_back(definition);
  if (decl.isStaticLocal() && (initializer == nullptr || !reads_a_local(*initializer, decl))) {
    clang::PrintingPolicy policy = printing_policy(lowering);
    policy.PrintCanonicalTypes = true;
    llvm::raw_string_ostream out(variable.declaration);
    const bool may_move_up = initializer == nullptr || decl.hasConstantInitialization() ||
                             (llvm::isa<clang::CXXConstructExpr>(initializer) && initializer->children().empty());
    if (may_move_up) decl.print(out, policy);
  }
}

}  // namespace

Variable& make_variable(Lowering& lowering, Variable variable) {
  return lowering.program.variables.emplace_back(std::move(variable));
}

Variable& lower_variable(Lowering& lowering, const clang::ValueDecl& decl) {
  if (Variable* known = lowering.variables.lookup(decl.getCanonicalDecl())) return *known;
  Variable& variable =
      make_variable(lowering, {.name = decl.getNameAsString(), .place = place_of(lowering, decl.getLocation())});
  lowering.variables[decl.getCanonicalDecl()] = &variable;

  const auto* named = llvm::dyn_cast<clang::VarDecl>(&decl);
  Marked marked = read_marks(lowering, (named != nullptr ? named->getMostRecentDecl() : &decl)->getType());
  // An array that takes its size from its initializer has lost the sugar of its type as a whole.
  const auto* declarator = llvm::dyn_cast<clang::DeclaratorDecl>(&decl);
  if (decl.getType()->isArrayType() && declarator != nullptr && declarator->getTypeSourceInfo() != nullptr) {
    const Marked written = read_marks(lowering, declarator->getTypeSourceInfo()->getType());
    if (written.type->is(TypeKind::Code)) marked.type = lowering.program.types.second(marked.type);
    marked.is_static |= written.is_static;
  }
  const bool is_inferred = decl.isImplicit() || decl.getType()->getContainedAutoType() != nullptr;
  variable.type = is_inferred ? marked.type->plain : marked.type;
  variable.is_static = marked.is_static && !is_inferred;
  if (variable.is_static && declarator != nullptr) variable.to_dyn = fix_to_dyn(lowering, *declarator);

  if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&decl)) {
    variable.storage = Storage::Field;
    variable.is_mutable = field->isMutable();
    variable.is_library = is_library(lowering, *field->getParent());
    variable.is_dependent = comes_from_parameter(field->getType(), false);
    variable.bit_width = field->isBitField() ? field->getBitWidthValue(lowering.ast) : 0;
    variable.record = lower_type(lowering, lowering.ast.getRecordType(field->getParent()))->record;
    variable.visibility = visibility_of(lowering, decl);
  } else if (named != nullptr && named->hasGlobalStorage()) {
    describe_global(lowering, *named, variable);
  }
  return variable;
}

void lower_global_initializer(Lowering& lowering, const clang::VarDecl& decl) {
  Variable& variable = lower_variable(lowering, decl);
  Function& function = make_function(lowering, decl.getNameAsString(), variable.place);
  variable.initializer = lowering.function = &function;
  Variable& copy = make_variable(
      lowering,
      {.name = function.name, .type = variable.type, .place = variable.place, .is_static = variable.is_static});
  function.body->children = {make_stmt(lowering, {.kind = StmtKind::Declare,
                                                  .place = variable.place,
                                                  .value = lower_expr(lowering, decl.getInit()),
                                                  .variable = &copy})};
}

}  // namespace stagecraft::front
