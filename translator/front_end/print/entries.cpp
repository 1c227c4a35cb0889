// The entries: their functions in the first stage, and their signatures in the second.
#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

ir::Parameter describe(Printer& printer, const Variable& variable) {
  const Type* type = variable.type->plain;
  ir::Parameter parameter{.name = variable.storage == Storage::Result ? "" : variable.name};
  parameter.is_rvalue_reference = type->is(TypeKind::RvalueReference);
  if (type->is_reference()) {
    parameter.passing = ir::Passing::Reference;
  } else if (type->is_class() && !is_trivial_at_run_time(printer, type)) {
    parameter.passing = ir::Passing::Object;
  }
  parameter.is_assignable = !type->is_reference() && !type->is_const;
  const bool is_value = parameter.passing == ir::Passing::Value;
  parameter.type = printer.source.ir_type(is_value ? type->unqualified : printer.types.pointer_to(type->referred()),
                                          printer.result.module);
  const Type* object = type->referred();
  if (object->has(Trait::Algebra) && object->has(Trait::Convertible) && !object->has(Trait::Resizable) &&
      object->arguments[0]->is_arithmetic() && !is_value)
    parameter.coefficient = printer.source.ir_type(object->arguments[0], printer.result.module);
  return parameter;
}

void declare_in_module(Printer& printer, const Entry& entry) {
  const Function& source = *entry.function;
  ir::Module& module = printer.result.module;
  ir::Function function;
  function.name = source.is_member ? source.owner->name + "::" + source.name : source.qualified_name;
  function.is_entry = true;
  function.is_extern_c = source.is_extern_c && source.is_entry;
  function.place = module.places.size();
  module.places.push_back(source.place);
  if (source.self != nullptr)
    function.parameters.push_back(
        {.name = "this", .type = printer.source.ir_type(printer.types.pointer_to(source.self->type->element), module)});
  for (std::size_t i = 0; i < source.parameters.size(); ++i) {
    if (source.parameters[i]->is_static) continue;
    function.parameters.push_back(describe(printer, *source.parameters[i]));
    function.parameters.back().is_restrict = entry.is_restrict[i];
    function.parameters.back().bound = i < entry.bounds.size() ? entry.bounds[i] : 0;
  }
  function.result = describe(printer, *source.result);
  function.result.deduction = entry.deduction;
  module.functions.push_back(std::move(function));
  printer.result.entries.push_back(entry.site);
  EntrySite& site = printer.result.entries.back();
  site.is_bound = !source.is_entry;
  if (!site.loose) return;
  const auto spell_as = [&](const Record& record, const std::string& written) {
    site.loose->spellings.emplace(llvm::StringRef(spell_in_second_stage(printer.program, record.type)).ltrim(':'),
                                  written);
  };
  for (const auto& [record, written] : entry.given) spell_as(*record, written);
  for (const Record& record : printer.program.records)
    if (record.type != nullptr && !record.is_closure && record.visibility.first_entry > site.number)
      spell_as(record, "");
}

bool is_assigned(const Function& function, const Variable& parameter) {
  bool found = false;
  const auto look = [&](const Expr& expr) {
    found |= (expr.is(ExprKind::Assign) || expr.is(ExprKind::Increment)) && expr.operand().variable == &parameter;
  };
  for_each_stmt(*function.body, [&](const Stmt& stmt) {
    if (stmt.value != nullptr) for_each_expr(*stmt.value, look);
    if (stmt.step != nullptr) for_each_expr(*stmt.step, look);
  });
  return found;
}

void bind_value(Body& body, const Binding& parameter) {
  Printer& printer = body.printer;
  const Variable& variable = *parameter.variable;
  printer.has_bound_values = true;
  printer.headers.insert("stagecraft/first_stage/bound.h");
  notice_crossing(printer, parameter.shape);
  const Text value =
      call("stage::bound<" + type_text(printer, parameter.shape->unqualified) + ">", {string_literal(variable.name)});
  body.add(type_text(printer, parameter.shape, body.names.at(&variable)) + " = " + value.text + ";", variable.place);
}

}  // namespace

std::string print_entry(Printer& printer, const StagedEntry& entry) {
  const Instance& instance = *entry.instance;
  const Function& function = instance.function();
  if (entry.entry->obstacle) throw InputError({*entry.entry->obstacle});
  if (function.type->is_variadic && (printer.options.self_contained || !function.is_entry))
    throw InputError(
        function.place,
        "an entry that takes '...' cannot be open, or be written as C; give it a fixed list of parameters");
  declare_in_module(printer, *entry.entry);
  const std::string scope = function.is_member ? identifier_for(function.owner->record->name) + "_" : "";
  const std::string name = take_name(printer.names, scope + identifier_for(function.name));
  if (!admit(printer, instance)) return name;

  Body body(printer, instance);
  std::vector<Text> parameters;
  std::string object;
  for (const Binding* parameter : instance.parameters) {
    const Variable& variable = *parameter->variable;
    const std::string local = name_local(body, variable);
    if (&variable == function.self) {
      object = take_name(body.visible, "this_");
      parameters.push_back(
          {type_text(printer, printer.types.second(printer.types.pointer_to(parameter->shape->plain)), object)});
    } else if (!variable.is_static) {
      // The caller has made the copy of an object.
      const bool is_object = !parameter->is_reference && describe(printer, variable).passing == ir::Passing::Object;
      parameters.push_back({is_object ? "stage::code<" + plain_text(printer, variable.type->bare()) + ">& " + local
                                      : declaration_text(printer, *parameter, local)});
    }
  }
  body.add(declaration_text(printer, *instance.result, name + "(" + comma_list(parameters) + ")") + " {",
           function.place);
  for (const Binding* parameter : instance.parameters) {
    const Variable& variable = *parameter->variable;
    if (&variable == function.self)
      body.add(declaration_text(printer, *parameter, body.names.at(&variable)) + " = stage::deref(" + object + ");",
               function.place);
    if (variable.is_static) bind_value(body, *parameter);
    announce_local(body, *parameter,
                   !parameter->is_reference && parameter->shape->plain->is_scalar() && is_assigned(function, variable));
  }
  finish_function(body);
  return name;
}

}  // namespace stagecraft::front
