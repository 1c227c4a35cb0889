// std::function, whose signature decides the stages of each call, and std::reference_wrapper.
#include "translator/front_end/libraries/standard.h"
#include "translator/front_end/stages/library_call.h"
#include "translator/front_end/stages/remedies.h"

namespace stagecraft::front {
namespace {

/// Null unless a first-stage std::function is called.
const Type* signature_called_by(const LibraryCall& call) {
  const bool is_called =
      call.has_receiver() && call.callee.symbol == "()" && is_standard(*call.operands[0].shape, "function");
  return is_called ? call.operands[0].shape->arguments[0] : nullptr;
}

/// Run-time data is given to one that has to stay in the first stage.
void ask_for_marks(LibraryCall& call, const Type& written) {
  TypeTable& types = call.walk.types;
  const Type* holder = call.operands[0].shape->unqualified;
  if (!is_mixed(holder) && !comes_from_static(call.operands[0])) return;
  Type signature = written;
  for (const auto& [parameter, operand] : llvm::zip(signature.arguments, llvm::drop_begin(call.operands)))
    if (operand.is_second() && !is_mixed(parameter)) parameter = types.second(parameter);
  if (signature.arguments == written.arguments) return;
  if (signature.element->plain->is_scalar()) signature.element = types.second(signature.element);
  Type marked = *holder;
  marked.arguments = {types.intern(std::move(signature))};
  call.walk.solver.staging.marked_functions.insert(types.intern(std::move(marked)));
}

class FunctionAdapter : public Adapter {
  Traits traits_of(const Type& type) const override {
    using enum Trait;
    return Traits{Callable, Erasing}.only_if(is_standard(type, "function")) |
           Traits{View, Reference}.only_if(is_standard(type, "reference_wrapper"));
  }

  void stage(LibraryCall& call) const override {
    const Type* signature = signature_called_by(call);
    if (signature == nullptr) return;
    if (call.data() != nullptr) ask_for_marks(call, *signature);
    call.result = signature->element->referred();
  }

  const Type* operand_shape(LibraryCall& call, std::size_t index) const override {
    const Type* signature = signature_called_by(call);
    if (signature == nullptr || index == 0) return nullptr;
    const Value& given = call.operands[index];
    const Type* wanted = signature->arguments[index - 1]->referred();
    if (!given.is_second() || is_second(wanted) || is_mixed(wanted)) return wanted;
    fail(call.walk, call.expr.operand(index).place,
         "this argument belongs to the second stage, but the signature of a std::function is not inferred; write dyn "
         "in it",
         given.why);
    return given.shape;
  }
};

const Registered<FunctionAdapter> function_adapter("functions");

}  // namespace
}  // namespace stagecraft::front
