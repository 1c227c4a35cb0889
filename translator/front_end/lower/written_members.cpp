// The members of a lambda or a local class, all of them and in order, so that the second stage can declare it again.
#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

std::string layout_attributes(const Lowering& lowering, const clang::Decl& decl) {
  std::string text = decl.hasAttr<clang::NoUniqueAddressAttr>() ? "[[no_unique_address]] " : "";
  if (decl.hasAttr<clang::PackedAttr>()) text += "__attribute__((packed)) ";
  if (const unsigned bits = decl.getMaxAlignment(); bits != 0)
    text += "__attribute__((aligned(" + std::to_string(bits / lowering.ast.getCharWidth()) + "))) ";
  return text;
}

std::string exception_promise(const clang::CXXMethodDecl& method) {
  const auto* type = method.getType()->castAs<clang::FunctionProtoType>();
  if (method.getExceptionSpecSourceRange().isInvalid() ||
      clang::isUnresolvedExceptionSpec(type->getExceptionSpecType()))
    return "";
  return type->isNothrow() ? " noexcept" : " noexcept(false)";
}

WrittenMember written_method(Lowering& lowering, const clang::CXXMethodDecl& method) {
  WrittenMember member{.method = &lower_function(lowering, method)};
  const auto is_constant = [](const Entry& entry) { return entry.site.is_constexpr; };
  if (method.isStatic()) member.before += "static ";
  if (method.isVirtual()) member.before += "virtual ";
  if (member.method->is_explicit) member.before += "explicit ";
  if (method.isConstexpr() && llvm::any_of(lowering.program.entries, is_constant)) member.before += "constexpr ";
  if (method.isConst()) member.after += " const";
  if (method.isVolatile()) member.after += " volatile";
  if (method.getRefQualifier() != clang::RQ_None)
    member.after += method.getRefQualifier() == clang::RQ_LValue ? "&" : "&&";
  member.after += exception_promise(method);
  member.definition = method.isExplicitlyDefaulted() ? " = default"
                      : method.isDeleted()           ? " = delete"
                      : method.isPureVirtual()       ? " = 0"
                                                     : "";
  for (const clang::ParmVarDecl* parameter : method.parameters()) {
    const bool has_default = parameter->hasDefaultArg() && !parameter->hasUninstantiatedDefaultArg();
    member.defaults.push_back(has_default ? lower_expr(lowering, parameter->getDefaultArg()) : nullptr);
  }
  return member;
}

/// Whether it takes any arguments, and each as it is.
bool takes_anything(const clang::FunctionTemplateDecl& call) {
  const clang::FunctionDecl& pattern = *call.getTemplatedDecl();
  const auto is_unconstrained = [](const clang::NamedDecl* parameter) {
    const auto* type = llvm::dyn_cast<clang::TemplateTypeParmDecl>(parameter);
    return type != nullptr && type->isImplicit() && !type->hasTypeConstraint();
  };
  const auto is_open = [&](const clang::ParmVarDecl* parameter) {
    const clang::QualType type = parameter->getType().getNonPackExpansionType();
    const auto binds_constant = [&](const clang::FunctionDecl* instance) {
      return llvm::any_of(instance->parameters(), [](const clang::ParmVarDecl* each) {
        return each->getType().getNonReferenceType().isConstQualified();
      });
    };
    const bool is_mutable = type->isLValueReferenceType() && !type->getPointeeType().isConstQualified();
    return !type->isDependentType() || (type.getNonReferenceType()->isTemplateTypeParmType() &&
                                        (!is_mutable || llvm::none_of(call.specializations(), binds_constant)));
  };
  const clang::QualType result = pattern.getDeclaredReturnType();
  return !call.hasAssociatedConstraints() && llvm::all_of(*call.getTemplateParameters(), is_unconstrained) &&
         llvm::all_of(pattern.parameters(), is_open) &&
         (result->getContainedAutoType() != nullptr || !result->isInstantiationDependentType());
}

