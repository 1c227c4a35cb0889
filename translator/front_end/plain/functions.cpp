#include "translator/front_end/plain/functions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringRef.h>

#include "passes/ir/openmp.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

std::string pragma_line(std::string_view text) { return "\n#pragma " + std::string(text) + "\n"; }

bool ends_in_jump(const Stmt& stmt) {
  if (stmt.is(StmtKind::Block)) return !stmt.children.empty() && ends_in_jump(*stmt.children.back());
  return llvm::is_contained({StmtKind::Break, StmtKind::Continue, StmtKind::Return, StmtKind::Goto, StmtKind::Case},
                            stmt.kind);
}

}  // namespace

FunctionWriter::FunctionWriter(const Program& program, const Function& function, PrettyNames pretty_names)
    : ExpressionWriter(program), function_(function), pretty_names_(std::move(pretty_names)) {
  if (function.owner != nullptr && function.owner->is(TypeKind::Closure))
    for (const Variable* capture : function.owner->record->fields)
      taken_.insert(names_[capture] = field_name(*capture));
  for_each_expr_of(function, [this](const Expr& expr) { used_.insert(expr.variable); });
}

const std::string& FunctionWriter::name_of(const Variable& local) {
  std::string& name = names_[&local];
  if (name.empty()) name = take_name(taken_, local.name.empty() ? "unnamed" : local.name);
  return name;
}

cpp::Text FunctionWriter::write_global(const Variable& global) {
  if (global.storage == Storage::Global) return {name_in_second_stage(program, global.name)};
  if (!names_.contains(&global) && global.initializer != nullptr) {
    const std::string text = declaration(global, global.initializer->body->children[0]->value);
    borrowed_ += text + ";\n";
  }
  return {name_of(global)};
}

cpp::Text FunctionWriter::write_function_name(const Expr& name) {
  const cpp::Text text{function_name(name)};
  return name.function->is_overloaded ? cpp::call("static_cast<" + type_name(name.function->type, "&") + ">", {text})
                                      : text;
}

cpp::Text FunctionWriter::write_lambda(const Expr& lambda) {
  const Record& closure = *lambda.type->record;
  if (!is_written_as_struct(closure)) return {name_of_callable(program, closure)};
  std::vector<cpp::Text> captures;
  captures.reserve(lambda.operands.size());
  for (const Expr* value : lambda.operands) captures.push_back(write_loosely(*value));
  return {type_name(lambda.type) + "{" + cpp::comma_list(captures) + "}"};
}

std::optional<cpp::Text> FunctionWriter::write_leaf(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Literal:
      if (!expr.is_pretty_name || !pretty_names_) return cpp::Text{expr.text};
      return cpp::Text{cpp::quoted(pretty_name_of(function_, pretty_names_, expr.place))};
    case ExprKind::Local:
      if (expr.variable == function_.self) return cpp::prefix("*", {"this"});
      return cpp::Text{name_of(*expr.variable)};
    case ExprKind::Global:
      return write_global(*expr.variable);
    case ExprKind::FunctionName:
      return write_function_name(expr);
    case ExprKind::Lambda:
      return write_lambda(expr);
    case ExprKind::Block: {
      const std::string before = contents(*expr.body);
      const std::string value = expr.operands.empty() ? "" : "(" + write(expr.operand()).text + ");\n";
      return cpp::Text{"__extension__({\n" + before + value + "})"};
    }
    case ExprKind::Unsupported:
      return cpp::call("unsupported", {{cpp::quoted(expr.text)}});
    case ExprKind::Call: {
      // The entry may stand after an overload that the source did not see.
      if (!expr.has_later_overload || expr.is_operator || expr.function->is_library) return std::nullopt;
      std::vector<cpp::Text> arguments;
      arguments.reserve(expr.operands.size());
      for (const Expr* argument : expr.operands) arguments.push_back(write(*argument));
      return cpp::call(write_function_name(expr).text, arguments);
    }
    default:
      return std::nullopt;
  }
}

