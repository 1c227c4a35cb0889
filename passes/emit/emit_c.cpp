#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include <climits>
#include <memory>

#include "passes/emit/cuda_text.h"
#include "passes/emit/data_model_in_c.h"
#include "passes/emit/function_printer.h"
#include "passes/emit/shared_literals.h"
#include "passes/emit/standalone.h"
#include "passes/ir/queries.h"

namespace stagecraft {
namespace {

using namespace emit;

/// Defines the records that the text names, and those that they name, each after what it holds by value.
class RecordWriter {
 public:
  explicit RecordWriter(Spelling& spelling) : spelling_(spelling), types_(spelling.module().types) {}

  Lines write() {
    for (std::size_t known = 0; known != spelling_.named_types().size();) {
      const std::map<TypeId, std::string> records = spelling_.named_types();
      known = records.size();
      for (const auto& [record, tag] : records) define(record);
    }
    Lines result;
    for (const auto& [type, enumerators] : spelling_.c_enumerators())
      result.push_back({0, "enum { " + llvm::join(enumerators, ", ") + " };"});
    for (const auto& [record, tag] : spelling_.named_types()) result.push_back({0, spelling_.type_name(record) + ";"});
    if (!result.empty()) result.push_back({});
    llvm::append_range(result, definitions_);
    return result;
  }

 private:
  void define(TypeId record) {
    const ir::Type& body = types_.body(record);
    if (!body.is_complete || !body.is_c_compatible || !defined_.insert(body.unqualified).second) return;
    Lines lines = {{0, spelling_.type_name(body.unqualified) + " {"}};
    write_members(body, 1, lines);
    lines.push_back({0, "};\n"});
    llvm::append_range(definitions_, lines);
  }

  void write_members(const ir::Type& record, unsigned depth, Lines& out) {
    // C has no empty struct.
    if (record.members.empty()) out.push_back({depth, "char unused;"});
    for (const auto [member, alignment] : llvm::zip(record.members, stated_alignments(record))) {
      const std::string aligned =
          alignment == 0 ? ""
                         : (spelling_.has_c_keywords() ? "_Alignas(" : "alignas(") + std::to_string(alignment) + ") ";
      const ir::Type& type = types_.body(member.type);
      if (member.name.empty() && type.kind == ir::TypeKind::Record) {
        out.push_back({depth, aligned + (type.is_union ? "union {" : "struct {")});
        write_members(type, depth + 1, out);
        out.push_back({depth, "};"});
        continue;
      }
      const TypeId element = ir::innermost_element(types_, member.type);
      spelling_.need_definition(element);
      if (types_[element].kind == ir::TypeKind::Record) define(element);
      out.push_back({depth, aligned + spelling_.declare(member.type, spelling_.member_name(member)) +
                                (is_bit_field(member) ? " : " + std::to_string(member.bit_width) : "") + ";"});
    }
  }

  bool is_bit_field(const ir::Field& member) const {
    return member.bit_width != 0 || (member.name.empty() && types_[member.type].kind != ir::TypeKind::Record);
  }

  /// For each member, the `_Alignas` that gives it its offset and the record its alignment, or 0 where none is needed.
  std::vector<std::uint64_t> stated_alignments(const ir::Type& record) const {
    std::vector<std::uint64_t> result;
    std::uint64_t end = 0;
    std::uint64_t strictest = 1;
    for (const ir::Field& member : record.members) {
      const TypeId element = ir::innermost_element(types_, member.type);
      const std::uint64_t natural =
          types_[element].kind == ir::TypeKind::Record ? types_.body(element).alignment : ir::size_of(types_, element);
      const auto places_it = [&](std::uint64_t alignment) {
        return is_bit_field(member) ||
               llvm::alignTo(end, std::max<std::uint64_t>(alignment, 1) * CHAR_BIT) == member.bit_offset;
      };
      std::uint64_t stated = 0;
      for (std::uint64_t each = natural * 2; !places_it(natural) && each != 0 && each <= record.alignment; each *= 2)
        if (places_it(each)) stated = each;
      if ((stated == 0 && !places_it(natural)) || (natural > record.alignment && !member.name.empty()))
        spelling_.refuse_in_c("the layout of '" + record.name + "'", "give its members their natural places");
      result.push_back(stated);
      strictest = std::max({strictest, natural, stated});
      if (!record.is_union)
        end =
            member.bit_offset + (is_bit_field(member) ? member.bit_width : CHAR_BIT * ir::size_of(types_, member.type));
    }
    if (strictest >= record.alignment) return result;
    for (const auto [member, stated] : llvm::zip(record.members, result)) {
      if (is_bit_field(member) || member.bit_offset % (record.alignment * CHAR_BIT) != 0) continue;
      stated = record.alignment;
      break;
    }
    return result;
  }

