// A `const` member that every constructor gives the same value is a constant in a member entry. The stages treat it as
// they do a constant static local, and go back to the member itself where a copy will not do.
#include <llvm/ADT/FoldingSet.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/mutability.h"
#include "translator/front_end/tree/spelling.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

const clang::Expr* value_given_by(const clang::CXXConstructorDecl& constructor, const clang::FieldDecl& field) {
  const auto* definition = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(constructor.getDefinition());
  if (definition == nullptr && !constructor.isDefaulted()) return nullptr;
  for (const clang::CXXCtorInitializer* initializer : (definition != nullptr ? definition : &constructor)->inits())
    if (initializer->getMember() == &field && !initializer->isInClassMemberInitializer()) return initializer->getInit();
  return field.getInClassInitializer();
}

bool hands_on(const clang::CXXConstructorDecl& constructor) {
  const auto* definition = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(constructor.getDefinition());
  return constructor.isDeleted() || (constructor.isCopyOrMoveConstructor() && constructor.isDefaulted()) ||
         (definition != nullptr && definition->isDelegatingConstructor());
}

bool depends_on_construction(const clang::Expr& value) {
  bool found = false;
  for_each_node(&value, [&](const clang::Stmt& node) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    found |= llvm::isa<clang::CXXThisExpr, clang::SourceLocExpr, clang::PredefinedExpr, clang::LambdaExpr>(node) ||
             (name != nullptr && name->getDecl()->getParentFunctionOrMethod() != nullptr);
  });
  return found;
}

/// A copy has the value of its original only if copying runs no code of the user's.
bool is_copied_faithfully(const Type* type) {
  return !any_owned_part(
      type, [](const Type* part) { return part->record != nullptr && !part->record->special_members.empty(); });
}

const clang::Expr* common_value(const Lowering& lowering, const clang::FieldDecl& field) {
  const auto& record = *llvm::cast<clang::CXXRecordDecl>(field.getParent());
  if (record.isAggregate() || record.isUnion() || record.isLambda() || record.isAnonymousStructOrUnion())
    return nullptr;
  std::vector<const clang::Expr*> values;
  if (record.needsImplicitDefaultConstructor() || record.hasInheritedConstructor())
    values.push_back(field.getInClassInitializer());
  for (const clang::Decl* member : record.decls()) {
    const auto* constructor = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(member->getAsFunction());
    if (constructor == nullptr || hands_on(*constructor)) continue;
    values.push_back(constructor->isTemplated() ? nullptr : value_given_by(*constructor, field));
  }
  const auto profile = [&](const clang::Expr* value) {
    llvm::FoldingSetNodeID id;
    value->Profile(id, lowering.ast, /*Canonical=*/true);
    return id;
  };
  if (values.empty() || llvm::is_contained(values, nullptr) || llvm::any_of(values, [&](const clang::Expr* value) {
        return depends_on_construction(*value) || asks_if_constant(lowering, *value) ||
               profile(value) != profile(values[0]);
      }))
    return nullptr;
  return values[0];
}

}  // namespace

void note_known_member(Lowering& lowering, const clang::FieldDecl& field, Variable& variable) {
  const Type* type = variable.type;
  if (variable.constant != nullptr || variable.is_library || variable.is_static || !type->is_read_only() ||
      type != type->plain || field.isBitField() || may_hold_pointers(type) || !is_steady(field) ||
      common_value(lowering, field) == nullptr ||
      !is_always_constructed(lowering, *llvm::cast<clang::CXXRecordDecl>(field.getParent())))
    return;
  variable.constant = &make_variable(lowering, {.name = variable.name,
                                                .type = type,
                                                .storage = Storage::StaticLocal,
                                                .place = variable.place,
                                                .declaration = variable.name});
  lowering.pending.push_back(&field);
}

void lower_known_member(Lowering& lowering, const clang::FieldDecl& field) {
  Variable& constant = *lower_variable(lowering, field).constant;
  lower_initializer(lowering, constant, constant.name, *common_value(lowering, field));
}

void forget_members_of_other_objects(Program& program) {
  std::set<const Variable*> selves;
  for (const Function& function : program.functions) selves.insert(function.self);
  const auto is_self = [&](const Expr* object) {
    while (object->is(ExprKind::Cast) || object->is(ExprKind::Deref) || object->is(ExprKind::AddressOf) ||
           object->is(ExprKind::Convert))
      object = object->operands[0];
    return object->is(ExprKind::Local) && selves.contains(object->variable);
  };
  std::set<const Record*> others;
  for (const Expr& expr : program.expressions) {
    if (expr.type != nullptr && expr.type->record != nullptr && !is_self(&expr)) others.insert(expr.type->record);
    if (expr.is(ExprKind::Member) && !is_self(expr.operands[0])) others.insert(expr.variable->record);
  }
  for (Variable& field : program.variables) {
    if (field.constant == nullptr) continue;
    field.constant->name = spell_in_second_stage(program, field.record->type) + "::" + field.name;
    if (others.contains(field.record) || !is_copied_faithfully(field.type)) field.constant = nullptr;
  }
}

}  // namespace stagecraft::front
