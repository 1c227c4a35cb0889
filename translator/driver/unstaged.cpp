// The part of a Translation that finds the entries which cannot be staged, and leaves them as they are written.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/SaveAndRestore.h>

#include "translator/driver/instances.h"
#include "translator/driver/translation.h"

namespace stagecraft {
namespace {

bool lies_in(const Diagnostic& error, const OptionalEntry& entry) {
  const auto is_inside = [&](const Place& place) {
    return place.file == entry.place.file && entry.place.line <= place.line && place.line <= entry.last_line;
  };
  return is_inside(error.place) || llvm::any_of(error.notes, [&](const Note& note) { return is_inside(note.place); });
}

}  // namespace

bool Translation::leave_out_refused(FrontEnd& front_end, const InputError& error) {
  if (options_.emit != Emit::Cpp || error.errors().front().place.line == 0) return false;
  const std::vector<OptionalEntry> entries = front_end.optional_entries(staging_);
  const std::size_t known = unstaged_.size();
  for (const OptionalEntry& entry : entries) {
    const auto cause = llvm::find_if(error.errors(), [&](const Diagnostic& each) { return lies_in(each, entry); });
    if (cause != error.errors().end()) leave_out(entry, *cause);
  }
  // The error lies in a helper. Each entry shows by itself whether it is one that has led there.
  for (const bool runs_it : {false, true}) {
    if (unstaged_.size() != known) break;
    for (const OptionalEntry& entry : entries)
      if (const std::optional<InputError> own = error_of_entry(front_end, entry.number, runs_it))
        leave_out(entry, own->errors().front());
  }
  return unstaged_.size() != known;
}

std::optional<InputError> Translation::error_of_entry(FrontEnd& front_end, unsigned number, bool runs_it) {
  try {
    const llvm::SaveAndRestore others(staging_.left_out);
    const llvm::SaveAndRestore unheard(diagnostics_);
    for (const unsigned other : llvm::seq(front_end.entry_count()))
      if (other != number) staging_.left_out.insert(other);
    runs_it ? stage_until_settled(front_end) : static_cast<void>(front_end.stage(staging_));
  } catch (const TimeoutError&) {
    throw;
  } catch (const InputError& error) {
    return error;
  }
  return std::nullopt;
}

void Translation::leave_out(const OptionalEntry& entry, const Diagnostic& cause) {
  staging_.left_out.insert(entry.number);
  unstaged_[entry.number] = {.severity = Severity::Warning,
                             .place = entry.place,
                             .message = "'" + entry.name + "' is not staged, so nothing in it is specialized",
                             .notes = {{cause.place, cause.message}},
                             .name = warning::unstaged};
  llvm::append_range(unstaged_[entry.number].notes, cause.notes);
}

void Translation::recover(const EntrySite& site, const InputError& error) {
  const auto optional = std::ranges::find(optional_entries_, site.number, &OptionalEntry::number);
  // A helper's text may mean something else in the entry than where it stands. Its calls are right in any case.
  if (by_value_.staged.contains(site.number)) {
    invalid_by_value_.insert(site.number);
  } else if (!staging_.keeps_helpers.insert(site.number).second) {
    if (optional == optional_entries_.end()) throw error;
    leave_out(*optional, error.errors().front());
  }
  // Instances that share a branch have to agree.
  for (const EntrySite& other : program_.entries) {
    if (!site.loose || !other.loose || !are_instances_of_one_template(site, other)) continue;
    (by_value_.staged.contains(other.number) ? invalid_by_value_ : staging_.keeps_helpers).insert(other.number);
  }
  diagnostics_.clear();
  try {
    translate();
  } catch (const InputError&) {
    throw error;
  }
}

}  // namespace stagecraft