  Spelling& spelling_;
  const ir::TypeTable& types_;
  std::set<TypeId> defined_;
  Lines definitions_;
};

class ModuleWriter {
 public:
  ModuleWriter(const ir::Module& module, Control control, Language language,
               const std::map<std::uint32_t, std::uint32_t>& shares)
      : module_(module), spelling_(module, language), shares_(shares) {
    std::vector<std::uint32_t> reached;
    for (const auto [index, function] : llvm::enumerate(module.functions))
      if (function.is_entry) reached.push_back(index);
    llvm::append_range(reached, llvm::make_second_range(shares));
    for (std::size_t i = 0; i < reached.size(); ++i) {
      if (printers_.contains(reached[i])) continue;
      printers_[reached[i]] = std::make_unique<FunctionPrinter>(module.functions[reached[i]], control, spelling_);
      llvm::append_range(reached, printers_[reached[i]]->callees());
    }
  }

  std::string write() {
    name_functions();
    for (const auto& [index, printer] : printers_) {
      spelling_.move_to(module_.functions[index].place);
      for (const std::uint32_t form : printer->forms()) declare_names_of(module_.forms[form]);
      for (const std::uint32_t global : printer->globals()) declare_global(global);
    }
    for (const ir::TextId text : literals_to_name(module_, llvm::to_vector(llvm::make_first_range(printers_)))) {
      std::string& name = outside_.literals[text] = names_.take("text");
      define_constant(name, spelling_.literal_definition(text, name));
    }
    Lines definitions;
    for (const auto& [index, printer] : printers_) {
      printer->bind(outside_, names_, false);
      const std::string signature = specifiers(index) + printer->signature(outside_.functions[index]);
      declarations_.push_back({0, signature + ";"});
      definitions.push_back({0, "\n" + signature + " {"});
      llvm::append_range(definitions, printer->print_body());
      definitions.push_back({0, "}"});
    }
    for (const auto [entry, share] : shares_)
      llvm::append_range(definitions,
                         cuda_kernel(*printers_[entry], outside_.functions[entry], outside_.functions[share], names_));
    if (spelling_.is_cuda() &&
        llvm::any_of(definitions, [](const Line& line) { return line.text.find("abort()") != std::string::npos; })) {
      declarations_.insert(declarations_.begin(), {0, "#ifdef __CUDA_ARCH__\n#define abort() __trap()\n#endif\n"});
      definitions.push_back({0, "\n#undef abort"});
    }
    const Lines records = RecordWriter(spelling_).write();
    const std::string assertions = data_model_assertions(spelling_);
    std::string result;
    for (const std::string& header : spelling_.headers()) result += "#include <" + header + ">\n";
    if (!result.empty()) result += '\n';
    return result + assertions + render(records, module_) + render(declarations_, module_) +
           render(definitions, module_);
  }

 private:
  std::string specifiers(std::uint32_t index) const {
    const ir::Function& function = module_.functions[index];
    if (spelling_.is_cuda())
      return cuda_specifiers(function, llvm::is_contained(llvm::make_second_range(shares_), index));
    return function.is_entry ? "" : "static ";
  }

  /// Changes `name` to what the functions have to write.
  void define_constant(std::string& name, const std::string& definition) {
    if (!spelling_.is_cuda()) return declarations_.push_back({0, definition});
    llvm::append_range(declarations_, cuda_constant(name, definition));
    name += "()";
  }

  void name_functions() {
    for (const ir::Value& value : math_calls()) {
      for (const char* suffix : {"", "f", "l"}) names_.reserve(module_.texts[value.index] + suffix);
    }
    for (TypeId id = ir::builtin::Count; id < module_.types.size(); ++id)
      for (const ir::Enumerator& each : module_.types[id].enumerators) names_.reserve(to_identifier(each.name));
    names_.reserve_words_of("fabs fabsf fabsl labs llabs");
    for (const auto& [index, printer] : printers_) {
      const ir::Function& function = module_.functions[index];
      if (function.is_extern_c)
        names_.reserve(outside_.functions[index] = llvm::StringRef("::" + function.name).rsplit("::").second.str());
      for (const std::uint32_t form : printer->forms()) names_.reserve(module_.forms[form].c_callee);
    }
    for (const auto& [index, printer] : printers_)
      if (module_.functions[index].is_entry && !module_.functions[index].is_extern_c) name_entry(index);
    for (const auto& [index, printer] : printers_)
      for (const std::uint32_t form : printer->forms())
        if (!module_.forms[form].text.starts_with("#pragma HLS")) names_.reserve_words_of(module_.forms[form].c_text);
    for (const auto& [index, printer] : printers_)
      if (!module_.functions[index].is_entry) outside_.functions[index] = names_.take(module_.functions[index].name);
  }

