// Template arguments, spelled so that they select the same specialization wherever they are written.
#include <clang/AST/DeclTemplate.h>

#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

std::string number_text(const llvm::APSInt& value) {
  constexpr unsigned widest_literal = 64;
  if (value.getBitWidth() <= widest_literal && value.isSigned() && value.isMinSignedValue())
    return "(" + std::to_string(value.getExtValue() + 1) + " - 1)";
  return llvm::toString(value, 10) + (value.isUnsigned() && value.getActiveBits() == widest_literal ? "u" : "");
}

std::string declaration_name(Lowering& lowering, const clang::ValueDecl& decl) {
  const clang::TemplateArgumentList* arguments = nullptr;
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl))
    arguments = function->getTemplateSpecializationArgs();
  if (const auto* variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl))
    arguments = &variable->getTemplateArgs();
  const std::string name = "::" + qualified_name(lowering, decl);
  return arguments == nullptr ? name : name + template_arguments_text(lowering, arguments->asArray());
}

/// With all the digits of its floating-point parts. Empty if it has none.
std::string exact_text(Lowering& lowering, const clang::APValue& value, clang::QualType type) {
  if (value.isFloat()) return floating_text(lower_type(lowering, type)->unqualified, value.getFloat());
  std::vector<std::string> parts;
  bool has_floating = false;
  const auto add = [&](const clang::APValue& part, clang::QualType part_type) {
    parts.push_back(exact_text(lowering, part, part_type));
    has_floating |= !parts.back().empty();
    if (parts.back().empty()) parts.back() = part.getAsString(lowering.ast, part_type);
  };
  if (value.isArray()) {
    const clang::QualType element = lowering.ast.getAsArrayType(type)->getElementType();
    for (unsigned i = 0; i < value.getArraySize(); ++i)
      add(i < value.getArrayInitializedElts() ? value.getArrayInitializedElt(i) : value.getArrayFiller(), element);
  } else if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl(); value.isStruct()) {
    for (const auto& [index, base] : llvm::enumerate(record->bases())) add(value.getStructBase(index), base.getType());
    for (const clang::FieldDecl* field : record->fields())
      add(value.getStructField(field->getFieldIndex()), field->getType());
  } else if (value.isUnion() && value.getUnionField() != nullptr) {
    add(value.getUnionValue(), value.getUnionField()->getType());
    parts.back().insert(0, "." + value.getUnionField()->getNameAsString() + " = ");
  }
  return has_floating ? "{" + llvm::join(parts, ", ") + "}" : "";
}

/// A constructor need not store what it is given, so only an aggregate can be written from its parts.
std::string object_text(Lowering& lowering, const clang::TemplateParamObjectDecl& object) {
  const clang::CXXRecordDecl& record = *object.getType()->getAsCXXRecordDecl();
  const std::string parts = exact_text(lowering, object.getValue(), object.getType());
  if (parts.empty()) return "";
  if (!record.isAggregate())
    throw InputError(place_of(lowering, record.getLocation()),
                     "a template argument of this class cannot be written out again; make it an aggregate");
  return spell_in_second_stage(lowering.program, lower_type(lowering, object.getType())->unqualified) + parts;
}

/// Empty where Clang's own spelling serves.
std::string value_text(Lowering& lowering, const clang::TemplateArgument& argument) {
  if (argument.getKind() == clang::TemplateArgument::Integral) {
    const clang::QualType type = argument.getIntegralType();
    const bool is_printable = type->isCharType() && argument.getAsIntegral() >= ' ' && argument.getAsIntegral() <= '~';
    return !type->isBuiltinType() || type->isBooleanType() || is_printable ? "" : number_text(argument.getAsIntegral());
  }
  if (argument.getKind() == clang::TemplateArgument::StructuralValue)
    return exact_text(lowering, argument.getAsStructuralValue(), argument.getStructuralValueType());
  if (argument.getKind() != clang::TemplateArgument::Declaration) return "";
  if (const auto* object = llvm::dyn_cast<clang::TemplateParamObjectDecl>(argument.getAsDecl()))
    return object_text(lowering, *object);
  const std::string name = declaration_name(lowering, *argument.getAsDecl());
  const clang::QualType type = argument.getParamTypeForDecl();
  if (type->isReferenceType()) return "(" + name + ")";
  const bool decays = argument.getAsDecl()->getType()->isArrayType() && !type->getPointeeType()->isArrayType();
  return decays ? name : "&" + name;
}

}  // namespace

bool deduces_type_of_a_value(const clang::TemplateParameterList& parameters) {
  return llvm::any_of(parameters, [](const clang::NamedDecl* parameter) {
    const auto* value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
    return value != nullptr && value->getType()->getContainedDeducedType() != nullptr;
  });
}

const Type* lower_template_argument(Lowering& lowering, const clang::TemplateArgument& argument, bool needs_type) {
  if (argument.getKind() == clang::TemplateArgument::Type && !has_restrict(argument.getAsType()))
    return lower_type(lowering, argument.getAsType());
  const clang::QualType type = argument.getNonTypeTemplateArgumentType();
  const bool is_number = argument.getKind() == clang::TemplateArgument::Integral && type->isBuiltinType();
  std::string text = value_text(lowering, argument);
  if (text.empty()) {
    llvm::raw_string_ostream out(text);
    argument.print(printing_policy(lowering), out, !is_number);
  }
  const bool shows_type = type.isNull() || type->isReferenceType() || type->isRecordType() || type->isBooleanType() ||
                          type->isSpecificBuiltinType(clang::BuiltinType::Int);
  if (needs_type && !shows_type)
    text = "static_cast<" + spell_in_second_stage(lowering.program, lower_type(lowering, type)) + ">(" + text + ")";
  return lowering.program.types.intern({.kind = TypeKind::Constant, .name = text});
}

std::string template_arguments_text(Lowering& lowering, llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<std::string> parts;
  for (const clang::TemplateArgument& argument : flatten(arguments))
    parts.push_back(spell_in_second_stage(lowering.program, lower_template_argument(lowering, argument, true)));
  return "<" + llvm::join(parts, ", ") + ">";
}

bool has_restrict(clang::QualType type) {
  return type.isRestrictQualified() || (!type->getPointeeType().isNull() && has_restrict(type->getPointeeType()));
}

std::vector<clang::TemplateArgument> flatten(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<clang::TemplateArgument> flat;
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Pack) {
      llvm::append_range(flat, flatten(argument.pack_elements()));
    } else {
      flat.push_back(argument);
    }
  }
  return flat;
}

}  // namespace stagecraft::front
