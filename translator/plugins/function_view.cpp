#include "translator/plugins/function_view.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/Error.h>

#include <stdexcept>

#include "passes/ir/queries.h"
#include "passes/ir/text.h"

namespace stagecraft::plugins {
namespace {

using ir::Opcode;

/// Those that need no table of the module's, other than its texts.
std::optional<Opcode> insertable(std::string_view name) {
  for (auto code = static_cast<unsigned>(Opcode::Add); code <= static_cast<unsigned>(Opcode::Store); ++code)
    if (const auto opcode = static_cast<Opcode>(code); opcode != Opcode::FieldAddress && ir::name_of(opcode) == name)
      return opcode;
  return std::nullopt;
}

}  // namespace

FunctionView::FunctionView(ir::Module& module, ir::Function& function)
    : module_(module), function_(function), builder_(module, function) {
  for (const std::uint32_t index : llvm::seq<std::uint32_t>(function.parameters.size()))
    parameters_.push_back(builder_.parameter(index));
}

void FunctionView::commit() {
  for (ir::Block& block : function_.blocks) block.operations = with_insertions(block.operations);
  replacements_.apply(function_);
}

ir::ValueId FunctionView::id_of(api::Value value) const {
  const auto id = static_cast<ir::ValueId>(value);
  if (id >= function_.values.size()) throw std::invalid_argument("it names a value that the function does not have");
  return id;
}

const ir::Value& FunctionView::at(api::Value value) const { return function_.values[id_of(value)]; }

const ir::Block& FunctionView::at(api::Block block) const {
  if (block >= block_count()) throw std::invalid_argument("it names a block that the function does not have");
  return function_.blocks[block];
}

const char* FunctionView::type_text(ir::TypeId type) const { return saved(ir::type_to_text(module_.types, type)); }

ir::TypeId FunctionView::type_named(llvm::StringRef text) {
  if (types_by_text_.empty())
    for (const ir::TypeId type : llvm::seq<ir::TypeId>(module_.types.size())) types_by_text_[type_text(type)] = type;
  const auto found = types_by_text_.find(text);
  if (found == types_by_text_.end()) throw std::invalid_argument("there is no type '" + text.str() + "'");
  return found->second;
}

api::List<api::Value> FunctionView::list_of(llvm::ArrayRef<ir::ValueId> ids) const {
  auto* const items = memory_.Allocate<api::Value>(ids.size());
  llvm::transform(ids, items, [](ir::ValueId id) { return static_cast<api::Value>(id); });
  return {items, static_cast<unsigned>(ids.size())};
}

std::vector<ir::ValueId> FunctionView::with_insertions(const std::vector<ir::ValueId>& operations) const {
  std::vector<ir::ValueId> all;
  for (const ir::ValueId id : operations) {
    if (const auto found = inserted_before_.find(id); found != inserted_before_.end())
      llvm::append_range(all, with_insertions(found->second));
    all.push_back(id);
  }
  return all;
}

api::List<api::Value> FunctionView::operations(api::Block block) const {
  return list_of(with_insertions(at(block).operations));
}

api::Exit FunctionView::exit(api::Block block) const {
  const ir::Terminator& terminator = at(block).terminator;
  std::vector<ir::ValueId> operands = terminator.cases;
  if (terminator.value != ir::none) operands.insert(operands.begin(), terminator.value);
  auto* const edges = memory_.Allocate<api::Edge>(terminator.edges.size());
  llvm::transform(terminator.edges, edges,
                  [&](const ir::Edge& edge) { return api::Edge{edge.target, list_of(edge.arguments)}; });
  return {
      saved(ir::name_of(terminator.kind)), list_of(operands), {edges, static_cast<unsigned>(terminator.edges.size())}};
}

const char* FunctionView::opcode(api::Value value) const { return saved(ir::name_of(at(value).opcode)); }

const char* FunctionView::name(api::Value value) const {
  const ir::Value& named = at(value);
  if (named.opcode == Opcode::Parameter) return function_.parameters[named.index].name.c_str();
  const ir::TextId text = named.opcode == Opcode::SlotAddress ? function_.slots[named.index].name : named.name;
  return saved(module_.texts[text]);
}

const char* FunctionView::text(api::Value value) const {
  const ir::Value& subject = at(value);
  switch (subject.opcode) {
    case Opcode::Constant:
      return saved(ir::number_to_text(module_.types, subject.type, function_.constants[subject.index]));
    case Opcode::String:
    case Opcode::Math:
    case Opcode::Pragma:
      return saved(module_.texts[subject.index]);
    case Opcode::GlobalAddress:
      return module_.globals[subject.index].name.c_str();
    case Opcode::FieldAddress:
      return ir::field_of(module_, function_, subject).name.c_str();
    case Opcode::CallFunction:
      return module_.functions[subject.index].name.c_str();
    case Opcode::Call:
    case Opcode::Construct:
      return module_.forms[subject.index].text.c_str();
    default:
      return "";
  }
}

api::Value FunctionView::constant(const char* type, const char* number) {
  const ir::TypeId id = type_named(type);
  const std::optional<llvm::APInt> bits =
      ir::is_scalar(module_.types, id) ? ir::parse_number(module_.types, id, number) : std::nullopt;
  if (!bits) throw std::invalid_argument("'" + std::string(number) + "' is no constant of the type '" + type + "'");
  return static_cast<api::Value>(builder_.constant(id, *bits));
}

api::Value FunctionView::insert(api::Value next, const char* opcode, const char* type, api::List<api::Value> operands,
                                const char* text) {
  const std::optional<Opcode> code = insertable(opcode);
  if (!code) throw std::invalid_argument("it cannot insert the operation '" + std::string(opcode) + "'");
  if (at(next).opcode <= Opcode::BlockArgument) throw std::invalid_argument("it inserts before what is no operation");
  ir::Value operation{.opcode = *code, .type = type_named(type), .place = at(next).place};
  if (code == Opcode::Math) operation.index = ir::intern_text(module_, text);
  for (const api::Value operand : operands) operation.operands.push_back(id_of(operand));
  const ir::ValueId id = builder_.create(std::move(operation));
  inserted_before_[id_of(next)].push_back(id);
  return static_cast<api::Value>(id);
}

void FunctionView::replace(api::Value old_value, api::Value new_value) {
  const ir::ValueId old_id = id_of(old_value);
  if (ir::is_leaf(at(old_value).opcode) || replacements_.is_replaced(old_id) ||
      replacements_.resolve(id_of(new_value)) == old_id)
    throw std::invalid_argument("it replaces a value twice, or by itself, or one that stands in no block");
  if (at(old_value).type != at(new_value).type)
    throw std::invalid_argument("it replaces a value of the type '" + std::string(type(old_value)) + "' by one of '" +
                                type(new_value) + "'");
  replacements_.replace(old_id, id_of(new_value));
}

void FunctionView::refuse(api::Value value, const char* message) const {
  throw InputError(module_.places[at(value).place != 0 ? at(value).place : function_.place], message);
}

}  // namespace stagecraft::plugins
