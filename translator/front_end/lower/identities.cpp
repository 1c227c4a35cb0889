// Where the program could tell a thing from the copy that the second stage would get: a local type, a view, a
// container.
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

bool note_arguments(Lowering& lowering, llvm::ArrayRef<clang::TemplateArgument> arguments) {
  bool has_enum = false;
  for (const clang::TemplateArgument& argument : flatten(arguments))
    if (argument.getKind() == clang::TemplateArgument::Type) has_enum |= note_identity(lowering, argument.getAsType());
  return has_enum;
}

bool holds_view(const Type* type) {
  return any_part(type->plain, [](const Type* part) { return any_owned_part(part, is_text_view); });
}

/// Whether a view that an entry makes could reach the code of another file.
bool lets_views_out(const Program& program) {
  const auto takes_view = [](const Variable* parameter) { return holds_view(parameter->type); };
  const auto gives_view = [](const Variable* parameter) {
    const Type* type = parameter->type->plain;
    return type->element != nullptr && !type->element->is_read_only() && holds_view(type);
  };
  const auto passes_view = [&](const Function& function) {
    if (function.is_entry)
      return holds_view(function.result->type) || llvm::any_of(function.parameters, gives_view) ||
             (function.self != nullptr && gives_view(function.self));
    return !function.is_library && !function.is_implicit && function.body == nullptr &&
           llvm::any_of(function.parameters, takes_view);
  };
  return llvm::any_of(program.functions, passes_view) || llvm::any_of(program.variables, [](const Variable& variable) {
           return variable.storage == Storage::Global && variable.is_mutable && holds_view(variable.type);
         });
}

}  // namespace

bool note_identity(Lowering& lowering, clang::QualType type) {
  if (type.isNull() || !type->hasUnnamedOrLocalType()) return false;
  const clang::Type* base = type.getNonReferenceType()->getPointeeOrArrayElementType();
  if (const auto* enumeration = base->getAs<clang::EnumType>())
    return definition_of(*enumeration).getParentFunctionOrMethod() != nullptr;
  const clang::CXXRecordDecl* record = base->getAsCXXRecordDecl();
  if (record == nullptr) return base != type.getTypePtr() && note_identity(lowering, clang::QualType(base, 0));
  if (Record* known = lower_type(lowering, clang::QualType(base, 0))->record) known->shows_identity = true;
  const auto* specialization = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
  return specialization != nullptr && note_arguments(lowering, specialization->getTemplateArgs().asArray());
}

bool note_identity(Lowering& lowering, const clang::Expr& expr) {
  if (const auto* thrown = llvm::dyn_cast<clang::CXXThrowExpr>(&expr))
    return thrown->getSubExpr() != nullptr && note_identity(lowering, thrown->getSubExpr()->getType());
  if (const auto* id = llvm::dyn_cast<clang::CXXTypeidExpr>(&expr))
    return note_identity(lowering,
                         id->isTypeOperand() ? id->getTypeOperand(lowering.ast) : id->getExprOperand()->getType());
  const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&expr);
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&expr);
  const clang::FunctionDecl* callee = made != nullptr   ? made->getConstructor()
                                      : call != nullptr ? call->getDirectCallee()
                                                        : nullptr;
  return callee != nullptr && callee->getTemplateSpecializationArgs() != nullptr && callee->getBuiltinID() == 0 &&
         is_library(lowering, *callee) && lower_function(lowering, *callee).erases_type &&
         note_arguments(lowering, callee->getTemplateSpecializationArgs()->asArray());
}

void note_identities_around(Lowering& lowering, const clang::VarDecl& global) {
  if (const auto* variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&global))
    note_arguments(lowering, variable->getTemplateArgs().asArray());
  for (const clang::DeclContext* scope = global.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
    if (function != nullptr && function->getTemplateSpecializationArgs() != nullptr)
      note_arguments(lowering, function->getTemplateSpecializationArgs()->asArray());
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(scope)) note_identity(lowering, type_of_tag(*record));
  }
}

void note_what_objects_show(Lowering& lowering) {
  Program& program = lowering.program;
  const auto is_holder = [](const auto& entry) { return entry.second->traits.has_any({Trait::Capacity, Trait::Text}); };
  if (llvm::none_of(lowering.types, is_holder)) return;
  program.opens_views |= lets_views_out(program);
  const auto look = [&](const clang::Stmt& node) {
    const auto* call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&node);
    const clang::CXXMethodDecl* method = call != nullptr ? call->getMethodDecl() : nullptr;
    if (method == nullptr || method->getIdentifier() == nullptr || !is_among(method->getName(), "capacity data"))
      return;
    const Traits traits = library_traits(*method->getParent());
    program.reads_capacity |= method->getName() == "capacity" && traits.has(Trait::Capacity);
    program.opens_views |= method->getName() == "data" && traits.has(Trait::Text) && traits.has(Trait::View);
  };
  for (const clang::Decl* decl : lowering.ast.getTranslationUnitDecl()->decls())
    if (!is_library(lowering, *decl)) for_each_node(*decl, look);
  // The bodies of templates are not among those declarations.
  for (const Function& member : program.functions) {
    if (!member.is_library || member.owner == nullptr) continue;
    program.reads_capacity |= member.name == "capacity";
    program.opens_views |= member.name == "data" && is_text_view(member.owner) && !member.identity.empty();
  }
  program.reserves |= program.reads_capacity;
}

}  // namespace stagecraft::front
