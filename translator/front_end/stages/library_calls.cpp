// Calls of libraries' functions. Their bodies are never rewritten: they run in the first stage, instantiated on cells
// if need be, or they stay in the second stage as they are written.
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"
#include "translator/front_end/tree/address_use.h"

namespace stagecraft::front {
namespace {

bool is_named(const Function& function, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, function.name) != names.end();
}

/// Whether a free function leaves the objects that it is given, and those that its iterators point to, as they are.
bool only_looks(const Function& function) {
  static const llvm::StringSet<> names = {
      "begin",          "end",         "rbegin",        "rend",          "data",
      "size",           "get",         "get_if",        "tie",           "ref",
      "visit",          "apply",       "invoke",        "next",          "prev",
      "distance",       "find",        "find_if",       "find_if_not",   "count",
      "count_if",       "all_of",      "any_of",        "none_of",       "equal",
      "accumulate",     "reduce",      "inner_product", "min_element",   "max_element",
      "minmax_element", "lower_bound", "upper_bound",   "binary_search", "is_sorted",
      "search",         "mismatch",    "make_pair",     "make_tuple",    "forward_as_tuple",
      "make_unique",    "make_shared", "make_optional", "back_inserter", "operator==",
      "operator<",      "operator-",   "operator<=>"};
  return names.contains(function.name);
}

bool is_pointer_like(const Type* type) { return type->is_view || type->is(TypeKind::Pointer); }

class LibraryCall {
 public:
  LibraryCall(Walk& walk, const Expr& call, const Type* object)
      : walk_(walk),
        call_(call),
        callee_(*call.function),
        fact_(walk.fact(call)),
        object_(object),
        marks_(walk.types) {}

  Value infer() {
    infer_operands();
    if (callee_.is_intrinsic) return infer_intrinsic();
    if (is_on_bool_cell()) return use_bool_cell();
    if (converts_optional_to_bool())
      fail(walk_, call_.place,
           "with cells, this would choose another constructor; test the optional, and convert its value");
    if (callee_.name == "max_size" && has_mixed_operand())
      fail(walk_, call_.place, "a container of cells has another max_size; ask a container without dyn");
    const Reason* data = second_among(operands_);
    if (data != nullptr) ask_for_marked_function();
    if (data != nullptr && !callee_.math_name.empty()) return apply_math(*data);
    if (!callee_.math_name.empty() && walk_.solver.program.semantics.rounds_dynamically && !walk_.at_build_time)
      return apply_math({call_.place, "it depends on the rounding mode"});
    if (must_run_late() || lists_data_for_plain_object() || erases_marks()) return stay();
    if (callee_.name == "tuple_cat") return concatenate_tuples();
    if (const std::optional<Value> element = index_table()) return *element;
    const bool makes_tuple = adopt_tuple();
    if (data != nullptr && !is_on_cells() && !makes_tuple && !can_unfold_on_scalars()) return stay();
    if (is_on_cells() && has_receiver() && !is_generated(operands_[0].shape) && writes(0)) {
      // The result goes into an object without cells.
      force_second(walk_, call_.operand(), operands_[0], {call_.place, "it gets second-stage cells"});
      return stay();
    }
    if (has_receiver() && callee_.symbol == "=") assign_through_references();
    return unfold();
  }

 private:
  bool has_receiver() const { return object_ == nullptr && callee_.self != nullptr; }
  const Variable* parameter(std::size_t index) const { return parameter_for(call_, index); }

  void learn(const Type* shape) {
    marks_.learn(shape);
    if (!has_staged_fields(shape)) return;
    for (const Type* base : walk_.solver.twin(shape, walk_.viewpoint()).bases) learn(base);
  }

  void infer_operands() {
    const TemplateBindings& bindings = walk_.instance.bindings;
    if (object_ != nullptr && !is_second(object_)) learn(object_);
    if (object_ == nullptr && call_.written != nullptr && call_.type->is_class())
      learn(bindings.shape_of(call_.written));
    for (const Type* argument : call_.template_arguments) {
      if (bindings.shape_of(argument) != argument->plain) learn(bindings.shape_of(argument));
    }
    for (std::size_t i = 0; i < call_.operands.size(); ++i) {
      const Expr& operand = call_.operand(i);
      const bool is_late =
          (object_ != nullptr && is_second(object_)) || (has_receiver() && i > 0 && operands_[0].is_second());
      const bool takes_hint =
          operand.type->is_class() && !is_late && parameter(i) != nullptr && !parameter(i)->is_deduced;
      const llvm::SaveAndRestore lent(walk_.lent, lent_address(call_, i));
      const bool is_late_list = is_late && operand.is(ExprKind::InitializerList);
      operands_.push_back(front::infer(walk_, operand,
                                       takes_hint     ? marks_.apply(operand.type)
                                       : is_late_list ? walk_.types.second(operand.type)
                                                      : nullptr));
      const Value& value = operands_.back();
      if (!value.is_second() && is_generated(value.shape)) learn(value.shape);
    }
  }

