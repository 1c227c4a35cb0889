// Operations that the second stage does as they are written: C++ text, with holes for the operands.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "translator/front_end/print/fusion.h"
#include "translator/front_end/tree/address_use.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

bool is_literal(const Expr& expr) {
  return expr.is(ExprKind::Literal) || (expr.is(ExprKind::Zero) && expr.type->is_scalar()) ||
         ((expr.is(ExprKind::List) || expr.is(ExprKind::Decay)) &&
          std::ranges::all_of(expr.operands, [](const Expr* part) { return is_literal(*part); }));
}

ir::Effects effects_of(const Expr& expr) {
  if (expr.is(ExprKind::List) || expr.is(ExprKind::InitializerList))
    return destruction_effect(expr.type) == nullptr && expr.type->record != nullptr && expr.type->record->is_trivial &&
                   std::ranges::none_of(
                       expr.operands, [](const Expr* part) { return part->is_default_argument && !is_literal(*part); })
               ? ir::Effects::None
               : ir::Effects::Any;
  // A function of <cmath> stays a call where it has been seen to set errno.
  if (!expr.is(ExprKind::Call) || !expr.function->math_name.empty()) return ir::Effects::Any;
  return expr.function->is_pure      ? ir::Effects::None
         : expr.function->only_reads ? ir::Effects::ReadsMemory
                                     : ir::Effects::Any;
}

[[noreturn]] void refuse_move(const Expr& object) {
  throw InputError(object.place,
                   "the second stage would have to move this object, and the program could tell; put it in a variable, "
                   "and pass that");
}

class FormWriter : Speller {
 public:
  FormWriter(Body& body, const Expr& root)
      : Speller(body.printer.program), body_(body), printer_(body.printer), root_(root) {}

  Text write(bool is_used) {
    ir::Form form{.text = operation(root_).text, .is_lvalue = is_used && root_.is_glvalue()};
    form.effects = effects_;
    form.callees = callees_;
    if (is_used && root_.category == Category::Xvalue) {  // The second stage takes its address.
      form.text = "const_cast<" + type_name(printer_.types.reference_to(root_.type)) + ">(static_cast<" +
                  type_name(printer_.types.reference_to(printer_.types.qualified(root_.type, true))) + ">(" +
                  form.text + "))";
    }
    if (root_.is(ExprKind::Call) && !is_fused_) form.c_header = root_.function->c_header;
    if (printer_.options.self_contained && !is_fused_) describe_in_c(form);
    holes_.insert(holes_.begin(), has_known_member() ? choose_member_form(body_, root_, form)
                                                     : string_literal(register_form(printer_, std::move(form))));
    const bool ends_path = root_.is(ExprKind::Throw) ||
                           (root_.is(ExprKind::Call) && root_.function->is_noreturn && root_.type->is(TypeKind::Void));
    if (ends_path) return call("stage::raise", holes_);
    if (!is_used) return call("stage::call<void>", holes_);
    const Type* result = root_.is_glvalue() ? printer_.types.reference_to(root_.type) : root_.type;
    return call("stage::call<" + plain_text(printer_, result) + ">", holes_,
                root_.is_glvalue() ? Holding::Place : Holding::Value);
  }

  Text write_closure() {
    const std::string text = lambda(root_).text;
    register_form(printer_, {.text = text, .effects = effects_});
    holes_.insert(holes_.begin(), string_literal(text));
    return call("stage::call<" + plain_text(printer_, root_.type->bare()) + ">", holes_);
  }

 private:
  std::string escaped(const std::string& text) override { return llvm::join(llvm::split(text, '$'), "$$"); }
  void note_struct(const Record& record) override { printer_.source.named_structs().insert(&record); }

  bool has_known_member() const {
    return root_.is(ExprKind::Builtin) && root_.text.starts_with("($0.*$1)") &&
           body_.fact(root_.operand(1)).crossing == Crossing::Lift;
  }

  Text hole(const std::string& kind, Text filling) {
    if (!kind.empty() && kind != "r") effects_ = std::max(effects_, ir::Effects::ReadsMemory);
    holes_.push_back(std::move(filling));
    return {"$" + kind + std::to_string(holes_.size() - 1)};
  }

