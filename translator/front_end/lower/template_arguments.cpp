// Template arguments, spelled so that they select the same specialization wherever they are written.
#include <clang/AST/DeclTemplate.h>

#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

std::string number_text(const llvm::APSInt& value) {
  constexpr unsigned widest_literal = 64;
  if (value.getBitWidth() == widest_literal && value.isSigned() && value.isMinSignedValue())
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
  if (arguments == nullptr) return name;
  std::vector<std::string> parts;
  for (const clang::TemplateArgument& argument : flatten(arguments->asArray()))
    parts.push_back(spell_in_second_stage(lowering.program, lower_template_argument(lowering, argument, true)));
  return name + "<" + llvm::join(parts, ", ") + ">";
}

/// Empty where Clang's own spelling serves.
std::string value_text(Lowering& lowering, const clang::TemplateArgument& argument) {
  if (argument.getKind() == clang::TemplateArgument::Integral) {
    const clang::QualType type = argument.getIntegralType();
    const bool is_printable = type->isCharType() && argument.getAsIntegral() >= ' ' && argument.getAsIntegral() <= '~';
    return !type->isBuiltinType() || type->isBooleanType() || is_printable ? "" : number_text(argument.getAsIntegral());
  }
  if (argument.getKind() != clang::TemplateArgument::Declaration ||
      llvm::isa<clang::TemplateParamObjectDecl>(argument.getAsDecl()))
    return "";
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
  if (argument.getKind() == clang::TemplateArgument::Type) return lower_type(lowering, argument.getAsType());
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