std::string FunctionWriter::declaration(const Variable& variable, const Expr* value) {
  // A constant may have lost its uses to literals.
  std::string text = used_.contains(&variable) ? "" : "__attribute__((unused)) ";
  if (variable.alignment != 0) text += "__attribute__((aligned(" + std::to_string(variable.alignment) + "))) ";
  if (variable.storage == Storage::StaticLocal) text += variable.is_thread_local ? "thread_local " : "static ";
  text += type_name(variable.type, name_of(variable));
  if (value == nullptr) return text;
  if (value->original != nullptr) value = value->original;
  if (value->is(ExprKind::List)) return text + " = " + write_direct_initializer(*value);
  if (!value->is(ExprKind::Construct) || (is_plain_copy(*value) && value->is_implicit))
    return text + " = " + write_loosely(*value).as_argument();
  if (value->operands.empty() || value->type->is(TypeKind::Array))
    return value->is_zeroed ? text + " = " + write(*value).text : text;
  // `T x(U(y))` would declare a function.
  const Expr* first = value->operands[0];
  while (first->is(ExprKind::Materialize) || (first->is(ExprKind::Cast) && first->is_implicit))
    first = first->operands[0];
  const bool may_be_vexing = first->is(ExprKind::Construct) || first->is(ExprKind::Zero);
  return text + (may_be_vexing ? " = " + write(*value).text : write_direct_initializer(*value));
}

std::string FunctionWriter::loop(const Stmt& loop) {
  if (llvm::is_contained(loop.pragmas, ir::openmp_block)) return block(*loop.body);
  std::string before;
  std::string start;
  const bool has_own_start = loop.children.size() == 1 && loop.children[0]->value != nullptr;
  for (const Stmt* child : loop.children) (has_own_start ? start : before) += statement(*child);
  std::string inside;
  for (llvm::StringRef pragma : llvm::concat<const std::string>(loop.pragmas, loop.hints)) {
    if (llvm::is_contained({ir::openmp_loop, ir::openmp_inner_loop}, std::string_view(pragma))) continue;
    std::string& where = pragma.consume_front(ir::inside_loop) ? inside : before;
    where += pragma_line(pragma);
  }
  const std::string test = loop.value != nullptr ? write_loosely(*loop.value).text : "";
  const std::string step = loop.step != nullptr ? write(*loop.step).text : "";
  const std::string body = "{\n" + inside + contents(*loop.body) + "}";
  std::string text =
      "for (" + (start.empty() ? ";" : llvm::StringRef(start).rtrim().str()) + " " + test + "; " + step + ") " + body;
  if (loop.is(StmtKind::DoWhile)) text = "do " + body + " while (" + test + ");";
  if (loop.is(StmtKind::While) && start.empty() && step.empty() && !test.empty()) text = "while (" + test + ") " + body;
  return loop.children.size() > (has_own_start ? 1U : 0U) ? "{\n" + before + text + "\n}" : before + text;
}

/// A local is returned by its name where the source does so, since that decides what is moved and elided.
std::string FunctionWriter::returned(const Expr& value) {
  if (value.original != nullptr) return returned(*value.original);
  if (!value.is(ExprKind::Construct) || !value.function->is_copy_or_move || !value.is_implicit)
    return write_loosely(value).text;
  const Expr& source = value.operand();
  if (source.is(ExprKind::Move) && source.is_implicit) return write(source.operand()).text;
  const bool would_move = source.is(ExprKind::Local) && source.variable->storage != Storage::Capture &&
                          !source.variable->type->is(TypeKind::Reference) && !source.variable->type->is_read_only();
  return would_move ? write(value).text : write_loosely(value).text;
}

