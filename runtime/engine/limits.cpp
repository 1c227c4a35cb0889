#include "runtime/engine/limits.h"

#include <algorithm>

#include "runtime/engine/frames.h"
#include "runtime/engine/heap.h"
#include "runtime/engine/report.h"

namespace stage::engine::limits {
namespace {

using protocol::Cause;
using protocol::Item;

constexpr Size max_own_bytes = Size{512} << 20;

/// A call of a library explodes when it makes this share of --max-variants in branches, and this many times as many as
/// lie on any one path.
constexpr Size library_share = 40;
constexpr Size explosion = 100;

/// The watch may do this much work. A unit is about one word hashed.
constexpr Size watch_budget = 20'000'000;
constexpr Size cost_of_state = 1000;
constexpr Size cost_of_operation = 40;

struct SiteCount {
  Size variants;
  Size paths;  ///< Limits::paths when it last had a new state.
};

struct Limits {
  Size max_operations = 0;
  Size max_variants = 0;

  Size operations = 0;
  Size functions = 0;
  Size paths = 0;         ///< Goes up wherever a path begins.
  Size longest_path = 0;  ///< In branches.
  Array<SiteCount> joins;
  Array<Word> branches;  ///< By site.

  bool is_watching = false;
  Cause passed = Cause::Operations;
  report::CallStack stack;
  Size work = 0;
  HashTable values_seen;
  Array<Word> value_counts;  ///< By variable.
};
STAGE_UNTRACKED Untracked<Limits> counts;

void begin_watch(Cause cause) {
  if (counts.is_watching) return;
  counts.is_watching = true;
  counts.passed = cause;
  counts.stack.capture();
}

void write_counts(Item item, const Array<Word>& by_subject) {
  for (Word subject = 0; subject < by_subject.size(); ++subject)
    if (by_subject[subject] != 0) report::write(item, protocol::Count{subject, by_subject[subject]});
}

[[noreturn]] void end_watch() {
  write_counts(Item::VariableCount, counts.value_counts);
  report_branches();
  report::fail(counts.passed, counts.stack);
}

void spend(Size work) {
  counts.work += work;
  if (counts.work > watch_budget) end_watch();
}

void note_value(Word variable, Hash value) {
  value.feed(variable);
  if (counts.values_seen.insert(value, 0).is_new) ++counts.value_counts.at(variable);
}

/// Hashes an object with the heap blocks that it points to, so that a change to a vector's element shows.
Hash digest(const char* object, Size size) {
  Hash hash;
  hash.feed(object, size);
  counts.work += size / 8;
  for (Size at = 0; at + sizeof(MachineWord) <= size; at += sizeof(MachineWord)) {
    const auto word = read_bytes<MachineWord>(object + at);
    if (!heap::contains(word) || !heap::slot_of(word).is_used()) continue;
    const heap::Slot block = heap::slot_of(word);
    const Size sampled = std::min(block.size(), page_size);
    hash.feed(block.begin, sampled);
    counts.work += sampled / 8;
  }
  return hash;
}

void watch_state(const protocol::JoinSite& site, const MachineWord* values) {
  const auto* variables = reinterpret_cast<const Word*>(&site + 1);
  for (Size word = 0; word < site.words; ++word)
    if (variables[word] != protocol::no_variable) note_value(variables[word], {values[word], 0});
  for (const frames::Activation& activation : frames::active()) {
    ++counts.work;
    for (const protocol::FrameObject& object : activation.objects())
      if (object.variable != protocol::no_variable)
        note_value(object.variable, digest(activation.base + object.offset, object.size));
  }
  spend(cost_of_state);
}

}  // namespace

void set(Size max_operations, Size max_variants) {
  counts.max_operations = max_operations;
  counts.max_variants = max_variants;
}

void begin_function() {
  counts.joins.truncate(0);
  counts.branches.truncate(0);
  counts.longest_path = 0;
}

void end_function() {
  if (counts.is_watching) end_watch();
}

void count_operation() {
  if (++counts.operations > counts.max_operations) begin_watch(Cause::Operations);
  if (counts.is_watching) spend(cost_of_operation);
}

void count_branch(Word site, bool is_in_library, Size earlier) {
  // Nobody wrote these paths on purpose, and no compiler would get through them, so they get a lower limit.
  const Size branches = ++counts.branches.at(site);
  counts.longest_path = std::max(counts.longest_path, earlier + 1);
  if (is_in_library && branches > counts.max_variants / library_share && branches > explosion * counts.longest_path)
    begin_watch(Cause::LibraryPaths);
  count_path();
}

void count_path() { ++counts.paths; }

void count_function() {
  if (++counts.functions > counts.max_variants) report::fail(Cause::Functions);
}

void count_state(const protocol::JoinSite& site, const MachineWord* values) {
  // Trips with no branch between them are one path, which --max-ops limits.
  SiteCount& count = counts.joins.at(site.number);
  if (count.paths != counts.paths && ++count.variants > counts.max_variants) begin_watch(Cause::Variants);
  count.paths = counts.paths;
  if (counts.is_watching) watch_state(site, values);
}

void check_memory(Size bytes) {
  if (bytes > max_own_bytes) begin_watch(Cause::Snapshots);
  if (bytes > max_own_bytes + max_own_bytes / 4) end_watch();
}

void report_branches() { write_counts(Item::BranchCount, counts.branches); }

}  // namespace stage::engine::limits
