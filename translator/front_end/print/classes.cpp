// Twins, local classes and closures. They keep their constructors and destructors. Their other members are there only
// if something calls them by name, and then pass the call on to a free function.
#include <algorithm>

#include "translator/front_end/print/printer.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

/// Tells the twins of one template apart: Dual_dyn_double.
std::string describe_arguments(const Type* shape) {
  std::string text;
  for (const Type* argument : shape->arguments) {
    const Type* named = argument->is(TypeKind::Code) ? argument->element : argument;
    if (named->is_arithmetic()) text += (named != argument ? "_dyn_" : "_") + identifier_for(named->name);
  }
  return text;
}

struct Forwarder {
  std::string declarator;  ///< The name, the parameters and the qualifiers.
  std::string parameter_types;
  std::string result;
  std::string statement;
};

Forwarder forward_to(Printer& printer, const Instance& instance) {
  const Function& function = instance.function();
  std::vector<Text> parameters;
  std::vector<Text> arguments;
  Forwarder forwarder;
  std::set<std::string> names;
  for (std::size_t i = 0; i < instance.parameters.size(); ++i) {
    const Binding& parameter = *instance.parameters[i];
    const Type* declared = parameter.variable->type->plain;
    const bool is_object = parameter.variable == function.self;
    const std::string name =
        is_object ? "*this" : take_name(names, parameter.variable->name.empty() ? "unnamed" : parameter.variable->name);
    const Type* given = instance.signature.shapes[i]->unqualified;
    const Type* type =
        declared->is_reference()
            ? printer.types.reference_to(printer.types.qualified_as(given, declared->element), declared->kind)
            : given;
    Text argument{declared->is(TypeKind::Reference) || given->is_scalar() ? name : "std::move(" + name + ")"};
    if (given != parameter.shape->unqualified) {
      notice_crossing(printer, given);
      argument = call("stage::convert<" + type_text(printer, parameter.shape->unqualified) + ">", {argument});
    }
    arguments.push_back(argument);
    if (is_object) continue;
    parameters.push_back({type_text(printer, type, name)});
    forwarder.parameter_types += type_text(printer, type) + ",";
  }
  printer.headers.insert("utility");
  const bool is_const = function.self != nullptr && function.self->type->element->is_const;
  const std::string result = declaration_text(printer, *instance.result, "");
  const bool is_conversion = function.kind == FunctionKind::Conversion;
  forwarder.result = is_conversion ? "" : result + " ";
  forwarder.declarator = (is_conversion ? "operator " + result : function.name) + "(" + comma_list(parameters) + ")" +
                         (is_const ? " const" : "");
  forwarder.parameter_types += function.name + (is_const ? " const" : "");
  if (function.body != nullptr || !function.is_pure_virtual)
    forwarder.statement =
        "return " +
        call(printer.program.generated_namespace + "::" + function_name(printer, instance), arguments).text + ";";
  return forwarder;
}

void define_forwarder(Printer& printer, const Forwarder& forwarder, const std::string& scope, const Place& place) {
  if (forwarder.statement.empty()) return;
  printer.definitions.push_back(
      {forwarder.result + scope + forwarder.declarator + " { " + forwarder.statement + " }", place});
  printer.definitions.push_back({""});
}

class ClassPrinter {
 public:
  ClassPrinter(Printer& printer, const Twin& twin)
      : printer_(printer), twin_(twin), record_(*twin.shape->record), name_(class_name(printer, twin.shape)) {}

  void print() {
    if (record_.has_own_allocation && is_mixed(twin_.shape)) {
      throw InputError(record_.place, "'" + record_.name +
                                          "' has dyn members, and so cannot have its own operator new or delete; "
                                          "declare its objects dyn instead of its members");
    }
    std::vector<Text> bases;
    for (const Type* base : twin_.bases) {
      bases.push_back({(record_.virtual_bases.contains(base->plain) ? "virtual " : "") + type_text(printer_, base)});
      parts_.push_back(base);
    }
    add((record_.is_union ? "union " : "struct ") + name_ + (bases.empty() ? "" : " : " + comma_list(bases)) + " {",
        record_.place);
    for (const Type* base : twin_.bases) inherit(base);
    for (const Variable* field : record_.fields) print_field(*field);
    if (std::ranges::any_of(record_.fields, &Variable::alternative))
      add("unsigned stagecraft_member = 0;", record_.place);
    for (const std::string& declaration : record_.defaulted)
      add(fill_pattern(declaration, {}, name_).text, record_.place);
    for (const Instance* member : twin_.members) {
      const FunctionKind kind = member->function().kind;
      kind == FunctionKind::Constructor || kind == FunctionKind::Destructor ? print_special(*member)
                                                                            : print_method(*member);
    }
    add("};", record_.place);
    add("", {});
    PrintedClass& printed = printer_.classes[twin_.shape];
    printed.definition = std::move(lines_);
    printed.parts = std::move(parts_);
  }