std::string FunctionWriter::statement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Block:
      return stmt.static_local != nullptr ? statement(*stmt.static_local) : block(stmt) + "\n";
    case StmtKind::Declare:
      return declaration(*stmt.variable, stmt.value) + ";\n";
    case StmtKind::Evaluate: {
      const cpp::Text text = write(*stmt.value);
      if (text.text.starts_with(ir::openmp_declaration)) return "";
      if (text.text.starts_with(ir::openmp_start)) return pragma_line(text.text.substr(1));
      if (is_pragma(*stmt.value)) return "\n" + text.text + "\n";
      // `T(x);` would declare x.
      return (starts_with_construction(*stmt.value) ? cpp::call("static_cast<void>", {text}) : text).text + ";\n";
    }
    case StmtKind::If: {
      std::string text = "if (" + write_loosely(*stmt.value).text + ") ";
      text += block(*stmt.body);
      if (stmt.otherwise == nullptr) return text + "\n";
      return text + " else " +
             (stmt.otherwise->is(StmtKind::If) ? statement(*stmt.otherwise) : block(*stmt.otherwise) + "\n");
    }
    case StmtKind::While:
    case StmtKind::DoWhile:
      return loop(stmt) + "\n";
    case StmtKind::Switch: {
      const std::string head = "switch (" + write(*stmt.value).text + ") ";
      return head + block(*stmt.body) + "\n";
    }
    case StmtKind::Case:
      if (stmt.value == nullptr) return "default:\n";
      return "case " + stmt.value->text + (stmt.step != nullptr ? " ... " + stmt.step->text : "") + ":\n";
    case StmtKind::Break:
      return "break;\n";
    case StmtKind::Continue:
      return "continue;\n";
    case StmtKind::Return:
      return stmt.value != nullptr ? "return " + returned(*stmt.value) + ";\n" : "return;\n";
    case StmtKind::Goto:
      return "goto " + stmt.text + ";\n";
    case StmtKind::Label:
      return stmt.text + ":\n";
    case StmtKind::Try: {
      std::string text = "try " + block(*stmt.body);
      for (const Stmt* handler : stmt.children) text += statement(*handler);
      return text + "\n";
    }
    case StmtKind::Catch:
      break;
  }
  const Variable* caught = stmt.variable;
  const std::string head =
      caught == nullptr ? "..." : type_name(caught->type, used_.contains(caught) ? name_of(*caught) : "");
  return " catch (" + head + ") " + block(*stmt.body);
}

std::string FunctionWriter::contents(const Stmt& stmt) {
  const auto end_scope = llvm::make_scope_exit([this, outer = taken_] {
    taken_ = outer;
    for (const auto& [variable, name] : names_)
      if (variable->storage == Storage::StaticLocal) taken_.insert(name);
  });
  if (!stmt.is(StmtKind::Block) || stmt.static_local != nullptr) return statement(stmt);
  std::string text;
  const Stmt* previous = nullptr;
  for (const Stmt* child : stmt.children) {
    if (child->is(StmtKind::Case) && previous != nullptr && !ends_in_jump(*previous) &&
        text.find(":\n") != std::string::npos)
      text += "__attribute__((fallthrough));\n";
    text += statement(*(previous = child));
  }
  return text.ends_with(":\n") ? text + ";\n" : text;
}

std::string FunctionWriter::parameters(const std::vector<const Expr*>& defaults) {
  std::vector<cpp::Text> parts;
  for (const auto& [index, parameter] : llvm::enumerate(function_.parameters)) {
    parts.push_back({type_name(parameter->type, used_.contains(parameter) ? name_of(*parameter) : "")});
    if (index < defaults.size() && defaults[index] != nullptr)
      parts.back().text += " = " + write_loosely(*defaults[index]).as_argument();
  }
  if (function_.type != nullptr && function_.type->is_variadic) parts.push_back({"..."});
  return cpp::call("", parts).text;
}

std::string FunctionWriter::initializers() {
  std::vector<cpp::Text> parts;
  for (const Initializer& initializer : function_.initializers) {
    if (!initializer.is_written) continue;
    const std::string target =
        initializer.field != nullptr ? initializer.field->name : type_name(initializer.value->type);
    parts.push_back({target + write_direct_initializer(*initializer.value)});
  }
  return parts.empty() ? "" : " : " + cpp::comma_list(parts);
}

std::string FunctionWriter::statements() {
  const std::string text = contents(*function_.body);
  return borrowed_ + text;
}

}  // namespace stagecraft::front
