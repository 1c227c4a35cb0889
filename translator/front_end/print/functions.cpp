// One ordinary function for each instance. A member function becomes a free one that takes `self`.
#include <algorithm>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {

std::string function_name(Printer& printer, const Instance& instance) {
  std::string& name = printer.functions[&instance];
  if (!name.empty()) return name;
  const Function& function = instance.function();
  const Type* owner = function.self != nullptr ? instance.signature.shapes[0] : function.owner;
  std::string scope;
  if (function.is_member)
    scope =
        (is_generated_class(owner) ? class_name(printer, owner) : identifier_for(function.owner->record->name)) + "_";
  printer.waiting.push_back(&instance);
  return name = take_name(printer.names, scope + identifier_for(function.name));
}

bool admit(Printer& printer, const Instance& instance) {
  printer.printed.insert(&instance);
  Diagnostics errors = instance.errors;
  if (instance.obstacle) errors = {*instance.obstacle};
  for (Diagnostic& error : errors) {
    const auto is_same = [&](const Diagnostic& known) {
      return known.place.file == error.place.file && known.place.line == error.place.line;
    };
    if (std::ranges::none_of(printer.errors, is_same)) printer.errors.push_back(std::move(error));
  }
  return errors.empty();
}

std::string print_parameters(Body& body) {
  std::vector<Text> parameters;
  for (const Binding* parameter : body.instance.parameters) {
    if (body.is_in_class && parameter->variable == body.instance.function().self) continue;
    parameters.push_back({declaration_text(body.printer, *parameter, name_local(body, *parameter->variable))});
  }
  return "(" + comma_list(parameters) + ")";
}

void finish_function(Body& body) {
  const Function& function = body.instance.function();
  find_crowded_operands(body);
  hoist_declarations(body, *function.body);
  print_function_body(body);
  const bool has_returned = !function.body->children.empty() && function.body->children.back()->is(StmtKind::Return);
  if (!has_returned && !body.instance.result->shape->is(TypeKind::Void))
    body.add(function.qualified_name == "main" ? "return 0;" : "stage::unreachable();", function.place);
  body.add("}", function.place);
  body.add("", {});
  Lines& definitions = body.printer.definitions;
  definitions.insert(definitions.end(), body.lines.begin(), body.lines.end());
}

void print_function(Printer& printer, const Instance& instance) {
  if (!admit(printer, instance)) return;
  Body body(printer, instance);
  const Place& place = instance.function().place;
  const char* promise = instance.function().is_nothrow && instance.function().summary.may_fail ? " noexcept" : "";
  const std::string head =
      declaration_text(printer, *instance.result, function_name(printer, instance) + print_parameters(body) + promise);
  printer.prototypes.push_back({head + ";", place});
  body.add(head + " {", place);
  for (const Binding* parameter : instance.parameters)
    announce_local(body, *parameter, !parameter->is_reference || instance.signature.is_outlined);
  finish_function(body);
}

std::string constant_name(Printer& printer, const Variable& variable) {
  std::string& name = printer.statics[&variable];
  if (!name.empty()) return name;
  name = take_name(printer.names, identifier_for(variable.name) + "_constant");
  const Instance& initializer = *printer.staging.constants.at(&variable);
  if (!admit(printer, initializer)) return name;
  Body body(printer, initializer);
  const Stmt& declaration = *initializer.function().body->children[0];
  body.names[declaration.variable] = name;
  print_declaration(body, declaration);
  if (variable.is_static) {
    // As the Itanium ABI spells a name in the generated namespace, with and without external linkage.
    const std::string& space = printer.program.generated_namespace;
    for (const char* linkage : {"", "L"}) {
      printer.result.promised_globals.insert("_ZN" + std::to_string(space.size()) + space + linkage +
                                             std::to_string(name.size()) + name + "E");
    }
  }
  for (Line& line : body.lines) printer.constants.push_back({std::move(line.text), line.place});
  return name;
}

}  // namespace stagecraft::front
