#include <llvm/ADT/StringExtras.h>

#include "passes/emit/complex_in_c.h"
#include "passes/emit/expression_printer.h"
#include "passes/emit/form_marks.h"
#include "passes/emit/objects.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {
namespace {

using ir::Opcode;
using structure::FormToken;
using Token = FormToken::Kind;

/// An operator that compilers want in parentheses among others counts as the loosest.
Precedence precedence_of_operator(std::string_view symbol) {
  const Precedence own = cpp::precedence_of(symbol);
  return own >= Precedence::Equality ? own : Precedence::Assignment;
}

bool is_member_operator(const FormToken& token) {
  return token.text == "." || token.text == "->" || token.text == "::";
}

/// Errs on the side of parentheses.
Precedence precedence_of_form(llvm::ArrayRef<FormToken> tokens) {
  Precedence result = Precedence::Postfix;
  for (const auto [i, token] : llvm::enumerate(tokens)) {
    if (token.depth != 0) continue;
    if (token.kind == Token::Comma) return Precedence::Comma;
    const bool is_cast = i == 0 && token.text == "(" && tokens.back().text != ")";
    if (is_cast || token.kind == Token::Space) result = std::min(result, Precedence::Unary);
    if (token.text == "throw") result = Precedence::Assignment;
    if (token.kind == Token::Operator && !is_member_operator(token))
      result = std::min(result, i == 0 ? Precedence::Unary : precedence_of_operator(token.text));
  }
  return result;
}

/// How tightly the filling of a hole must bind, going by its neighbours.
Precedence precedence_at_hole(llvm::ArrayRef<FormToken> tokens, std::size_t position) {
  const auto is_space = [](const FormToken& token) { return token.kind == Token::Space; };
  llvm::ArrayRef<FormToken> before = tokens.take_front(position);
  if (!before.empty() && is_space(before.back())) before = before.drop_back();
  const llvm::ArrayRef<FormToken> after = tokens.drop_front(position + 1).drop_while(is_space);
  const bool opens = before.empty() || before.back().kind == Token::Open || before.back().kind == Token::Comma;
  const bool closes = after.empty() || after[0].kind == Token::Close || after[0].kind == Token::Comma;
  if (opens && closes) return Precedence::Assignment;
  if (!closes && (after[0].kind != Token::Operator || is_member_operator(after[0]) || after[0].text == "++" ||
                  after[0].text == "--"))
    return Precedence::Postfix;
  if (opens && precedence_of_operator(after[0].text) == Precedence::Shift) return Precedence::Shift;
  const bool follows_prefix = !opens && tokens[position - 1].kind != Token::Space;
  if (closes && !follows_prefix && before.back().text.ends_with('=') &&
      precedence_of_operator(before.back().text) == Precedence::Assignment)
    return Precedence::Assignment;
  return follows_prefix ? Precedence::Postfix : Precedence::Unary;
}

/// Whether a hole is a whole argument but for a `&` before it, which is how C passes what a reference is bound to.
bool is_passed_by_address(llvm::ArrayRef<FormToken> tokens, std::size_t position) {
  if (position < 2 || tokens[position - 1].text != "&") return false;
  const std::size_t before = position - (tokens[position - 2].kind == Token::Space && position > 2 ? 3 : 2);
  return tokens[before].kind == Token::Open || tokens[before].kind == Token::Comma;
}

std::string without_trigraphs(std::string literal) {
  for (std::size_t at = 0; (at = literal.find("??", at)) != std::string::npos;) literal.insert(++at, "\\");
  return literal;
}

/// The functions of <cmath> that are type-generic macros in C.
bool is_c_macro(std::string_view name) { return name.starts_with("is") || name == "signbit" || name == "fpclassify"; }

}  // namespace

