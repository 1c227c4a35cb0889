#include "translator/by_value/bound_calls.h"

#include <llvm/ADT/StringExtras.h>

namespace stagecraft::by_value {
namespace {

constexpr const char* bound_call_support = R"(
#include <stagecraft/first_stage/bound.h>
#include <tuple>
template <int position, class Result, class... Parameters>
std::remove_cvref_t<std::tuple_element_t<position, std::tuple<Parameters...>>> stagecraft_parameter(Result (*)(Parameters...));
namespace stage {
template <class... T>
struct tied_parts {
  static constexpr values::Size size = sizeof...(T);
  std::tuple<T&...> parts;
  template <values::Size i>
  auto& get() const { return std::get<i>(parts); }
};
template <class... T>
tied_parts<T...> tie(T&... parts) { return {{parts...}}; }
}
)";

/// The declarations by which the two-stage program tells the reader of the structs and enums that are bound.
std::string bound_type_descriptions(llvm::StringRef two_stage_program) {
  std::string text;
  for (const llvm::StringRef opening : {"struct stage::fields<", "struct stage::enumerators<"}) {
    for (llvm::StringRef rest = two_stage_program.split(opening).second; !rest.empty();
         rest = rest.split(opening).second)
      text += ("template <> " + opening + rest.split("\n};").first + "\n};\n").str();
  }
  return text;
}

std::string bound_call(const EntrySite& site, const ir::Function& function, const OpenEntry& open) {
  const std::string own_name = open.name.substr(open.name.rfind(':') + 1);
  std::string declaration = site.declaration;
  const std::size_t name = declaration.find(own_name + "(");
  if (name == std::string::npos) return "";
  declaration.insert(name, "stagecraft_bound_");
  std::string locals;
  std::vector<std::string> arguments;
  auto parameter = function.parameters.begin();
  for (const auto [position, bound] : llvm::enumerate(open.static_names)) {
    if (bound.empty() && (parameter == function.parameters.end() || parameter->name.empty())) return "";
    const std::string argument = bound.empty() ? parameter++->name : bound;
    if (!bound.empty()) {
      locals += "auto " + bound + " = ::stage::bound_in<decltype(::stagecraft_parameter<" + std::to_string(position) +
                ">(&" + open.name + "))>(::stagecraft_values, \"" + bound + "\");\n";
    }
    arguments.push_back(bound.empty() ? "static_cast<decltype(" + argument + ")&&>(" + argument + ")" : argument);
  }
  std::string text = "__attribute__((used, section(\"" + section_of_bound_call(site) + "\"))) " + declaration + " {\n" +
                     locals + "return " + open.name + "(" + llvm::join(arguments, ", ") + ");\n}\n";
  for (const std::string& space : llvm::reverse(site.namespaces)) text = "namespace " + space + " {\n" + text + "}\n";
  return text;
}

}  // namespace

std::string section_of_bound_call(const EntrySite& site) { return "stagecraft_bound_" + std::to_string(site.number); }

std::string bound_calls(const TwoStageProgram& program, std::string_view values) {
  std::string text = bound_call_support + std::string("static const char stagecraft_values[] = {");
  for (const char byte : values) text += "'\\x" + llvm::utohexstr(static_cast<unsigned char>(byte)) + "',";
  text += "0};\n";
  text += bound_type_descriptions(program.text);
  for (const auto& [site, function] : llvm::zip(program.entries, program.module.functions)) {
    const auto open = llvm::find_if(program.open_entries, [&](const OpenEntry& each) {
      return llvm::StringRef(each.name).ltrim(':') == llvm::StringRef(function.name).ltrim(':');
    });
    if (site.is_bound && open != program.open_entries.end()) text += bound_call(site, function, *open);
  }
  return text;
}

}  // namespace stagecraft::by_value
