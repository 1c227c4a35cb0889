// Constants, spelled so that the first-stage compiler reads back the same type and bits.
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <charconv>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

std::string cast_text(const Type* type, const std::string& value) {
  const bool has_scope = type->is(TypeKind::Enum) && !type->name.starts_with("decltype(");
  return "static_cast<" + std::string(has_scope ? "::" : "") + type->name + ">(" + value + ")";
}

std::string integer_text(const Type* type, const llvm::APSInt& value) {
  static const std::map<std::string, std::string> suffixes = {{"int", ""},         {"unsigned", "u"},
                                                              {"long", "L"},       {"unsigned long", "uL"},
                                                              {"long long", "LL"}, {"unsigned long long", "uLL"}};
  if (type->is(TypeKind::Bool)) return value.isZero() ? "false" : "true";
  if (type->name == "char" && value >= ' ' && value <= '~' && value != '\'' && value != '\\') {
    return std::string{'\'', static_cast<char>(value.getExtValue()), '\''};
  }
  constexpr unsigned word = 64;
  if (value.getBitWidth() > word) {
    const auto half = [&](unsigned from) { return std::to_string(value.extractBitsAsZExtValue(word, from)) + "uLL"; };
    return cast_text(type, "static_cast<__uint128_t>(" + half(word) + ") << 64 | " + half(0));
  }
  const auto suffix = suffixes.find(type->name);
  if (suffix == suffixes.end()) {
    const bool is_huge = value.getActiveBits() == word;
    return cast_text(type, is_huge ? std::to_string(value.getZExtValue()) + "uLL" : llvm::toString(value, 10));
  }
  if (!value.isNegative()) return llvm::toString(value, 10) + suffix->second;
  if (!value.isMinSignedValue()) return "(" + llvm::toString(value, 10) + suffix->second + ")";
  return "(" + std::to_string(value.getExtValue() + 1) + suffix->second + " - 1)";
}

template <class Float>
std::string shortest(Float value) {
  std::array<char, 48> buffer{};
  const std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string floating_text(const Type* type, const llvm::APFloat& value) {
  const llvm::APFloat size = llvm::abs(value);
  const std::string suffix = type->name == "float" ? "f" : type->name == "double" ? "" : "l";
  std::string text;
  if (!size.isFinite()) {
    text = size.isNaN() ? "__builtin_nan" + suffix + "(\"\")" : "__builtin_inf" + suffix + "()";
  } else if (suffix == "l") {
    std::array<char, 64> buffer{};
    size.convertToHexString(buffer.data(), 0, false, llvm::APFloat::rmNearestTiesToEven);
    text = buffer.data() + suffix;
  } else {
    text = (suffix == "f" ? shortest(size.convertToFloat()) : shortest(size.convertToDouble())) + suffix;
  }
  return value.isNegative() ? "(-" + text + ")" : text;
}

namespace {

std::string enumerator_text(Lowering& lowering, const clang::EnumDecl& decl, const Type* type,
                            const llvm::APSInt& value) {
  for (const clang::EnumConstantDecl* enumerator : decl.enumerators()) {
    if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value)) return "::" + qualified_name(lowering, *enumerator);
  }
  return integer_text(type, value);
}

/// Whether the test holds for a node of the expression, or of the user's code that computing it may run.
bool reaches(const Lowering& lowering, const clang::Stmt& expr, llvm::function_ref<bool(const clang::Stmt&)> test) {
  bool found = false;
  llvm::SetVector<const clang::Decl*> reached;
  const auto look = [&](const clang::Stmt& node) {
    found |= test(node);
    const clang::Decl* named = nullptr;
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node)) named = name->getDecl();
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&node)) named = member->getMemberDecl();
    if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&node)) named = made->getConstructor();
    if (named == nullptr || is_library(lowering, *named)) return;
    const clang::FunctionDecl* function = named->getAsFunction();
    reached.insert(function != nullptr && function->getDefinition() != nullptr ? function->getDefinition() : named);
  };
  for_each_node(&expr, look);
  for (std::size_t next = 0; next < reached.size() && !found; ++next) for_each_node(*reached[next], look);
  return found;
}

/// Whether computing it may read the name of a function, which each compiler words in its own way.
bool reaches_pretty_function(const Lowering& lowering, const clang::Expr& expr) {
  return reaches(lowering, expr, [&](const clang::Stmt& node) {
    const auto* predefined = llvm::dyn_cast<clang::PredefinedExpr>(&node);
    return predefined != nullptr && predefined->getIdentKind() == clang::PredefinedIdentKind::PrettyFunction &&
           !lowering.ast.getSourceManager().isInSystemMacro(predefined->getLocation());
  });
}

}  // namespace

bool asks_if_constant(const Lowering& lowering, const clang::Stmt& code) {
  return reaches(lowering, code, [](const clang::Stmt& node) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(&node);
    return (choice != nullptr && choice->isConsteval()) || (callee != nullptr && callee->getIdentifier() != nullptr &&
                                                            callee->getName().ends_with("is_constant_evaluated"));
  });
}

Expr* lower_constant(Lowering& lowering, const clang::Expr& expr, bool is_manifestly_constant) {
  if (const auto* string = llvm::dyn_cast<clang::StringLiteral>(&expr)) {
    Expr* literal = make_expr(lowering, ExprKind::Literal, expr);
    llvm::raw_string_ostream out(literal->text);
    string->outputString(out);
    return literal;
  }
  // The value would be that of the default's own place.
  if (lowering.default_use.argument != nullptr && asks_for_its_place(expr)) return nullptr;
  clang::Expr::EvalResult result;
  if (expr.isValueDependent() || !expr.getType()->isScalarType() ||
      !expr.EvaluateAsRValue(result, lowering.ast, is_manifestly_constant) || result.HasSideEffects ||
      result.HasUndefinedBehavior || (!result.Val.isInt() && !result.Val.isFloat())) {
    return nullptr;
  }
  if (lowering.has_pretty_function && !llvm::isa<clang::UnaryExprOrTypeTraitExpr>(expr) &&
      reaches_pretty_function(lowering, expr))
    return nullptr;
  Expr* literal = make_expr(lowering, ExprKind::Literal, expr);
  literal->type = literal->type->unqualified;
  literal->category = Category::Prvalue;
  if (result.Val.isFloat()) {
    literal->text = floating_text(literal->type, result.Val.getFloat());
    return literal;
  }
  const llvm::APSInt& value = result.Val.getInt();
  literal->constant = value.tryExtValue();
  literal->text =
      literal->type->is(TypeKind::Enum)
          ? enumerator_text(lowering, definition_of(*expr.getType()->castAs<clang::EnumType>()), literal->type, value)
          : integer_text(literal->type, value);
  return literal;
}

Expr* enumerator_literal(Lowering& lowering, const clang::EnumConstantDecl& enumerator, const Place& place) {
  Expr* literal = integer_literal(lowering, enumerator.getType(), 0, place);
  literal->constant = enumerator.getInitVal().tryExtValue();
  literal->text = integer_text(literal->type, enumerator.getInitVal());
  return literal;
}

Expr* integer_literal(Lowering& lowering, clang::QualType type, std::uint64_t value, const Place& place) {
  const Type* lowered = lower_type(lowering, type)->unqualified;
  return make_expr(lowering, {.kind = ExprKind::Literal,
                              .type = lowered,
                              .place = place,
                              .text = integer_text(lowered, lowering.ast.MakeIntValue(value, type)),
                              .constant = static_cast<std::int64_t>(value)});
}

}  // namespace stagecraft::front
