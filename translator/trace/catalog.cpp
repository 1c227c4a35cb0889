#include "translator/trace/catalog.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <stdexcept>

#include "passes/ir/queries.h"

namespace stagecraft::trace {
namespace {

template <class T>
std::vector<T> array_from(std::string_view bytes) {
  std::vector<T> elements(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char*>(elements.data()), elements.size() * sizeof(T));
  return elements;
}

}  // namespace

Catalog::Catalog(std::vector<std::string> interned, const std::vector<Place>& places, ir::Module& module)
    : interned_(std::move(interned)),
      module_(module),
      first_place_(static_cast<ir::PlaceId>(module.places.size() - 1)) {
  if (!places.empty()) module.places.insert(module.places.end(), places.begin() + 1, places.end());
  for (ir::TextId id = 0; id < module.texts.size(); ++id) texts_.try_emplace(module.texts[id], id);
  for (std::uint32_t id = 0; id < module.forms.size(); ++id)
    forms_.try_emplace(module.forms[id].text + module.forms[id].suffix, id);
  for (std::uint32_t id = 0; id < module.globals.size(); ++id) {
    globals_.try_emplace({module.globals[id].name, module.globals[id].type}, id);
    if (module.globals[id].is_table) named_tables_.try_emplace(module.globals[id].name, id);
  }
}

ir::TypeId Catalog::type(Word traced) {
  if ((traced & encoding::described) == 0) return traced;
  if (const auto found = types_.find(traced); found != types_.end()) return found->second;
  const ir::TypeId result = described_type(traced & ~encoding::described);
  return types_[traced] = result;
}

ir::TypeId Catalog::described_type(Word interned) {
  using encoding::TypeForm;
  const std::vector<Word> words = array_from<Word>(bytes(interned));
  ir::TypeTable& types = module_.types;
  switch (static_cast<TypeForm>(words.at(0))) {
    case TypeForm::Pointer:
      return types.pointer_to(type(words[1]));
    case TypeForm::Qualified:
      return types.qualified(type(words[1]), words[2] != 0, words[3] != 0);
    case TypeForm::Array:
      return types.array_of(type(words[1]), words[2]);
    case TypeForm::Function: {
      std::vector<ir::TypeId> parameters;
      for (const Word parameter : llvm::ArrayRef(words).drop_front(3)) parameters.push_back(type(parameter));
      return types.function(type(words[1]), std::move(parameters), (words[2] & encoding::variadic_function) != 0,
                            (words[2] & encoding::noexcept_function) != 0);
    }
    case TypeForm::Record:
      return unnumbered_type(ir::TypeKind::Record, words[1], 0);
    case TypeForm::Enum:
      return unnumbered_type(ir::TypeKind::Enum, words[1], words[2]);
    case TypeForm::Opaque:
      return unnumbered_type(ir::TypeKind::Opaque, words[1], 0);
  }
  throw std::logic_error("the trace describes a type in an unknown way");
}

// Such a type turns up only inside a library, as the element of a container does. Its name is all that is known.
ir::TypeId Catalog::unnumbered_type(ir::TypeKind kind, Word text, Word underlying) {
  constexpr llvm::StringLiteral opening = "[T = ";
  const llvm::StringRef name = llvm::StringRef(bytes(text)).split(opening).second.drop_back();
  const std::size_t known = module_.types.size();
  const ir::TypeId id = module_.types.named(kind, name.str());
  if (id < known) return id;
  ir::Type& definition = module_.types.definition(id);
  definition.is_trivial = kind != ir::TypeKind::Record;
  if (const ir::TypeId part = ir::complex_part(module_.types, id); part != ir::builtin::Void) {
    definition.is_trivial = true;
    definition.alignment = ir::size_of(module_.types, part);
    definition.size = 2 * definition.alignment;
  }
  if (kind == ir::TypeKind::Enum) {
    definition.element = underlying;
    definition.bits = module_.types[underlying].bits;
    definition.is_signed = module_.types[underlying].is_signed;
  }
  return id;
}

bool Catalog::is_trivial(ir::TypeId type) const {
  return module_.types.body(ir::innermost_element(module_.types, type)).is_trivial;
}

ir::TextId Catalog::text(std::string_view text) {
  const auto [found, is_new] = texts_.try_emplace(text, module_.texts.size());
  if (is_new) module_.texts.emplace_back(text);
  return found->second;
}

std::uint32_t Catalog::form(const ir::Form& form) {
  const auto [found, is_new] = forms_.try_emplace(form.text, module_.forms.size());
  const std::uint32_t index = found->second;
  if (is_new) module_.forms.push_back(form);
  if (module_.forms[index].is_lvalue == form.is_lvalue) return index;

  // One text can give an lvalue for some operands and a value for others.
  const auto [other, is_first] = forms_.try_emplace(form.text + '\0', module_.forms.size());
  if (is_first) {
    ir::Form variant = module_.forms[index];
    variant.is_lvalue = form.is_lvalue;
    module_.forms.push_back(std::move(variant));
  }
  return other->second;
}

std::uint32_t Catalog::pure_form(const std::string& text) {
  const auto [found, is_new] = pure_forms_.try_emplace(text, module_.forms.size());
  if (is_new) module_.forms.push_back({.text = text, .effects = ir::Effects::None});
  return found->second;
}

std::uint32_t Catalog::reworded_form(std::uint32_t original, const std::string& text) {
  const ir::Form source = module_.forms[original];
  const std::uint32_t index = form({.text = text, .effects = source.effects, .is_lvalue = source.is_lvalue});
  // The text may be that of another form too, so it has to allow for both.
  ir::Form& result = module_.forms[index];
  result.text = text.substr(0, text.size() - source.suffix.size());
  result.suffix = source.suffix;
  result.effects = std::max(result.effects, source.effects);
  for (const std::string& callee : source.callees)
    if (!llvm::is_contained(result.callees, callee)) result.callees.push_back(callee);
  if (module_.thread_bound.contains(source.text)) module_.thread_bound.insert(result.text);
  return index;
}

std::uint32_t Catalog::global(const std::string& name, ir::TypeId type) {
  if (const auto table = named_tables_.find(name); table != named_tables_.end()) return table->second;
  const auto [found, is_new] = globals_.try_emplace({name, type}, module_.globals.size());
  if (is_new) module_.globals.push_back({.name = name, .type = type});
  return found->second;
}

std::uint32_t Catalog::table(Word contents, ir::PlaceId place) {
  const auto table = array_from<encoding::TableContents>(bytes(contents)).at(0);
  const std::string key = bytes(contents).substr(0, sizeof table.data) + std::to_string(table.identity);
  const auto [found, is_new] = tables_.try_emplace(key, module_.globals.size());
  if (is_new) {
    ir::Data data = this->data(table.data, place);
    // C++ has no empty arrays, and nothing may read the element of this one.
    if (const ir::Type& array = module_.types[data.type]; array.kind == ir::TypeKind::Array && array.count == 0)
      data.type = module_.types.array_of(array.element, 1);
    const ir::TypeId type = module_.types.qualified(data.type, true);
    module_.globals.push_back({.name = "table", .type = type, .is_table = true, .contents = std::move(data)});
  }
  std::string& name = module_.globals[found->second].name;
  if (name == "table" && !bytes(table.name).empty()) name = bytes(table.name);
  return found->second;
}

llvm::APInt Catalog::bits(ir::TypeId type, std::string_view bytes) const {
  std::uint64_t words[2] = {};
  std::memcpy(words, bytes.data(), std::min(bytes.size(), sizeof words));
  const llvm::APInt wide(sizeof words * CHAR_BIT, words);
  if (ir::is_floating(module_.types, type)) return wide.trunc(llvm::APFloat::getSizeInBits(ir::semantics_of(type)));
  const unsigned width = module_.types.body(type).bits;
  return wide.trunc(width == 0 ? 64 : width);
}

llvm::APInt Catalog::bits(encoding::Kind kind, ir::TypeId type, Word low, Word high) const {
  if (kind == encoding::Kind::WideBits) return bits(type, bytes(low));
  const Word words[] = {low, high};
  return bits(type, {reinterpret_cast<const char*>(words), sizeof words});
}

ir::Data Catalog::data(const encoding::Operand& operand, ir::PlaceId place) {
  using encoding::Kind;
  ir::Data result{.type = type(operand.type), .kind = ir::Data::Kind::List};
  switch (operand.kind) {
    case Kind::Bits:
    case Kind::WideBits:
      result.kind = ir::Data::Kind::Scalar;
      result.bits = bits(operand.kind, result.type, operand.low, operand.high);
      break;
    case Kind::Text:
      result.kind = ir::Data::Kind::Text;
      result.text = bytes(operand.low);
      result.offset = operand.high;
      break;
    case Kind::List:
      for (const auto& element : array_from<encoding::Operand>(bytes(operand.low)))
        result.elements.push_back(data(element, place));
      break;
    case Kind::Packed: {
      const ir::TypeId element = type(operand.high);
      const std::size_t size = (module_.types.body(element).bits + CHAR_BIT - 1) / CHAR_BIT;
      const std::string_view packed = bytes(operand.low);
      for (std::size_t at = 0; at < packed.size(); at += size)
        result.elements.push_back({.type = element, .bits = bits(element, packed.substr(at, size))});
      break;
    }
    default:
      throw InputError(module_.places[place],
                       "first-stage data that holds a pointer cannot become a constant table; store an index instead");
  }
  return result;
}

}  // namespace stagecraft::trace
