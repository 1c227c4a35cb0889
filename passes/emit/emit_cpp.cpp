#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include <memory>

#include "passes/emit/form_marks.h"
#include "passes/emit/function_printer.h"
#include "passes/emit/provoked_warnings.h"
#include "passes/emit/shared_literals.h"
#include "passes/ir/queries.h"

namespace stagecraft {
namespace {

using namespace emit;

std::string last_part_of(const std::string& qualified_name) {
  const std::size_t colons = qualified_name.rfind("::");
  return to_identifier(colons == std::string::npos ? qualified_name : qualified_name.substr(colons + 2));
}

void append_nested(Lines& out, Lines lines, unsigned depth) {
  for (Line& line : lines) {
    line.depth += depth;
    out.push_back(std::move(line));
  }
}

/// Each entry gets its own copy of the helpers that it reaches, named after it, since two entries may stand in
/// different namespaces or classes.
class EntryWriter {
 public:
  EntryWriter(const ir::Module& module, std::uint32_t entry, const PassOptions& options, const EmitOptions& emit)
      : module_(module),
        entry_(entry),
        emit_(emit),
        spelling_(module, Language::Cpp, emit.marks_forms),
        names_(emit.reserved_names) {
    for (std::vector<std::uint32_t> pending = {entry}; !pending.empty();) {
      const std::uint32_t index = pending.back();
      pending.pop_back();
      if (printers_.contains(index)) continue;
      printers_[index] = std::make_unique<FunctionPrinter>(module.functions[index], options.control, spelling_);
      for (const std::uint32_t callee : printers_[index]->callees())
        if (!module.functions[callee].is_entry) pending.push_back(callee);
    }
  }

  EmittedEntry write() {
    reserve_outer_names();
    const bool is_inside = emit_.helpers_inside || (printers_.size() > 1 && !module_.local_types.empty());
    const std::string holder = is_inside && printers_.size() > 1 ? names_.take("Helpers") : "";
    name_helpers();
    Lines tables = write_shared_tables(is_inside);
    append_nested(tables, write_literals(), 0);
    const bool has_tables_inside = is_inside || printers_.size() == 1;
    Lines helpers = write_helpers(is_inside);

    Bindings bindings = outside_;
    for (auto& [index, name] : bindings.functions)
      if (is_inside && !module_.functions[index].is_entry) name.insert(0, holder + "::");
    printers_[entry_]->bind(std::move(bindings), names_, true);
    Lines statements = printers_[entry_]->print_body();

    Lines body = {{0, "{"}};
    append_nested(body, local_types(), 1);
    if (has_tables_inside) append_nested(body, std::exchange(tables, {}), 1);
    if (!holder.empty()) {
      body.push_back({1, "struct " + holder + " {"});
      append_nested(body, helpers, 2);
      body.push_back({1, "};"});
    }
    append_nested(body, std::move(statements), 0);
    body.push_back({0, "}"});

    EmittedEntry result;
    if (!is_inside) result.helpers = finish(std::move(tables)) + finish(std::move(helpers));
    result.body = finish(std::move(body), &result.lines);
    result.body.pop_back();
    result.headers = spelling_.headers();
    result.warnings = provoked_warnings(module_, module_.functions[entry_]);
    return result;
  }

 private:
  std::string finish(Lines lines, std::vector<ir::PlaceId>* places = nullptr) const {
    if (emit_.marks_forms)
      for (Line& line : lines) line.text = with_form_marks(line.text);
    return render(lines, module_, emit_.line_marks, places);
  }

  void reserve_outer_names() {
    for (TypeId id = ir::builtin::Count; id < module_.types.size(); ++id) {
      names_.reserve_words_of(module_.types[id].name);
      for (const ir::Enumerator& enumerator : module_.types[id].enumerators) names_.reserve_words_of(enumerator.name);
    }
    for (const auto& [name, declaration] : module_.local_types) names_.reserve_words_of(name);
    for (const auto& [index, printer] : printers_) {
      for (const std::uint32_t global : printer->globals())
        if (!module_.globals[global].is_table) outside_.globals[global] = module_.globals[global].name;
      for (const std::uint32_t callee : printer->callees())
        if (module_.functions[callee].is_entry)
          names_.reserve_words_of(outside_.functions[callee] = module_.functions[callee].name);
    }
  }

