// `try` and its handlers.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include "passes/emit/function_printer.h"
#include "passes/emit/objects.h"

namespace stagecraft::emit {

/// A std::optional is declared outside the `try`, so unwinding would not end the life of what the body put into it.
void FunctionPrinter::print_unwinder(const Statements& body) {
  // An object that is built last is safe: if that throws, there is none.
  llvm::ArrayRef<Statement> risky = body;
  while (risky.back().kind == structure::Kind::Assign &&
         expressions_.access(risky.back().value) == structure::Access::None)
    risky = risky.drop_back();
  if (risky.back().kind == structure::Kind::Assign) risky = risky.drop_back();

  llvm::SmallSetVector<LocalId, 4> held;
  structure::for_each_statement(risky, [&](const Statement& statement) {
    const std::uint32_t slot = slot_of(expressions_, statement, ir::Opcode::Construct);
    if (slot != ir::none && storage_[slot] == Storage::Optional) held.insert(local_of_slot(expressions_, slot));
  });
  // One that has no name yet is declared inside.
  held.remove_if([&](LocalId local) { return !bindings_.locals.contains(local); });
  if (held.empty()) return;

  std::string resets;
  for (const LocalId local : llvm::reverse(held)) resets += bindings_.locals.at(local) + ".reset(); ";
  spelling_.need_header("exception");
  const std::string unwind = names_->take("unwind");
  const std::string type = names_->take("Unwinder");
  add("const auto " + unwind + " = [&] { " + resets + "};");
  add("struct " + type + " {");
  ++depth_;
  add("decltype(" + unwind + ")& call;");
  add("int thrown = std::uncaught_exceptions();");
  add("~" + type + "() { if (std::uncaught_exceptions() > thrown) call(); }");
  --depth_;
  add("} " + names_->take("unwinder") + "{" + unwind + "};");
}

void FunctionPrinter::print_handler_head(const Statement& handler) {
  const Statement& opening = handler.body[0];
  const LocalId local = opening.variable;
  const TypeId pointer = expressions_[opening.value].type;
  const auto add_head = [&](const std::string& declaration) {
    lines_.push_back({depth_ - 1, "} " + caption(handler, "catch (" + declaration + ")") + " {", opening.place});
  };
  spelling_.move_to(opening.place);
  if (pointer == ir::builtin::Void) return add_head("...");
  const TypeId caught = module_.types[pointer].element;
  if (local == ir::none) return add_head(spelling_.declare(caught, "&"));

  const bool is_declared = declared_by(opening) != ir::none;
  if (is_declared && declarations_.locals.lookup(local).writes == 1) {
    bindings_.references.insert(local);
    bindings_.locals[local] = names_->take(expressions_.name(local).empty() ? "error" : expressions_.name(local));
    return add_head(spelling_.declare(caught, "& " + bindings_.locals[local]));
  }
  const std::string name = names_->take("error");
  add_head(spelling_.declare(caught, "& " + name));
  spelling_.need_header("memory");
  add((is_declared ? declaration(local) : bindings_.locals.at(local)) + " = std::addressof(" + name + ");");
}

void FunctionPrinter::print_try(const Statement& statement) {
  if (spelling_.is_c()) spelling_.refuse_in_c("'try'", "report the failure through a result instead");
  add(caption(statement, "try") + " {", statement.place);
  ++depth_;
  for (const Statement& arm : statement.body) {
    const std::size_t scope = names_->open_scope();
    if (&arm == statement.body.data())
      print_unwinder(arm.body);
    else
      print_handler_head(arm);
    print_sequence(arm.body);
    names_->close_scope(scope);
  }
  --depth_;
  add("}");
}

}  // namespace stagecraft::emit