  /// Run-time data is given to a `std::function` that has to stay in the first stage.
  void ask_for_marked_function() {
    if (!has_receiver() || callee_.symbol != "()") return;
    const Type* holder = operands_[0].shape->unqualified;
    if (!holder->is_library("std::function") || (!is_mixed(holder) && !comes_from_static(operands_[0]))) return;
    Type signature = *holder->arguments[0];
    for (const auto& [parameter, operand] : llvm::zip(signature.arguments, llvm::drop_begin(operands_)))
      if (operand.is_second() && !is_mixed(parameter)) parameter = walk_.types.second(parameter);
    if (signature.arguments == holder->arguments[0]->arguments) return;
    if (signature.element->plain->is_scalar()) signature.element = walk_.types.second(signature.element);
    Type marked = *holder;
    marked.arguments = {walk_.types.intern(std::move(signature))};
    walk_.solver.staging.marked_functions.insert(walk_.types.intern(std::move(marked)));
  }

  bool has_mixed_operand() const {
    return std::ranges::any_of(operands_, [](const Value& value) { return is_mixed(value.shape); });
  }
  bool is_on_cells() const {
    return marks_.has_cells() || has_mixed_operand() || (is_mixed(call_.type) && !fact_.is_forced);
  }

  static bool is_static(const Value& value) {
    const auto is_pinned = [](const Binding* binding) { return binding->pin == Pin::Static; };
    return std::ranges::any_of(storage_of(value.places), is_pinned) ||
           std::ranges::any_of(storage_of(value.pointees), is_pinned);
  }
  bool has_static_operand() const { return std::ranges::any_of(operands_, is_static); }

  /// A static_ stream is read at build time.
  bool is_on_static_object() const {
    return !operands_.empty() && call_.operand().type->is_class() && is_static(operands_[0]) &&
           second_among(operands_) == nullptr;
  }

  /// Beside a mixed complex number, a second-stage one is taken apart.
  bool reads_complex_parts() const {
    return call_.operand().type->is_library("std::complex") && has_mixed_operand() && !writes(0);
  }

  bool must_run_late() const {
    if (callee_.is_noreturn) return true;
    const bool is_asked_late = fact_.is_forced || (object_ != nullptr && is_second(object_));
    // A mixed result is converted afterwards.
    const bool is_converted = std::ranges::any_of(
        operands_, [](const Value& value) { return is_mixed(value.shape) && value.shape->is_view; });
    if (is_asked_late && !is_converted) return true;
    if (!operands_.empty() && operands_[0].is_second() && operands_[0].shape->element->is_class() &&
        !reads_complex_parts() && object_ == nullptr && (has_receiver() || call_.is_operator)) {
      return true;
    }
    if (late_effect(walk_, call_) != nullptr) return true;
    if (walk_.at_build_time) return false;
    const auto is_impure_function = [&](const Type* part) {
      return part->is(TypeKind::Function) && may_call_impure(walk_, part);
    };
    for (const Expr* operand : call_.operands) {
      if (operand->type->is_function_pointer() ? is_impure_function(operand->type->element)
                                               : is_impure_function(operand->type))
        return true;
    }
    if (is_known_to_be_late(walk_, callee_) && !is_on_static_object()) return true;
    return !call_.is_glvalue() && !is_mixed(marks_.apply(call_.type)) && destruction_effect(call_.type) != nullptr;
  }

  /// A `bool` can be made from a whole optional, and a cell cannot.
  bool converts_optional_to_bool() const {
    const Type* made = has_receiver() ? call_.operand().type : call_.type;
    if (!is_on_cells() || operands_.empty() || !made->is_library("std::optional") ||
        !made->arguments[0]->is(TypeKind::Bool))
      return false;
    const Type* given = call_.operands.back()->type;
    return (object_ != nullptr || callee_.symbol == "=") && given->is_library("std::optional") &&
           given->bare() != made->bare();
  }

