// Clang's types as plain types of the tree.

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

Type builtin_type(const Lowering& lowering, const clang::BuiltinType& type) {
  if (type.isVoidType()) return {.kind = TypeKind::Void, .name = "void"};
  if (type.isBooleanType()) return {.kind = TypeKind::Bool, .name = "bool"};
  if (type.isNullPtrType()) return {.kind = TypeKind::OtherScalar, .name = "decltype(nullptr)"};
  if (type.getKind() == clang::BuiltinType::UInt) return {.kind = TypeKind::Integer, .name = "unsigned"};
  if (type.getKind() == clang::BuiltinType::Int128) return {.kind = TypeKind::Integer, .name = "__int128_t"};
  if (type.getKind() == clang::BuiltinType::UInt128) return {.kind = TypeKind::Integer, .name = "__uint128_t"};
  const TypeKind kind = type.isInteger()         ? TypeKind::Integer
                        : type.isFloatingPoint() ? TypeKind::Floating
                                                 : TypeKind::OtherScalar;
  return {.kind = kind, .name = type.getName(printing_policy(lowering)).str()};
}

/// The arguments of a specialization, without the trailing ones that repeat their defaults.
std::vector<const Type*> written_arguments(Lowering& lowering, const clang::ClassTemplateSpecializationDecl& decl) {
  llvm::ArrayRef<clang::TemplateArgument> arguments = decl.getTemplateArgs().asArray();
  const llvm::ArrayRef<clang::TemplateArgument> all = arguments;
  const clang::TemplateParameterList& parameters =
      *decl.getSpecializedTemplate()->getMostRecentDecl()->getTemplateParameters();
  while (is_library(lowering, decl) && !arguments.empty() &&
         clang::isSubstitutedDefaultArgument(lowering.ast, arguments.back(), parameters.getParam(arguments.size() - 1),
                                             all, parameters.getDepth())) {
    arguments = arguments.drop_back();
  }
  std::vector<const Type*> result;
  for (const clang::TemplateArgument& argument : flatten(arguments)) {
    result.push_back(lower_template_argument(lowering, argument, deduces_type_of_a_value(parameters)));
  }
  return result;
}

/// `decltype` of the member, for a struct that has no name of its own.
std::string name_through_member(Lowering& lowering, const clang::CXXRecordDecl& decl) {
  for (const clang::Decl* sibling : decl.getDeclContext()->decls()) {
    const auto* member = llvm::dyn_cast<clang::DeclaratorDecl>(sibling);
    if (member == nullptr || member->getIdentifier() == nullptr ||
        member->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl() != &decl)
      continue;
    const auto* outer = llvm::dyn_cast<clang::CXXRecordDecl>(decl.getDeclContext());
    const bool is_in_unnamed = outer != nullptr && !outer->hasNameForLinkage() && !outer->isAnonymousStructOrUnion();
    const std::string type = "decltype(" +
                             (is_in_unnamed ? name_through_member(lowering, *outer) + "::" + member->getNameAsString()
                                            : qualified_name(lowering, *member)) +
                             ")";
    return member->getType()->isArrayType() ? "std::remove_all_extents_t<" + type + ">" : type;
  }
  return "unnamed_" + std::to_string(lowering.program.records.size());
}

/// As `struct stat` is by the function `stat`.
bool is_hidden_by_a_value(const clang::CXXRecordDecl& decl) {
  return decl.getIdentifier() != nullptr &&
         llvm::any_of(decl.getDeclContext()->getRedeclContext()->lookup(decl.getDeclName()),
                      llvm::IsaPred<clang::ValueDecl>);
}

Type class_type(Lowering& lowering, const clang::CXXRecordDecl& decl) {
  Type type{.kind = TypeKind::Library, .has_destructor = decl.hasDefinition() && decl.hasNonTrivialDestructor()};
  if (!is_library(lowering, decl)) {
    type.kind = decl.isLambda() ? TypeKind::Closure : TypeKind::Record;
    type.record = &declare_record(lowering, decl);
    if (decl.isLambda()) return type;
  }
  if (type.name = name_of_argument_list(decl); !type.name.empty()) return type;
  type.name = decl.hasNameForLinkage() ? qualified_name(lowering, decl) : name_through_member(lowering, decl);
  if (type.record != nullptr && type.record->is_local) {
    type.name = type.record->name;
    return type;
  }
  if (is_hidden_by_a_value(decl)) type.name = "std::remove_cv_t<" + decl.getKindName().str() + " ::" + type.name + ">";
  const auto* outer = llvm::dyn_cast<clang::CXXRecordDecl>(decl.getDeclContext());
  if (outer != nullptr && outer->getTemplateInstantiationPattern() != nullptr && decl.getIdentifier() != nullptr) {
    type.element = lower_type(lowering, type_of_tag(*outer));
    type.name = decl.getNameAsString();
  }
  if (const auto* specialization = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    type.is_template = true;
    type.arguments = written_arguments(lowering, *specialization);
  }
  const auto constants = [&](llvm::StringRef base, llvm::StringRef name) { return base_constant(decl, base, name); };
  type.count = ask_adapters(&Adapter::count_of, type, constants).value_or(0);
  return type;
}

/// Whether a bit-field of a class beside it has this type, and so needs its sign.
bool is_type_of_bits(const clang::EnumDecl& decl) {
  const auto holds_one = [&](const auto& self, const clang::DeclContext& scope) -> bool {
    return llvm::any_of(scope.decls(), [&](const clang::Decl* member) {
      if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(member)) return self(self, *record);
      const auto* field = llvm::dyn_cast<clang::FieldDecl>(member);
      return field != nullptr && field->isBitField() && field->getType()->getAsTagDecl() == &decl;
    });
  };
  return holds_one(holds_one, *decl.getParentFunctionOrMethod());
}

