#include "translator/front_end/front_end.h"

#include <llvm/ADT/STLExtras.h>

#include "translator/front_end/attempts.h"
#include "translator/front_end/blame.h"
#include "translator/front_end/dump.h"
#include "translator/front_end/lower/lower.h"
#include "translator/front_end/plain/structs.h"
#include "translator/front_end/plain/whole.h"
#include "translator/front_end/print/print.h"
#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/solver.h"
#include "translator/front_end/tree/address_use.h"
#include "translator/front_end/tree/summary.h"
#include "translator/front_end/tree/verify.h"

namespace stagecraft {

struct FrontEnd::Parsed : front::Source {
  using Source::Source;

  /// The stages may ask for two changes to the tree, after which the phases start again. Neither is ever taken back.
  std::unique_ptr<front::Staging> solve(const StagingOptions& options) {
    for (;;) {
      front::summarize(program(), options.predicts_effects);
      auto staging = std::make_unique<front::Staging>();
      front::Solver(program(), options, *staging).solve();
      if (front::mark_signatures(program(), *staging)) continue;
      bool has_changed = false;
      for (const auto& [root, function] : staging->wholes)
        has_changed |= front::make_whole(program(), *function, *root);
      if (!has_changed) return staging;
    }
  }

  TwoStageProgram print(const StagingOptions& options) {
    return front::print_program(*this, *solve(options), options, suspects);
  }

  bool can_print(const StagingOptions& options) {
    try {
      print(options);
    } catch (const InputError&) {
      return false;
    }
    return true;
  }

  /// A `static_` is promised to be the same at build time, so the locale may be read for it, and for nothing else.
  void license_what_is_needed(const StagingOptions& options) {
    if (reads_of_locale.empty() || can_print(options)) return;
    for (front::Observation* read : reads_of_locale) read->is_licensed = true;
    for (front::Observation* read : reads_of_locale) {
      read->is_licensed = false;
      read->is_licensed = !can_print(options);
    }
  }

  front::Suspects suspects;  ///< Of the program that was printed last.
  std::vector<front::Observation*> reads_of_locale;
};

FrontEnd::FrontEnd(const Compilation& compilation, const std::function<void(Parse&)>& begin)
    : parsed_(std::make_unique<Parsed>(compilation, begin)) {
  front::verify_operands(parsed_->program());
  front::find_watched_parameters(parsed_->program());
  front::find_needs_of_structs(parsed_->program());
}

FrontEnd::~FrontEnd() = default;

Parse& FrontEnd::parse() { return parsed_->parse(); }

std::vector<std::string> FrontEnd::dependencies() const { return parsed_->dependencies(); }

TwoStageProgram FrontEnd::stage(const StagingOptions& options) {
  parsed_->license_what_is_needed(options);
  parsed_->reads_of_locale.clear();
  try {
    return parsed_->print(options);
  } catch (const InputError&) {
    if (!front::drop_failing_attempts(parsed_->program(), [&] { parsed_->print(options); })) throw;
  }
  return parsed_->print(options);
}

std::string FrontEnd::dump(Phase phase, const StagingOptions& options) {
  return front::dump_phase(phase, parsed_->program(), *parsed_->solve(options));
}

std::vector<OptionalEntry> FrontEnd::optional_entries(const StagingOptions& options) const {
  std::vector<OptionalEntry> found;
  for (const front::Entry& entry : parsed_->program().entries) {
    const front::Function& function = *entry.function;
    if (front::is_selected(entry, options) && !function.summary.has_static)
      found.push_back({entry.site.number, function.name, function.place, function.body->last_line});
  }
  return found;
}

unsigned FrontEnd::entry_count() const { return parsed_->program().entries.size(); }

void FrontEnd::learn(const std::vector<ObservedEffect>& effects) {
  for (front::Observation* observation : front::blame(effects, parsed_->suspects, parsed_->program()))
    if (observation->needs == Licence::Locale) parsed_->reads_of_locale.push_back(observation);
}

}  // namespace stagecraft