Text ExpressionPrinter::math(ValueId id) {
  std::string name = module_.texts[at(id).index];
  const TypeId type = at(at(id).operands[0]).type;
  const bool is_integral = name.ends_with("abs") && !ir::is_floating(types_, at(id).type);
  if (spelling_.is_c() && name == "hypot" && at(id).operands.size() == 3)
    spelling_.refuse_in_c("'std::hypot' of three numbers", "nest two calls");
  if (spelling_.is_c() && is_integral) {
    name = types_[type].bits == 64 ? "llabs" : type == ir::builtin::Long ? "labs" : "abs";
  } else if (spelling_.is_c() && !is_c_macro(name)) {
    const TypeId precision = ir::is_floating(types_, at(id).type) ? at(id).type : type;
    if (name == "abs") name = "fabs";
    if (precision == ir::builtin::Float) name += 'f';
    if (precision == ir::builtin::LongDouble) name += 'l';
  }
  std::vector<std::string> arguments;
  for (const ValueId argument : at(id).operands) arguments.push_back(value(argument).at(Precedence::Assignment));
  const std::string text =
      spelling_.library_name(is_integral ? "stdlib" : "math", name) + "(" + llvm::join(arguments, ", ") + ")";
  if (spelling_.is_c() && at(id).type == ir::builtin::Bool) return {text + " != 0", Precedence::Equality};
  return {text};
}

Text ExpressionPrinter::call(ValueId id) {
  const ir::Function& callee = module_.functions[at(id).index];
  std::vector<std::string> arguments;
  for (const auto [parameter, argument] : llvm::zip(callee.parameters, at(id).operands)) {
    const bool is_value = parameter.passing == ir::Passing::Value || spelling_.is_c();
    // An entry may have overloads, which a helper has not.
    const Text text = !is_value                                                ? place(without_added_const(argument))
                      : callee.is_entry && at(argument).type == parameter.type ? value(argument)
                                                                               : value_for(parameter.type, argument);
    arguments.push_back(text.at(Precedence::Assignment));
  }
  return {bindings_.functions.at(at(id).index) + "(" + llvm::join(arguments, ", ") + ")"};
}

bool ExpressionPrinter::points_to_const(ValueId pointer) const {
  return types_[ir::innermost_element(types_, types_[at(pointer).type].element)].is_const;
}

/// Whether the object is const as it is written. No local is declared so, whatever its slot's type.
bool ExpressionPrinter::is_written_const(ValueId pointer) const {
  const ir::Value& operation = at(pointer);
  if (operation.opcode == Opcode::SlotAddress) return false;
  if (!ir::is_address_arithmetic(operation.opcode)) return points_to_const(pointer);
  if (operation.opcode != Opcode::FieldAddress) return is_written_const(operation.operands[0]);
  const ir::Field& field = ir::field_of(module_, expressions_.function(), operation);
  return types_[ir::innermost_element(types_, field.type)].is_const ||
         (!field.is_mutable && is_written_const(operation.operands[0]));
}

/// Whether an lvalue hole must be const, where the object that fills it is not.
bool ExpressionPrinter::needs_const(const FormToken& token, ValueId id) const {
  return !spelling_.is_c() && !is_written_const(without_added_const(id)) &&
         (token.kind == Token::ConstLvalue || points_to_const(id));
}

/// Whether the text of a value has another type, which converts to its own without loss.
bool ExpressionPrinter::is_written_loosely(ValueId id) const {
  const ir::Value& operation = at(id);
  if (operation.opcode == Opcode::Select)
    return !expressions_.is_both(id) && !expressions_.is_either(id) &&
           (is_written_loosely(operation.operands[1]) || is_written_loosely(operation.operands[2]));
  if (operation.opcode >= Opcode::And && operation.opcode <= Opcode::Xor) return operation.type == ir::builtin::Bool;
  return names_place(id) && points_to_const(id) && !is_written_const(id);
}

/// Errs on the side of yes.
bool ExpressionPrinter::may_be_lvalue(ValueId id) const {
  const ir::Value& operation = at(id);
  if (names_place(id)) return false;
  switch (operation.opcode) {
    case Opcode::String:
    case Opcode::Parameter:
    case Opcode::BlockArgument:
    case Opcode::Load:
      return true;
    case Opcode::Select:
      return may_be_lvalue(operation.operands[1]) && may_be_lvalue(operation.operands[2]);
    case Opcode::Call:
      // A form that gives a value may read it from what a call designates. No C function returns a reference.
      return module_.forms[operation.index].c_callee.empty();
    default:
      return false;
  }
}

Text ExpressionPrinter::exact_value(ValueId id) { return value_hole(structure::tokenize_form("$0")[0], id); }

Text ExpressionPrinter::value_hole(const FormToken& token, ValueId id) {
  if (spelling_.has_c_keywords()) return value(id);
  // An array would not decay for a template that takes a reference.
  const Text text = at(id).opcode == Opcode::ElementAddress ? address_of_place(id) : value(id);
  const bool needs_cast = is_written_loosely(id) || (token.is_prvalue && may_be_lvalue(id));
  return needs_cast ? spelling_.cast("static_cast", at(id).type, text) : text;
}

