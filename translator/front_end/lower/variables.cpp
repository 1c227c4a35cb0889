// Locals, fields and globals, and which globals belong to the second stage.
#include <llvm/ADT/SmallPtrSet.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/mutability.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

/// Its initializer may still turn out to have an effect: see summarize().
bool is_plainly_mutable(const clang::VarDecl& decl, const Variable& variable) {
  if (variable.is_static) return depends_on_first_call(decl);
  return variable.type->referred()->is(TypeKind::Code) || !is_steady(decl);
}

bool is_made_on_first_use(const Lowering& lowering, const clang::VarDecl& decl) {
  if (!decl.isStaticLocal() && decl.getTLSKind() != clang::VarDecl::TLS_Dynamic) return false;
  const clang::VarDecl* definition = decl.getDefinition();
  if (definition == nullptr) return true;
  const auto* made = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(definition->getInit());
  // Nobody can tell when a container is made empty.
  if (made != nullptr && made->getNumArgs() == 0 &&
      library_traits(*made->getConstructor()->getParent()).has(Trait::Container) && decl.isStaticLocal())
    return false;
  return (definition->hasInit() && !definition->hasConstantInitialization() &&
          (made == nullptr || !made->getConstructor()->isTrivial())) ||
         decl.needsDestruction(lowering.ast) != clang::QualType::DK_none;
}

/// Leaves the text empty if it would mean something else at the top of the function.
void write_declaration(Lowering& lowering, const clang::VarDecl& decl, Variable& variable) {
  bool can_move = true;
  for_each_node(decl.getInit(), [&](const clang::Stmt& node) {
    can_move &= !llvm::isa<clang::PredefinedExpr, clang::SourceLocExpr>(node) || !variable.is_made_on_first_use;
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    if (name == nullptr || name->getDecl() == &decl ||
        name->getDecl()->getParentFunctionOrMethod() != decl.getParentFunctionOrMethod())
      return;
    const auto* other = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
    if (other == nullptr || !other->isStaticLocal()) {
      can_move = false;
      return;
    }
    Variable& named = lower_variable(lowering, *other);
    can_move &= !named.declaration.empty() && !named.is_made_on_first_use;
    // It may hold the other's address, so the second stage must not make do with a copy of that.
    if (name->isNonOdrUse() == clang::NOUR_None && may_hold_pointers(variable.type) && !named.is_static &&
        !variable.is_static)
      variable.is_mutable = named.is_mutable = true;
    variable.named_statics.push_back(&named);
  });
  clang::PrintingPolicy policy = printing_policy(lowering);
  print_canonical_types(policy);
  llvm::raw_string_ostream out(variable.declaration);
  if (can_move) decl.print(out, policy);
}

void describe_global(Lowering& lowering, const clang::VarDecl& decl, Variable& variable) {
  variable.storage = decl.isStaticLocal() ? Storage::StaticLocal : Storage::Global;
  variable.name = qualified_name(lowering, decl);
  if (const auto* specialization = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl))
    variable.name += template_arguments_text(lowering, specialization->getTemplateArgs().asArray());
  variable.is_library = is_library(lowering, decl);
  variable.is_mutable = is_plainly_mutable(decl, variable);
  variable.is_thread_local = decl.getTLSKind() != clang::VarDecl::TLS_None;
  variable.symbol = lowering.symbols.getName(&decl);
  if (const Type* type = variable.type->plain; type->is(TypeKind::Closure) && !decl.isStaticLocal())
    type->record->global = &variable;
  lowering.globals[&variable] = &decl;
  variable.visibility = visibility_of(lowering, decl);
  const clang::VarDecl* definition = nullptr;
  const clang::Expr* initializer = decl.getAnyInitializer(definition);
  // GCC and Clang disagree on which initializers are constant, so only the program knows such a value.
  variable.is_mutable |= lowering.program.is_for_gcc && initializer != nullptr && !variable.is_static &&
                         !variable.is_library && !definition->isConstexpr() && asks_if_constant(lowering, *initializer);
  variable.is_initialized_late =
      decl.isStaticLocal() && initializer != nullptr && !definition->hasConstantInitialization();
  variable.is_made_on_first_use = is_made_on_first_use(lowering, decl);
  if (variable.is_mutable || !variable.is_library) note_identities_around(lowering, decl);
  if (((!variable.is_mutable && !variable.is_library) || variable.is_initialized_late) && initializer != nullptr)
    lowering.pending.push_back(definition);
  if (decl.isStaticLocal() && !depends_on_first_call(decl)) write_declaration(lowering, decl, variable);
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
    const clang::RecordDecl* holder = field->getParent();
    if (is_union_of_cells(lowering, *holder)) {
      variable.alternative = field->getFieldIndex() + 1;
      holder = llvm::cast<clang::RecordDecl>(holder->getDeclContext());
    }
    // Other members that share their bytes are no cells, so the object moves as a whole once it gets run-time data.
    if (holder->isUnion() || holder->isAnonymousStructOrUnion()) variable.type = variable.type->plain;
    variable.is_mutable = field->isMutable();
    variable.is_library = is_library(lowering, *field->getParent());
    variable.is_dependent = comes_from_parameter(field->getType(), false);
    variable.bit_width = field->isBitField() ? width_of(*field) : 0;
    variable.record = lower_type(lowering, type_of_tag(*holder))->record;
    variable.visibility = visibility_of(lowering, decl);
  } else if (named != nullptr && named->hasGlobalStorage()) {
    describe_global(lowering, *named, variable);
  } else if (named != nullptr) {
    variable.alignment = extra_alignment(lowering, *named);
  }
  return variable;
}

void lower_global_initializer(Lowering& lowering, const clang::VarDecl& decl) {
  lower_initializer(lowering, lower_variable(lowering, decl), decl.getNameAsString(), *decl.getInit());
}

void lower_initializer(Lowering& lowering, Variable& constant, const std::string& name, const clang::Expr& value) {
  Function& function = make_function(lowering, name, constant.place);
  constant.initializer = lowering.function = &function;
  Variable& copy = make_variable(
      lowering,
      {.name = function.name, .type = constant.type, .place = constant.place, .is_static = constant.is_static});
  function.body->children = {make_stmt(
      lowering,
      {.kind = StmtKind::Declare, .place = constant.place, .value = lower_expr(lowering, &value), .variable = &copy})};
}

}  // namespace stagecraft::front
