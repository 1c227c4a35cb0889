// Statements and local declarations. They stay as they are, so scopes and destructors need no work.
#include <llvm/ADT/ScopeExit.h>

#include <algorithm>

#include "translator/front_end/print/printer.h"
#include "translator/front_end/stages/solver.h"

namespace stagecraft::front {
namespace {

void print_stmt(Body& body, const Stmt& stmt);

/// The names that are declared until it ends are then free again.
auto open_scope(Body& body) {
  return llvm::make_scope_exit([&body, outer = body.visible]() mutable { body.visible = std::move(outer); });
}

const Binding& binding_of(const Body& body, const Stmt& declaration) {
  return *body.instance.variables.at(declaration.variable);
}

bool is_uninitialized(const Stmt& declaration) {
  const Expr* value = declaration.value;
  if (value == nullptr) return true;
  const Type* type = value->type->innermost();
  return value->is(ExprKind::Construct) && value->operands.empty() && !value->is_zeroed &&
         value->function->is_implicit && value->function->callbacks.empty() &&
         (type->record == nullptr || (type->record->is_trivial && type->record->defaults->initializers.empty())) &&
         (type->record != nullptr || type->has(Trait::Array));
}

/// A helper that takes a cell out of a container only to return it has no name for what the cell holds.
bool only_passes_cell_on(const Body& body, const Stmt& declaration) {
  const Expr* value = declaration.value;
  if (value == nullptr || !value->is(ExprKind::Load) || body.instance.signature.is_outlined ||
      body.fact(value->operand()).mode != Mode::Library)
    return false;
  bool has_other_use = false;
  for_each_stmt(*body.instance.function().body, [&](const Stmt& stmt) {
    const bool is_returned = stmt.is(StmtKind::Return) && stmt.value != nullptr && stmt.value->is(ExprKind::Load);
    for (const Expr* root : {stmt.value, stmt.step})
      has_other_use |= root != nullptr && !is_returned && mentions(*root, *declaration.variable);
  });
  return !has_other_use;
}

bool is_named_by_initializer(const Binding& binding, const Stmt& declaration) {
  return is_second(binding.shape) && !binding.is_reference && binding.shape->element->is_scalar() &&
         declaration.value != nullptr;
}

/// Without its semicolon.
std::string bare_declaration(Body& body, const Stmt& stmt) {
  Printer& printer = body.printer;
  const Binding& binding = binding_of(body, stmt);
  const std::string name = name_local(body, *stmt.variable);
  const std::string declared = declaration_text(printer, binding, name);
  if (stmt.value == nullptr) return declared + (is_second(binding.shape) ? " = stage::uninitialized" : "");
  const Expr& value = *stmt.value;
  if (is_second(binding.shape) && mentions(value, *stmt.variable)) {
    if (!value.type->has(Trait::Callable) && !is_trivial_at_run_time(printer, value.type))
      throw InputError(stmt.place,
                       "the initializer of " + binding.name + " mentions it; declare it first, and then assign it");
    body.add(declared + " = stage::uninitialized;", stmt.place);
    return binary({name}, "=", print_value(body, value)).text;
  }
  if (is_named_by_initializer(binding, stmt) && !only_passes_cell_on(body, stmt)) {
    const std::string type = value.type->is_arithmetic() && !value.is(ExprKind::Load)
                                 ? ""
                                 : "<" + plain_text(printer, value.type->bare()) + ">";
    return declared + " = " +
           call("stage::named" + type, {string_literal(stmt.variable->name), print_unlifted(body, value)}).text;
  }
  if (binding.is_reference) return declared + " = " + print_value(body, value).as_argument();
  const bool is_array = binding.shape->is(TypeKind::Array);
  if (is_array && body.fact(value).crossing == Crossing::Convert) {
    body.add(declared + ";", stmt.place);
    notice_crossing(printer, binding.shape);
    return call("stage::assign", {{name}, print_uncrossed(body, value)}).text;
  }
  const bool is_default = value.is(ExprKind::Construct) && value.operands.empty() && !is_second(binding.shape);
  if (is_array || is_default || (value.is(ExprKind::List) && !is_second(binding.shape))) {
    const std::string initializer = print_initializer(body, value);
    return declared + (initializer.starts_with('(') ? " = " : "") + initializer;
  }
  return declared + " = " + print_loose(body, without_widening(body, value)).as_argument();
}

std::string declaration(Body& body, const Stmt& stmt) {
  return as_suspect(body, stmt.variable, stmt.value, bare_declaration(body, stmt));
}

void note_variable(Line& line, const Body& body, const Binding& binding) {
  if (is_second(binding.shape) || binding.is_reference) return;
  const Variable& variable = *binding.variable;
  line.declares = {variable.name, body.names.at(&variable), 0, variable.place, variable.to_dyn};
}

void print_if(Body& body, const Stmt& stmt) {
  const Stmt* rest = &stmt;
  for (std::string opening = "if ("; rest != nullptr && rest->is(StmtKind::If);
       rest = rest->otherwise, opening = "} else if (") {
    body.add(opening + print_condition(body, *rest->value).text + ") {", rest->place);
    print_block(body, *rest->body);
  }
  if (rest != nullptr) {
    body.add("} else {", rest->place);
    print_block(body, *rest);
  }
  body.add("}", stmt.place);
}

/// Calls `visit` on the cases that belong to the switch around `stmt`.
template <class Visit>
void for_each_case(const Stmt& stmt, const Visit& visit) {
  if (stmt.is(StmtKind::Case)) visit(stmt);
  if (stmt.is(StmtKind::Switch)) return;
  for (const Stmt* child : stmt.children) for_each_case(*child, visit);
  if (stmt.body != nullptr) for_each_case(*stmt.body, visit);
  if (stmt.otherwise != nullptr) for_each_case(*stmt.otherwise, visit);
}

void print_switch(Body& body, const Stmt& stmt) {
  Text value = print_value(body, *stmt.value);
  if (body.is_second(*stmt.value)) {
    std::vector<Text> cases;
    std::vector<Text> ranges;
    bool has_range = false;
    for_each_case(*stmt.body, [&](const Stmt& label) {
      if (label.value == nullptr) return;
      has_range |= label.step != nullptr;
      cases.push_back({label.value->text});
      ranges.push_back(
          {"{" + label.value->text + ", " + (label.step != nullptr ? label.step : label.value)->text + "}"});
    });
    value = call(has_range ? "stage::choose_range" : "stage::choose",
                 {value, {"{" + comma_list(has_range ? ranges : cases) + "}"}});
  }
  body.add("switch (" + value.text + ") {", stmt.place);
  print_block(body, *stmt.body);
  body.add("}", stmt.place);
}

/// A jump into it would pass the declaration of an object around it.
bool is_jumped_into(const Stmt& loop) {
  bool found = false;
  for_each_case(loop, [&](const Stmt& /*label*/) { found = true; });
  for_each_stmt(loop, [&](const Stmt& stmt) { found |= stmt.is(StmtKind::Label); });
  return found;
}

/// The declaration of the object that lives around a loop whose trips are marked, or nothing.
std::string loop_guard(Body& body, const Stmt& loop, const std::string& name) {
  const LoopFact& fact = body.instance.loops.at(&loop);
  if (is_jumped_into(loop) || fact.is_second) return "";
  if (loop.is_rolled) return (loop.has_lanes ? "stage::in_lanes " : "stage::rolled ") + name + ";";
  if (!fact.is_counted) return "";
  body.printer.result.watched_loops.insert(loop.loop_number);
  return "stage::unrolled " + name + "(" + std::to_string(loop.loop_number) + ");";
}

bool fits_in_header(const Body& body, const Stmt& loop) {
  if (loop.children.size() != 1) return loop.children.empty();
  const Stmt& first = *loop.children[0];
  if (!first.is(StmtKind::Declare)) return first.is(StmtKind::Evaluate);
  return first.value != nullptr && binding_of(body, first).shape->plain->is_scalar() && first.variable->alignment == 0;
}

void print_loop(Body& body, const Stmt& loop) {
  const auto scope = open_scope(body);
  const std::string name = take_name(body.visible, "loop");
  const std::string guard = loop_guard(body, loop, name);
  const LoopFact& fact = body.instance.loops.at(&loop);
  std::vector<std::string> pragmas = loop.pragmas;
  if (fact.is_second) llvm::append_range(pragmas, loop.hints);
  const bool has_own_start = fits_in_header(body, loop) &&
                             (pragmas.empty() || loop.children.empty() || !loop.children[0]->value->has_side_effects);
  const bool has_budget = fact.is_budgeted && !fact.is_second && !is_jumped_into(loop);
  const bool needs_block = !guard.empty() || !has_own_start || has_budget;
  if (needs_block) body.add("{", loop.place);
  if (!has_own_start) {
    for (const Stmt* child : loop.children) print_stmt(body, *child);
  }
  if (!guard.empty()) body.add(guard, loop.place);
  if (has_budget) {
    body.printer.result.watched_loops.insert(loop.loop_number | over_budget);
    body.add("const stage::budget " + take_name(body.visible, "budget") + "(" + std::to_string(loop.loop_number) + ");",
             loop.place);
  }
  for (const std::string& pragma : pragmas)
    body.add(call("stage::keep_loop", {string_literal(pragma)}).text + ";", loop.place);

  const Stmt* first = has_own_start && !loop.children.empty() ? loop.children[0] : nullptr;
  const std::string start = first == nullptr               ? ""
                            : first->is(StmtKind::Declare) ? declaration(body, *first)
                                                           : print_value(body, *first->value).text;
  const std::string test = loop.value != nullptr ? print_condition(body, *loop.value).text : "";
  if (loop.is(StmtKind::DoWhile)) {
    body.add("do {", loop.place);
  } else if (first == nullptr && loop.step == nullptr && !test.empty()) {
    body.add("while (" + test + ") {", loop.place);
  } else {
    body.add(
        "for (" + start + "; " + test + "; " + (loop.step != nullptr ? print_value(body, *loop.step).text : "") + ") {",
        loop.place);
  }
  if (first != nullptr && first->is(StmtKind::Declare))
    note_variable(body.lines.back(), body, binding_of(body, *first));
  print_block(body, *loop.body, guard.empty() ? "" : name + ".trip();");
  body.add(loop.is(StmtKind::DoWhile) ? "} while (" + test + ");" : "}",
           loop.is(StmtKind::DoWhile) ? loop.value->place : loop.place);
  if (needs_block) body.add("}", loop.place);
}

/// Whether destroying some local could write another.
bool has_meddling_destructor(const Instance& instance) {
  return std::ranges::any_of(instance.variables, [](const auto& entry) {
    const Type* type = entry.second->shape->plain->innermost();
    const bool has_no_destructor = type->is_view || (type->is(TypeKind::Record) && type->record->is_trivial);
    return entry.first->storage == Storage::Local && type->is_class() && !has_no_destructor &&
           (may_hold_pointers(type) || destruction_effect(type) != nullptr);
  });
}

void print_return(Body& body, const Stmt& stmt) {
  if (stmt.value == nullptr) return body.add("return;", stmt.place);
  const Expr& value = *stmt.value;
  if (body.instance.signature.is_outlined && !value.is_glvalue() && has_visible_moves(value.type))
    body.add("stage::keep_apart(" + std::to_string(++body.returns) + ");", stmt.place);
  // A local is returned by its name, so that it is not moved where the plain build does not move it.
  const Expr* source = value.is(ExprKind::Construct) && value.function->is_copy_or_move && value.operands.size() == 1
                           ? &value.operand()
                           : nullptr;
  if (source != nullptr && source->is(ExprKind::Move) && source->operand().is(ExprKind::Local)) {
    const Binding& local = *body.fact(source->operand()).binding;
    const bool is_own = local.variable->storage == Storage::Local && !local.is_reference &&
                        (source->is_implicit || !has_visible_moves(value.type));
    if (is_own && local.shape->unqualified == body.instance.result->shape->unqualified)
      return body.add("return " + body.names.at(local.variable) + ";", stmt.place);
  }
  const bool is_exact = body.instance.result->is_reference;
  // Without its copy, a name would be moved from.
  const bool is_copied = source != nullptr && source->category == Category::Lvalue && has_visible_moves(value.type);
  Text text = is_exact || is_copied ? print_value(body, value) : print_loose(body, without_widening(body, value));
  // A scalar is copied before the destructors run. Its cell is a class, whose copy would be elided.
  if (value.type->is_scalar() && !is_exact && body.is_second(value) && text.holding != Holding::Value &&
      has_meddling_destructor(body.instance)) {
    text = call("stage::load", {text});
  }
  body.add("return " + text.text + ";", stmt.place);
}

void print_evaluation(Body& body, const Stmt& stmt) {
  const Expr& value = *stmt.value;
  if ((is_pragma(value) || is_openmp(value)) && body.fact(value).mode != Mode::Opaque) return;
  const bool drops_object = value.is(ExprKind::Call) && body.fact(value).mode == Mode::Opaque && value.type->is_class();
  const Text text = drops_object ? print_discarded(body, value) : print_uncrossed(body, value);
  // `T(x);` would declare x.
  body.add((starts_with_construction(value) ? call("static_cast<void>", {text}) : text).text + ";", stmt.place);
}

void print_stmt(Body& body, const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Block:
      if (stmt.static_local != nullptr) return;
      body.add("{", stmt.place);
      print_block(body, stmt);
      return body.add("}", stmt.place);
    case StmtKind::Declare:
      if (!body.hoisted.contains(&stmt)) print_declaration(body, stmt);
      return;
    case StmtKind::Evaluate:
      return print_evaluation(body, stmt);
    case StmtKind::If:
      return print_if(body, stmt);
    case StmtKind::While:
    case StmtKind::DoWhile:
      return print_loop(body, stmt);
    case StmtKind::Switch:
      return print_switch(body, stmt);
    case StmtKind::Case:
      if (stmt.value == nullptr) return body.add("default:", stmt.place);
      return body.add("case " + stmt.value->text + (stmt.step != nullptr ? " ... " + stmt.step->text : "") + ":",
                      stmt.place);
    case StmtKind::Break:
      return body.add("break;", stmt.place);
    case StmtKind::Continue:
      return body.add("continue;", stmt.place);
    case StmtKind::Return:
      return print_return(body, stmt);
    case StmtKind::Goto:
      return body.add("goto " + stmt.text + ";", stmt.place);
    case StmtKind::Label:
      return body.add(stmt.text + ":", stmt.place);
    case StmtKind::Try:
    case StmtKind::Catch:
      return print_try(body, stmt);
  }
}

void guard_container(Body& body, const std::string& container, const Place& place) {
  body.printer.headers.insert("stagecraft/first_stage/keyed.h");
  body.add(
      "const stage::keyed " + take_name(body.visible, identifier_for(container) + "_by_value") + "(" + container + ");",
      place);
}

}  // namespace