  /// A form calls an entry by its plain name, so one that is called cannot make way for a namesake.
  void name_entry(std::uint32_t entry) {
    const std::string plain = to_identifier(module_.functions[entry].name);
    outside_.functions[entry] = names_.take(plain);
    const auto calls_it = [&](std::uint32_t form) {
      return module_.forms[form].c_callee != plain && module_.forms[form].c_text.starts_with(plain + "(");
    };
    const auto has_call = [&](const auto& each) { return llvm::any_of(each.second->forms(), calls_it); };
    if (outside_.functions[entry] == plain || llvm::none_of(printers_, has_call)) return;
    spelling_.move_to(module_.functions[entry].place);
    spelling_.refuse_in_c("a call of one of several functions named '" + plain + "'", "give each a name of its own");
  }

  std::vector<ir::Value> math_calls() const {
    std::vector<ir::Value> result;
    for (const ir::Function& function : module_.functions)
      llvm::copy_if(function.values, std::back_inserter(result),
                    [](const ir::Value& value) { return value.opcode == ir::Opcode::Math; });
    return result;
  }

  void declare_names_of(const ir::Form& form) {
    if (const auto variable = module_.local_types.find(form.c_text); variable != module_.local_types.end()) {
      if (declared_names_.insert(form.c_text).second) declarations_.push_back({0, variable->second + ";"});
      if (llvm::StringRef(variable->second).contains("bool")) spelling_.need_header("stdbool.h");
      return;
    }
    if (!form.c_header.empty()) spelling_.need_header(form.c_header);
    if (form.c_callee.empty() || !declared_names_.insert(form.c_callee).second || !form.c_header.empty()) return;
    const bool is_entry =
        llvm::any_of(outside_.functions, [&](const auto& each) { return each.second == form.c_callee; });
    if (!is_entry) declarations_.push_back({0, spelling_.declare(form.c_callee_type, form.c_callee) + ";"});
  }

  void declare_global(std::uint32_t index) {
    const ir::Global& global = module_.globals[index];
    if (outside_.globals.contains(index)) return;
    if (global.is_table) {
      outside_.globals[index] = names_.take(global.name.empty() ? "table" : global.name);
      return define_constant(outside_.globals[index], spelling_.table_definition(global, outside_.globals[index]));
    }
    if (module_.types[global.type].kind == ir::TypeKind::Function && !module_.c_functions.contains(global.name))
      spelling_.refuse_in_c("the address of the C++ function '" + global.name + "'", "declare it extern \"C\"");
    const std::string& name = outside_.globals[index] = to_identifier(global.name);
    if (const std::string& owner = owners_of_names_.try_emplace(name, global.name).first->second;
        llvm::StringRef(owner).ltrim(':') != llvm::StringRef(global.name).ltrim(':'))
      spelling_.refuse_in_c("both '" + owner + "' and '" + global.name + "', which it would call '" + name + "'",
                            "rename one");
    names_.reserve(name);
    spelling_.need_definition(ir::innermost_element(module_.types, global.type));
    const char* const storage = module_.thread_bound.contains(global.name) ? "extern _Thread_local " : "extern ";
    declarations_.push_back({0, storage + spelling_.declare(global.type, name) + ";"});
  }

  const ir::Module& module_;
  Spelling spelling_;
  const std::map<std::uint32_t, std::uint32_t>& shares_;
  const std::set<std::string> no_names_;
  Names names_{no_names_};
  Bindings outside_;
  llvm::MapVector<std::uint32_t, std::unique_ptr<FunctionPrinter>> printers_;
  std::set<std::string> declared_names_;
  std::map<std::string, std::string> owners_of_names_;  ///< The C++ name of each global, by its name in C.
  Lines declarations_;
};

}  // namespace

std::string emit::write_standalone(const ir::Module& module, Control control, Language language,
                                   const std::map<std::uint32_t, std::uint32_t>& shares) {
  return ModuleWriter(module, control, language, shares).write();
}

std::string emit_c(const ir::Module& module, const PassOptions& options) {
  return write_standalone(module, options.control, Language::C);
}

}  // namespace stagecraft
