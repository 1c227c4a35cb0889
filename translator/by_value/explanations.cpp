#include "translator/by_value/explanations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace stagecraft::by_value {
namespace {

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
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

void Explainer::taken(const std::string& entry, const Place& place, const Evaluation& evaluation,
                      const Diagnostics& from_passes) {
  const Tally& tally = evaluation.tally;
  remark({place, "'" + entry + "' is staged by value, which overrides the stages of its declarations: " +
                     counted(tally.unfolded_calls, "call") + " unfolded, " + counted(tally.decisions, "decision") +
                     " made at build time" +
                     (evaluation.cursors != 0 ? ", " + counted(evaluation.cursors, "cursor") + " followed" : "")},
         Stage::Mixed);
  for (const Place& merge : std::set(evaluation.merges.begin(), evaluation.merges.end()))
    remark({merge, "following a cursor here would pass a limit, so it moves to the second stage"}, Stage::Second);
  for (const Note& note : notes_on_stayed_calls(evaluation)) remark(note, Stage::Second);
  llvm::append_range(diagnostics_, from_passes);
}

bool Explainer::has_expansion(std::size_t entry) const {
  const EntrySite& site = program_.entries[entry];
  const auto file = llvm::MemoryBuffer::getFile(site.file);
  if (!file) return true;
  const llvm::StringRef text = (*file)->getBuffer();
  const std::size_t first = 1 + text.take_front(site.body_begin).count('\n');
  const std::size_t last = 1 + text.take_front(site.body_end).count('\n');
  return llvm::any_of(program_.expansions, [&](const Expansion& each) {
    return each.place.file == site.file && first <= each.place.line && each.place.line <= last;
  });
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
  if (is_blocked && tally.decisions == tally.new_decisions && !has_expansion(entry)) {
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
