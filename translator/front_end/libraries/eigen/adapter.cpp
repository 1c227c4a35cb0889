// Eigen. See docs/eigen.md. Its nested operations are read as a formula (formula.h), and staged together (stages.cpp).
#include <llvm/ADT/StringSwitch.h>

#include "translator/front_end/libraries/eigen/formula.h"
#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

class EigenAlgebra : public Algebra {
  Value stage(Walk& walk, const Expr& root, const Type* hint) const override { return infer_eigen(walk, root, hint); }

  /// A copy, unless a reference is wanted.
  Text print_cells(Body& body, const Expr& operand) const override {
    include_adapters(body.printer, operand.type);
    const Type* wanted = crossed_shape(body, operand);
    const char* function = !wanted->is_reference() ? "cells" : wanted->element->is_const ? "view" : "places";
    return call(std::string("stage::") + function, {print_uncrossed(body, operand)});
  }

  /// An assignment between cells and a second-stage matrix that takes its size from them.
  std::optional<Text> print_call(Body& body, const Expr& operation) const override {
    const auto stays_whole = [&](const Expr* operand) {
      return is_eigen(operand->type) && is_second(crossed_shape(body, *operand));
    };
    if (llvm::none_of(operation.operands, stays_whole)) return std::nullopt;
    const std::string& symbol = operation.text;
    const std::string function = symbol == "+=" ? "add_to" : symbol == "-=" ? "subtract_from" : "copy_to";
    return call("stage::" + function, print_arguments(body, operation), Holding::Place);
  }

  const Type* on_cells(TypeTable& types, const Type* type) const override { return with_cells(types, type); }
};

const EigenAlgebra eigen_algebra;

/// Whether it gives one coefficient or extent, and does nothing else.
bool is_accessor(const Function& function) {
  return function.is_member && is_among(function.name, "operator() operator[] coeff x y z w rows cols size data") &&
         function.result->type->referred()->is_scalar();
}

class EigenAdapter : public Adapter {
  std::vector<Home> homes() const override {
    return {{.space = "Eigen", .folder = "/Eigen/", .macro_prefix = "EIGEN_", .is_stateless = true}};
  }

  Traits traits_of(const Type& type) const override {
    using enum Trait;
    llvm::StringRef name = type.name;
    if (!name.consume_front("Eigen::")) return {};
    return Traits{Trait::Algebra, Small, is_lazy(&type) ? Lazy : Closed} |
           Traits{Liftable}.only_if(is_among(name, "Matrix Array Quaternion")) |
           Traits{Convertible}.only_if(is_eigen_value(&type)) | Traits{Resizable}.only_if(type.count == open_size) |
           Traits{DeepConst}.only_if(is_among(name, "Matrix Array SparseMatrix DenseStorage")) |
           Traits{View}.only_if(is_among(name, "Map Block Ref"));
  }

  void describe(Function& function, Program& program) const override {
    const Type* owner = function.owner;
    if (owner != nullptr ? !is_eigen(owner) : !function.qualified_name.starts_with("Eigen::")) return;
    // An iterator is no matrix, and the rules for the standard ones fit it.
    if (owner == nullptr || !is_iterator(owner)) function.algebra = &eigen_algebra;
    function.only_reads |= is_accessor(function);
    // The first stage has no vectors of floats alone, and so would add in another order.
    const auto is_float = [](const Type* part) { return part->name == "float"; };
    function.needs_run_time |=
        program.has_float_vectors_only && owner != nullptr && any_part(owner, is_float) && !is_accessor(function);
  }

  std::optional<std::uint64_t> count_of(const Type& type, BaseConstants constants) const override {
    const std::optional<std::int64_t> size =
        is_eigen(&type) ? constants("DenseBase", "SizeAtCompileTime") : std::nullopt;
    if (!size) return {};
    return *size > 0 ? static_cast<std::uint64_t>(*size) : open_size;
  }

  std::optional<std::uint64_t> fixed_result(const Type& type, llvm::StringRef member,
                                            BaseConstants constants) const override {
    const llvm::StringRef trait = llvm::StringSwitch<llvm::StringRef>(member)
                                      .Case("rows", "RowsAtCompileTime")
                                      .Case("cols", "ColsAtCompileTime")
                                      .Case("size", "SizeAtCompileTime")
                                      .Default("");
    const std::int64_t extent = is_eigen(&type) && !trait.empty() ? constants("DenseBase", trait).value_or(-1) : -1;
    return extent >= 0 ? std::optional<std::uint64_t>(extent) : std::nullopt;
  }

  std::string_view header_for(const Type& type) const override {
    return is_eigen(&type) ? "stagecraft/first_stage/eigen.h" : "";
  }

  /// A local or parameter that holds an expression on cells.
  std::optional<std::string> declare(const Binding& binding, const std::string& name) const override {
    const Type* shape = binding.shape;
    const Storage storage = binding.variable->storage;
    const Type* derived = is_lazy(shape) && shape->name.ends_with("Base") ? shape->arguments[0] : shape;
    const bool is_exact = derived->is_library("Eigen::Map") || derived->is_library("Eigen::Ref");
    if (!is_lazy(derived) || !is_mixed(shape) || is_exact ||
        (storage != Storage::Local && storage != Storage::Parameter))
      return {};
    if (shape->is_const) return (binding.is_reference ? "const auto& " : "const auto ") + name;
    return (binding.is_reference ? "auto&& " : "auto ") + name;
  }
};

const Registered<EigenAdapter> eigen_adapter("Eigen");

}  // namespace
}  // namespace stagecraft::front