 private:
  void add(std::string text, const Place& place) { lines_.push_back({std::move(text), place}); }

  void inherit(const Type* base) {
    if (!is_generated_class(base)) return;
    const std::string name = class_name(printer_, base);
    if (base->is(TypeKind::Closure) && !printer_.staging.twins.at(base).members.empty())
      add("using " + name + "::operator();", record_.place);
    if (!base->is(TypeKind::Closure) && !record_.is_aggregate) add("using " + name + "::" + name + ";", record_.place);
  }

  void print_anonymous_member(const Record& member) {
    add(member.is_union ? "union {" : "struct {", member.place);
    for (const Variable* field : member.fields) {
      if (field->default_value != nullptr) {
        throw InputError(
            field->place,
            "'" + record_.name +
                "' is local or has dyn members, and so cannot have a default in an anonymous member; name that member");
      }
      parts_.push_back(field->type);
      if (field->name.empty())
        print_anonymous_member(*field->type->record);
      else
        add(type_text(printer_, field->type, field->name) +
                (field->bit_width != 0 ? " : " + std::to_string(field->bit_width) : "") + ";",
            field->place);
    }
    add("};", member.place);
  }

  void print_field(const Variable& field) {
    if (field.name.empty()) return print_anonymous_member(*field.type->record);
    const auto found = twin_.fields.find(&field);
    if (found == twin_.fields.end())
      throw InputError(
          record_.place,
          "this lambda cannot be staged, as it is not known where it was made; pass it to the function that calls it");
    const Binding& binding = *found->second;
    if (!binding.is_reference) parts_.push_back(binding.shape);
    const bool is_mutable = field.is_mutable || (binding.is_reference && is_second(binding.shape));
    std::string text = (is_mutable ? "mutable " : "") + declaration_text(printer_, binding, field_name(field));
    if (field.bit_width != 0 && is_second(binding.shape))
      throw InputError(field.place,
                       "the bit-field '" + field.name +
                           "' cannot be a dyn cell; make it an ordinary member, or declare the whole object dyn");
    if (field.bit_width != 0) text += " : " + std::to_string(field.bit_width);
    if (field.default_value != nullptr && admit(printer_, *twin_.defaults)) {
      Body body(printer_, *twin_.defaults);
      body.is_in_class = true;
      const Expr& value = *field.default_value;
      text += binding.shape->is(TypeKind::Array) ? print_initializer(body, value)
                                                 : " = " + print_value(body, value).as_argument();
    }
    add(text + ";", field.place);
  }

  std::string initializer_list(Body& body) {
    std::vector<Text> items;
    for (const Initializer& initializer : body.instance.function().initializers) {
      if (!initializer.is_written && initializer.field != nullptr && initializer.field->default_value != nullptr)
        continue;
      const Expr& value = *initializer.value;
      const std::string target = initializer.field != nullptr
                                     ? initializer.field->name
                                     : type_text(printer_, body.fact(value).shape->unqualified);
      const std::string text = initializer.field != nullptr && initializer.field->type->is_reference()
                                   ? "(" + print_value(body, value).text + ")"
                                   : print_initializer(body, value);
      if (!text.empty() || initializer.is_written)
        items.push_back({as_suspect(body, nullptr, &value, target + (text.empty() ? "()" : text))});
    }
    return items.empty() ? "" : " : " + comma_list(items);
  }

  void print_special(const Instance& instance) {
    const Function& function = instance.function();
    if (!admit(printer_, instance)) return;
    Body body(printer_, instance);
    body.is_in_class = true;
    const std::string head = (function.kind == FunctionKind::Destructor ? "~" : "") + name_ + print_parameters(body);
    if (!declared_.insert(key_of(instance)).second) return;
    const std::string promise = function.is_nothrow && function.kind == FunctionKind::Constructor ? " noexcept" : "";
    add(std::string(function.is_virtual    ? "virtual "
                    : function.is_explicit ? "explicit "
                                           : "") +
            head + promise + ";",
        function.place);
    if (function.kind == FunctionKind::Constructor) add_plain_constructors(instance);
    body.add(name_ + "::" + head + promise + initializer_list(body) + " {", function.place);
    finish_function(body);
  }