  Text lambda(const Expr& closure) {
    const Expr& source = unwrapped(closure);
    const Type* shape = body_.fact(closure).wanted;
    effects_ = ir::Effects::Any;
    return lambda(shape, [&](std::size_t i) {
      if (source.is(ExprKind::Lambda) && source.operand(i).is(ExprKind::List) &&
          source.operand(i).type->is(TypeKind::Array))
        return array_value(source.operand(i));
      if (source.is(ExprKind::Lambda) && !source.operand(i).is_glvalue() && has_visible_moves(source.operand(i).type))
        return is_plain_copy(source.operand(i)) ? print_value(body_, source.operand(i).operand()) : operand(source, i);
      if (source.is(ExprKind::Lambda)) return print_value(body_, source.operand(i));
      return Text{print_uncrossed(body_, source).at(Precedence::Postfix) + "." + field_name(*shape->record->fields[i]),
                  Precedence::Postfix, Holding::Place};
    });
  }

  /// Its struct, with a hole for each capture.
  Text lambda(const Type* shape, llvm::function_ref<Text(std::size_t)> capture_at) {
    const Record& record = *shape->record;
    if (!is_written_as_struct(record)) return {escaped(name_of_callable(program, record))};
    std::vector<Text> captures;
    for (const auto& [index, field] : llvm::enumerate(record.fields))
      captures.push_back(capture(*printer_.staging.twins.at(shape->unqualified).fields.at(field), capture_at(index)));
    return {type_name(record.type) + "{" + comma_list(captures) + "}"};
  }

  /// A first-stage scalar is a literal, and any other first-stage value a constant that outlives the lambda.
  Text first_stage_capture(const Binding& binding, const Text& value) {
    const Type* shape = binding.shape;
    if (shape->is(TypeKind::Closure)) {
      printer_.remade_captures.insert(binding.variable);
      return lambda(shape, [&](std::size_t i) {
        return Text{value.at(Precedence::Postfix) + "." + field_name(*shape->record->fields[i]), Precedence::Postfix,
                    Holding::Place};
      });
    }
    notice_crossing(printer_, shape);
    if (!binding.is_reference && shape->is_scalar()) return hole("", value);
    const Text constant = hole("&", call("stage::constant", {value, string_literal(binding.variable->name)}));
    // The lambda is proven only to read it.
    const Type* taken = binding.variable->type->plain;
    return binding.is_reference && !taken->element->is_read_only()
               ? call("const_cast<" + type_name(taken) + ">", {constant})
               : constant;
  }

  Text copied_array(const Type* type, const Text& array) {
    if (!type->is(TypeKind::Array)) return hole("&", array);
    std::vector<Text> elements;
    for (std::uint64_t i = 0; i < type->count; ++i)
      elements.push_back(copied_array(type->element, call("stage::at", {array, {std::to_string(i)}})));
    return {"{" + comma_list(elements) + "}"};
  }

  Text capture(const Binding& binding, const Text& value) {
    const Type* shape = binding.shape;
    if (!is_second(shape)) return first_stage_capture(binding, value);
    if (binding.is_reference) return hole(shape->is_const ? "c" : "&", value);
    if (shape->plain->is(TypeKind::Array))
      return value.text.starts_with('{') ? value : copied_array(shape->plain, value);
    if (shape->plain->is_scalar()) return hole("", value);
    if (const Type* source = binding.variable->copied_as; has_visible_moves(shape)) {
      if (source != nullptr)
        return source->is(TypeKind::Reference) ? hole("c", value) : call("std::move", {hole("&", value)});
      return value;  // It is already part of this form.
    }
    const Text object = hole("&", value);
    return value.holding == Holding::Value ? call("std::move", {object}) : object;
  }

  bool is_unaliased(const Expr& place) const {
    if (!place.is(ExprKind::Local) || place.variable->type->is_reference() ||
        place.variable->storage == Storage::Capture)
      return false;
    const auto is_it = [&](const Expr* other) { return other != &place && mentions(*other, *place.variable); };
    return !body_.fact(place).binding->is_aliased && std::ranges::none_of(root_.operands, is_it);
  }

