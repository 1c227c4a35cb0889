// Prints whatever gets named, and puts the parts in an order that compiles.
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "translator/front_end/plain/structs.h"
#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

void print_all_that_is_named(Printer& printer) {
  for (std::size_t classes = 0; !printer.waiting.empty() || classes < printer.classes.size();) {
    if (printer.waiting.empty()) {
      const auto& [shape, printed] = printer.classes.begin()[classes++];
      if (printed.definition.empty()) print_class(printer, shape);
    } else {
      const Instance& instance = *printer.waiting.front();
      printer.waiting.pop_front();
      print_function(printer, instance);
    }
  }
}

void define_class(Printer& printer, const Type* shape, Lines& lines) {
  auto* const found = printer.classes.find(shape->unqualified);
  if (found == printer.classes.end()) return;
  const Lines definition = std::exchange(found->second.definition, {});
  for (const Type* part : std::exchange(found->second.parts, {})) {
    const auto is_indirect = [](const Type* type) { return type->is(TypeKind::Pointer) || type->has(Trait::Owner); };
    if (is_indirect(part)) continue;
    any_part(part, [&](const Type* inner) {
      define_class(printer, inner, lines);
      return false;
    });
  }
  llvm::append_range(lines, definition);
}

Lines preamble(const Printer& printer) {
  const std::string file = llvm::sys::path::filename(printer.program.file).str();
  if (file.find_first_of("\"\n") != std::string::npos)
    throw InputError({printer.program.file},
                     "a file whose name holds a quotation mark or a line break cannot be included; rename it");
  Lines lines = {{"// The first stage. Running it generates the second."}, {"#include \"" + file + "\""}};
  for (const std::string& macro : printer.program.macros) lines.push_back({"#undef " + macro});
  lines.push_back({""});
  if (printer.options.is_algebraic) lines.push_back({"#define STAGECRAFT_FP_ALGEBRAIC"});
  if (printer.staging.shows_addresses) lines.push_back({"#define STAGECRAFT_SHOWS_ADDRESSES"});
  if (printer.program.reads_capacity) lines.push_back({"#define STAGECRAFT_SHOWS_CAPACITY"});
  if (printer.headers.contains("stagecraft/first_stage/exceptions.h")) lines.push_back({"#define STAGECRAFT_HAS_TRY"});
  if (printer.program.opens_views) lines.push_back({"#define STAGECRAFT_OPENS_VIEWS"});
  lines.push_back({"#include <stagecraft/first_stage.h>"});
  for (const std::string& header : printer.program.headers) lines.push_back({"#include <" + header + ">"});
  for (const std::string& header : printer.headers) lines.push_back({"#include <" + header + ">"});
  lines.push_back({""});
  return lines;
}

/// Specializations of the header's templates cannot stand in the generated namespace, so they interrupt it.
class Assembly {
 public:
  Assembly(Lines start, std::string space) : lines(std::move(start)), space_(std::move(space)) {}

  void add(const Lines& part, bool is_inside) {
    if (part.empty()) return;
    if (is_inside != is_inside_) {
      lines.push_back({is_inside ? "namespace " + space_ + " {" : "}  // namespace " + space_});
      lines.push_back({""});
    }
    is_inside_ = is_inside;
    llvm::append_range(lines, part);
    if (!lines.back().text.empty()) lines.push_back({""});
  }

  Lines lines;

 private:
  std::string space_;
  bool is_inside_ = false;
};

Lines assemble(Printer& printer, const std::vector<std::string>& entries) {
  const Lines numbers = type_numbers(printer);
  print_all_that_is_named(printer);
  if (!printer.errors.empty()) throw InputError(printer.errors);
  Lines declarations;
  Lines classes;
  for (const auto& [shape, printed] : printer.classes)
    declarations.push_back({(shape->record->is_union ? "union " : "struct ") + printed.name + ";"});
  for (const auto& [plain, name] : printer.stand_ins)
    declarations.push_back({"struct " + name + " { " + name + "(); };"});
  for (const auto& [shape, printed] : printer.classes) define_class(printer, shape, classes);

  const std::string& space = printer.program.generated_namespace;
  Lines requests = {{"void stage::engine::request_entries() {"}};
  for (const auto& [name, entry] : llvm::zip(entries, printer.staging.entries))
    requests.push_back({"stage::entry<&" + space + "::" + name + ">();", entry.entry->function->place});
  requests.push_back({"}"});

  Assembly assembly(preamble(printer), space);
  assembly.add(declarations, true);
  assembly.add(inherited_traits(printer), false);
  assembly.add(numbers, false);
  assembly.add(field_lists(printer, false), false);
  assembly.add(printer.prototypes, true);
  assembly.add(classes, true);
  assembly.add(field_lists(printer, true), false);
  assembly.add(printer.constants, true);
  assembly.add(printer.definitions, true);
  assembly.add(requests, false);
  assembly.lines.pop_back();
  return std::move(assembly.lines);
}