Text ExpressionPrinter::hole(const FormToken& token, ValueId id) {
  if (token.kind == Token::Value) return value_hole(token, id);
  if (at(id).opcode == Opcode::Construct) return form(id);
  const Text object = place(without_added_const(id));
  if (!needs_const(token, id)) return object;
  if (!module_.semantics.has_cpp17) {
    const std::string type = spelling_.declare(types_[types_[at(id).type].element].unqualified, "const&");
    return {"static_cast<" + type + ">(" + object.text + ")"};
  }
  spelling_.need_header("utility");
  return {"std::as_const(" + object.text + ")"};
}

/// Looks through a promotion, and through the conversion of a pointer to numbers into `void*`.
ValueId ExpressionPrinter::without_implicit_cast(ValueId id) const {
  if (at(id).opcode != Opcode::Convert || !ir::is_pointer(types_, at(id).type)) return without_promotion(id, false);
  const ValueId inner = at(id).operands[0];
  if (!ir::is_pointer(types_, at(inner).type)) return id;
  const ir::Type& from = types_[types_[at(inner).type].element];
  const ir::Type& to = types_[types_[at(id).type].element];
  return to.kind == ir::TypeKind::Void && is_arithmetic(from.unqualified) && !from.is_volatile &&
                 (to.is_const || !from.is_const)
             ? inner
             : id;
}

/// Whether a hole is the subscript of a vector or the like, which takes any integer for its value.
bool ExpressionPrinter::is_sequence_index(llvm::ArrayRef<FormToken> tokens, std::size_t position,
                                          llvm::ArrayRef<ValueId> holes) const {
  if (tokens[position].kind != Token::Value || position + 2 != tokens.size() || tokens.back().text != "]" ||
      tokens[position - 1].text != "[" || !tokens[0].is_hole() || tokens[0].kind == Token::Value ||
      (position != 2 && !spelling_.is_c()))
    return false;
  const ValueId object = holes[tokens[0].operand];
  const TypeId pointer = at(at(object).opcode == Opcode::Construct ? at(object).operands[0] : object).type;
  const llvm::StringRef name = llvm::StringRef(types_.body(types_[pointer].element).name).split('<').first;
  return ir::is_integer(types_, at(holes[tokens[position].operand]).type) &&
         llvm::is_contained({"std::vector", "std::array", "std::string", "std::string_view", "std::span", "std::deque"},
                            name);
}

/// A temporary needs no `std::move`, unless the program could tell that a move is left out.
std::vector<FormToken> ExpressionPrinter::without_idle_moves(llvm::ArrayRef<FormToken> tokens,
                                                             llvm::ArrayRef<ValueId> holes) const {
  std::vector<FormToken> result;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    result.push_back(tokens[i]);
    if (!structure::is_moved_hole(tokens, i)) continue;
    const ir::Value& filling = at(holes[tokens[i].operand]);
    if (filling.opcode != Opcode::Construct) continue;
    const bool is_object_of_call = i + 2 < tokens.size() && tokens[i + 2].text == ".";
    const TypeId moved = types_[at(filling.operands[0]).type].element;
    const bool moves_unseen =
        is_quiet(types_, moved) || (types_.body(moved).name.starts_with("std::") && !types_.body(moved).shows_moves);
    if (!is_object_of_call && !moves_unseen) continue;
    result.erase(result.end() - 5, result.end() - 1);
    ++i;
  }
  return result;
}

/// A compound literal. Only an array's can take a whole struct.
std::string ExpressionPrinter::c_temporary(ValueId id) {
  const TypeId type = at(id).type;
  if (spelling_.is_cuda()) spelling_.refuse_in_c("the address of a temporary", "give it a name");
  const std::string contents = "{" + value(id).at(Precedence::Assignment) + "}";
  if (types_[type].kind != ir::TypeKind::Record) return "(" + spelling_.type_name(type) + ")" + contents;
  return "(" + spelling_.declare(type, "[]") + ")" + contents + "[0]";
}