  /// The hole for a scalar temporary. Where only its value counts, it needs no cast that would make it a prvalue again.
  static const char* temporary_kind(const Expr& parent, std::size_t index) {
    const bool is_call = parent.has_callee();
    const bool is_library = is_call && parent.function->is_library && forgets_operand(parent, index);
    const Variable* parameter = is_call ? parameter_for(parent, index) : nullptr;
    const bool takes_any = is_library && parameter != nullptr &&
                           (algebra_of(parent) != nullptr ||
                            (parent.function->symbol == "<<" && !parameter->type->is(TypeKind::RvalueReference)));
    return takes_any ? "" : "r";
  }

  Text glvalue_hole(const Expr& parent, std::size_t index, const Expr& operand) {
    const Function* callee = parent.has_callee() ? parent.function : nullptr;
    const Variable* parameter = callee != nullptr ? parameter_for(parent, index) : nullptr;
    const bool is_read = parameter != nullptr && parameter->type->referred()->is_read_only();
    const bool is_returned =
        (root_.is_glvalue() && root_.type->bare() == operand.type->bare()) || may_hold_pointers(root_.type);
    const bool is_lifted = body_.fact(operand).crossing == Crossing::Lift;
    // A local whose address goes nowhere else cannot be told from a copy, and a library's overloads do the same.
    const bool is_alone = !body_.is_second(operand) || operand.is(ExprKind::Materialize) || is_unaliased(operand) ||
                          (callee != nullptr && callee->is_member && !callee->is_template) ||
                          algebra_of(parent) != nullptr || (callee != nullptr && callee->symbol == "<<");
    const bool is_copied = callee != nullptr && callee->is_library && forgets_operand(parent, index) && is_alone &&
                           (is_read || operand.category == Category::Xvalue) &&
                           (!is_returned || callee->symbol == "<<" || algebra_of(parent) != nullptr);
    if (operand.type->is_scalar() && is_copied)
      return hole(operand.category == Category::Xvalue ? temporary_kind(parent, index) : "",
                  call("stage::load", {print_value(body_, operand)}));
    if (is_lifted && is_read && !operand.type->is_scalar()) return constant_hole(operand);
    // The object may have lost its const on the way, and with that the overload that it asks for.
    const bool is_overloaded =
        parameter == nullptr ||
        (parameter == callee->self ? callee->has_const_overload
                                   : callee->is_overloaded && (!callee->is_library || parameter->is_deduced));
    const bool needs_const = operand.type->is_read_only() && is_overloaded && !operand.type->is(TypeKind::Function);
    const bool is_moved = operand.category == Category::Xvalue &&
                          (!needs_const || (parameter != nullptr && parameter->type->is(TypeKind::RvalueReference)));
    const Text text = hole(needs_const ? "c" : "&", print_value(body_, operand));
    // A block of a constant copy would have another type than the source's. Nothing writes through it.
    const Fact& fact = body_.fact(operand);
    const bool is_constant_copy = fact.crossing == Crossing::Constant || fact.mode == Mode::Table;
    if (is_constant_copy && operand.type->has(Trait::Algebra) && !is_read && !operand.type->is_const)
      return call("const_cast<" + type_name(operand.type) + "&>", {text});
    return is_moved ? call("std::move", {text}) : text;
  }

  Text constant_hole(const Expr& operand) {
    notice_crossing(printer_, operand.type);
    return hole("&", call("stage::constant", {print_uncrossed(body_, operand), table_name(operand)}));
  }

  Text prvalue_hole(const Expr& operand, bool is_disturbed) {
    const Text filling = read_now(operand, print_unlifted(body_, operand), is_disturbed);
    if (operand.type->is_scalar() || is_trivial_at_run_time(printer_, operand.type)) return hole("", filling);
    if (has_visible_moves(operand.type)) refuse_move(operand);
    return call("std::move", {hole("&", filling)});
  }

