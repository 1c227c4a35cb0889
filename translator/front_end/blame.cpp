#include "translator/front_end/blame.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace stagecraft::front {
namespace {

using Frame = ObservedEffect::Frame;

std::string describe_route(const ObservedEffect& effect) {
  std::string text = "it " + effect.what;
  const auto is_printed = [](const Frame& frame) { return frame.line != 0; };
  const auto own = llvm::make_range(effect.route.begin(), llvm::find_if(effect.route, is_printed));
  const char* link = ", at ";
  for (const Frame& frame : own) {
    text += link + llvm::sys::path::filename(frame.place.file).str() + ":" + std::to_string(frame.place.line);
    link = ", called from ";
  }
  return text;
}

/// A global, or what stands for a known member. Null for any other expression.
Variable* constant_named_by(const Expr& expr) {
  if (expr.is(ExprKind::Member)) return expr.variable->constant;
  return expr.is(ExprKind::Global) ? expr.variable : nullptr;
}

/// Tries ever larger parts of the program until one was not blamed in an earlier round.
class Blamer {
 public:
  Blamer(const Suspects& suspects, Program& program) : suspects_(suspects), program_(program) {
    for (const Expr& expr : program.expressions)
      if (expr.has_callee()) calls_.emplace(expr.place, &expr);
  }

  void blame(const ObservedEffect& effect) {
    if (!effect.global.empty() && (program_.unsteady_globals.insert(effect.global).second || !was_known(effect.global)))
      return static_cast<void>(new_globals_.insert(effect.global));
    const Place place = effect.route.empty() ? Place{program_.file} : effect.route.front().place;
    current_ = &program_.observations.emplace_back(Observation{{place, describe_route(effect)}, effect.needs});
    found.push_back(current_);
    for (const Frame& frame : effect.route) {
      if (frame.line != 0 && blame_printed(frame)) return;
      // Saves the rounds that would find the same call once its helper is unfolded.
      for (auto [at, end] = calls_.equal_range(frame.place); frame.line == 0 && at != end; ++at)
        if (effect.needs == Licence::Promise && effect.what.starts_with("calls")) note(at->second->observed);
    }
    // A default member initializer runs in the printed function, but under its own place.
    for (const Frame& frame : llvm::reverse(effect.route)) {
      for (auto [at, end] = calls_.equal_range(frame.place); frame.line == 0 && at != end; ++at)
        if (note(at->second->observed)) return;
    }
    std::vector<Note> notes;
    for (const Frame& frame : llvm::drop_begin(effect.route, effect.route.empty() ? 0 : 1))
      notes.push_back({frame.place, "called from here in the first stage"});
    throw InputError(place,
                     "this " + effect.what +
                         ", so it has to run at run time, but a static_ or mixed object keeps it in the first stage; "
                         "declare that object dyn, or do this in the initializer of a static_",
                     notes);
  }

  std::vector<Observation*> found;

 private:
  bool was_known(const std::string& global) const { return !new_globals_.contains(global); }
  bool is_new(const Observation* observation) const { return llvm::is_contained(found, observation); }

  /// True if this round has changed what is known of the subject.
  bool note(const Observation*& subject) {
    if (subject == nullptr || (subject->is_licensed && subject->needs < current_->needs)) subject = current_;
    return is_new(subject);
  }

  bool note_destruction(const Type* type) {
    type = type->plain->innermost()->bare();
    return type->is_class() && type->has_destructor && note(type->destruction);
  }

  bool note_objects(const Suspect& suspect, bool is_variable) {
    bool is_noted = false;
    if (is_variable && suspect.variable != nullptr) is_noted = note_destruction(suspect.variable->type);
    if (is_variable || suspect.expr == nullptr) return is_noted;
    for_each_expr(*suspect.expr,
                  [&](const Expr& part) { is_noted |= !part.is_glvalue() && note_destruction(part.type); });
    return is_noted;
  }

  bool blame_suspect(const Suspect& suspect) {
    if (suspect.expr == nullptr) return false;
    if (Variable* constant = constant_named_by(*suspect.expr)) return !std::exchange(constant->is_mutable, true);
    const Observation*& observed = suspect.expr->observed;
    if (suspect.is_at_build_time && observed != nullptr && !observed->defies_promise) observed = nullptr;
    current_->defies_promise |= suspect.is_at_build_time;
    return note(observed);
  }

  bool blame_printed(const Frame& frame) {
    const auto on_line = suspects_.find(frame.line);
    if (on_line == suspects_.end()) return false;
    const bool is_destructor = frame.column == temporary_column || frame.column == variable_column;
    bool is_noted = false;
    for (const Suspect& suspect : on_line->second) {
      if (is_destructor) {
        is_noted |= note_objects(suspect, frame.column == variable_column);
      } else if (suspect.begin <= frame.column && frame.column < suspect.end) {
        if (suspect.expr != nullptr && constant_named_by(*suspect.expr) != nullptr &&
            !new_variables_.insert(suspect.expr).second)
          return true;
        if (blame_suspect(suspect)) return true;
      }
    }
    if (is_noted) return true;
    // No one expression is at fault, as when a parameter is destroyed.
    const Function* function = on_line->second.front().function;
    for (const auto& [line, suspects] : suspects_)
      for (const Suspect& suspect : suspects)
        for (const bool is_variable : {true, false})
          is_noted |= suspect.function == function && note_objects(suspect, is_variable);
    return is_noted || (!function->is_entry && note(function->observed));
  }

  const Suspects& suspects_;
  Program& program_;
  std::multimap<Place, const Expr*> calls_;
  Observation* current_ = nullptr;
  std::set<std::string> new_globals_;
  std::set<const Expr*> new_variables_;
};

}  // namespace

std::vector<Observation*> blame(const std::vector<ObservedEffect>& effects, const Suspects& suspects,
                                Program& program) {
  Blamer blamer(suspects, program);
  for (const ObservedEffect& effect : effects) blamer.blame(effect);
  return blamer.found;
}

}  // namespace stagecraft::front
