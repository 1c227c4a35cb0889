#include "translator/front_end/print/whole.h"

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

/// Whether a local is only ever read or assigned by its name, so that no call can change it.
bool is_never_lent(const Function& function, const Variable& local) {
  bool is_lent = local.type->is_reference() || local.storage == Storage::Capture;
  const auto look = [&](const Expr& expr) {
    const bool only_names = expr.is(ExprKind::Load) || expr.is(ExprKind::Assign) || expr.is(ExprKind::Increment);
    for (const Expr* operand : llvm::drop_begin(expr.operands, only_names ? 1 : 0))
      is_lent |= operand->variable == &local;
  };
  for_each_stmt(*function.body, [&](const Stmt& stmt) {
    is_lent |= stmt.is(StmtKind::Declare) && stmt.variable->type->is_reference() && mentions(*stmt.value, local);
    for (const Expr* root : {stmt.value, stmt.step})
      if (root != nullptr) for_each_expr(*root, look);
  });
  return !is_lent;
}

class WholeWriter {
 public:
  WholeWriter(const Program& program, const Function& function, const Expr& root)
      : program_(program), function_(function), root_(root) {}

  Text write(Expr& expr) {
    if (is_leaf(expr)) {
      leaves.push_back(&expr);
      return {"$" + std::to_string(leaves.size() - 1)};
    }
    std::vector<Text> parts;
    for (Expr* operand : expr.operands)
      if (!operand->is_default_argument) parts.push_back(write(*operand));
    return expr.kind < ExprKind::Call ? write_operator(expr, parts) : write_operation(expr, parts);
  }

  std::vector<Expr*> leaves;
  bool has_spelling = true;

 private:
  bool is_leaf(const Expr& expr) const {
    if (expr.is(ExprKind::Load) && expr.operand().is(ExprKind::Local)) {
      const Variable& local = *expr.operand().variable;
      return local.is_static || (is_never_lent(function_, local) && !is_assigned_here(local));
    }
    return expr.is(ExprKind::Literal) || expr.is(ExprKind::Local) || expr.is(ExprKind::Global) ||
           expr.is(ExprKind::FunctionName) || expr.type->is(TypeKind::Closure) ||
           (expr.is(ExprKind::Zero) && expr.type->is_scalar());
  }

  bool is_assigned_here(const Variable& local) const {
    bool found = false;
    for_each_expr(root_, [&](const Expr& expr) {
      found |= (expr.is(ExprKind::Assign) || expr.is(ExprKind::Increment)) && expr.operand().variable == &local;
    });
    return found;
  }

  std::string name_of(const Type* type) {
    const std::string name = spell_in_second_stage(program_, type->plain);
    has_spelling &= name.find_first_of("$@") == std::string::npos &&
                    !any_part(type->plain, [](const Type* part) { return part->is(TypeKind::Closure); });
    return name;
  }

  /// The lowering has put a conversion's operand in its place, so the cast says no more than the source did.
  Text cast(const Expr& expr, const char* reference, const Text& operand) {
    const std::string type = name_of(expr.type) + reference;
    if (!expr.text.empty()) return call(expr.text + "<" + type + ">", {operand});
    return expr.type->is_arithmetic() && *reference == '\0' ? call("static_cast<" + type + ">", {operand})
                                                            : prefix("(" + type + ")", operand);
  }

