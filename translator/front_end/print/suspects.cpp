// Where the two-stage program runs the user's code as it stands: for the guard's licences, and for its blame.
// Such text is bracketed while it is put together, since only a finished line has columns.
#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

constexpr char opens = '\1';
constexpr char closes = '\2';

bool is_licensed(const Observation* observation) { return observation != nullptr && observation->is_licensed; }

std::string bracket(Body& body, Suspect suspect, const std::string& text) {
  suspect.function = &body.instance.function();
  body.printer.suspects.push_back(suspect);
  return opens + std::to_string(body.printer.suspects.size() - 1) + ";" + text + closes;
}

void add_licences(const Suspect& suspect, unsigned line, TwoStageProgram& program) {
  const auto add = [&](unsigned begin, unsigned end, Licence licence) {
    if (licence != Licence::None) program.licences.push_back({line, begin, end, licence});
  };
  add(suspect.begin, suspect.end, suspect.licence);
  // A column past the largest that line tables hold reads as that of the temporaries.
  if ((suspect.expr != nullptr && makes_objects(*suspect.expr)) || suspect.end >= variable_column)
    add(temporary_column, temporary_column + 1, suspect.licence);
  if (suspect.expr != nullptr && is_licensed(suspect.expr->type->bare()->destruction))
    add(temporary_column, temporary_column + 1, Licence::Locale);
  if (suspect.variable == nullptr) return;
  const Type* type = suspect.variable->type->plain->innermost()->bare();
  if (suspect.variable->is_static && type->has_destructor) add(variable_column, variable_column + 1, Licence::Object);
  if (is_licensed(type->destruction)) add(variable_column, variable_column + 1, Licence::Locale);
}

}  // namespace

Text as_suspect(Body& body, const Expr& expr, Text text) {
  const Fact& fact = body.fact(expr);
  const bool is_known_member = expr.is(ExprKind::Member) && expr.variable->constant != nullptr && !body.is_second(expr);
  const bool runs_code =
      expr.function != nullptr || expr.kind >= ExprKind::Call || expr.is(ExprKind::Global) || is_known_member;
  if (!runs_code && fact.licence == Licence::None) return text;
  text.text = bracket(body,
                      {.expr = &expr,
                       .licence = std::max(fact.licence, is_licensed(expr.observed) ? Licence::Locale : Licence::None),
                       .is_at_build_time = body.instance.signature.at_build_time},
                      text.text);
  return text;
}

std::string as_suspect(Body& body, const Variable* variable, const Expr* value, const std::string& declaration) {
  const Licence licence = variable != nullptr && variable->is_static         ? Licence::Promise
                          : value != nullptr && is_licensed(value->observed) ? Licence::Locale
                                                                             : Licence::None;
  return bracket(body,
                 {.expr = value,
                  .variable = variable,
                  .licence = licence,
                  .is_at_build_time = body.instance.signature.at_build_time},
                 declaration);
}

std::string settle_suspects(Printer& printer, std::string_view text, unsigned line, Suspects& suspects) {
  std::string settled;
  std::vector<Suspect> open;
  for (llvm::StringRef rest = text; !rest.empty(); rest = rest.drop_front()) {
    if (rest.front() == opens) {
      std::size_t index = 0;
      (rest = rest.drop_front()).consumeInteger(10, index);
      open.emplace_back(printer.suspects.at(index)).begin = settled.size() + 1;
    } else if (rest.front() == closes) {
      open.back().end = settled.size() + 1;
      add_licences(suspects[line].emplace_back(open.back()), line, printer.result);
      open.pop_back();
    } else {
      settled += rest.front();
    }
  }
  return settled;
}

}  // namespace stagecraft::front