const Type* lower_unqualified(Lowering& lowering, const clang::Type& type) {
  TypeTable& types = lowering.program.types;
  if (const auto* builtin = llvm::dyn_cast<clang::BuiltinType>(&type))
    return types.intern(builtin_type(lowering, *builtin));
  if (type.isPointerType()) return types.pointer_to(lower_type(lowering, type.getPointeeType()));
  if (type.isReferenceType()) {
    return types.reference_to(lower_type(lowering, type.getPointeeType()),
                              type.isLValueReferenceType() ? TypeKind::Reference : TypeKind::RvalueReference);
  }
  if (const auto* array = llvm::dyn_cast<clang::ArrayType>(&type)) {
    const auto* sized = llvm::dyn_cast<clang::ConstantArrayType>(array);
    return types.intern({.kind = TypeKind::Array,
                         .element = lower_type(lowering, array->getElementType()),
                         .count = sized != nullptr ? sized->getZExtSize() : 0});
  }
  if (const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&type)) {
    Type function{.kind = TypeKind::Function, .element = lower_type(lowering, prototype->getReturnType())};
    for (const clang::QualType parameter : prototype->param_types()) {
      function.arguments.push_back(lower_type(lowering, parameter));
    }
    function.is_variadic = prototype->isVariadic();
    function.is_noexcept = lowering.ast.getLangOpts().CPlusPlus17 &&
                           !clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) &&
                           prototype->isNothrow();
    return types.intern(std::move(function));
  }
  if (const auto* enumeration = llvm::dyn_cast<clang::EnumType>(&type)) {
    const clang::EnumDecl& decl = definition_of(*enumeration);
    const bool is_local = decl.getParentFunctionOrMethod() != nullptr;
    if (!decl.hasNameForLinkage() && !is_local && !is_library(lowering, decl) && !decl.enumerators().empty())
      return types.intern(
          {.kind = TypeKind::Enum, .name = "decltype(::" + qualified_name(lowering, **decl.enumerator_begin()) + ")"});
    // Neither stage could name it, and its values are all that matter.
    if (!decl.hasNameForLinkage() || is_local) {
      const bool computes_as_int = is_local && !decl.isFixed() && decl.isCompleteDefinition() &&
                                   !is_type_of_bits(decl) &&
                                   lowering.ast.getTypeSize(decl.getPromotionType()) == lowering.ast.getTypeSize(&type);
      return lower_type(lowering, computes_as_int ? decl.getPromotionType() : decl.getIntegerType());
    }
    return types.intern({.kind = TypeKind::Enum, .name = qualified_name(lowering, decl)});
  }
  if (const clang::CXXRecordDecl* record = type.getAsCXXRecordDecl()) {
    const Type* lowered = types.intern(class_type(lowering, *record));
    if (lowered->record != nullptr) lowered->record->type = lowered;
    return lowered;
  }
  // GCC and Clang agree on the attribute only in this place.
  if (const auto* vector = llvm::dyn_cast<clang::VectorType>(&type); vector != nullptr && !type.isExtVectorType()) {
    return types.intern({.kind = TypeKind::OtherScalar,
                         .name = "__typeof__(" + lower_type(lowering, vector->getElementType())->name +
                                 " __attribute__((vector_size(" +
                                 std::to_string(lowering.ast.getTypeSizeInChars(&type).getQuantity()) + "))))"});
  }
  const std::string spelled = clang::QualType(&type, 0).getAsString(printing_policy(lowering));
  return types.intern({.kind = TypeKind::OtherScalar,
                       .name = "__typeof__(" + spelled + ")",
                       .is_member_pointer = type.isMemberPointerType()});
}

}  // namespace

std::optional<std::int64_t> base_constant(const clang::CXXRecordDecl& decl, llvm::StringRef base,
                                          llvm::StringRef name) {
  const clang::CXXRecordDecl* definition = decl.getDefinition();
  if (definition == nullptr) return std::nullopt;
  if (definition->getName() == base) {
    const auto* found =
        definition->lookup(&decl.getASTContext().Idents.get(name)).find_first<clang::EnumConstantDecl>();
    return found != nullptr ? std::optional(found->getInitVal().getExtValue()) : std::nullopt;
  }
  for (const clang::CXXBaseSpecifier& parent : definition->bases())
    if (const auto value = base_constant(*parent.getType()->getAsCXXRecordDecl(), base, name)) return value;
  return std::nullopt;
}

const Type* lower_type(Lowering& lowering, clang::QualType type) {
  const clang::SplitQualType split = type.getCanonicalType().split();
  const Type* lowered = lowering.types.lookup(split.Ty);
  if (lowered == nullptr) {
    const auto* alias = split.Ty->isVectorType() ? type->getAs<clang::TypedefType>() : nullptr;
    const bool has_name =
        alias != nullptr && alias->getDecl()->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
        !alias->desugar().hasQualifiers() && lowering.ast.getTypeAlign(type) == lowering.ast.getTypeAlign(split.Ty);
    lowered = has_name ? lowering.program.types.intern(
                             {.kind = TypeKind::OtherScalar, .name = alias->getDecl()->getNameAsString()})
                       : lower_unqualified(lowering, *split.Ty);
    lowering.types[split.Ty] = lowered;
    lowering.clang_types.try_emplace(lowered, split.Ty, 0);
  }
  if (!split.Quals.hasConst() && !split.Quals.hasVolatile()) return lowered;
  return lowering.program.types.qualified(lowered, split.Quals.hasConst(), split.Quals.hasVolatile());
}

}  // namespace stagecraft::front
