// Reads `dyn` and `static_` out of the sugar of written types.
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/SourceManager.h>

#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/template_bindings.h"

namespace stagecraft::front {
namespace {

bool is_mark(const clang::TemplateSpecializationType& type, llvm::StringRef name) {
  const clang::TemplateDecl* alias = type.getTemplateName().getAsTemplateDecl();
  return alias != nullptr && alias->getName() == name && top_namespace(*alias) == "stage";
}

bool is_function_parameter(const clang::SubstTemplateTypeParmType& type) {
  return llvm::isa<clang::FunctionDecl, clang::FunctionTemplateDecl>(type.getAssociatedDecl());
}

class MarkReader {
 public:
  explicit MarkReader(Lowering& lowering) : lowering_(lowering), types_(lowering.program.types) {}

  const Type* read(clang::QualType written) {
    const Type* plain = lower_type(lowering_, written);
    const Type* marked = read_unqualified(*written.getTypePtr(), plain);
    marked = types_.qualified_as(marked, plain);
    // Whatever we misread, the result must be the same type in the plain build.
    return marked->plain == plain ? marked : plain;
  }

  bool is_static = false;

 private:
  const Type* read_unqualified(const clang::Type& type, const Type* plain) {
    if (llvm::isa<clang::DeducedType, clang::DecltypeType, clang::TypeOfExprType>(type)) return plain;
    const clang::Type* scope = written_scope_of(type);
    const Type* named = read_name(type, plain);
    return scope == nullptr ? named : seen_through(*scope, named, clang::QualType(&type, 0));
  }

  const Type* read_name(const clang::Type& type, const Type* plain) {
    if (const auto* use = llvm::dyn_cast<clang::TemplateSpecializationType>(&type)) return read_template(*use, plain);
    if (const auto* parameter = llvm::dyn_cast<clang::SubstTemplateTypeParmType>(&type)) {
      return read_parameter(*parameter);
    }
    if (const auto* decayed = llvm::dyn_cast<clang::DecayedType>(&type)) {
      const Type* array = read(decayed->getOriginalType());
      if (array->is(TypeKind::Code)) return types_.second(plain);
      return array->is(TypeKind::Array) ? types_.pointer_to(array->element) : plain;
    }
    if (const auto* pointer = llvm::dyn_cast<clang::PointerType>(&type)) {
      return plain->is_function_pointer() ? plain : types_.pointer_to(read(pointer->getPointeeType()));
    }
    if (const auto* reference = llvm::dyn_cast<clang::ReferenceType>(&type)) {
      return types_.reference_to(read(reference->getPointeeTypeAsWritten()), plain->kind);
    }
    if (const auto* array = llvm::dyn_cast<clang::ArrayType>(&type)) {
      return types_.intern({.kind = TypeKind::Array, .element = read(array->getElementType()), .count = plain->count});
    }
    if (const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&type))
      return read_signature(*prototype, plain);
    if (llvm::isa<clang::RecordType>(type)) {
      // Inside a template, its own name comes without arguments.
      const bool is_instantiated = plain->is(TypeKind::Record) && (plain->is_template || plain->element != nullptr);
      return is_instantiated ? injected_name(types_, plain) : plain;
    }
    const clang::QualType next = type.getLocallyUnqualifiedSingleStepDesugaredType();
    return next.getTypePtr() == &type ? plain : read(next);
  }

  /// A member type has the marks of the class that is written before it.
  const Type* seen_through(const clang::Type& written_scope, const Type* member, clang::QualType written) {
    const Type* scope = MarkReader(lowering_).read(clang::QualType(&written_scope, 0));
    if (scope == scope->plain) return member;
    if (scope->is(TypeKind::Record)) {
      TemplateBindings bindings(types_);
      bindings.bind_class(scope);
      return bindings.substitute(member);
    }
    // `size_type` is not a cell even where the cells have that type.
    if (member->plain->is_arithmetic() && !comes_from_parameter(written, false)) return member;
    if (scope->is(TypeKind::Parameter) && scope->plain->is(TypeKind::Library))
      return member_of_parameter(types_, scope, member->plain);
    Marks marks(types_);
    marks.learn(scope);
    return marks.apply(member->plain);
  }