  /// A std::any would remember the marks as part of the type.
  bool erases_marks() const {
    const bool erases = (callee_.owner != nullptr && callee_.owner->is_library("std::any")) ||
                        is_named(callee_, {"any_cast", "make_any", "make_exception_ptr"});
    const auto is_marked = [&](const Type* argument) {
      return has_marked_arguments(walk_.instance.bindings.shape_of(argument)->referred());
    };
    return erases && (llvm::any_of(call_.template_arguments, is_marked) ||
                      llvm::any_of(operands_, [](const Value& value) { return has_marked_arguments(value.shape); }));
  }

  /// The shape of the alternative that a variant with cells takes this operand for. Null for any other call.
  const Type* alternative_for(std::size_t index, const Type* result) {
    const Type* variant = has_receiver() ? operands_[0].shape : result;
    const Type* given = call_.operand(index).type->bare();
    const bool converts = object_ != nullptr ? operands_.size() == 1 : callee_.symbol == "=" && index == 1;
    if (!converts || !variant->is_library("std::variant") || !is_mixed(variant) || !given->is_scalar()) return nullptr;
    const auto found = llvm::find_if(variant->arguments, [&](const Type* each) { return each->bare() == given; });
    if (found != variant->arguments.end()) return *found;
    if (llvm::any_of(variant->arguments,
                     [](const Type* each) { return is_second(each) && each->plain->is_scalar(); }) &&
        given->is_arithmetic())
      fail(walk_, call_.place,
           "a variant with cells would choose another alternative for this; cast it to the one that you mean");
    return nullptr;
  }

  /// `std::vector<int>{x, 1}`
  bool lists_data_for_plain_object() const {
    if (object_ == nullptr || is_generated(object_) || is_generated(marks_.apply(call_.type))) return false;
    return std::ranges::any_of(operands_, [](const Value& value) {
      return value.shape->is_library("std::initializer_list") && is_mixed(value.shape);
    });
  }

  Value stay() {
    const Reason* data = second_among(operands_);
    if (const Finding* effect = late_effect(walk_, call_); effect != nullptr && data == nullptr)
      return make_opaque(walk_, call_, operands_,
                         {call_.place, "'" + callee_.name + "' runs at run time: " + effect->what});
    const Reason own{call_.place, object_ != nullptr ? "the second stage needs it"
                                                     : "it comes from '" + callee_.name + "', which runs at run time"};
    return make_opaque(walk_, call_, operands_, data != nullptr ? *data : own);
  }

  Value infer_intrinsic() {
    const bool is_split = callee_.name == "split";
    if (!is_split && callee_.name != "assume") return stay();
    fact_.mode = Mode::Library;
    if (!is_split) {
      pass_value(walk_, call_.operand(), operands_[0], walk_.types.second(operands_[0].shape));
      ++walk_.tally.generated;
    } else if (operands_[1].is_second() || operands_[2].is_second()) {
      fail(walk_, call_.place, "the bounds of stage::split must be known in the first stage",
           operands_[operands_[1].is_second() ? 1 : 2].why);
    } else if (operands_[0].is_second()) {
      ++walk_.tally.branches;
      // The second stage decides it, so it bounds no loop.
      Binding& outcome = site_of(walk_, call_, call_.type, "the outcome of stage::split");
      walk_.varied.push_back(&outcome);
      operands_[0].sources.insert(&outcome);
    }
    return {.shape = call_.type, .sources = operands_[0].sources};
  }

  /// The plain build has proxies where a vector of dyn bools has cells.
  bool is_on_bool_cell() const {
    if (!has_receiver()) return false;
    const Type* object = operands_[0].shape;
    if (call_.operand().type->is_library("std::_Bit_reference")) return object->plain->is(TypeKind::Bool);
    return object->is_library("std::vector") && is_second(object->arguments[0]) &&
           object->arguments[0]->plain->is(TypeKind::Bool) &&
           is_named(callee_, {"operator[]", "at", "front", "back", "push_back"});
  }

  Value use_bool_cell() {
    fact_.mode = Mode::Library;
    ++walk_.tally.generated;
    if (callee_.name == "push_back") {
      note_write(walk_, operands_[0].places);
      return {.shape = call_.type};
    }
    if (operands_.size() > 1 && !operands_[0].is_second()) {
      if (operands_[1].is_second())
        refuse_cells(walk_, call_.place, "they cannot be indexed with a second-stage value", operands_[1].why);
      note_need(walk_, operands_[1].sources);
    }
    // A proxy stands for the cell itself, and only a bool is a copy of it.
    fact_.is_guess = call_.type->is(TypeKind::Bool);
    return {.shape = operands_[0].is_second() ? operands_[0].shape : operands_[0].shape->arguments[0],
            .why = {call_.place, "it is a dyn cell"}};
  }

