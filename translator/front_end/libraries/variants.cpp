// std::optional, std::variant and std::any. They choose by type, and a cell has another type than its value.
#include "translator/front_end/libraries/standard.h"
#include "translator/front_end/stages/library_call.h"

namespace stagecraft::front {
namespace {

/// A `bool` can be made from a whole optional, and a cell cannot.
bool converts_optional_to_bool(const LibraryCall& call) {
  const Type* made = call.has_receiver() ? call.expr.operand().type : call.expr.type;
  if (call.operands.empty() || !is_standard(*made, "optional") || !made->arguments[0]->is(TypeKind::Bool) ||
      !call.is_on_cells())
    return false;
  const Type* given = call.expr.operands.back()->type;
  return (call.object != nullptr || call.callee.symbol == "=") && is_standard(*given, "optional") &&
         given->bare() != made->bare();
}

class VariantAdapter : public Adapter {
  Traits traits_of(const Type& type) const override {
    using enum Trait;
    if (is_standard(type, "optional")) return {Closed, DeepConst, Liftable, Convertible};
    if (is_standard(type, "variant")) return {Closed, DeepConst};
    return Traits{Erasing}.only_if(is_standard(type, "any"));
  }

  void describe(Function& function, Program& /*program*/) const override {
    function.only_reads |=
        is_standard_member(function, "optional") && is_among(function.name, "operator* operator-> has_value");
    function.erases_type |= is_standard_member(function, "any") || is_among(function.name, "any_cast make_any");
  }

  void stage(LibraryCall& call) const override {
    if (converts_optional_to_bool(call))
      fail(call.walk, call.expr.place,
           "with cells, this would choose another constructor; test the optional, and convert its value");
  }

  /// The alternative that a variant with cells takes a first-stage scalar for.
  const Type* operand_shape(LibraryCall& call, std::size_t index) const override {
    const Type* variant = call.has_receiver() ? call.operands[0].shape : call.result;
    const Type* given = call.expr.operand(index).type->bare();
    const bool converts = call.object != nullptr ? call.operands.size() == 1 : call.callee.symbol == "=" && index == 1;
    if (!converts || !is_standard(*variant, "variant") || !is_mixed(variant) || !given->is_scalar()) return nullptr;
    const auto found = llvm::find_if(variant->arguments, [&](const Type* each) { return each->bare() == given; });
    if (found != variant->arguments.end()) return call.operands[index].is_second() ? nullptr : *found;
    const auto is_scalar_cell = [](const Type* each) { return is_second(each) && each->plain->is_scalar(); };
    if (given->is_arithmetic() && llvm::any_of(variant->arguments, is_scalar_cell))
      fail(call.walk, call.expr.place,
           "a variant with cells would choose another alternative for this; cast it to the one that you mean");
    return nullptr;
  }
};

const Registered<VariantAdapter> variant_adapter("variants");

}  // namespace
}  // namespace stagecraft::front
