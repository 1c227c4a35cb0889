#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include <memory>

#include "passes/emit/function_printer.h"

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
      : module_(module), entry_(entry), emit_(emit), spelling_(module, Language::Cpp), names_(emit.reserved_names) {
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
    const Lines helpers = write_helpers(is_inside);

    Bindings bindings = outside_;
    for (auto& [index, name] : bindings.functions)
      if (is_inside && !module_.functions[index].is_entry) name.insert(0, holder + "::");
    printers_[entry_]->bind(std::move(bindings), names_, true);
    Lines statements = printers_[entry_]->print_body();

    Lines body = {{0, "{"}};
    append_nested(body, local_types(), 1);
    if (!holder.empty()) {
      body.push_back({1, "struct " + holder + " {"});
      append_nested(body, helpers, 2);
      body.push_back({1, "};"});
    }
    append_nested(body, std::move(statements), 0);
    body.push_back({0, "}"});

    EmittedEntry result;
    if (!is_inside) result.helpers = render(helpers, module_, emit_.line_marks);
    result.body = render(body, module_, emit_.line_marks, &result.lines);
    result.body.pop_back();
    result.headers = spelling_.headers();
    return result;
  }

 private:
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

  void name_helpers() {
    std::string prefix = last_part_of(module_.functions[entry_].name);
    const auto is_namesake = [&](const ir::Function& other) { return last_part_of(other.name) == prefix; };
    if (std::any_of(module_.functions.begin(), module_.functions.begin() + entry_, is_namesake))
      prefix += std::to_string(entry_);
    for (const auto& [index, printer] : printers_)
      if (index != entry_)
        outside_.functions[index] = names_.take(prefix + "_" + last_part_of(module_.functions[index].name));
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
    std::set<std::string> declared;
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
