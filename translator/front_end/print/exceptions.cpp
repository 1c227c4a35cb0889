// `try` in either stage, and the promise of `noexcept`.
#include <llvm/Support/SaveAndRestore.h>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

void note_tried_from(Body& body, std::size_t first) {
  for (Line& line : llvm::drop_begin(body.lines, first)) line.is_tried = true;
}

void print_first_stage_try(Body& body, const Stmt& stmt) {
  const std::size_t first = body.lines.size();
  body.add("try {", stmt.place);
  print_block(body, *stmt.body);
  if (stmt.children.back()->variable == nullptr)
    body.add("} catch (stage::rehearsal) { stage::unreachable();", stmt.place);
  for (const Stmt* handler : stmt.children) {
    const llvm::SaveAndRestore scope(body.visible);
    const Variable* variable = handler->variable;
    const std::string caught =
        variable == nullptr
            ? "..."
            : declaration_text(body.printer, *body.instance.variables.at(variable), name_local(body, *variable));
    body.add("} catch (" + caught + ") {", handler->place);
    print_block(body, *handler->body);
  }
  note_tried_from(body, first);
  body.add("}", stmt.place);
}

void begin_region(Body& body, const std::string& head, const Place& place) {
  body.add(head + " {", place);
  body.add("const stage::region " + take_name(body.visible, "region") + ";", place);
}

void print_attempt(Body& body, const Place& place, llvm::function_ref<void()> print_body) {
  body.printer.headers.insert("stagecraft/first_stage/exceptions.h");
  const llvm::SaveAndRestore scope(body.visible);
  const std::size_t first = body.lines.size();
  const std::string handlers = "stagecraft_handlers_" + std::to_string(first);
  body.add("if (stage::attempt()) {", place);
  begin_region(body, "try", place);
  body.add("const stage::rehearsed " + take_name(body.visible, "rehearsed") + ";", place);
  body.add("stage::may_throw();", place);
  print_body();
  body.add("stage::may_throw();", place);
  note_tried_from(body, first);
  body.add("} catch (stage::rehearsal) {", place);
  body.add("goto " + handlers + ";", place);
  body.add("}", place);
  body.add("} else {", place);
  body.add(handlers + ":", place);
  body.add("stage::engine::reach_handlers();", place);
}

void end_attempt(Body& body, const Place& place) {
  body.add("} else {", place);
  body.add("stage::may_throw();", place);
  body.add("stage::unreachable();", place);
  body.add("}", place);
  body.add("}", place);
}

void print_handler(Body& body, const Stmt& handler, const std::string& opening) {
  const llvm::SaveAndRestore scope(body.visible);
  if (handler.variable == nullptr) {
    begin_region(body, opening + " (stage::catches_all())", handler.place);
  } else {
    // One that catches by value copies what a reference catches.
    const Binding& caught = *body.instance.variables.at(handler.variable);
    const Type* plain =
        caught.is_reference ? caught.shape->plain : body.printer.types.qualified(caught.shape->plain, true);
    const std::string type = plain_text(body.printer, plain);
    begin_region(body, opening + " (stage::catches<" + type + ">())", handler.place);
    body.add(declaration_text(body.printer, caught, name_local(body, *handler.variable)) + " = stage::caught<" + type +
                 ">();",
             handler.place);
    announce_local(body, caught, true);
  }
  print_statements(body, *handler.body);
}

}  // namespace

void print_try(Body& body, const Stmt& stmt) {
  if (!body.instance.second_tries.contains(&stmt)) return print_first_stage_try(body, stmt);
  print_attempt(body, stmt.place, [&] { print_statements(body, *stmt.body); });
  for (const Stmt* handler : stmt.children)
    print_handler(body, *handler, handler == stmt.children.front() ? "if" : "} else if");
  end_attempt(body, stmt.place);
}

void print_function_body(Body& body) {
  const Function& function = body.instance.function();
  if (!body.instance.needs_barrier) return print_statements(body, *function.body);
  print_attempt(body, function.place, [&] { print_statements(body, *function.body); });
  begin_region(body, "if (stage::catches_all())", function.place);
  body.printer.result.headers.insert("exception");
  body.add("stage::raise(\"std::terminate()\");", function.place);
  end_attempt(body, function.place);
}

}  // namespace stagecraft::front
