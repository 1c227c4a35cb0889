// The part of a Translation that stages entries by value, where source-level staging has left something to gain.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include "translator/driver/bindings.h"
#include "translator/driver/translation.h"

namespace stagecraft {

bool Translation::defer_refused(FrontEnd& front_end, const InputError& error) {
  if (options_.by_value == by_value::When::Never || options_.emit == Emit::Stage1 ||
      first_stage_options_.linked_sources.empty() || !staging_.bound_names.empty() ||
      error.errors().front().place.line == 0)
    return false;
  const std::size_t known = refused_.size();
  for (const bool runs_it : {false, true}) {
    if (refused_.size() != known) break;
    for (const unsigned number : llvm::seq(front_end.entry_count())) {
      if (staging_.left_out.contains(number)) continue;
      if (std::optional<InputError> own = error_of_entry(front_end, number, runs_it)) {
        refused_.emplace(number, std::move(*own));
        staging_.left_out.insert(number);
      }
    }
  }
  return refused_.size() != known;
}

void Translation::stage_by_value(FrontEnd& front_end) {
  by_value::Request request{compilation_,
                            front_end.parse(),
                            options_.passes,
                            options_.by_value,
                            linked_compilations(options_, linked_commands_, compilation_),
                            options_.marks};
  request.must_match_marks = !options_.is_batch;
  request.is_for_c = is_standalone(options_.emit);
  if (!staging_.bound_names.empty()) request.bound_values = offered_values();
  request.excluded = invalid_by_value_;
  for (const auto& [number, error] : refused_) request.refused.insert(number);
  by_value_ = by_value::stage_by_value(request, program_, diagnostics_);
  for (const LinkedCommand& listed : linked_commands_) by_value_.files.push_back(listed.database);

  Diagnostics errors;
  for (const auto& [number, error] : refused_) {
    if (by_value_.staged.contains(number)) continue;
    llvm::append_range(errors, error.errors());
    if (by_value_.refusals.contains(number)) errors.back().notes.push_back(by_value_.refusals.at(number));
  }
  if (!errors.empty()) throw InputError(std::move(errors));
  for (const auto& [number, warning] : unstaged_)
    if (!by_value_.staged.contains(number)) diagnostics_.push_back(warning);
}

}  // namespace stagecraft