  Value apply_math(const Reason& why) {
    fact_.mode = Mode::Math;
    for (std::size_t i = 0; i < operands_.size(); ++i)
      pass_value(walk_, call_.operand(i), operands_[i], walk_.types.second(operands_[i].shape));
    return second_value(walk_, call_, why);
  }

  /// `first_stage_vector[second_stage_index]`
  std::optional<Value> index_table() {
    if (!has_receiver() || operands_.size() != 2 || callee_.symbol != "[]" || !operands_[1].is_second())
      return std::nullopt;
    const Type* container = operands_[0].shape;
    if (!is_contiguous(container) || is_mixed(container) || !is_liftable(container->plain)) return std::nullopt;
    fact_.mode = Mode::Table;
    require_nameable(walk_, container->plain, call_.place);
    escape_as_text(walk_, operands_[0].pointees, Escape::Lastingly,
                   {call_.place, "its address reaches the second stage"});
    llvm::append_range(walk_.copied, storage_of(operands_[0].places));
    Value element = second_value(walk_, call_, operands_[1].why);
    element.is_table = true;
    element.places = operands_[0].places;
    return element;
  }

  /// A pair or tuple of second-stage values is first-stage structure that leaves no trace.
  bool adopt_tuple() {
    const Type* type = call_.type;
    const bool is_maker =
        object_ != nullptr || is_named(callee_, {"make_pair", "make_tuple", "tie", "forward_as_tuple"});
    if (!is_maker || !type->is_pair_or_tuple() || type->arguments.size() != operands_.size() ||
        (object_ != nullptr && object_ != object_->plain)) {
      return false;
    }
    Type shape = *type;
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const Type*& part = shape.arguments[i];
      // One that is written with its type may be assigned as a whole, so its numbers share a stage.
      const bool joins_data =
          object_ != nullptr && part->is_arithmetic() && second_among(operands_) != nullptr && !is_static(operands_[i]);
      const Type* given =
          operands_[i].is_second() || joins_data ? walk_.types.second(part->referred()) : operands_[i].shape;
      if (given->bare() != part->referred()->bare()) continue;
      given = walk_.types.qualified_as(given->unqualified, part->referred());
      part = part->is_reference() ? walk_.types.reference_to(given, part->kind) : given;
    }
    result_ = walk_.types.intern(std::move(shape));
    return true;
  }

  Value concatenate_tuples() {
    Type shape = *call_.type;
    shape.arguments.clear();
    for (const Value& tuple : operands_) {
      if (!tuple.shape->is_pair_or_tuple()) return stay();
      llvm::append_range(shape.arguments, tuple.shape->arguments);
    }
    Value result = unfold();
    result.shape = walk_.types.intern(std::move(shape));
    return result;
  }

  /// `std::tie(a, b) = values` writes a and b.
  void assign_through_references() {
    const Type* tuple = operands_[0].shape;
    const Type* given = operands_[1].shape;
    if (!tuple->is_library("std::tuple") || tuple->arguments.size() != given->plain->arguments.size()) return;
    for (std::size_t i = 0; i < tuple->arguments.size(); ++i) {
      if (!tuple->arguments[i]->is_reference() || is_second(tuple->arguments[i])) continue;
      const bool gets_data = is_second(given) || is_second(given->arguments[i]);
      for (Binding* target : storage_of(operands_[0].pointees)) {
        const bool may_hold_it = !target->shape->plain->is_scalar() && target->pin == Pin::None;
        if (!may_hold_it && target->shape->bare() != tuple->arguments[i]->element->bare()) continue;
        if (gets_data) promote(walk_, *target, {call_.place, "second-stage data is assigned to it"});
        note_write(walk_, Bindings(&target, &target + 1));
      }
    }
  }

