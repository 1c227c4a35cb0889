#include "translator/by_value/explanations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace stagecraft::by_value {
namespace {

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

auto is_in_body_of(const EntrySite& site) {
  const auto file = llvm::MemoryBuffer::getFile(site.file);
  const llvm::StringRef text = file ? (*file)->getBuffer() : "";
  const auto place_at = [&](std::size_t offset) {
    const llvm::StringRef before = text.take_front(offset);
    return Place{site.file, static_cast<unsigned>(1 + before.count('\n')),
                 static_cast<unsigned>(before.size() - before.rfind('\n'))};
  };
  return [first = place_at(site.body_begin), last = place_at(site.body_end)](const Place& place) {
    return first <= place && place <= last;
  };
}

/// One for each place, with a second one where the cause lies elsewhere.
std::vector<Note> notes_on_stayed_calls(const Evaluation& evaluation) {
  std::vector<Note> notes;
  std::set<Place> seen;
  for (const StayedCall& call : evaluation.stayed_calls) {
    if (!seen.insert(call.place).second) continue;
    const std::string outcome = "'" + call.callee + "' gets first-stage data, and stays a call";
    const bool is_elsewhere = !call.obstacle.place.file.empty() && call.obstacle.place != call.place;
    if (is_elsewhere) notes.push_back({call.place, outcome});
    notes.push_back(note_on(call.obstacle, is_elsewhere ? "'" + call.callee + "' cannot be unfolded" : outcome));
    if (!is_elsewhere) notes.back().place = call.place;
  }
  return notes;
}

}  // namespace

Note note_on(const Obstacle& obstacle, const std::string& outcome) {
  return {obstacle.place,
          outcome + ", since " + obstacle.cause + (obstacle.remedy.empty() ? "" : "; " + obstacle.remedy)};
}

void Explainer::remark(const Note& note, Stage stage) {
  program_.remarks.push_back({note.place, 1, stage, note.message});
  if (explains_) diagnostics_.push_back({Severity::Remark, note.place, note.message});
}

void Explainer::taken(const EntrySite& site, const std::string& entry, const Place& place, const Evaluation& evaluation,
                      const Diagnostics& from_passes) {
  // What was said of its body at source level no longer holds.
  const auto is_inside = is_in_body_of(site);
  std::erase_if(program_.remarks, [&](const StageRemark& each) { return is_inside(each.place); });
  std::erase_if(diagnostics_,
                [&](const Diagnostic& each) { return each.severity == Severity::Remark && is_inside(each.place); });
  const Tally& tally = evaluation.tally;
  remark({place, "'" + entry + "' is staged by value: " + counted(tally.unfolded_calls, "call") + " unfolded, " +
                     counted(tally.decisions, "decision") + " made at build time" +
                     (evaluation.cursors != 0 ? ", " + counted(evaluation.cursors, "cursor") + " followed" : "")},
         Stage::Mixed);
  for (const Place& merge : std::set(evaluation.merges.begin(), evaluation.merges.end()))
    remark({merge, "following a cursor here would pass a limit, so it moves to the second stage"}, Stage::Second);
  for (const Note& note : notes_on_stayed_calls(evaluation)) remark(note, Stage::Second);
  std::vector<Note> doubtful;
  for (const FallBack& each : llvm::make_second_range(evaluation.fall_backs)) {
    const Note note = note_on(each.why, "from here '" + entry + "' starts again as it is written");
    remark(note, Stage::Second);
    if (!each.is_rare) doubtful.push_back(note);
  }
  if (!doubtful.empty()) {
    diagnostics_.push_back({.severity = Severity::Warning,
                            .place = place,
                            .message = "for some inputs, nothing in '" + entry + "' is specialized",
                            .notes = doubtful,
                            .name = warning::unspecialized});
  }
  llvm::append_range(diagnostics_, from_passes);
}

bool Explainer::has_expansion(std::size_t entry) const {
  const auto is_inside = is_in_body_of(program_.entries[entry]);
  return llvm::any_of(program_.expansions, [&](const Expansion& each) { return is_inside(each.place); });
}

void Explainer::declined(std::size_t entry, const Evidence& evidence, const Evaluation& evaluation) {
  const ir::Function& function = program_.module.functions[entry];
  const Place place = program_.module.places[function.place];
  std::vector<Note> notes = notes_on_stayed_calls(evaluation);
  if (evaluation.obstacle) {
    notes.clear();
    if (!evidence.calls.empty())
      notes.push_back(
          {evidence.calls[0].place, "'" + evidence.calls[0].callee + "' gets first-stage data, and stays a call"});
    notes.push_back(note_on(*evaluation.obstacle, "'" + function.name + "' cannot be staged by value"));
  }
  const Tally& tally = evaluation.tally;
  const bool is_blocked = !notes.empty() && !evidence.calls.empty();
  if (is_blocked && (evaluation.has_met_mark || (tally.decisions == tally.new_decisions && !has_expansion(entry)))) {
    diagnostics_.push_back({.severity = Severity::Warning,
                            .place = place,
                            .message = "nothing in '" + function.name + "' was specialized",
                            .notes = notes,
                            .name = warning::unspecialized});
  }
  for (const Note& note : notes) remark(note, Stage::Second);
  if (notes.empty()) remark({place, "staging '" + function.name + "' by value would gain too little"}, Stage::Second);
}

}  // namespace stagecraft::by_value