std::string ExpressionPrinter::fill(ValueId id, llvm::ArrayRef<FormToken> written) {
  const llvm::ArrayRef<ValueId> holes =
      llvm::ArrayRef(at(id).operands).drop_front(at(id).opcode == Opcode::Construct ? 1 : 0);
  const std::vector<FormToken> tokens = without_idle_moves(written, holes);
  // No overload of these could tell an argument from what it converts to.
  const ir::Form& form = module_.forms[at(id).index];
  const bool is_plain_c = spelling_.is_c() || (llvm::is_contained({"stdio.h", "string.h", "ctype.h"}, form.c_header) &&
                                               form.text.find("memchr") == std::string::npos);
  std::string result;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text == "move" && !spelling_.is_c()) spelling_.need_header("utility");
    if (!tokens[i].is_hole()) {
      // A literal's dollars are doubled too.
      const std::string text = llvm::join(llvm::split(tokens[i].text, "$$"), "$");
      const bool is_raw = i != 0 && tokens[i - 1].text.ends_with('R');
      result += tokens[i].kind == Token::Literal && !is_raw ? without_trigraphs(text) : text;
      continue;
    }
    const ValueId filling = holes[tokens[i].operand];
    if (tokens[i].kind != Token::Value && i + 1 < tokens.size() && tokens[i + 1].text == "." &&
        at(filling).opcode != Opcode::Construct && !needs_const(tokens[i], filling)) {
      result += before_member(without_added_const(filling));
      ++i;
    } else if (spelling_.is_c() && tokens[i].kind == Token::Value && is_passed_by_address(tokens, i)) {
      result += c_temporary(filling);
    } else if (is_sequence_index(tokens, i, holes)) {
      result += subscript(filling).text;
    } else {
      const Text text = hole(tokens[i], is_plain_c ? without_implicit_cast(filling) : filling);
      const Precedence least = precedence_at_hole(tokens, i);
      result += text.at(least == Precedence::Shift && text.precedence != least ? Precedence::Unary : least);
    }
  }
  return result;
}

Text ExpressionPrinter::form(ValueId id) {
  const ir::Form& form = module_.forms[at(id).index];
  std::string c_text = spelling_.is_c() ? form.c_text : "";
  if (spelling_.has_c_keywords() && c_text.empty())
    c_text = complex_form_in_c(module_, expressions_.function(), at(id));
  if (spelling_.is_c() && c_text.empty())
    spelling_.refuse_in_c("'" + fill(id, structure::tokenize_form(form.text)) + "'",
                          "call an extern \"C\" function instead");
  const std::vector<FormToken> tokens = structure::tokenize_form(spelling_.is_c() ? c_text : form.text);
  Text result = tokens.size() == 1 && tokens[0].is_hole()
                    ? hole(tokens[0], at(id).operands[tokens[0].operand + (at(id).opcode == Opcode::Construct ? 1 : 0)])
                    : Text{fill(id, tokens), precedence_of_form(tokens)};
  if (spelling_.marks_forms() && !form.callees.empty())
    result.text = with_form_note(std::move(result.text), at(id).index);
  return result;
}

std::optional<std::string> ExpressionPrinter::constructor_arguments(ValueId construct) {
  const std::string& name = types_.body(types_[at(at(construct).operands[0]).type].element).name;
  llvm::StringRef text = module_.forms[at(construct).index].text;
  if (spelling_.is_c() || name.empty() || !text.consume_front(name) ||
      !(text.starts_with("(") || text.starts_with("{")))
    return std::nullopt;
  const std::vector<FormToken> tokens = structure::tokenize_form(text);
  if (llvm::count_if(tokens, [](const FormToken& token) { return token.depth == 0; }) != 2) return std::nullopt;
  return fill(construct, tokens);
}

ValueId ExpressionPrinter::moved_local(ValueId construct) const {
  const auto& operands = at(construct).operands;
  if (operands.size() != 2 || at(operands[0]).type != at(operands[1]).type) return ir::none;
  if (types_.body(types_[at(operands[0]).type].element).shows_moves) return ir::none;
  const ir::Value& source = at(operands[1]);
  const bool is_local = source.opcode == Opcode::SlotAddress
                            ? storage_[source.index] == Storage::Scoped
                            : source.opcode == Opcode::Parameter && expressions_.function().is_entry &&
                                  expressions_.function().parameters[source.index].passing == ir::Passing::Object;
  llvm::StringRef text = module_.forms[at(construct).index].text;
  if (text.consume_front(types_.body(types_[source.type].element).name + "(")) text.consume_back(")");
  return is_local && text == "std::move($&0)" ? operands[1] : ir::none;
}

}  // namespace stagecraft::emit