  /// A library may pass a first-stage number for a `dyn` one. It must then get the overload that the plain build gets,
  /// and not one that takes another first-stage number.
  void add_plain_constructors(const Instance& instance) {
    constexpr std::size_t most_parameters = 4;
    const Function& function = instance.function();
    const auto is_number = [](const Variable* parameter) {
      return parameter->type->plain->referred()->is_arithmetic();
    };
    const auto is_rival = [&](const Instance* other) {
      return other != &instance && other->function().kind == FunctionKind::Constructor &&
             &other->function() != &function && std::ranges::any_of(other->function().parameters, is_number);
    };
    if (std::ranges::none_of(twin_.members, is_rival) || !std::ranges::all_of(function.parameters, is_number)) return;
    if (function.parameters.size() > most_parameters) return;
    for (std::size_t count = function.parameters.size(); count > 0; --count) {
      for (unsigned plain = 0; plain < 1U << count; ++plain) add_plain_constructor(instance, count, plain);
      if (function.parameters[count - 1]->default_value == nullptr) break;
    }
  }

  /// Takes the first `count` parameters, of which those in the mask `plain` are first-stage numbers.
  void add_plain_constructor(const Instance& instance, std::size_t count, unsigned plain) {
    std::vector<Text> parameters;
    std::vector<Text> arguments;
    std::string key = name_.substr(0, 1) + declaration_text(printer_, *instance.parameters[0], "") + ",";
    for (const auto& [i, parameter] : llvm::enumerate(llvm::drop_begin(instance.parameters))) {
      const Type* shape = parameter->shape->unqualified;
      const std::string name = "number" + std::to_string(i + 1);
      const Text given{i < count ? name : parameter->variable->default_value->text};
      arguments.push_back(call(constructor_text(printer_, shape), {given}));
      if (i >= count) continue;
      const Type* taken = (plain >> i & 1U) != 0 ? shape->plain : shape;
      parameters.push_back({type_text(printer_, taken, name)});
      key += (taken == shape ? declaration_text(printer_, *parameter, "") : type_text(printer_, taken)) + ",";
    }
    const auto has_it = [&](const Instance* other) {
      return other->function().kind == FunctionKind::Constructor && key_of(*other) == key;
    };
    if (std::ranges::any_of(twin_.members, has_it) || !declared_.insert(key).second) return;
    add((instance.function().is_explicit ? "explicit " : "") + call(name_, parameters).text + " : " +
            call(name_, arguments).text + " {}",
        instance.function().place);
  }

  std::string key_of(const Instance& special) {
    std::string key = special.function().kind == FunctionKind::Destructor ? "~" : name_.substr(0, 1);
    for (const Binding* parameter : special.parameters) key += declaration_text(printer_, *parameter, "") + ",";
    return key;
  }

  void print_method(const Instance& instance) {
    const Function& function = instance.function();
    const Forwarder forwarder = forward_to(printer_, instance);
    if (!declared_.insert(forwarder.parameter_types).second) return;
    add((function.is_virtual ? "virtual " : "") + forwarder.result + forwarder.declarator +
            (function.is_pure_virtual ? " = 0;" : ";"),
        function.place);
    define_forwarder(printer_, forwarder, name_ + "::", function.place);
  }

  Printer& printer_;
  const Twin& twin_;
  const Record& record_;
  std::string name_;
  Lines lines_;
  std::vector<const Type*> parts_;
  std::set<std::string> declared_;  ///< Instances that differ only inside do the same, so one of them serves.
};

}  // namespace

std::string class_name(Printer& printer, const Type* shape) {
  shape = shape->unqualified;
  if (const auto* known = printer.classes.find(shape); known != printer.classes.end()) return known->second.name;
  const Record& record = *shape->record;
  const std::string wanted = record.is_closure ? record.name + "_at_" + std::to_string(record.place.line)
                                               : record.name + describe_arguments(shape);
  return printer.classes[shape].name = take_name(printer.names, identifier_for(wanted));
}

void print_class(Printer& printer, const Type* shape) {
  // A class that is only pointed to, or only named in a template's arguments, needs no definition.
  const auto twin = printer.staging.twins.find(shape);
  if (twin != printer.staging.twins.end()) ClassPrinter(printer, twin->second).print();
}

void print_free_callbacks(Printer& printer) {
  std::set<std::string> declared;
  for (const Instance* instance : printer.staging.free_callbacks) printer.names.insert(instance->function().name);
  for (const Instance* instance : printer.staging.free_callbacks) {
    const Forwarder forwarder = forward_to(printer, *instance);
    if (!declared.insert(forwarder.parameter_types).second) continue;
    printer.prototypes.push_back({forwarder.result + forwarder.declarator + ";", instance->function().place});
    define_forwarder(printer, forwarder, "", instance->function().place);
  }
}

}  // namespace stagecraft::front