  Text function_operand(const Expr& parent, std::size_t index, const Expr& operand, const Expr& named) {
    const Text name{function_name(named)};
    const bool is_call = parent.has_callee();
    const Variable* parameter = is_call ? parameter_for(parent, index) : nullptr;
    const bool is_deduced = parameter != nullptr && parameter->is_deduced;
    if (named.function->is_overloaded && (is_deduced || !named.function->is_library)) {
      const Type* type = operand.is_glvalue() ? printer_.types.reference_to(operand.type) : operand.type;
      return call("static_cast<" + type_name(type) + ">", {name});
    }
    return is_deduced && !operand.is_glvalue() ? prefix("&", name) : name;
  }

  std::string text_of(const Expr& literal) const {
    if (!literal.is_pretty_name) return literal.text;
    const bool stays_in_place = body_.instance.function().is_entry && !printer_.options.self_contained;
    return stays_in_place ? "__PRETTY_FUNCTION__" : pretty_name(body_, literal.place);
  }

  /// An operand that is written out, rather than passed through a hole.
  std::optional<Text> inner_text(const Expr& parent, std::size_t index, const Expr& operand) {
    const Expr& named = operand.is(ExprKind::Decay) || operand.is(ExprKind::AddressOf) ? operand.operand() : operand;
    if (named.is(ExprKind::Literal) && named.type->is(TypeKind::Array) && !operand.is(ExprKind::AddressOf))
      return Text{escaped(text_of(named))};
    if (named.is(ExprKind::FunctionName)) return function_operand(parent, index, operand, named);
    const Fact& fact = body_.fact(operand);
    if (fact.crossing == Crossing::Verbatim) return lambda(operand);
    if (fact.crossing != Crossing::None) return std::nullopt;
    const bool is_temporary = operand.is(ExprKind::Materialize);
    const Expr& made = is_temporary ? operand.operand() : operand;
    if (!body_.is_second(made) || made.type->is_scalar()) return std::nullopt;
    const bool is_list = made.is(ExprKind::InitializerList) || (made.type->is(TypeKind::Array) && !made.is_glvalue());
    if (!is_list && (!can_wait(body_, parent, index) || (is_temporary && (!can_hold_temporary(root_, operand) ||
                                                                          !ends_with_operation(root_, parent, index)))))
      return std::nullopt;
    if (is_plain_copy(made) && !is_temporary) {
      if (is_trivial_at_run_time(printer_, made.type)) return std::nullopt;
      effects_ = ir::Effects::Any;
      return this->operand(made, 0);
    }
    if (body_.fact(made).mode != Mode::Opaque) return std::nullopt;
    is_fused_ = true;
    const bool is_argument =
        parent.is(ExprKind::Call) && !parent.is_operator && parameter_for(parent, index) != parent.function->self;
    if (made.is(ExprKind::Construct) && made.is_implicit && made.operands.size() == 1 && is_argument &&
        !made.operand().is(ExprKind::InitializerList)) {
      effects_ = ir::Effects::Any;
      return this->operand(made, 0);
    }
    return operation(made);
  }

  Text operand(const Expr& parent, std::size_t index) {
    if (&parent == &root_ && index == 1 && has_known_member()) return {std::string(member_placeholder)};
    const Expr* operand = parent.operands[index];
    while (operand->is(ExprKind::Cast) && operand->is_implicit && body_.fact(*operand).crossing == Crossing::None &&
           !parent.is_qualified)
      operand = operand->operands[0];
    if (operand->is(ExprKind::Materialize) && operand->is_cast_to_lvalue)
      return hole("c", print_value(body_, *operand));
    if (std::optional<Text> text = inner_text(parent, index, *operand)) return *text;
    const bool is_scalar_temporary = operand->is(ExprKind::Materialize) && operand->type->is_scalar() &&
                                     (!may_hold_pointers(root_.type) || algebra_of(parent) != nullptr) &&
                                     (!root_.is_glvalue() || root_.type->bare() != operand->type->bare()) &&
                                     ends_with_operation(root_, parent, index);
    if (parent.original != nullptr && !operand->is_glvalue() && operand->type->is_scalar())
      return hole("r", print_unlifted(body_, *operand));
    if (is_scalar_temporary) return hole(temporary_kind(parent, index), print_value(body_, *operand));
    if (operand->is_glvalue()) return glvalue_hole(parent, index, *operand);
    if (operand->type->is(TypeKind::Array)) return array_value(*operand);
    return prvalue_hole(*operand,
                        root_.has_side_effects && std::ranges::any_of(root_.operands, &Expr::has_side_effects));
  }