  std::string helper_prefix() const {
    std::string prefix = last_part_of(module_.functions[entry_].name);
    const auto is_namesake = [&](const ir::Function& other) { return last_part_of(other.name) == prefix; };
    if (std::any_of(module_.functions.begin(), module_.functions.begin() + entry_, is_namesake))
      prefix += std::to_string(entry_);
    return prefix + "_";
  }

  void name_helpers() {
    const std::string prefix = helper_prefix();
    for (const auto& [index, printer] : printers_)
      if (index != entry_)
        outside_.functions[index] = names_.take(prefix + last_part_of(module_.functions[index].name));
  }

  /// A table is one object, so one that several functions name is defined before them all.
  Lines write_shared_tables(bool is_inside) {
    std::map<std::uint32_t, unsigned> users;
    for (const auto& [index, printer] : printers_)
      for (const std::uint32_t global : printer->globals()) users[global] += module_.globals[global].is_table ? 1 : 0;
    Lines result;
    for (const auto [index, count] : users) {
      if (count < 2) continue;
      const ir::Global& table = module_.globals[index];
      const std::string own_name = table.name.empty() ? "table" : last_part_of(table.name);
      const std::string name = outside_.globals[index] = names_.take(helper_prefix() + own_name);
      const ir::Type& element = module_.types.body(ir::innermost_element(module_.types, table.type));
      if (is_inside || element.kind != ir::TypeKind::Record || element.is_c_compatible) {
        result.push_back({0, spelling_.table_definition(table, name) + (is_inside ? "" : "\n")});
        continue;
      }
      // Another file's initializer may call the entry before this file's constructors have run.
      result.push_back({0, "static const auto& " + name + "() {"});
      result.push_back({1, spelling_.table_definition(table, name)});
      result.push_back({1, "return " + name + ";"});
      result.push_back({0, "}\n"});
      outside_.globals[index] += "()";
    }
    return result;
  }

  Lines write_literals() {
    Lines result;
    for (const ir::TextId text : literals_to_name(module_, llvm::to_vector(llvm::make_first_range(printers_)))) {
      const std::string& name = outside_.literals[text] = names_.take(helper_prefix() + "text");
      result.push_back({0, spelling_.literal_definition(text, name)});
    }
    return result;
  }

  Lines write_helpers(bool is_inside) {
    Lines declarations;
    Lines definitions;
    std::set<std::uint32_t> called_so_far;
    for (const auto& [index, printer] : llvm::reverse(printers_)) {
      if (index == entry_) continue;
      printer->bind(outside_, names_, false);
      const std::string signature = "static " + printer->signature(outside_.functions[index]);
      if (called_so_far.contains(index) && !is_inside) declarations.push_back({0, signature + ";"});
      for (const std::uint32_t callee : printer->callees()) called_so_far.insert(callee);
      definitions.push_back({0, signature + " {", module_.functions[index].place});
      append_nested(definitions, printer->print_body(), 0);
      definitions.push_back({0, is_inside ? "}" : "}\n"});
    }
    if (!declarations.empty()) declarations.push_back({});
    append_nested(declarations, std::move(definitions), 0);
    return declarations;
  }

  /// The declarations of the local types that the text names, each after those that it names in turn.
  Lines local_types() const {
    Lines result;
    std::set<std::string> declared = emit_.given_types;
    const auto declare_all_in = [&](const auto& self, std::string_view code) -> void {
      for (const structure::FormToken& token : structure::tokenize_form(code)) {
        const auto found = module_.local_types.find(std::string(token.text));
        if (found == module_.local_types.end() || !declared.insert(found->first).second) continue;
        self(self, found->second);
        const llvm::StringRef text = llvm::StringRef(found->second).rtrim();
        result.push_back({0, text.str() + (text.ends_with(";") ? "" : ";")});
      }
    };
    if (module_.local_types.empty()) return result;
    for (const auto& [type, tag] : spelling_.named_types()) declare_all_in(declare_all_in, module_.types[type].name);
    for (const auto& [index, printer] : printers_)
      for (const std::uint32_t form : printer->forms()) declare_all_in(declare_all_in, module_.forms[form].text);
    return result;
  }

  const ir::Module& module_;
  std::uint32_t entry_;
  const EmitOptions& emit_;
  Spelling spelling_;
  Names names_;
  Bindings outside_;
  llvm::MapVector<std::uint32_t, std::unique_ptr<FunctionPrinter>> printers_;
};

}  // namespace

EmittedEntry emit_cpp(const ir::Module& module, std::size_t entry, const PassOptions& options,
                      const EmitOptions& emit) {
  return EntryWriter(module, entry, options, emit).write();
}

}  // namespace stagecraft