  /// The templates that are worth instantiating on second-stage scalars, with no mixed object in sight.
  bool can_unfold_on_scalars() const {
    // Written arguments would instantiate it on first-stage values.
    if (callee_.is_member || !callee_.is_template || !call_.template_arguments.empty()) return false;
    const auto is_late_object = [](const Value& value) {
      return value.is_second() && !value.shape->element->is_scalar();
    };
    const auto is_late_pointer = [](const Value& value) {
      return value.is_second() && value.shape->element->is(TypeKind::Pointer);
    };
    if (std::ranges::any_of(operands_, is_late_object)) return false;
    if (is_named(callee_, {"swap", "min", "max", "clamp", "exchange"})) return true;
    if (std::ranges::any_of(operands_, is_late_pointer) || callee_.name.starts_with("make_")) return false;
    const auto is_closure = [](const Value& value) { return value.shape->is(TypeKind::Closure); };
    return std::ranges::any_of(operands_, is_closure) || (has_static_operand() && !call_.is_operator);
  }

  bool writes(std::size_t index) const {
    const Variable* declared = parameter(index);
    if (declared == nullptr || !declared->type->is_reference() || declared->type->element->is_read_only()) return false;
    if (declared == callee_.self) return !callee_.has_const_overload;
    const bool is_forwarded =
        declared->is_deduced && (callee_.is_member || !is_named(callee_, {"swap", "exchange", "advance"}));
    return call_.operand(index).category == Category::Xvalue || (!is_forwarded && !only_looks(callee_));
  }