  /// An array inside an aggregate has to be written element by element.
  Text array_value(const Expr& array) {
    if (!body_.is_second(array)) notice_crossing(printer_, array.type->plain);
    if (array.is(ExprKind::List)) return {write_initializer(array, operands(array))};
    return {"{}"};
  }

  std::vector<Text> operands(const Expr& expr, std::size_t first = 0) {
    std::vector<Text> texts;
    for (std::size_t i = first; i < expr.operands.size() && !expr.operand(i).is_default_argument; ++i)
      texts.push_back(operand(expr, i));
    return texts;
  }

  Text allocation(const Expr& expr) {
    const std::size_t own_operands = expr.operands.size() - expr.placement;
    const std::vector<Text> placement = operands(expr, own_operands);
    const std::string count = expr.is_array ? operand(expr, 0).text : "";
    const bool has_value = own_operands > (expr.is_array ? 1U : 0U);
    return write_new(*this, expr, placement, count, has_value ? new_initializer(expr, own_operands - 1) : "");
  }

  std::string new_initializer(const Expr& allocation, std::size_t index) {
    const Expr& value = allocation.operand(index);
    if (value.is(ExprKind::Zero) || (value.is(ExprKind::Construct) && value.type->is(TypeKind::Array))) return "()";
    const bool is_own = allocation.is_array || (body_.fact(value).mode == Mode::Opaque &&
                                                (value.is(ExprKind::List) || value.is(ExprKind::Construct)));
    return is_own ? write_initializer(value, operands(value)) : call("", {operand(allocation, index)}).text;
  }

  void note_callee(const Expr& call) {
    // A comparison may be written in terms of another.
    const Function& callee = *call.function;
    // The `size` of a counted range-for is ours, and has no identity.
    if (!callee.identity.empty() && (!call.is_operator || call.text == callee.symbol))
      callees_.push_back(callee.identity);
  }

  void note_whole(const Expr& expr) {
    type_name(expr.type);
    if (expr.type->is(TypeKind::Closure)) return;
    if (expr.is(ExprKind::Call)) note_callee(expr);
    if (expr.type->is_class()) printer_.source.ir_type(expr.type->bare(), printer_.result.module);
    for (const Expr* operand : expr.operands)
      if (!operand->is_default_argument) note_whole(*operand);
  }

  Text operation(const Expr& expr) {
    effects_ = std::max(effects_, effects_of(expr));
    if (expr.is(ExprKind::New)) return allocation(expr);
    if (expr.is(ExprKind::Construct) && expr.type->is(TypeKind::Array)) return array_value(expr);
    if (expr.is(ExprKind::Call)) note_callee(expr);
    if (expr.original != nullptr) note_whole(*expr.original);
    if (expr.is_late && expr.variable != nullptr)
      printer_.result.module.local_types[expr.variable->name] = expr.variable->declaration;
    arguments_ = operands(expr);
    // The output must not depend on where the source lies.
    if (expr.is(ExprKind::Call) && expr.function->name == "__assert_fail" && expr.place.file == program.file)
      arguments_[1] = {"__FILE__"};
    return write_operation(*this, expr, arguments_);
  }

