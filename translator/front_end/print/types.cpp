// Types in the two-stage program, and what the first-stage header must be told about them.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "passes/ir/queries.h"

#include "translator/front_end/print/printer.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

struct Context {
  bool is_in_code = false;  ///< There a twin is the user's own class.
  bool is_outside = false;  ///< Of the generated namespace.
};

/// The first stage's copy of a lambda that only runs in the second has no call operator, which a template may demand.
bool needs_stand_in(const Type* type) {
  return (type->is(TypeKind::Library) || type->is(TypeKind::Closure)) && !type->has(Trait::Algebra) &&
         any_part(type, [](const Type* part) { return part->is(TypeKind::Closure); });
}

std::string spell_shape(Printer& printer, const Type* shape, const std::string& declarator, Context context) {
  const auto special = [&](const Type* type) -> std::optional<std::string> {
    if (type->is(TypeKind::Code))
      return "stage::code<" + spell_shape(printer, type->element, "", {true, context.is_outside}) + ">";
    const std::string space = context.is_outside ? printer.program.generated_namespace + "::" : "";
    if (context.is_in_code && needs_stand_in(type)) {
      std::string& name = printer.stand_ins[type->bare()];
      const std::string& own = type->record != nullptr ? type->record->name : type->name;
      if (name.empty()) name = take_name(printer.names, identifier_for(own.substr(own.rfind(':') + 1)));
      return space + name;
    }
    const bool is_ours = context.is_in_code
                             ? type->record != nullptr && (type->record->is_local || type->record->is_closure)
                             : is_generated_class(type);
    if (!is_ours) return std::nullopt;
    return space + class_name(printer, type);
  };
  const auto global = [](const std::string& name) {
    return home_of(name.substr(0, name.find("::"))) != nullptr ? name : "::" + name;
  };
  return spell(shape, declarator, special, global);
}

void number(Printer& printer, const Type* plain) {
  plain = plain->bare();
  const bool has_reference =
      plain->is(TypeKind::Function) && any_part(plain, [](const Type* part) { return part->is_reference(); });
  const bool is_opaque = plain->is(TypeKind::OtherScalar) && plain->name != "decltype(nullptr)";
  if (plain->is_class() || plain->is(TypeKind::Enum) || is_opaque || has_reference) printer.numbered.insert(plain);
  if (plain->is_class()) return;
  if (plain->element != nullptr) number(printer, plain->element);
  for (const Type* parameter : plain->arguments) number(printer, parameter);
}

bool has_listed_fields(const Type* shape) {
  return shape->is(TypeKind::Record) && shape->record->bases.empty() && !shape->record->has_anonymous_member &&
         !shape->record->is_union && std::ranges::none_of(shape->record->fields, [](const Variable* field) {
           return field->bit_width != 0 || field->type->is_reference();
         });
}

/// Tells the passes that an aggregate can be built from its fields, so that they may take it apart.
void offer_braces(Printer& printer, const Type* plain) {
  if (!has_listed_fields(plain) || !plain->record->is_aggregate || !is_trivial_at_run_time(printer, plain)) return;
  std::vector<Text> holes;
  for (const Variable* field : plain->record->fields) {
    if (field->type->plain->is(TypeKind::Array)) return;
    holes.push_back({"$" + std::to_string(holes.size())});
    offer_braces(printer, field->type->bare());
  }
  const std::string text = spell_in_second_stage(printer.program, plain) + "{" + comma_list(holes) + "}";
  register_form(printer, {.text = text, .effects = ir::Effects::None});
}

void list_fields(Printer& printer, const Record& record, const std::string& type, Lines& lines) {
  std::vector<Text> members;
  std::vector<Text> names;
  for (const Variable* field : record.fields) {
    members.push_back({"object." + field->name});
    names.push_back(string_literal(field->name));
  }
  lines.push_back({"template <> struct stage::fields<" + type + "> {", record.place});
  lines.push_back({"static auto of(auto& object) { return stage::tie(" + comma_list(members) + "); }", record.place});
  if (printer.has_bound_values && !names.empty())
    lines.push_back({"static constexpr const char* names[] = {" + comma_list(names) + "};", record.place});
  lines.push_back({"};"});
}

void list_enumerators(Printer& printer, const Type* plain, const std::string& type, Lines& lines) {
  std::vector<Text> all;
  for (const std::string& name : printer.source.enumerators(plain))
    all.push_back({"{" + string_literal(name).text + ", " + type + "::" + name + "}"});
  if (all.empty()) return;
  lines.push_back({"template <> struct stage::enumerators<" + type + "> {"});
  lines.push_back({"static constexpr stage::enumerator<" + type + "> all[] = {" + comma_list(all) + "};"});
  lines.push_back({"};"});
}

}  // namespace