  Text write_operator(const Expr& expr, const std::vector<Text>& parts) {
    switch (expr.kind) {
      case ExprKind::Member:
        return {parts[0].at(Precedence::Postfix) + "." + expr.variable->name};
      case ExprKind::Subscript:
        return apply_operator("[]", false, parts);
      case ExprKind::Deref:
        return prefix("*", parts[0]);
      case ExprKind::AddressOf:
        return expr.operand().type->is_class() ? call("__builtin_addressof", parts) : prefix("&", parts[0]);
      case ExprKind::Convert:
        return cast(expr, "", parts[0]);
      case ExprKind::Cast:
        return expr.is_implicit ? parts[0] : cast(expr, expr.category == Category::Xvalue ? "&&" : "&", parts[0]);
      case ExprKind::Move:
        return call("std::move", parts);
      case ExprKind::Materialize:
        return expr.is_cast_to_lvalue ? call("static_cast<" + name_of(expr.type) + "&>", parts) : parts[0];
      case ExprKind::Discard:
        return call("static_cast<void>", parts);
      case ExprKind::Load:
        return expr.type->is_scalar() ? cast(expr, "", parts[0]) : parts[0];
      case ExprKind::Decay:
        return parts[0];
      case ExprKind::Conditional:
        return {parts[0].at(Precedence::Or) + " ? " + parts[1].as_argument() + " : " + parts[2].as_argument(),
                Precedence::Assignment};
      default:
        return apply_operator(expr.text, expr.is_postfix, parts);
    }
  }

  Text write_call(const Expr& expr, const std::vector<Text>& parts) {
    const Function& callee = *expr.function;
    has_spelling &= !callee.is_intrinsic;
    if (expr.is_operator && (callee.is_library || callee.owner != nullptr || callee.name == callee.qualified_name))
      return apply_operator(expr.text, expr.is_postfix, parts);
    if (callee.self == nullptr) return call(second_stage_name(program_, expr), parts);
    return call(parts[0].at(Precedence::Postfix) + "." + second_stage_name(program_, expr),
                {parts.begin() + 1, parts.end()});
  }

  Text write_operation(const Expr& expr, const std::vector<Text>& parts) {
    switch (expr.kind) {
      case ExprKind::Call:
        return write_call(expr, parts);
      case ExprKind::IndirectCall:
        return apply_operator("()", false, parts);
      case ExprKind::Choice:
        return call("static_cast<" + name_of(expr.type) + ">", {call("std::" + expr.text, parts)});
      case ExprKind::Construct:
      case ExprKind::Zero:
        if (expr.is_braced && parts.size() == 1) return {name_of(expr.type) + parts[0].text};
        return expr.type->is(TypeKind::Array) ? Text{"{}"} : call(name_of(expr.type), parts);
      case ExprKind::List:
      case ExprKind::InitializerList: {
        const std::string member = expr.variable != nullptr && !parts.empty() ? "." + expr.variable->name + " = " : "";
        const bool is_named = expr.is(ExprKind::List) && !expr.type->is(TypeKind::Array);
        return {(is_named ? name_of(expr.type) : "") + "{" + member + comma_list(parts) + "}"};
      }
      case ExprKind::New:
        has_spelling &= !expr.is_array && expr.placement == 0;
        return {keyword_of(expr) + name_of(expr.type->element) + (parts.empty() ? "" : call("", parts).text),
                Precedence::Unary};
      case ExprKind::Delete:
        return prefix(keyword_of(expr), parts[0]);
      case ExprKind::Throw:
        return {parts.empty() ? "throw" : "throw " + parts[0].as_argument(), Precedence::Assignment};
      default:
        has_spelling = false;
        return {};
    }
  }

  const Program& program_;
  const Function& function_;
  const Expr& root_;
};

}  // namespace

bool make_whole(Program& program, const Function& function, Expr& root) {
  Expr& original = program.expressions.emplace_back(root);
  WholeWriter writer(program, function, original);
  const std::string text = writer.write(original).as_argument();
  const bool is_bare_list =
      original.is(ExprKind::InitializerList) ||
      (original.type->is(TypeKind::Array) && !original.is_glvalue() && !has_visible_moves(original.type));
  if (!writer.has_spelling || is_bare_list) return false;
  root = {.kind = ExprKind::Builtin,
          .type = original.type,
          .category = original.category,
          .place = original.place,
          .operands = std::move(writer.leaves),
          .text = text,
          .is_effect = true,
          .has_side_effects = true,
          .original = &original};
  root.ends_statement = true;
  return true;
}

}  // namespace stagecraft::front
