// A `static` local of an entry whose initializer names locals. It moves into a lambda at the top of the body, which
// takes those locals, so that it exists once however often its declaration is unrolled. Its name becomes a reference to
// it.
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/llvm_versions.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/mutability.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {

Stmt* declare_first_call_static(Lowering& lowering, const clang::VarDecl& decl) {
  const Marked marked = read_marks(lowering, decl.getType());
  if (!lowering.function->is_entry || marked.is_static || lowering.variables.contains(&decl)) return nullptr;
  bool can_move = true;
  bool uses_object = false;
  bool names_such_a_static = false;
  llvm::SetVector<const clang::VarDecl*> locals;
  for_each_node(decl.getInit(), [&](const clang::Stmt& node) {
    can_move &= !llvm::isa<clang::PredefinedExpr, clang::SourceLocExpr, clang::LambdaExpr, clang::StmtExpr>(node);
    uses_object |= llvm::isa<clang::CXXThisExpr>(node);
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    if (name == nullptr || name->getDecl()->getParentFunctionOrMethod() == nullptr) return;
    const auto* local = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
    can_move &= local != nullptr && local != &decl && !local->getType()->isVariablyModifiedType();
    if (!can_move) return;
    locals.insert(local);
    names_such_a_static |= local->isStaticLocal() && lower_variable(lowering, *local).storage == Storage::Local;
  });
  // A copy would not last as long as a pointer to it.
  for (const clang::VarDecl* local : locals)
    can_move &= !lower_variable(lowering, *local).is_static || decl.getType()->isArithmeticType() ||
                decl.getType()->isEnumeralType();
  if (!can_move || (!depends_on_first_call(decl) && !names_such_a_static)) return nullptr;

  TypeTable& types = lowering.program.types;
  const Place place = place_of(lowering, decl.getLocation());
  std::vector<Expr*> arguments;
  std::vector<std::string> parameters;
  std::vector<std::string> holes;
  for (const clang::VarDecl* local : locals) {
    holes.push_back("$" + std::to_string(arguments.size()));
    Variable& given = lower_variable(lowering, *local);
    Expr* argument = name_variable(lowering, given, place);
    // A static_ has no address that the second stage could write through.
    const bool is_copied = given.is_static && argument->type->is_scalar();
    const Type* taken = is_copied ? types.qualified(argument->type, true) : types.reference_to(argument->type);
    if (is_copied)
      argument = make_expr(
          lowering, {.kind = ExprKind::Load, .type = taken->unqualified, .place = place, .operands = {argument}});
    arguments.push_back(argument);
    parameters.push_back(spell_in_second_stage(lowering.program, taken, given.name));
  }

  const std::string name = decl.getNameAsString();
  Variable& maker = make_variable(
      lowering, {.name = name + "_from_line_" + std::to_string(place.line) + "_" + std::to_string(++lowering.loops),
                 .type = marked.type->plain});
  llvm::raw_string_ostream out(maker.declaration);
  clang::PrintingPolicy policy = printing_policy(lowering);
  print_canonical_types(policy);
  out << "const auto " << maker.name << " = [" << (uses_object ? "this" : "") << "](" << llvm::join(parameters, ", ")
      << ") -> auto& { ";
  decl.print(out, policy);
  out << "; return " << name << "; };";

  const Type* type = marked.type->plain->referred();
  Variable& reference = make_variable(lowering, {.name = name, .type = types.reference_to(type), .place = place});
  lowering.variables[&decl] = &reference;
  Expr* value = make_expr(lowering, {.kind = ExprKind::Builtin,
                                     .type = type,
                                     .category = Category::Lvalue,
                                     .place = place,
                                     .operands = std::move(arguments),
                                     .text = maker.name + "(" + llvm::join(holes, ", ") + ")",
                                     .variable = &maker,
                                     .is_effect = true,
                                     .is_late = true,
                                     .has_side_effects = true});
  return make_stmt(lowering, {.kind = StmtKind::Declare, .place = place, .value = value, .variable = &reference});
}

}  // namespace stagecraft::front
