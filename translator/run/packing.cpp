#include "translator/run/packing.h"

#include <llvm/ADT/Sequence.h>

#include <utility>

namespace stagecraft::run {
namespace {

/// The types that `type` is made of are in the table already.
ir::TypeId enter_again(const ir::Type& type, ir::TypeTable& types) {
  if (type.is_const || type.is_volatile) return types.qualified(type.unqualified, type.is_const, type.is_volatile);
  if (type.kind == ir::TypeKind::Pointer) return types.pointer_to(type.element);
  if (type.kind == ir::TypeKind::Array) return types.array_of(type.element, type.count);
  if (type.kind == ir::TypeKind::Function)
    return types.function(type.element, type.parameters, type.is_variadic, type.is_noexcept);
  const ir::TypeId named = types.named(type.kind, type.name);
  types.definition(named) = type;
  return named;
}

}  // namespace

void Packer::put(const std::string& text) {
  put(text.size());
  bytes += text;
}

void Packer::put(const llvm::APInt& number) {
  (*this)(number.getBitWidth(), llvm::ArrayRef(number.getRawData(), number.getNumWords()));
}

void Packer::put(const ir::TypeTable& types) {
  put(ir::DataModel{types[ir::builtin::Long].bits, types[ir::builtin::Char].is_signed,
                    types[ir::builtin::WideChar].is_signed});
  put(types.size());
  for (const ir::TypeId id : llvm::seq<ir::TypeId>(ir::builtin::Count, types.size())) put(types[id]);
}

// `{}` cannot make an APInt, so these members cannot be counted.
void Packer::put(const ir::Data& data) {
  const auto& [type, kind, bits, text, elements, member, offset] = data;
  (*this)(type, kind, bits, text, elements, member, offset);
}

void Unpacker::get(ir::Data& data) {
  auto& [type, kind, bits, text, elements, member, offset] = data;
  get_each(type, kind, bits, text, elements, member, offset);
}

std::string_view Unpacker::take(std::size_t count) {
  if (count > rest_.size()) throw std::logic_error("a packed value is cut short");
  return std::exchange(rest_, rest_.substr(count)).substr(0, count);
}

void Unpacker::get(llvm::APInt& number) {
  const auto width = next<unsigned>();
  number = llvm::APInt(width, next<std::vector<std::uint64_t>>());
}

void Unpacker::get(ir::TypeTable& types) {
  types = ir::TypeTable(next<ir::DataModel>());
  for (const ir::TypeId id : llvm::seq<ir::TypeId>(ir::builtin::Count, next<std::size_t>()))
    if (enter_again(next<ir::Type>(), types) != id) throw std::logic_error("a packed type has changed its number");
}

}  // namespace stagecraft::run