void define_structs(Printer& printer) {
  const StructOptions options{printer.options.pretty_names, printer.remade_captures};
  llvm::SetVector<const Record*>& named = printer.source.named_structs();
  for (std::size_t next = 0; next < named.size(); ++next) {
    const Record& record = *named[next];
    printer.result.module.local_types[record.struct_name] = define_struct(printer.program, record, options, named);
  }
}

std::vector<OpenEntry> open_entries(const Program& program) {
  std::vector<OpenEntry> entries;
  for (const Entry& entry : program.entries) {
    const Function& function = *entry.function;
    if (function.is_entry || function.is_member || function.is_overloaded) continue;
    entries.push_back({"::" + function.qualified_name, {}});
    for (const Variable* parameter : function.parameters)
      entries.back().static_names.push_back(parameter->is_static ? parameter->name : "");
  }
  return entries;
}

}  // namespace

TwoStageProgram print_program(Source& source, const Staging& staging, const StagingOptions& options,
                              Suspects& suspects) {
  Printer printer(source, staging, options);
  source.named_structs().clear();
  printer.result.module.types = ir::TypeTable(printer.program.data_model);
  // No local or field may hide a generated class.
  printer.names = {"stage", "std", "main", printer.program.generated_namespace};
  for (const Variable& variable : printer.program.variables) {
    if (!variable.is_library) printer.names.insert(variable.name);
  }
  print_free_callbacks(printer);
  std::vector<std::string> entries;
  entries.reserve(staging.entries.size());
  for (const StagedEntry& entry : staging.entries) entries.push_back(print_entry(printer, entry));
  print_all_that_is_named(printer);

  TwoStageProgram& result = printer.result;
  suspects.clear();
  for (Line& line : assemble(printer, entries)) {
    result.lines.push_back(line.place);
    result.text += settle_suspects(printer, line.text, result.lines.size(), suspects) + "\n";
    if (line.is_tried) result.tried_lines.insert(result.lines.size());
    if (!line.declares) continue;
    line.declares->line = result.lines.size();
    result.variables.push_back(*line.declares);
  }
  define_structs(printer);
  for (const Function* function : printer.program.address_taken) {
    if (function->is_extern_c || function->is_entry)
      result.module.c_functions.insert(name_in_second_stage(printer.program, function->qualified_name));
  }
  for (const Variable& variable : printer.program.variables)
    if (variable.is_static && !variable.is_mutable && !variable.symbol.empty())
      result.promised_globals.insert(variable.symbol);
  for (const Function& function : printer.program.functions) result.callees.insert(function.identity);
  result.unsteady_globals = printer.program.unsteady_globals;
  result.measures = printer.program.measures;
  result.module.semantics = printer.program.semantics;
  result.expansions = find_expansions(printer);
  result.open_entries = open_entries(printer.program);
  for (const Entry& entry : printer.program.entries)
    if (entry.function->is_entry && options.left_out.contains(entry.site.number)) result.left_out.push_back(entry.site);
  result.reserved_names = printer.program.reserved_names;
  const auto needs_traits = [](const Record& record) {
    return record.type != nullptr && record.type->name.starts_with("std::remove_");
  };
  if (std::ranges::any_of(printer.program.records, needs_traits)) result.headers.insert("type_traits");
  result.headers.insert(printer.program.headers.begin(), printer.program.headers.end());
  result.spare_names = printer.program.spare_names;
  result.names_its_place = printer.program.names_its_place;
  result.remarks = explain(printer);
  return std::move(result);
}

}  // namespace stagecraft::front
