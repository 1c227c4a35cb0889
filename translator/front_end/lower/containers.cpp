// Operations on standard containers that the lowering adds, and that the plain build may never have instantiated.
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

Function& make_member(Lowering& lowering, const std::string& name, const Type* object, const Place& place) {
  Function& function = make_function(lowering, name, place);
  function.body = nullptr;
  function.kind = FunctionKind::Method;
  function.owner = object->unqualified;
  function.is_library = function.is_member = function.forgets = function.has_value_semantics = true;
  function.self = &make_variable(
      lowering, {.name = "self", .type = lowering.program.types.reference_to(object), .storage = Storage::Parameter});
  return function;
}

void take_size(Lowering& lowering, Function& function, const Expr& size) {
  function.parameters = {&make_variable(lowering, {.name = "size", .type = size.type, .storage = Storage::Parameter})};
}

}  // namespace

Expr* as_size(Lowering& lowering, Expr* number) {
  const Type* size = lower_type(lowering, lowering.ast.getSizeType());
  if (number->type == size) return number;
  return make_expr(lowering, {.kind = ExprKind::Convert, .type = size, .place = number->place, .operands = {number}});
}

Expr* call_accessor(Lowering& lowering, const std::string& name, const Type* result, std::vector<Expr*> operands) {
  const Place place = operands[0]->place;
  const bool gives_elements = name != "size";
  const Type* object = gives_elements ? operands[0]->type : lowering.program.types.qualified(operands[0]->type, true);
  Function& function = make_member(lowering, name, object, place);
  function.is_nothrow = function.only_reads = true;
  function.has_const_overload = function.result->is_dependent = gives_elements;
  function.result->type = result;
  if (operands.size() > 1) {
    function.symbol = "[]";
    take_size(lowering, function, *operands[1]);
  }
  return make_expr(lowering, {.kind = ExprKind::Call,
                              .type = result->referred(),
                              .category = result->is_reference() ? Category::Lvalue : Category::Prvalue,
                              .place = place,
                              .operands = std::move(operands),
                              .text = function.symbol,
                              .function = &function,
                              .is_operator = !function.symbol.empty()});
}

Expr* construct_container(Lowering& lowering, const Type* type, Expr* size) {
  Function& constructor = make_member(lowering, type->name.substr(type->name.rfind(':') + 1), type, size->place);
  constructor.kind = FunctionKind::Constructor;
  take_size(lowering, constructor, *size);
  return make_expr(
      lowering,
      {.kind = ExprKind::Construct, .type = type, .place = size->place, .operands = {size}, .function = &constructor});
}

}  // namespace stagecraft::front
