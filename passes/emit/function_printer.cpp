#include "passes/emit/function_printer.h"

#include <llvm/ADT/StringExtras.h>

#include "passes/structure/structure.h"
#include "passes/structure/tries.h"

namespace stagecraft::emit {

using ir::Opcode;

std::string render(const Lines& lines, const ir::Module& module, bool line_marks, std::vector<ir::PlaceId>* places) {
  std::string result;
  const auto add = [&](unsigned depth, std::string_view text, ir::PlaceId place) {
    if (!text.empty()) result.append(2 * std::size_t{depth}, ' ');
    (result += text) += '\n';
    if (places) places->push_back(place);
  };
  for (const Line& line : lines) {
    const Place& place = module.places[line.place];
    if (line_marks && place.line != 0) add(0, "#line " + std::to_string(place.line) + " " + quoted(place.file), 0);
    for (const llvm::StringRef part : llvm::split(line.text, '\n'))
      add(part.starts_with("#") ? 0 : line.depth, part, line.place);
  }
  return result;
}

FunctionPrinter::FunctionPrinter(const ir::Function& function, Control control, Spelling& spelling)
    : spelling_(spelling), module_(spelling.module()), body_(structure::structure(module_, function, control)) {
  structure::check_try_regions(body_);
}

std::vector<std::uint32_t> FunctionPrinter::indexes_of(std::initializer_list<Opcode> opcodes) const {
  llvm::SetVector<std::uint32_t, std::vector<std::uint32_t>> result;
  for (const ValueId id : declarations_.leaves_and_calls)
    if (llvm::is_contained(opcodes, expressions_[id].opcode)) result.insert(expressions_[id].index);
  return result.takeVector();
}

void FunctionPrinter::bind(Bindings outside, Names names, bool keeps_signature) {
  bindings_ = std::move(outside);
  const ir::Function& function = expressions_.function();
  // An HLS pragma names parameters and locals, so those have to keep their names.
  for (const std::uint32_t form : forms())
    if (!module_.forms[form].text.starts_with("#pragma HLS"))
      names.reserve_words_of(spelling_.is_c() ? module_.forms[form].c_text : module_.forms[form].text);
  for (const std::uint32_t global : globals())
    if (bindings_.globals.contains(global)) names.reserve_words_of(bindings_.globals[global]);
  for (const ir::Parameter& parameter : function.parameters) {
    const std::string wish = parameter.name == "this" ? "self" : parameter.name.empty() ? "argument" : parameter.name;
    if (keeps_signature) names.reserve(parameter.name);
    parameter_names_.push_back(keeps_signature ? parameter.name : names.take(wish));
  }
  for (const auto& [local, facts] : declarations_.locals) {
    if (local >= expressions_.size() || expressions_[local].opcode != Opcode::Parameter) continue;
    const std::uint32_t index = expressions_[local].index;
    bindings_.locals[local] = parameter_names_[index];
    if (function.parameters[index].passing != ir::Passing::Value && !spelling_.is_c())
      bindings_.references.insert(local);
  }
  names_ = std::move(names);
  adopt_parameters(keeps_signature);
}

/// A parameter that is only copied into a slot can be that slot.
void FunctionPrinter::adopt_parameters(bool keeps_signature) {
  for (const Statement& statement : body_.statements) {
    const LocalId slot = declared_by(statement);
    if (slot == ir::none || expressions_[statement.value].opcode != Opcode::Store) continue;
    const ValueId source = expressions_[statement.value].operands[1];
    if (expressions_[source].opcode != Opcode::Parameter || type_of(slot) != expressions_[source].type) continue;
    const ir::Parameter& parameter = expressions_.function().parameters[expressions_[source].index];
    const Local facts = declarations_.locals.lookup(source);
    if (parameter.passing != ir::Passing::Value || parameter.is_restrict || !alignment_mark(slot).empty() ||
        (keeps_signature && !parameter.is_assignable) || facts.reads != 1 || facts.writes != 0)
      continue;
    bindings_.locals[slot] = parameter_names_[expressions_[source].index];
    adoptions_.insert(&statement);
  }
}

std::string FunctionPrinter::declare_parameter(const ir::Parameter& parameter, const std::string& declarator,
                                               bool is_result) {
  const TypeId pointee = module_.types[parameter.type].element;
  if (parameter.passing == ir::Passing::Object && spelling_.is_c())
    spelling_.refuse_in_c("passing the class '" + module_.types.body(pointee).name + "' by value", "pass a pointer");
  if (parameter.passing == ir::Passing::Object && is_result) return spelling_.declare(pointee, declarator);
  if (parameter.passing != ir::Passing::Value && !spelling_.is_c())
    return spelling_.declare(pointee, "& " + declarator);
  if (spelling_.is_c()) spelling_.need_definition(parameter.type);
  const char* const keyword = spelling_.has_c_keywords() ? "restrict " : "__restrict ";
  // A synthesis tool sizes its ports by the bound.
  if (parameter.bound != 0 && spelling_.has_c_keywords()) {
    spelling_.need_definition(ir::innermost_element(module_.types, pointee));
    const std::string bound = (parameter.is_restrict ? keyword : "") + std::to_string(parameter.bound);
    return spelling_.declare(pointee, declarator + "[" + bound + "]");
  }
  return spelling_.declare(parameter.type, parameter.is_restrict ? keyword + declarator : declarator);
}

std::vector<std::string> FunctionPrinter::declared_parameters() {
  std::vector<std::string> parameters;
  for (const auto [parameter, own_name] : llvm::zip(expressions_.function().parameters, parameter_names_))
    parameters.push_back(declare_parameter(parameter, own_name, false));
  return parameters;
}

std::string FunctionPrinter::signature(const std::string& name) {
  const ir::Function& function = expressions_.function();
  spelling_.move_to(function.place);
  std::vector<std::string> parameters = declared_parameters();
  if (parameters.empty() && spelling_.has_c_keywords()) parameters.emplace_back("void");
  return declare_parameter(function.result, name + "(" + llvm::join(parameters, ", ") + ")", true);
}

void FunctionPrinter::print_tables() {
  for (const std::uint32_t index : globals()) {
    const ir::Global& table = module_.globals[index];
    if (bindings_.globals.contains(index)) continue;
    const std::string& name = bindings_.globals[index] = names_->take(table.name.empty() ? "table" : table.name);
    add(spelling_.table_definition(table, name));
  }
}

Lines FunctionPrinter::print_body() {
  const ir::Function& function = expressions_.function();
  spelling_.move_to(function.place);
  print_tables();
  std::vector<bool> is_read(function.parameters.size());
  for (const auto& [local, facts] : declarations_.locals)
    if (local < expressions_.size() && expressions_[local].opcode == Opcode::Parameter)
      is_read[expressions_[local].index] = facts.reads != 0;
  for (const Statement* copy : adoptions_)
    is_read[expressions_[expressions_[copy->value].operands[1]].index] =
        declarations_.locals.lookup(declared_by(*copy)).reads != 0;
  for (const auto [name, is_used] : llvm::zip(parameter_names_, is_read))
    if (!is_used && !name.empty() && name != "this") add("(void)" + name + ";");
  if (!body_.statements.empty() && body_.statements.back().kind == structure::Kind::Return)
    result_variable_ = body_.statements.back().value;
  if (result_variable_ != ir::none && expressions_[result_variable_].opcode == Opcode::Load &&
      expressions_[expressions_[result_variable_].operands[0]].opcode == Opcode::SlotAddress)
    result_variable_ = expressions_[result_variable_].operands[0];
  if (!needs_result_type()) {
    print_sequence(body_.statements);
    refuse_lone_directive(0);
    return std::move(lines_);
  }
  const ir::Parameter& result = function.result;
  const bool is_reference = result.passing == ir::Passing::Reference;
  const TypeId type = result.passing == ir::Passing::Value ? result.type : module_.types[result.type].element;
  add("return [&]() -> " +
      spelling_.declare(type, !is_reference                ? ""
                              : result.is_rvalue_reference ? "&&"
                                                           : "&") +
      " {");
  print_block(body_.statements);
  refuse_lone_directive(0);
  add("}();");
  return std::move(lines_);
}

/// Whether the return statements alone might deduce another type than the source's did.
bool FunctionPrinter::needs_result_type() const {
  const ir::Parameter& result = expressions_.function().result;
  if (spelling_.is_c() || result.deduction == ir::Deduction::None || result.type == ir::builtin::Void) return false;
  bool returns = false;
  structure::for_each_statement(body_.statements,
                                [&](const Statement& each) { returns |= each.kind == structure::Kind::Return; });
  return !returns || result.deduction == ir::Deduction::ByCategory;
}

std::string FunctionPrinter::caption(const Statement& statement, std::string text) {
  if (captions_) {
    std::string& known = (*captions_)[&statement];
    known += (known.empty() ? "" : ", ") + text;
  }
  return text;
}

FunctionPrinter::Captions FunctionPrinter::print_captions() {
  captions_.emplace();
  print_body();
  return std::move(*captions_);
}

}  // namespace stagecraft::emit
