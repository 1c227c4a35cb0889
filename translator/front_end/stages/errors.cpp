// The errors of binding-time analysis, with the chains of reasons behind them.
#include <algorithm>

#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

std::vector<Note> chain_of(const Reason& why) {
  std::vector<Note> notes;
  if (why.from == nullptr && !why.text.empty()) notes.push_back({why.place, why.text});
  std::set<const Binding*> seen;
  for (const Binding* link = why.from; link != nullptr && seen.insert(link).second; link = link->reason.from) {
    notes.push_back({link->reason.place, link->name + " belongs to the second stage: " + link->reason.text});
  }
  return notes;
}

}  // namespace

void fail(Walk& walk, const Place& place, std::string message, const Reason& why) {
  walk.instance.errors.push_back({Severity::Error, place, std::move(message), chain_of(why)});
}

void obstruct(Walk& walk, const Place& place, std::string message) {
  if (!walk.instance.obstacle) walk.instance.obstacle = Diagnostic{Severity::Error, place, std::move(message)};
}

void refuse_cells(Walk& walk, const Place& place, const std::string& use, const Reason& why) {
  fail(walk, place,
       "the cells of a mixed object are not memory, so " + use +
           "; make it one second-stage object, such as dyn<int[4]>, or use stage::split on the index",
       why);
}

void refuse_promotion(Walk& walk, Binding& binding, const Reason& why) {
  const Place& place = why.place.line != 0 ? why.place : binding.place;
  if (binding.pin == Pin::Structure) {
    walk.solver.demands.insert({&binding, why});
    refuse_cells(walk, place, binding.name + " cannot move to the second stage, where " + why.text,
                 why.from != nullptr ? why : Reason{});
  } else if (binding.pin == Pin::Signature) {
    if (const Function& function = binding.owner->function();
        binding.variable != nullptr && binding.variable != function.self)
      walk.solver.staging.unmarked_virtuals.insert({&function, binding.variable});
    fail(walk, place,
         binding.name +
             " gets second-stage data, but the signature of a virtual function is not inferred; declare it dyn",
         why);
  } else {
    const std::string what = why.text.starts_with("it is computed") ? "second-stage data flows into it" : why.text;
    fail(walk, place,
         binding.name + " is static_, but " + what + "; declare it dyn, or compute it from first-stage values",
         why.from != nullptr ? why : Reason{});
  }
  Diagnostic& error = walk.instance.errors.back();
  if (binding.place.line != place.line || binding.place.file != place.file) {
    error.notes.push_back({binding.place, binding.name + " is declared here"});
  }
  if (binding.variable != nullptr) error.fixes = binding.variable->to_dyn;
}

bool is_visible(const Walk& walk, const Visibility& visibility) {
  const Viewpoint& viewpoint = walk.viewpoint();
  return (visibility.first_entry <= viewpoint.position || llvm::is_contained(viewpoint.given, visibility.outermost)) &&
         (visibility.private_to == nullptr ||
          std::ranges::find(viewpoint.access, visibility.private_to) != viewpoint.access.end());
}

void require_visible(Walk& walk, const Visibility& visibility, const std::string& name, const Place& place) {
  // What an entry's own text names, it can see: through a friend, say.
  const bool is_entry_text = std::ranges::any_of(
      walk.solver.program.entries, [&](const Entry& entry) { return entry.function == &walk.instance.function(); });
  if (is_visible(walk, visibility) || is_entry_text) return;
  const bool is_later = visibility.first_entry > walk.viewpoint().position;
  obstruct(walk, place,
           "the second stage needs '" + name + "', which the entry cannot name; " +
               (is_later ? "declare it before the entry" : "make it public"));
}

bool is_in_an_entry(const Program& program, const Place& place) {
  return std::ranges::any_of(program.entries, [&](const Entry& entry) {
    const Function& function = *entry.function;
    return function.place.file == place.file && function.place <= place && place.line <= function.body->last_line;
  });
}

void require_nameable(Walk& walk, const Type* plain, const Place& place) {
  llvm::SetVector<const Record*> structs;
  any_part(plain, [&](const Type* part) {
    if (llvm::is_contained(walk.viewpoint().given, part->record)) return false;
    if (part->record != nullptr && is_written_as_struct(*part->record)) structs.insert(part->record);
    if (part->is(TypeKind::Record) && !part->record->is_local)
      require_visible(walk, part->record->visibility, part->name, place);
    return false;
  });
  for (std::size_t next = 0; next < structs.size(); ++next) {
    const Record& record = *structs[next];
    if (record.is_local && record.shows_identity && !is_in_an_entry(walk.solver.program, record.place)) {
      obstruct(walk, place,
               "the second stage would have to declare the local class '" + record.name +
                   "' again, and the program could tell; move it out of its function");
    }
    if (record.needs.obstacle) obstruct(walk, record.needs.obstacle->place, record.needs.obstacle->what);
    for (const auto& [name, visibility] : record.needs.names) require_visible(walk, visibility, name, place);
    structs.set_union(record.needs.structs);
  }
}

}  // namespace stagecraft::front
