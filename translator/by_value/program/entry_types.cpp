// The part of an EntryScope that describes types.
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

#include "translator/by_value/program/entry_scope.h"
#include "translator/front_end/llvm_versions.h"

namespace stagecraft::by_value {
namespace {

bool has_public_name(clang::QualType type);

bool has_public_name(const clang::TemplateArgument& argument) {
  if (argument.getKind() == clang::TemplateArgument::Type) return has_public_name(argument.getAsType());
  if (argument.getKind() == clang::TemplateArgument::Pack)
    return llvm::all_of(argument.pack_elements(), [](const auto& element) { return has_public_name(element); });
  return argument.getKind() == clang::TemplateArgument::Integral && argument.getIntegralType()->isBuiltinType();
}

bool has_public_name(const clang::TagDecl& tag) {
  if (!tag.hasNameForLinkage() || tag.isImplicit() || tag.getParentFunctionOrMethod() != nullptr) return false;
  if (const auto* outer = llvm::dyn_cast<clang::TagDecl>(tag.getDeclContext()))
    if (tag.getAccess() != clang::AS_public || !has_public_name(*outer)) return false;
  const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&tag);
  return instance == nullptr ||
         llvm::all_of(instance->getTemplateArgs().asArray(), [](const auto& each) { return has_public_name(each); });
}

bool has_public_name(clang::QualType type) {
  if (const clang::TagDecl* tag = type->getAsTagDecl()) return has_public_name(*tag);
  return type->isPointerType() || type->isReferenceType() ? has_public_name(type->getPointeeType())
                                                          : type->isBuiltinType();
}

}  // namespace

llvm::StringRef last_part_of_type(llvm::StringRef name) {
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    depth += name[at] == '<' ? 1 : name[at] == '>' ? -1 : 0;
    if (depth == 0 && name[at] == ':') begin = at + 1;
  }
  return name.drop_front(begin).split('<').first;
}

ir::TypeId EntryScope::describe(clang::QualType type) {
  const clang::ASTContext& ast = entry_.getASTContext();
  type = type.getCanonicalType();
  if (const auto* array = llvm::dyn_cast<clang::ConstantArrayType>(type.getTypePtr())) {
    const ir::TypeId element = describe(array->getElementType().withCVRQualifiers(type.getCVRQualifiers()));
    return element != ir::none ? types_.array_of(element, array->getSize().getZExtValue()) : ir::none;
  }
  if (type.hasLocalQualifiers()) {
    const ir::TypeId bare = describe(type.getLocalUnqualifiedType());
    return bare != ir::none ? types_.qualified(bare, type.isConstQualified(), type.isVolatileQualified()) : ir::none;
  }
  if (type->isPointerType()) {
    const ir::TypeId pointee = describe(type->getPointeeType());
    return pointee != ir::none ? types_.pointer_to(pointee) : ir::none;
  }
  if (const auto* function = type->getAs<clang::FunctionProtoType>()) {
    std::vector<ir::TypeId> parameters;
    for (const clang::QualType parameter : function->param_types()) parameters.push_back(describe(parameter));
    const ir::TypeId result = describe(function->getReturnType());
    if (result == ir::none || llvm::is_contained(parameters, ir::none)) return ir::none;
    return types_.function(result, parameters, function->isVariadic(), function->isNothrow());
  }
  clang::PrintingPolicy policy(ast.getLangOpts());
  policy.SuppressUnwrittenScope = true;
  const std::string name = type.getAsString(policy);
  if (type->isBuiltinType()) {
    for (ir::TypeId id = 0; id < ir::builtin::NullPointer; ++id)
      if (types_[id].name == name) return id;
    return ir::none;
  }
  const clang::TagDecl* tag = type->getAsTagDecl();
  if (tag == nullptr || &tag->getASTContext() != &ast || !has_public_name(*tag)) return ir::none;
  const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(tag);
  const ir::TypeId underlying = enumeration != nullptr ? describe(enumeration->getIntegerType()) : ir::builtin::Void;
  if (underlying == ir::none) return ir::none;
  const std::size_t known = types_.size();
  const ir::TypeId id = types_.named(enumeration != nullptr ? ir::TypeKind::Enum : ir::TypeKind::Record, name);
  if (id >= known && enumeration != nullptr) {
    ir::Type& body = types_.definition(id);
    body.element = underlying;
    body.bits = types_[underlying].bits;
    body.is_signed = types_[underlying].is_signed;
  }
  return id;
}

std::optional<ir::Parameter> EntryScope::describe_parameter(clang::QualType type) {
  const bool is_reference = type->isReferenceType();
  if (!is_reference && !type->isVoidType() && !type->isScalarType()) return std::nullopt;
  const ir::TypeId described = describe(is_reference ? type->getPointeeType() : type.getUnqualifiedType());
  if (described == ir::none) return std::nullopt;
  return ir::Parameter{.name = "",
                       .type = is_reference ? types_.pointer_to(described) : types_[described].unqualified,
                       .passing = is_reference ? ir::Passing::Reference : ir::Passing::Value,
                       .is_rvalue_reference = type->isRValueReferenceType(),
                       .is_assignable = !is_reference && !type.isConstQualified()};
}

void EntryScope::note_accessible_fields(clang::QualType type) {
  while (type->isPointerType() || type->isReferenceType() || type->isArrayType())
    type = type->isArrayType() ? type->getAsArrayTypeUnsafe()->getElementType() : type->getPointeeType();
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  record = record != nullptr ? record->getDefinition() : nullptr;
  if (record == nullptr || !noted_records_.insert(record).second) return;
  const clang::NamedDecl* named = record;
  if (record->getIdentifier() == nullptr) named = record->getTypedefNameForAnonDecl();
  if (named == nullptr) return;
  const clang::SourceManager& sources = entry_.getASTContext().getSourceManager();
  const bool is_complete_there = sources.isBeforeInTranslationUnit(sources.getExpansionLoc(record->getLocation()),
                                                                   sources.getExpansionLoc(entry_.getEndLoc()));
  const auto add = [&](const auto& self, const clang::CXXRecordDecl& part, bool is_open) -> void {
    for (const clang::CXXBaseSpecifier& base : part.bases())
      self(self, *base.getType()->getAsCXXRecordDecl(), is_open && base.getAccessSpecifier() == clang::AS_public);
    for (const clang::FieldDecl* field : part.fields()) {
      const bool is_usable = is_open && (field->getAccess() == clang::AS_public || part.Encloses(&entry_));
      if (field->isAnonymousStructOrUnion()) self(self, *field->getType()->getAsCXXRecordDecl(), false);
      if (field->getIdentifier() == nullptr) continue;
      const bool is_seen = is_usable && !field->getIdentifier()->hadMacroDefinition() &&
                           (&part == record || record->lookup(field->getDeclName()).empty());
      fields_[named->getName()].try_emplace(field->getName(), true).first->second &= is_seen;
      note_accessible_fields(field->getType());
    }
  };
  add(add, *record, is_complete_there && !record->isUnion());
}

bool EntryScope::can_access(ir::TypeId record, const std::string& field) const {
  const auto found = fields_.find(last_part_of_type(types_.body(record).name));
  return found != fields_.end() && found->second.lookup(field);
}

}  // namespace stagecraft::by_value