  void describe_in_c(ir::Form& form) {
    const auto is_value = [](const Expr* operand) { return !operand->is_glvalue(); };
    if (is_pragma(root_) || is_openmp(root_)) form.c_text = form.text;
    if (root_.is(ExprKind::IndirectCall) && std::ranges::all_of(root_.operands, is_value)) form.c_text = form.text;
    if (root_.is(ExprKind::Call) && root_.function->symbol == "[]" && root_.operand(0).type->has(Trait::Array))
      form.c_text = arguments_[0].text + ".elements[" + arguments_[1].text + "]";
    if (!root_.is(ExprKind::Call) || root_.is_glvalue()) return;
    const Function& callee = *root_.function;
    if (callee.is_entry) {
      for (std::size_t i = 0; i < arguments_.size(); ++i) {
        if (root_.operand(i).is_glvalue()) arguments_[i] = prefix("&", arguments_[i]);
      }
      const std::string scope = callee.is_member ? callee.owner->name + "::" : "";
      const std::string name =
          callee.is_extern_c ? callee.name : llvm::join(llvm::split(scope + callee.qualified_name, "::"), "_");
      form.c_text = call(name, arguments_).text;
    } else if ((callee.is_extern_c || callee.name.starts_with("__builtin")) &&
               std::ranges::all_of(root_.operands, is_value)) {
      form.c_text = call(callee.name, arguments_).text;
      if (!callee.name.starts_with("__builtin")) form.c_callee = callee.name;
      form.c_callee_type = printer_.source.ir_type(callee.type, printer_.result.module);
    }
  }

  Body& body_;
  Printer& printer_;
  const Expr& root_;
  std::vector<Text> holes_;
  std::vector<std::string> callees_;
  std::vector<Text> arguments_;  ///< Of the call that was written last, which is the outermost.
  ir::Effects effects_ = ir::Effects::None;
  bool is_fused_ = false;
};

/// Whether a second-stage aggregate is filled part by part, which the passes can see through, and C can say.
bool is_filled_by_parts(Printer& printer, const Expr& expr) {
  if (!expr.is(ExprKind::List) || !is_trivial_at_run_time(printer, expr.type)) return false;
  if (expr.type->is(TypeKind::Array)) return true;
  const Record* record = expr.type->record;
  return printer.options.self_contained && record != nullptr && record->bases.empty() && !record->has_anonymous_member;
}

}  // namespace

std::string register_form(Printer& printer, ir::Form form) {
  std::vector<ir::Form>& forms = printer.result.module.forms;
  for (unsigned namesakes = 1;; form.suffix = " // " + std::to_string(++namesakes)) {
    std::string key = form.text + form.suffix;
    const auto [found, is_new] = printer.forms.try_emplace(key, forms.size());
    if (is_new) forms.push_back(form);
    ir::Form& known = forms[found->second];
    if (known.callees != form.callees) continue;
    // The overloads of a library's function count as one callee.
    known.effects = std::max(known.effects, form.effects);
    return key;
  }
}

Text print_closure_object(Body& body, const Expr& closure) { return FormWriter(body, closure).write_closure(); }

Text print_discarded(Body& body, const Expr& call) { return FormWriter(body, call).write(false); }

Text print_opaque(Body& body, const Expr& expr) {
  Printer& printer = body.printer;
  if (expr.is(ExprKind::Construct) && (expr.operands.empty() || expr.type->is(TypeKind::Array))) {
    return {type_text(printer, body.fact(expr).shape->unqualified) +
            (expr.is_zeroed ? "()" : "(stage::uninitialized)")};
  }
  if (!is_filled_by_parts(printer, expr)) return FormWriter(body, expr).write(true);
  std::vector<Text> parts;
  for (const Expr* operand : expr.operands) {
    if (operand->is_default_argument && expr.type->is(TypeKind::Array)) break;
    const bool is_array = operand->type->is(TypeKind::Array) && !is_second(crossed_shape(body, *operand));
    const Text part = read_now(*operand, print_unlifted(body, *operand), expr.has_side_effects);
    parts.push_back(is_array ? call("stage::code<" + plain_text(printer, operand->type->bare()) + ">", {part}) : part);
  }
  if (expr.variable != nullptr && !parts.empty())
    return call("stage::alternative<" + plain_text(printer, expr.type->bare()) + ", " +
                    plain_text(printer, expr.variable->type->bare()) + ">",
                {string_literal(expr.variable->name), parts[0]});
  return call("stage::list<" + plain_text(printer, expr.type->bare()) + ">", parts);
}

}  // namespace stagecraft::front
