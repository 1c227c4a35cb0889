#include "translator/run/explain_fault.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/FormatVariadic.h>

namespace stagecraft::run {
namespace {

using protocol::Cause;

/// The places that the compiler saw, innermost first.
using CallStack = std::vector<Place>;

bool is_in_loop(const Place& place, const SourceLoop& loop) {
  return loop.begin.line <= place.line && place.line <= loop.last_line &&
         plain_path(place.file) == plain_path(loop.begin.file);
}

std::string demangle_type(llvm::StringRef mangled) {
  mangled.consume_front("*");  // Marks a local type.
  const std::string name = llvm::demangle("_ZTS" + mangled.str());
  return llvm::StringRef(name).split("typeinfo name for ").second.str();
}

/// The name of a constructor or an operator would say little.
std::string describe_call(const Site& site) {
  const llvm::StringRef name = llvm::StringRef(site.library_callee).split('<').first;
  if (name.empty() || !llvm::isLower(name.front()) || name.starts_with("operator")) return "this library call";
  return "this call of '" + name.str() + "'";
}

class FaultExplainer {
 public:
  FaultExplainer(const Executable& executable, const SourceMap& sources, const RunOptions& options)
      : executable_(executable),
        sources_(sources),
        options_(options),
        object_(
            llvm::cantFail(llvm::object::ObjectFile::createObjectFile({executable.file->contents(), "first stage"}))),
        lines_(llvm::DWARFContext::create(*object_)) {}

  Diagnostic explain(const Fault& fault) const {
    std::vector<CallStack> samples;
    samples.reserve(fault.stacks.size());
    for (const std::vector<std::uint64_t>& addresses : fault.stacks) samples.push_back(users_frames(addresses));
    if (fault.cause == Cause::Timeout) start_at_spinning_loop(samples);

    Diagnostic error = {Severity::Error, sources_.sites().at(fault.site).place, message(fault)};
    if (error.place.line == 0) error.place = {sources_.source_file()};
    if (!samples.empty()) add_call_stack(samples.front(), error);
    if (fault.cause == Cause::Timeout && !samples.empty()) add_outer_loops(samples.front().front(), error);
    if (fault.cause >= Cause::Timeout && blame_growth(fault, error)) return error;
    if (fault.cause >= Cause::Timeout && !fault.stacks.empty() &&
        fault.stacks.front().size() == protocol::deepest_stack)
      error.message += "; first-stage data must end a recursion that is unfolded";
    for (const protocol::Count& condition : fault.conditions) {
      const Note note = {sources_.sites().at(condition.subject).place,
                         condition.count != 0 ? "on the path where this second-stage condition holds"
                                              : "on the path where this second-stage condition does not hold"};
      if (note.place.line != 0) add_note(note, error);
    }
    return error;
  }

  ObservedEffect observe(const Fault& fault) const {
    const bool is_exception = fault.cause == Cause::Exception;
    ObservedEffect effect{.what = is_exception ? "throws '" + demangle_type(fault.type_name) + "'" : fault.text,
                          .needs = is_exception ? Licence::Promise : fault.effect.needed,
                          .global = sources_.findings.initialized.at(fault.effect.initializing)};
    for (const Place& frame : users_frames(fault.stacks.at(0))) {
      const bool is_printed = sources_.origin_of(frame.file) == Origin::Printed;
      effect.route.push_back(
          {sources_.users_place(frame).value_or(Place()), is_printed ? frame.line : 0, frame.column});
    }
    return effect;
  }

 private:
  CallStack users_frames(const std::vector<std::uint64_t>& addresses) const {
    const llvm::DILineInfoSpecifier wanted(llvm::DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath);
    CallStack frames;
    for (std::uint64_t address : addresses) {
      // Spills and copies have no line. They belong with what comes before them.
      constexpr std::uint64_t farthest = 256;
      for (const std::uint64_t first = address - farthest;
           address != first &&
           std::optional(lines_->getLineInfoForAddress({address}, wanted)).value_or(llvm::DILineInfo()).Line == 0;)
        --address;
      const llvm::DIInliningInfo inlined = lines_->getInliningInfoForAddress({address}, wanted);
      for (std::uint32_t index = 0; index < inlined.getNumberOfFrames(); ++index) {
        const llvm::DILineInfo& frame = inlined.getFrame(index);
        const Place place = {frame.FileName, frame.Line, frame.Column};
        if (sources_.users_place(place)) frames.push_back(place);
      }
    }
    return frames;
  }