std::string name_local(Body& body, const Variable& variable) {
  std::string& name = body.names[&variable];
  if (name.empty()) name = take_name(body.visible, variable.name.empty() ? "unnamed" : variable.name);
  return name;
}

void announce_local(Body& body, const Binding& binding, bool needs_name) {
  const Variable& variable = *binding.variable;
  const std::string& name = body.names.at(&variable);
  if (variable.storage == Storage::Local || !body.lines.back().declares)
    note_variable(body.lines.back(), body, binding);
  if (is_second(binding.shape)) {
    if (needs_name && !variable.name.empty())
      body.add(call("stage::name", {{name}, string_literal(variable.name)}).text + ";", variable.place);
    if (variable.alignment != 0)
      body.add(call("stage::align", {{name}, {std::to_string(variable.alignment)}}).text + ";", variable.place);
    if (binding.declared->innermost()->is_volatile && !binding.is_reference)
      body.add(call("stage::keep_volatile", {{name}}).text + ";", variable.place);
    return;
  }
  if (binding.is_reference || binding.shape->is_const || !body.instance.behaviour.branches) return;
  if (is_keyed_container(binding.shape) && binding.varies) guard_container(body, name, variable.place);
  if (!binding.shape->is(TypeKind::Record)) return;
  const auto twin = body.printer.staging.twins.find(binding.shape);
  for (const Variable* field : binding.shape->record->fields) {
    const Binding* own = has_staged_fields(binding.shape) ? twin->second.fields.at(field) : nullptr;
    const bool varies = own != nullptr ? own->varies && is_keyed_container(own->shape)
                                       : binding.varies && is_keyed_container(field->type->plain);
    if (varies && !field->type->is_reference()) guard_container(body, name + "." + field->name, variable.place);
  }
}