void include_adapters(Printer& printer, const Type* shape) {
  any_part(shape->plain, [&](const Type* part) {
    if (!part->is(TypeKind::Library)) return false;
    for (const auto& [name, adapter] : adapters())
      if (const std::string_view header = adapter->header_for(*part); !header.empty()) printer.headers.emplace(header);
    return false;
  });
}

std::string type_text(Printer& printer, const Type* shape, const std::string& declarator) {
  notice(printer, shape);
  return spell_shape(printer, shape, declarator, {});
}

std::string constructor_text(Printer& printer, const Type* shape) {
  const std::string text = type_text(printer, shape->unqualified);
  return shape->is_class() || is_second(shape) ? text : "stage::static_<" + text + ">";
}

std::string plain_text(Printer& printer, const Type* plain) {
  number(printer, plain);
  return spell_shape(printer, plain->plain, "", {.is_in_code = true});
}

bool is_passed_in_place(const Binding& parameter) {
  if (parameter.variable->storage != Storage::Parameter || parameter.is_reference ||
      parameter.owner->signature.is_outlined || parameter.owner->function().kind == FunctionKind::Constructor) {
    return false;
  }
  bool has_own_members = false;
  std::set<const Record*> seen;
  for_each_owned_record(parameter.shape->plain, seen,
                        [&](const Record& record) { has_own_members |= !record.special_members.empty(); });
  return has_own_members;
}

std::string declaration_text(Printer& printer, const Binding& binding, const std::string& name) {
  if (const std::optional<std::string> deduced = ask_adapters(&Adapter::declare, binding, name)) return *deduced;
  const Type* shape = binding.shape;
  if (is_second(shape) && binding.is_reference)
    return "stage::ref<" + plain_text(printer, shape) + ">" + (name.empty() ? "" : " ") + name;
  if (binding.is_reference)
    return type_text(printer, printer.types.reference_to(shape, binding.variable->type->plain->kind), name);
  if (is_passed_in_place(binding))
    return type_text(
        printer, printer.types.reference_to(is_second(shape) ? shape->unqualified : shape, TypeKind::RvalueReference),
        name);
  const bool drops_const = is_second(shape) || binding.variable->storage == Storage::Result;
  return type_text(printer, drops_const ? shape->unqualified : shape, name);
}

void notice(Printer& printer, const Type* shape) {
  if (!printer.noticed.insert(shape).second) return;
  any_part(shape, [&](const Type* part) {
    if (part->is(TypeKind::Code)) number(printer, part->element);
    return false;
  });
  if (is_mixed(shape)) include_adapters(printer, shape);
}

void notice_crossing(Printer& printer, const Type* shape) {
  shape = shape->referred()->unqualified;
  if (shape->is_arithmetic() || shape->is(TypeKind::Constant) || !printer.crossing.insert(shape)) return;
  number(printer, shape);
  include_adapters(printer, shape);
  if (shape->is(TypeKind::Record)) {
    const auto twin = printer.staging.twins.find(shape);
    for (const Variable* field : shape->record->fields) {
      if (twin != printer.staging.twins.end()) notice_crossing(printer, twin->second.fields.at(field)->shape);
      notice_crossing(printer, field->type->plain);
    }
    return;
  }
  if (shape->element != nullptr) notice_crossing(printer, shape->element);
  for (const Type* argument : shape->arguments) notice_crossing(printer, argument);
}

bool is_trivial_at_run_time(Printer& printer, const Type* plain) {
  ir::Module& module = printer.result.module;
  return module.types.body(ir::innermost_element(module.types, printer.source.ir_type(plain->bare(), module)))
      .is_trivial;
}

Lines type_numbers(Printer& printer) {
  Lines lines;
  std::set<std::string> seen;
  for (const Type* plain : printer.numbered) {
    const std::string type = spell_shape(printer, plain, "", {true, true});
    if (!seen.insert(type).second) continue;
    const ir::TypeId id = printer.source.ir_type(plain, printer.result.module);
    if (!printer.options.self_contained) offer_braces(printer, plain);
    lines.push_back(
        {"template <> inline constexpr unsigned stage::type_number<" + type + "> = " + std::to_string(id) + ";",
         plain->record != nullptr ? plain->record->place : Place()});
  }
  return lines;
}

Lines field_lists(Printer& printer, bool of_generated) {
  Lines lines;
  std::set<std::string> seen;
  for (const Type* shape : printer.crossing) {
    if (shape->is(TypeKind::Enum) && printer.has_bound_values && !of_generated)
      list_enumerators(printer, shape, spell_shape(printer, shape, "", {}), lines);
    if (!has_listed_fields(shape) || (of_generated ? !printer.classes.contains(shape) : shape->record->is_local))
      continue;
    const std::string type = spell_shape(printer, of_generated ? shape : shape->plain, "", {!of_generated, true});
    if (seen.insert(type).second) list_fields(printer, *shape->record, type, lines);
  }
  return lines;
}

}  // namespace stagecraft::front