  const Type* read_template(const clang::TemplateSpecializationType& use, const Type* plain) {
    if (is_mark(use, "dyn")) return types_.second(plain);
    is_static |= is_mark(use, "static_");
    std::vector<const Type*> arguments;
    for (const clang::TemplateArgument& argument : flatten(use.template_arguments())) {
      arguments.push_back(argument.getKind() == clang::TemplateArgument::Type ? read(argument.getAsType()) : nullptr);
    }
    if (use.isTypeAlias()) {
      aliases_.emplace_back(use.getTemplateName().getAsTemplateDecl()->getCanonicalDecl(), std::move(arguments));
      const Type* aliased = read(use.getAliasedType());
      aliases_.pop_back();
      return aliased;
    }
    Type result = *plain;
    Marks marks(types_);
    for (std::size_t i = 0; i < result.arguments.size(); ++i) {
      const Type*& argument = result.arguments[i];
      // A default such as `std::vector<T>` follows the written arguments.
      if (i >= arguments.size() && argument->is_template) argument = marks.apply(argument);
      if (i < arguments.size() && arguments[i] != nullptr) marks.learn(argument = arguments[i]);
    }
    return types_.intern(std::move(result));
  }

  const Type* read_parameter(const clang::SubstTemplateTypeParmType& parameter) {
    const Type* replacement = lower_type(lowering_, parameter.getReplacementType());
    const clang::Decl* owner = parameter.getAssociatedDecl()->getCanonicalDecl();
    for (const auto& [alias, arguments] : llvm::reverse(aliases_)) {
      if (alias != owner) continue;
      // In a pack, the first argument of this type will do.
      for (const Type* argument :
           llvm::drop_begin(arguments, std::min<std::size_t>(parameter.getIndex(), arguments.size()))) {
        if (argument != nullptr && argument->plain == replacement) return argument;
      }
    }
    if (is_library(lowering_, *owner) || llvm::isa<clang::TypeAliasTemplateDecl>(owner)) return replacement;
    return template_parameter(types_, is_function_parameter(parameter), parameter.getIndex(), replacement);
  }

  const Type* read_signature(const clang::FunctionProtoType& prototype, const Type* plain) {
    Type result = *plain;
    result.element = MarkReader(*this).read(prototype.getReturnType());
    for (std::size_t i = 0; i < result.arguments.size(); ++i) {
      const Type* parameter = MarkReader(*this).read(prototype.getParamType(i));
      result.arguments[i] = parameter->is_reference() ? parameter : parameter->unqualified;
    }
    return types_.intern(std::move(result));
  }

  Lowering& lowering_;
  TypeTable& types_;
  std::vector<std::pair<const clang::Decl*, std::vector<const Type*>>> aliases_;
};

}  // namespace

Marked read_marks(Lowering& lowering, clang::QualType written) {
  MarkReader reader(lowering);
  const Type* type = reader.read(written);
  return {type, reader.is_static && !type->referred()->is(TypeKind::Code)};
}

bool comes_from_parameter(clang::QualType type, bool of_function) {
  for (const clang::Type* part = type.getTypePtr();;) {
    if (const auto* parameter = llvm::dyn_cast<clang::SubstTemplateTypeParmType>(part)) {
      if (!of_function || is_function_parameter(*parameter)) return true;
    }
    if (llvm::isa<clang::DeducedType, clang::DecltypeType>(part)) return !of_function;
    const auto* reference = llvm::dyn_cast<clang::ReferenceType>(part);
    const clang::Type* next = reference != nullptr ? reference->getPointeeTypeAsWritten().getTypePtr()
                                                   : part->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
    if (next == part) return false;
    part = next;
  }
}

std::vector<FixIt> fix_to_dyn(const Lowering& lowering, const clang::DeclaratorDecl& decl) {
  if (decl.getTypeSourceInfo() == nullptr) return {};
  const clang::TypeLoc named = decl.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  const auto use = without_scope(named).getAs<clang::TemplateSpecializationTypeLoc>();
  if (!use || !is_mark(*use.getTypePtr(), "static_") || !named.getBeginLoc().isFileID()) return {};
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const unsigned length = sources.getFileOffset(use.getLAngleLoc()) - sources.getFileOffset(named.getBeginLoc());
  return {{place_of(lowering, named.getBeginLoc()), length, "stage::dyn"}};
}

}  // namespace stagecraft::front