  /// Cuts the first sample down to the innermost loop that all samples lie in, and moves it to that loop's head.
  void start_at_spinning_loop(std::vector<CallStack>& samples) const {
    std::erase(samples, CallStack());
    if (samples.empty()) return;
    const auto holds_all_samples = [&](const SourceLoop& loop) {
      return llvm::all_of(samples, [&](const CallStack& sample) {
        return llvm::any_of(sample, [&](const Place& place) { return is_in_loop(place, loop); });
      });
    };
    CallStack& stack = samples.front();
    for (auto frame = stack.begin(); frame != stack.end(); ++frame) {
      const SourceLoop* innermost = nullptr;
      for (const SourceLoop& loop : sources_.loops())
        if (is_in_loop(*frame, loop) && (innermost == nullptr || innermost->begin.line < loop.begin.line) &&
            sources_.users_place(loop.begin) && holds_all_samples(loop))
          innermost = &loop;
      if (innermost == nullptr) continue;
      *frame = innermost->begin;
      stack.erase(stack.begin(), frame);
      return;
    }
  }

  /// Samples cannot tell a loop that never ends from a long one that is entered without end.
  void add_outer_loops(const Place& inner, Diagnostic& error) const {
    for (const SourceLoop& loop : sources_.loops())
      if (const std::optional<Place> place = sources_.users_place(loop.begin);
          place && *place != error.place && is_in_loop(inner, loop))
        add_note({*place, "inside this loop"}, error);
  }

  static void add_note(const Note& note, Diagnostic& error) {
    const auto is_same = [&](const Note& other) { return other.place == note.place && other.message == note.message; };
    if (llvm::none_of(error.notes, is_same)) error.notes.push_back(note);
  }

  void add_call_stack(const CallStack& stack, Diagnostic& error) const {
    constexpr std::size_t most_callers = 8;
    for (const Place& frame : stack) {
      const Place place = sources_.users_place(frame).value_or(error.place);
      if (&frame == &stack.front()) error.place = place;
      if (place != error.place && error.notes.size() < most_callers)
        add_note({place, "called from here in the first stage"}, error);
    }
  }

  std::string message(const Fault& fault) const {
    switch (fault.cause) {
      case Cause::Message:
        return fault.text;
      case Cause::Crash:
        return "the first stage crashed" + (fault.text.empty() ? "" : ": " + fault.text);
      case Cause::Exception:
        return "the first stage threw an exception of type '" + demangle_type(fault.type_name) + "'" +
               (fault.text.empty() ? "" : ": " + fault.text);
      case Cause::MissingSymbol:
        if (fault.number >= executable_.missing_symbols.size()) return "the first stage crashed";
        return "the first stage needs '" + llvm::demangle(executable_.missing_symbols[fault.number]) +
               "', which is not defined here; name its library, object or source file with --link";
      case Cause::StackOverflow:
        return "the first stage overflowed its stack; first-stage data must end a recursion that is unfolded";
      case Cause::Timeout:
        return llvm::formatv(
            "the first stage did not finish within {0} s; if it is meant to take longer, raise --timeout",
            llvm::format("%g", options_.timeout_seconds));
      case Cause::Operations:
        return llvm::formatv("the second stage grows past {0} operations, the limit that --max-ops sets",
                             options_.max_operations);
      case Cause::Variants:
        return llvm::formatv("paths get here in more than {0} first-stage states, the limit that --max-variants sets",
                             options_.max_variants);
      case Cause::LibraryPaths:
        return "the paths multiply here; a higher --max-variants allows more of them";
      case Cause::Functions:
        return llvm::formatv(
            "this call needs a function for each of more than {0} lists of static_ arguments, the limit that "
            "--max-variants sets; make an argument dyn",
            options_.max_variants);
      case Cause::Snapshots:
        return "the first stage has too many states to keep in memory";
    }
    throw std::logic_error("the engine reported an unknown cause");
  }