void print_declaration(Body& body, const Stmt& stmt) {
  const Binding& binding = binding_of(body, stmt);
  const std::string text = declaration(body, stmt);
  body.add(text + ";", stmt.place);
  const bool is_alias = binding.is_reference && stmt.value->is(ExprKind::Local);
  announce_local(body, binding, !is_alias && !is_named_by_initializer(binding, stmt));
}

void hoist_declarations(Body& body, const Stmt& block) {
  const auto hoist_all_in = [&](const Stmt& region) {
    for_each_stmt(region, [&](const Stmt& stmt) {
      if (!stmt.is(StmtKind::Declare) || !is_uninitialized(stmt) || !is_generated(binding_of(body, stmt).shape)) return;
      if (body.hoisted.insert(&stmt).second) print_declaration(body, stmt);
    });
  };
  if (body.instance.function().has_labels) return hoist_all_in(block);
  for_each_stmt(block, [&](const Stmt& stmt) {
    if (stmt.is(StmtKind::Switch)) hoist_all_in(stmt);
  });
}

void print_block(Body& body, const Stmt& stmt, const std::string& first) {
  const auto scope = open_scope(body);
  if (!first.empty()) body.add(first, stmt.place);
  print_statements(body, stmt);
}

void print_statements(Body& body, const Stmt& stmt) {
  if (!stmt.is(StmtKind::Block)) return print_stmt(body, stmt);
  for (const Stmt* child : stmt.children) print_stmt(body, *child);
  if (!body.lines.empty() && body.lines.back().text.ends_with(':')) body.lines.back().text += ";";
}

}  // namespace stagecraft::front
