// The standard containers, strings, and their views.
#include "translator/front_end/libraries/standard.h"
#include "translator/front_end/stages/library_call.h"

namespace stagecraft::front {
namespace {

/// A function of strings or streams that is given one pointer, and no length.
bool takes_c_string(const Function& function) {
  const bool is_of_strings = function.owner != nullptr ? is_standard(*function.owner, "basic_string")
                                                       : !function.symbol.empty() && function.symbol != "-";
  const auto is_length = [](const Variable* parameter) {
    return parameter->type->is(TypeKind::Integer) || parameter->type->is(TypeKind::Bool) ||
           parameter->type->is(TypeKind::Enum);
  };
  const auto is_pointer = [](const Variable* parameter) { return parameter->type->is(TypeKind::Pointer); };
  return is_standard(function) && is_of_strings && llvm::none_of(function.parameters, is_length) &&
         llvm::count_if(function.parameters, is_pointer) == 1;
}

/// The plain build has proxies where a vector of dyn bools has cells.
bool is_on_bool_cell(const LibraryCall& call) {
  if (!call.has_receiver()) return false;
  const Type* object = call.operands[0].shape;
  if (is_standard(*call.expr.operand().type, "_Bit_reference")) return object->plain->is(TypeKind::Bool);
  return is_standard(*object, "vector") && is_second(object->arguments[0]) &&
         object->arguments[0]->plain->is(TypeKind::Bool) &&
         is_among(call.callee.name, "operator[] at front back push_back");
}

Value use_bool_cell(LibraryCall& call) {
  const Value& object = call.operands[0];
  call.fact.mode = Mode::Library;
  ++call.walk.tally.generated;
  if (call.callee.name == "push_back") {
    note_write(call.walk, object.places);
    return {.shape = call.expr.type};
  }
  if (call.operands.size() > 1 && !object.is_second()) {
    const Value& index = call.operands[1];
    if (index.is_second())
      refuse_cells(call.walk, call.expr.place, "they cannot be indexed with a second-stage value", index.why);
    note_need(call.walk, index.sources);
  }
  // A proxy stands for the cell itself, and only a bool is a copy of it.
  call.fact.is_guess = call.expr.type->is(TypeKind::Bool);
  return {.shape = object.is_second() ? object.shape : object.shape->arguments[0],
          .why = {call.expr.place, "it is a dyn cell"}};
}

class ContainerAdapter : public Adapter {
  Traits traits_of(const Type& type) const override {
    using enum Trait;
    constexpr Traits unordered = {Container, Closed, DeepConst};
    // The order in an unordered container depends on how it was built, so only the others can be written out.
    constexpr Traits ordered = unordered | Traits{Liftable};
    constexpr Traits row = {Row, Contiguous, Convertible};
    if (is_standard(type, "vector")) {
      const bool is_packed = !type.arguments.empty() && type.arguments[0]->is(TypeKind::Bool);
      return ordered | Traits{Resizable, Capacity} | (is_packed ? Traits{Row, Convertible} : row);
    }
    if (is_standard(type, "basic_string")) return ordered | row | Traits{Text, Capacity};
    if (is_standard(type, "array")) return row | Traits{Array, Closed, Liftable};
    if (is_standard(type, "deque list set multiset")) return ordered;
    if (is_standard(type, "map multimap")) return ordered | Traits{Keyed};
    if (is_standard(type, "unordered_map unordered_multimap")) return unordered | Traits{Keyed};
    if (is_standard(type, "unordered_set")) return unordered;
    if (is_standard(type, "forward_list unordered_multiset valarray")) return {DeepConst};
    if (is_standard(type, "bitset")) return {Closed, DeepConst};
    if (is_standard(type, "stack queue")) return {Closed};
    if (is_standard(type, "basic_string_view")) return {View, Row, Text, Liftable};
    if (is_standard(type, "span")) return {View, Row};
    return Traits{View, List}.only_if(is_standard(type, "initializer_list"));
  }

  void describe(Function& function, Program& program) const override {
    function.reads_strings |= takes_c_string(function);
    if (function.owner == nullptr) return;
    const bool is_of_rows =
        is_standard(*function.owner, "vector array basic_string basic_string_view span initializer_list") ||
        function.owner->is_library("__gnu_cxx::__normal_iterator");
    function.only_reads |=
        is_of_rows && function.is_member &&
        is_among(function.name,
                 "size length empty data begin end cbegin cend front back c_str operator[] operator* operator->");
    // A vector that shrinks keeps its room, and the program may rely on that.
    program.reserves |= function.name == "reserve" || (is_standard(*function.owner, "vector") &&
                                                       is_among(function.name, "resize clear pop_back erase assign"));
  }

  const Type* element_of(TypeTable& types, const Type& shape) const override {
    if (!is_standard(shape, "map multimap unordered_map unordered_multimap")) return nullptr;
    return types.intern({.kind = TypeKind::Library,
                         .name = "std::pair",
                         .arguments = {types.qualified(shape.arguments[0], true), shape.arguments[1]},
                         .is_template = true});
  }

  void stage(LibraryCall& call) const override {
    if (is_on_bool_cell(call)) call.value = use_bool_cell(call);
    if (call.callee.name == "max_size" && call.has_mixed_operand())
      fail(call.walk, call.expr.place, "a container of cells has another max_size; ask a container without dyn");
  }

  /// It goes by what a class can do, and so serves those of other libraries too.
  std::string_view header_for(const Type& /*type*/) const override { return "stagecraft/first_stage/containers.h"; }

  std::optional<std::string> familiar_name(const Type& type, SpellType spell) const override {
    if (llvm::StringRef name = type.name;
        name.consume_front("std::basic_") && type.arguments.size() == 1 && type.arguments[0]->name == "char")
      return "std::" + name.str();
    if (!type.is_library("__gnu_cxx::__normal_iterator")) return {};
    const bool is_const = type.arguments[0]->element->is_const && !is_standard(*type.arguments[1], "span");
    return spell(type.arguments[1]) + (is_const ? "::const_iterator" : "::iterator");
  }
};

const Registered<ContainerAdapter> container_adapter("containers");

}  // namespace
}  // namespace stagecraft::front