  /// What the call may write: objects that it is given, and what its pointers and iterators lead to.
  Bindings written_places() const {
    Bindings written;
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const Type* type = call_.operand(i).type;
      const bool is_cells_only = is_mixed(operands_[i].shape) && (is_eigen(type) || type->is_library("std::array"));
      if (writes(i) && !is_cells_only) written.set_union(operands_[i].places);
      const bool leads_to_const = any_part(type, [&](const Type* part) { return part != type && part->is_const; });
      const bool writes_through = !callee_.is_member && !only_looks(callee_);
      if (writes_through && (is_pointer_like(type) || is_eigen(type)) && !leads_to_const && !is_cells_only &&
          !type->is_function_pointer()) {
        written.set_union(operands_[i].pointees);
      }
    }
    return written;
  }

  /// `std::get<0>(tuple)`, as structured bindings call it too.
  bool gets_by_index() const {
    return is_named(callee_, {"get"}) && !callee_.is_member && call_.template_arguments.size() == 1 &&
           operands_[0].shape->is(TypeKind::Library) && call_.template_arguments[0]->is(TypeKind::Constant);
  }

  const Type* result_shape(const Callbacks& callbacks) const {
    if (result_ != nullptr) return result_;
    if (object_ != nullptr) return is_second(object_) || object_ == object_->plain ? marks_.apply(call_.type) : object_;
    const Type* plain = call_.type;
    const Type* holder = operands_.empty() ? nullptr : operands_[0].shape;
    if (gets_by_index() && !holder->is_library("std::array")) {
      return walk_.types.qualified_as(holder->arguments[std::stoul(call_.template_arguments[0]->name)]->referred(),
                                      plain);
    }
    if (has_receiver() && holder->is_library("std::function") && callee_.symbol == "()")
      return holder->arguments[0]->element->referred();
    for (const Instance* callback : callbacks.instances) {
      const Type* given = callback->result->shape;
      const bool is_passed_on = callee_.result->is_dependent || !plain->is_scalar();
      if (is_passed_on && given->bare() == plain->bare() && given != given->plain)
        return walk_.types.qualified_as(given, plain);
    }
    // An algorithm gives back the last of its pointers, which may lead to cells.
    for (std::size_t i = operands_.size(); i-- > 0 && plain->is(TypeKind::Pointer) && !callee_.is_member;) {
      if (call_.operand(i).type != plain) continue;
      if (operands_[i].is_second()) return walk_.types.second(plain);
      if (is_mixed(operands_[i].shape)) return operands_[i].shape;
    }
    if (!plain->is_scalar() || plain->is(TypeKind::Pointer)) return marks_.apply(plain);
    bool is_cell = marks_.has_cell(plain) && (callee_.result->is_dependent || plain->is(TypeKind::Floating));
    // `accumulate` and `max` give the type of an operand, which has to be able to hold what they compute.
    for (std::size_t i = 0; i < operands_.size() && callee_.result->is_deduced; ++i) {
      is_cell |=
          call_.operand(i).type->bare() == plain->bare() && (marks_.has_cells() || second_among(operands_) != nullptr);
    }
    return is_cell ? walk_.types.second(plain) : plain;
  }

  void pass_second_scalar(std::size_t index) {
    // The members of complex<double> are written out, so their parameters do not depend on the template's.
    if (callee_.owner != nullptr && callee_.owner->is_library("std::complex")) return;
    const Variable* declared = parameter(index);
    const Type* receiver = has_receiver() ? operands_[0].shape : nullptr;
    const bool is_key = receiver != nullptr && index == 1 && is_map(receiver) && !is_second(receiver->arguments[0]);
    const bool is_size = declared != nullptr &&
                         (!declared->is_dependent ||
                          (call_.operand(index).type->is(TypeKind::Integer) &&
                           !marks_.has_cell(call_.operand(index).type) && !declared->is_deduced && marks_.has_cells()));
    if (!is_key && !is_size) return;
    if (receiver != nullptr && receiver->is_library("std::function")) {
      return fail(walk_, call_.operand(index).place,
                  "this argument belongs to the second stage, but the signature of a std::function is not inferred; "
                  "write dyn in it",
                  operands_[index].why);
    }
    const Bindings storage = receiver != nullptr ? storage_of(operands_[0].places) : Bindings();
    const bool can_move = !storage.empty() && std::ranges::all_of(storage, [](const Binding* binding) {
      return binding->pin == Pin::None && binding->role != Role::Target && !is_mixed(binding->declared);
    });
    if (can_move) return promote(walk_, storage, {call_.place, "it is indexed with a second-stage value"});
    demand_memory(walk_, storage, {call_.place, "it is indexed with a second-stage value"});
    refuse_cells(walk_, call_.operand(index).place, "they cannot be indexed or counted with a second-stage value",
                 operands_[index].why);
  }

  /// As `std::tie(global) = std::make_tuple(&local)` does.
  bool may_store_pointers_late(const Type* plain, const Value& value) const {
    const auto holds_late_pointer = [](const Type* part) { return is_second(part) && may_hold_pointers(part->plain); };
    return !value.is_second() && !plain->is_scalar() && !plain->is_view && !plain->is(TypeKind::Closure) &&
           may_hold_pointers(plain) && any_part(operands_[0].shape, holds_late_pointer) &&
           !any_part(value.shape, holds_late_pointer);
  }

  void pass_operand(std::size_t index, const Type* result) {
    const Expr& expr = call_.operand(index);
    const Value& value = operands_[index];
    const Variable* declared = parameter(index);
    const Type* plain = expr.type;
    const Type* wanted = value.shape;
    if (has_receiver() && index > 0 && operands_[0].shape->is_library("std::function") && callee_.symbol == "()") {
      wanted = operands_[0].shape->arguments[0]->arguments[index - 1]->referred();
      if (value.is_second() && !is_second(wanted) && !is_mixed(wanted)) {
        return fail(walk_, expr.place,
                    "this argument belongs to the second stage, but the signature of a std::function is not inferred; "
                    "write dyn in it",
                    value.why);
      }
    } else if (const Type* alternative = alternative_for(index, result); alternative != nullptr && !value.is_second()) {
      wanted = alternative;
    } else if (result_ != nullptr) {
      if (result_->arguments[index]->referred()->bare() == plain->bare())
        wanted = result_->arguments[index]->referred();
    } else if (value.is_second() && plain->is_scalar() && !plain->is(TypeKind::Pointer)) {
      pass_second_scalar(index);
    } else if (plain->is_scalar()) {
      const bool is_shared =
          declared != nullptr && declared->is_deduced && !callee_.is_member &&
          (result->bare() == plain->bare() ? is_second(result)
                                           : callee_.name == "swap" && second_among(operands_) != nullptr);
      const bool is_cell_pointer = plain->is(TypeKind::Pointer) && marks_.has_cell(plain);
      if (is_shared || is_cell_pointer) wanted = walk_.types.second(plain);
    } else if (declared != nullptr && declared != callee_.self && !plain->is_view &&
               (!declared->is_deduced || (is_eigen(plain) && callee_.is_member))) {
      const Type* marked = marks_.apply(plain);
      if (is_second(marked) || (is_mixed(marked) && !is_mixed(value.shape) && is_convertible(plain))) wanted = marked;
    }
    if (!value.is_second() && plain->is(TypeKind::Integer) && !is_second(wanted) && is_on_cells())
      note_need(walk_, value.sources);
    if (index > 0 && may_store_pointers_late(plain, value))
      escape_as_text(walk_, value.pointees, Escape::Lastingly, {expr.place, "its address reaches the second stage"});
    if (!expr.is_glvalue()) return pass_value(walk_, expr, value, wanted);
    const bool is_returned = call_.is_glvalue() && plain->bare() == call_.type->bare() &&
                             !without_base_casts(&expr)->is(ExprKind::Materialize);
    wanted = walk_.types.qualified(
        wanted, !writes(index) && (result_ == nullptr || !result_->arguments[index]->is_reference()));
    pass_reference(walk_, expr, value, wanted, is_returned ? Escape::Lastingly : Escape::Briefly);
  }

  /// The library's result may be, or point into, the objects that it was given.
  void alias_operands(Value& result) {
    const bool holds_pointers = may_hold_pointers(result.shape) || result.shape->is_function_pointer();
    Bindings reached;
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const Value& operand = operands_[i];
      const Type* type = call_.operand(i).type;
      result.sources.set_union(operand.sources);
      result.sources.set_union(operand.pointees);
      if (has_receiver() && i > 0 && call_.is_glvalue()) continue;
      const bool is_itself = call_.is_glvalue() && type->bare() == call_.type->bare();
      const auto refers_to_it = [&](const Type* part) {
        return (part->is_reference() || is_pointer_like(part)) &&
               any_part(part, [&](const Type* inner) { return inner->bare() == type->bare(); });
      };
      const bool is_copied = object_ != nullptr ? !call_.type->is_view : callee_.name.starts_with("make_");
      if (is_itself || (type->is_scalar() || type->is_view || is_copied ? any_part(call_.type, refers_to_it) : true))
        reached.set_union(operand.places);
      if (!is_itself && (is_pointer_like(type) || type->name.ends_with("_ptr") || is_eigen(type)))
        reached.set_union(operand.pointees);
      if (holds_pointers) result.pointees.set_union(operand.pointees);
    }
    if (call_.is_glvalue()) {
      result.places = reached;
      note_read(walk_, reached);
      if (holds_pointers) result.pointees.set_union(pointees_of(reached));
    } else if (holds_pointers) {
      result.pointees.set_union(reached);
      for (Binding* binding : storage_of(reached)) walk_.raise(binding->is_aliased);
    }
    // What another library gives may lie in its own statics.
    if (!callee_.has_value_semantics && !callee_.is_extern_c && (call_.is_glvalue() || holds_pointers))
      (call_.is_glvalue() ? result.places : result.pointees).insert(&unknown_target(walk_, call_));
    // A C function that is given no memory makes what it points to.
    const bool allocates = is_named(callee_, {"make_unique", "make_shared", "realloc", "strdup"}) ||
                           (callee_.is_extern_c && call_.type->is(TypeKind::Pointer) &&
                            call_.type->element->is(TypeKind::Void) && result.pointees.empty());
    if (allocates && !is_mixed(result.shape)) {
      Binding& site = site_of(walk_, call_, call_.type, "this heap object");
      if (is_second(site.shape)) walk_.raise(fact_.is_forced);
      result.pointees.insert(&site);
    }
  }

  /// An algorithm on cells can write to cells and to second-stage memory, but not to first-stage numbers.
  void give_room_for_cells() {
    const auto is_iterator = [](const Type* type) {
      return type->is(TypeKind::Pointer) || type->name.ends_with("iterator");
    };
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const Expr& operand = call_.operand(i);
      if (operands_[i].is_second() && is_iterator(operand.type) && operand.type->is_class()) {
        fail(walk_, operand.place,
             "an algorithm on dyn cells cannot take a second-stage iterator; pass a pointer, such as data(), or write "
             "the loop",
             operands_[i].why);
      }
      const bool is_output = !only_looks(callee_) && i >= 2 && is_iterator(operand.type) &&
                             !is_generated(operands_[i].shape) &&
                             !any_part(operand.type, [](const Type* part) { return part->is_const; });
      if (is_output) promote(walk_, operands_[i].pointees, {call_.place, "it gets second-stage cells"});
    }
  }

  /// Second-stage results of callbacks cannot go into first-stage objects.
  bool moves_objects_late(const Callbacks& callbacks, const Bindings& written) {
    bool moved = false;
    for (const Instance* callback : callbacks.instances) {
      Bindings targets;
      for (std::size_t i = 1; i < callback->parameters.size(); ++i) {
        const Binding& taken = *callback->parameters[i];
        if (!taken.is_reference || !is_second(taken.shape) || is_second(callback->signature.shapes[i]) ||
            taken.shape->is_read_only())
          continue;
        for (const Value& operand : operands_)
          targets.set_union(is_pointer_like(operand.shape)         ? operand.pointees
                            : operand.shape->is(TypeKind::Closure) ? Bindings()
                                                                   : operand.places);
      }
      const bool gives_data =
          is_second(callback->result->shape) && !callback->result->shape->element->is(TypeKind::Bool);
      if (gives_data && !has_mixed_operand() && object_ == nullptr) targets.set_union(written);
      for (Binding* target : storage_of(targets)) {
        if (is_generated(target->shape) || target->role == Role::Site) continue;
        promote(walk_, *target, {call_.place, "a callback puts second-stage data into it"});
        moved = true;
      }
      const Type* holder = object_ != nullptr ? object_ : has_receiver() ? operands_[0].shape : nullptr;
      if (holder == nullptr || !holder->is_library("std::function") || !is_second(callback->result->shape)) continue;
      const Type* promised = holder->arguments[0]->element;
      if (is_second(promised) || is_mixed(promised) || promised->is(TypeKind::Void)) continue;
      if (!is_generated(holder)) {
        // Without marks, it can be a second-stage object like any other.
        object_ != nullptr ? walk_.raise(fact_.is_forced)
                           : promote(walk_, operands_[0].places, {call_.place, "its callable gives second-stage data"});
        moved = true;
      } else {
        fail(walk_, call_.place,
             "this callable gives a second-stage result, but the signature of a std::function is not inferred; write "
             "dyn in it",
             callback->result->reason);
      }
    }
    return moved;
  }

  Value unfold() {
    const Type* target = object_ != nullptr                        ? object_
                         : has_receiver() && callee_.symbol == "=" ? operands_[0].shape
                                                                   : nullptr;
    const Callbacks callbacks = infer_callbacks(walk_, call_, operands_, marks_, target);
    if (callbacks.effect != nullptr)
      return make_opaque(walk_, call_, operands_, {callbacks.effect->place, callbacks.effect->what});
    const Bindings written = written_places();
    if (marks_.has_cells() && !callee_.is_member) give_room_for_cells();
    if (moves_objects_late(callbacks, written))
      return second_value(walk_, call_, {call_.place, "a callback gives second-stage data"});
    const bool is_staged = is_on_cells() || second_among(operands_) != nullptr || !callbacks.instances.empty();
    fact_.mode = is_staged ? Mode::Library : Mode::Native;
    if (is_on_static_object()) fact_.licence = std::max(fact_.licence, Licence::Object);
    if (marks_.has_cells() || second_among(operands_) != nullptr) ++walk_.tally.generated;

    Value result{.shape = result_shape(callbacks), .why = {call_.place, "it is a dyn cell, or computed from one"}};
    if (const Reason* data = second_among(operands_)) result.why = *data;
    for (std::size_t i = 0; i < operands_.size() && is_staged; ++i) pass_operand(i, result.shape);
    note_call(walk_);
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      note_read(walk_, operands_[i].pointees);
      // A container or a smart pointer may destroy what it holds.
      if (writes(i) && !operands_[i].is_second()) note_end_of(walk_, call_.operand(i).type, operands_[i].pointees);
      for (Binding* binding : storage_of(written)) {
        grow(walk_, binding->sources, operands_[i].sources);
        grow(walk_, binding->inputs, operands_[i].sources);
        // A constructor that the library calls may bind a reference to it.
        if (i > 0 && !callee_.callbacks.empty() && may_hold_pointers(binding->shape) && !forgets_operand(call_, i))
          grow(walk_, binding->pointees, operands_[i].places);
        if (i > 0 && may_hold_pointers(binding->shape)) grow(walk_, binding->pointees, operands_[i].pointees);
      }
    }
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      if (operands_[i].is_second() || !is_lookup(call_, i)) continue;
      for (const Value& operand : operands_) note_lookup(walk_, operand.sources);
      break;
    }
    note_write(walk_, written);
    if (result.is_second()) {
      fact_.is_guess = !gets_by_index() && !(has_receiver() && call_.is_glvalue() && !marks_.has_first(call_.type));
      result.is_cell = call_.is_glvalue() && has_mixed_operand();
    } else {
      alias_operands(result);
    }
    return result;
  }

  Walk& walk_;
  const Expr& call_;
  const Function& callee_;
  Fact& fact_;
  const Type* object_;
  const Type* result_ = nullptr;  ///< Of a pair or tuple that adopts its operands' shapes.
  Marks marks_;
  std::vector<Value> operands_;
};

}  // namespace

Value infer_library_call(Walk& walk, const Expr& call, const Type* object) {
  return LibraryCall(walk, call, object).infer();
}

}  // namespace stagecraft::front
