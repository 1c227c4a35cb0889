#include "translator/front_end/print/eigen.h"

#include <algorithm>

#include "translator/front_end/tree/eigen.h"

namespace stagecraft::front {
namespace {

bool is_operation_on_cells(const Body& body, const Expr& call) {
  return is_eigen_operation(call) && body.fact(call).mode == Mode::Library;
}

}  // namespace

Text print_cells(Body& body, const Expr& operand) {
  body.printer.headers.insert("stagecraft/first_stage/eigen.h");
  const Type* wanted = crossed_shape(body, operand);
  const char* function = !wanted->is_reference() ? "cells" : wanted->element->is_const ? "view" : "places";
  return call(std::string("stage::") + function, {print_uncrossed(body, operand)});
}

std::optional<Text> print_sized_assignment(Body& body, const Expr& call) {
  const auto stays_whole = [&](const Expr* operand) {
    return is_eigen(operand->type) && is_second(crossed_shape(body, *operand));
  };
  if (!is_operation_on_cells(body, call) || std::ranges::none_of(call.operands, stays_whole)) return std::nullopt;
  const std::string function = call.text == "+=" ? "add_to" : call.text == "-=" ? "subtract_from" : "copy_to";
  return front::call("stage::" + function, print_arguments(body, call), Holding::Place);
}

const Type* shape_in_callee(Body& body, const Expr& call, const Type* written) {
  const Type* shape = body.instance.bindings.shape_of(written);
  return is_operation_on_cells(body, call) ? with_cells(body.printer.types, shape) : shape;
}

std::optional<std::string> deduced_declaration(const Binding& binding, const std::string& name) {
  const Type* shape = binding.shape;
  const Storage storage = binding.variable->storage;
  const Type* derived = is_lazy(shape) && shape->name.ends_with("Base") ? shape->arguments[0] : shape;
  const bool is_exact = derived->is_library("Eigen::Map") || derived->is_library("Eigen::Ref");
  if (!is_mixed(shape) || !is_lazy(derived) || is_exact || (storage != Storage::Local && storage != Storage::Parameter))
    return std::nullopt;
  if (shape->is_const) return (binding.is_reference ? "const auto& " : "const auto ") + name;
  return (binding.is_reference ? "auto&& " : "auto ") + name;
}

}  // namespace stagecraft::front