  /// The user's call of a library that made most of the branches, if one did.
  const Site* branching_library_call(const Fault& fault) const {
    std::uint64_t total = 0;
    protocol::Count most = {0, 0};
    for (const protocol::Count& branches : fault.branch_counts) {
      total += branches.count;
      if (!sources_.sites().at(branches.subject).library_callee.empty() && branches.count > most.count) most = branches;
    }
    constexpr std::uint32_t few = 16;
    return most.count > few && most.count > total / 4 ? &sources_.sites()[most.subject] : nullptr;
  }

  /// Moves an error for a limit to the variable or the call that keeps the paths apart. False if none is known.
  bool blame_growth(const Fault& fault, Diagnostic& error) const {
    std::vector<protocol::Count> changing = fault.variable_counts;
    std::erase_if(changing, [](const protocol::Count& values) { return values.count < 2; });
    std::ranges::sort(changing, std::greater(),
                      [](protocol::Count values) { return std::pair(values.count, ~values.subject); });
    const Site* const call = branching_library_call(fault);
    if (changing.empty() && call == nullptr) return false;

    const Note limit = {error.place, error.message};
    constexpr std::uint32_t settled = 64;
    const std::vector<FirstStageVariable>& variables = sources_.program().variables;
    if (call != nullptr &&
        (changing.empty() || changing.front().count < settled || fault.cause == Cause::LibraryPaths ||
         variables.at(changing.front().subject).to_dyn.empty())) {
      error = {Severity::Error,
               call->place,
               describe_call(*call) +
                   " branches on second-stage values into more paths than can be staged; use an unqualified matrix or "
                   "container here, without dyn elements, so that the call is made at run time",
               {limit}};
      for (const protocol::Count& branches : fault.branch_counts)
        if (const Site& site = sources_.sites()[branches.subject];
            !site.library_callee.empty() && site.place != error.place && branches.count > settled)
          add_note({site.place, describe_call(site) + " branches too"}, error);
      return true;
    }
    const FirstStageVariable& variable = variables.at(changing.front().subject);
    error = {Severity::Error,
             variable.place,
             "the first-stage variable '" + variable.name +
                 "' keeps taking new values, and the code is generated again for each; make it dyn",
             {limit},
             variable.to_dyn};
    constexpr std::size_t most_others = 3;
    for (const protocol::Count& other : llvm::ArrayRef(changing).drop_front().take_front(most_others))
      error.notes.push_back(
          {variables.at(other.subject).place, "'" + variables.at(other.subject).name + "' changes too"});
    return true;
  }

  const Executable& executable_;
  const SourceMap& sources_;
  const RunOptions& options_;
  std::unique_ptr<llvm::object::ObjectFile> object_;
  std::unique_ptr<llvm::DWARFContext> lines_;
};

}  // namespace

std::vector<ObservedEffect> explain_effects(const std::vector<Fault>& effects, const Executable& executable,
                                            const SourceMap& sources, const RunOptions& options) {
  const FaultExplainer explainer(executable, sources, options);
  std::vector<ObservedEffect> observed;
  observed.reserve(effects.size());
  for (const Fault& effect : effects) observed.push_back(explainer.observe(effect));
  return observed;
}

Diagnostics explain_faults(const std::vector<Fault>& faults, const Executable& executable, const SourceMap& sources,
                           const RunOptions& options) {
  Diagnostics errors;
  if (faults.empty()) return errors;
  const FaultExplainer explainer(executable, sources, options);
  for (const Fault& fault : faults) errors.push_back(explainer.explain(fault));
  return errors;
}

}  // namespace stagecraft::run