/// A conversion to a pointer leads to a static copy of the call operator.
void add_conversions(Lowering& lowering, const clang::CXXRecordDecl& closure, Record& record) {
  std::vector<const clang::FunctionDecl*> conversions;
  for (const clang::NamedDecl* found : closure.getVisibleConversionFunctions()) {
    if (const auto* generic = llvm::dyn_cast<clang::FunctionTemplateDecl>(found))
      llvm::append_range(conversions, generic->specializations());
    else
      conversions.push_back(found->getAsFunction());
  }
  for (const clang::FunctionDecl* conversion : conversions) {
    if (!conversion->isReferenced()) continue;
    const Type* pointer = lower_type(lowering, conversion->getReturnType());
    const auto found = llvm::find_if(record.members, [&](const WrittenMember& member) {
      return member.method != nullptr && member.method->type->arguments == pointer->element->arguments;
    });
    if (found == record.members.end()) continue;
    record.members.push_back({.method = found->method,
                              .type = pointer,
                              .before = "static ",
                              .after = pointer->element->is_noexcept ? " noexcept" : "",
                              .is_behind_pointer = true});
  }
}

void list_lambda(Lowering& lowering, const clang::CXXRecordDecl& closure, Record& record) {
  for (const Variable* capture : record.fields) record.members.push_back({.field = capture});
  const clang::FunctionTemplateDecl* generic = closure.getDependentLambdaCallOperator();
  if (generic == nullptr) {
    record.members.push_back(written_method(lowering, *closure.getLambdaCallOperator()));
  } else {
    record.is_selective = !takes_anything(*generic);
    for (const clang::FunctionDecl* instance : generic->specializations())
      if (!instance->isInvalidDecl() && (instance->hasBody() || instance->isReferenced()))
        record.members.push_back(written_method(lowering, *llvm::cast<clang::CXXMethodDecl>(instance)));
  }
  add_conversions(lowering, closure, record);
}

WrittenMember written_field(Lowering& lowering, const clang::FieldDecl& field) {
  WrittenMember member{.before = layout_attributes(lowering, field) + (field.isMutable() ? "mutable " : ""),
                       .after = field.isBitField() ? " : " + std::to_string(width_of(field)) : ""};
  if (field.isUnnamedBitField())
    member.type = lower_type(lowering, field.getType());
  else
    member.field = &lower_variable(lowering, field);
  return member;
}

void list_class(Lowering& lowering, const clang::CXXRecordDecl& decl, Record& record) {
  record.attributes = layout_attributes(lowering, decl);
  record.size = lowering.ast.getASTRecordLayout(&decl).getSize().getQuantity();
  if (const auto* packing = decl.getAttr<clang::MaxFieldAlignmentAttr>())
    record.packing = packing->getAlignment() / lowering.ast.getCharWidth();
  for (const clang::Decl* member : decl.decls()) {
    if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(member))
      record.members.push_back(written_field(lowering, *field));
    if (member->isImplicit()) continue;
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(member)) {
      record.members.push_back(written_method(lowering, *method));
    } else if (const auto* used = llvm::dyn_cast<clang::UsingDecl>(member);
               used != nullptr && type_in(used->getQualifier()) != nullptr) {
      const Type* base = lower_type(lowering, clang::QualType(type_in(used->getQualifier()), 0));
      const bool inherits = used->getDeclName().getNameKind() == clang::DeclarationName::CXXConstructorName;
      const std::string own = llvm::StringRef("::" + base->name).rsplit("::").second.str();
      record.members.push_back(
          {.type = base, .before = "using ", .after = "::" + (inherits ? own : used->getNameAsString())});
    } else if (const auto* alias = llvm::dyn_cast<clang::TypeDecl>(member);
               alias != nullptr && alias->getIdentifier() != nullptr) {
      const Type* type = lower_type(lowering, lowering.ast.getTypeDeclType(alias));
      // A nested class is declared beside this one, where only its own name would be found.
      const std::string name = alias->getNameAsString();
      if (type->record == nullptr || type->record->struct_name != name)
        record.members.push_back({.type = type, .before = "using " + name + " __attribute__((unused)) = "});
    }
  }
}

}  // namespace

void list_written_members(Lowering& lowering, const clang::CXXRecordDecl& decl, Record& record) {
  if (const auto* home = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl.getParentFunctionOrMethod()))
    record.home = lowering.functions.lookup(home->getCanonicalDecl());
  if (decl.isDependentContext()) return;
  // Default arguments are lowered as if they stood in a function.
  if (lowering.function == nullptr) lowering.function = &make_function(lowering, record.name, record.place);
  decl.isLambda() ? list_lambda(lowering, decl, record) : list_class(lowering, decl, record);
  note_hidden_names(lowering.program, decl);
}

}  // namespace stagecraft::front
