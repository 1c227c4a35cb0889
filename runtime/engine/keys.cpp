// A container that is registered with stage::keyed counts by value: its bytes and its heap blocks are taken out of the
// hash of memory, and the hash of its elements is put in. That is sound only while nothing else points into those
// blocks, so the pointers to each block are counted as memory changes. So are the pointers to locals, which tell when
// one whose address has escaped is dead.
#include "runtime/engine/keys.h"

#include <algorithm>
#include <cfenv>

#include "runtime/engine/heap.h"
#include "runtime/engine/memory.h"

namespace stage::engine {
namespace {

constexpr Size word_size = sizeof(MachineWord);

struct BlockUse {
  Word pointers;  ///< To the block, from anywhere in memory.
  Word owner;     ///< One more than the depth of the container that last held it, or 0.
};

/// What is known of one container, until its bytes or the pointers to its blocks change.
struct Summary {
  bool is_current;
  bool counts_by_value;
  const Container* container;
  Hash object;
  Hash bytes;  ///< What it and its blocks add to the hash of memory.
  Hash value;
  Size own_pointers;  ///< To the object, from itself and its blocks.
};

struct Containers {
  Array<BlockUse*> uses[heap::arenas];  ///< In chunks, since a stray pointer may lie anywhere in an arena.
  Word* pointers_to_locals = nullptr;   ///< For each word of the data stack.
  Array<Summary> summaries;             ///< By depth.
  Array<char*> blocks;
  Hash value;
  Word describing = 0;  ///< The owner that `value` is of.
  bool value_points_inside = false;
};
STAGE_UNTRACKED Untracked<Containers> containers;

/// This belongs to the path.
const Container* innermost_container = nullptr;

BlockUse& use_of(std::uintptr_t address) {
  const heap::Slot slot = heap::slot_of(address);
  constexpr Size chunk_size = Size{1} << 16;
  BlockUse*& chunk = containers.uses[slot.arena].at(slot.index / chunk_size);
  if (chunk == nullptr) chunk = reinterpret_cast<BlockUse*>(reserve(chunk_size * sizeof(BlockUse)));
  return chunk[slot.index % chunk_size];
}

/// A code<T> that is an alias keeps a mark above the address.
std::uintptr_t without_mark(MachineWord word) { return word & ((std::uint64_t{1} << 48) - 1); }

bool points_to(const void* object, Size size, MachineWord word) {
  return without_mark(word) - address_of(object) <= size;
}

void count_pointer_to_local(MachineWord word, int change) {
  const Size offset = without_mark(word) - layout::data_stack;
  if (offset < layout::data_stack_size) containers.pointers_to_locals[offset / word_size] += change;
}

bool points_into(Word owner, MachineWord word) { return heap::contains(word) && use_of(word).owner == owner; }

BlockUse& disturb(std::uintptr_t address) {
  BlockUse& use = use_of(address);
  if (use.owner != 0) containers.summaries[use.owner - 1].is_current = false;
  use.owner = 0;
  return use;
}

void observe_line(std::uintptr_t line, const char* old_line, const char* new_line) {
  // Finding a block takes a division, which is spared where there are no containers' blocks to disturb.
  const bool may_be_owned = heap::contains(line) && !containers.summaries.empty();
  for (Size at = 0; at < Tracker::line_size; at += word_size) {
    const auto before = read_bytes<MachineWord>(old_line + at);
    const auto after = read_bytes<MachineWord>(new_line + at);
    if (before == after) continue;
    if (may_be_owned) disturb(line + at);
    if (heap::contains(before)) --disturb(before).pointers;
    if (heap::contains(after)) ++disturb(after).pointers;
    count_pointer_to_local(before, -1);
    count_pointer_to_local(after, 1);
  }
}

/// Finds the blocks that a container owns, by destroying it and undoing that.
void list_blocks(const Container& container) {
  containers.blocks.truncate(0);
  heap::divert_frees(&containers.blocks);
  container.type->destroy(container.object);
  heap::divert_frees(nullptr);
  memory.state.revert();
  std::sort(containers.blocks.begin(), containers.blocks.end());
}

bool is_in_listed_block(MachineWord word) {
  return heap::contains(word) &&
         std::binary_search(containers.blocks.begin(), containers.blocks.end(), heap::slot_of(word).begin);
}

void summarize(const Container& container, Summary& summary) {
  const Word owner = container.depth + 1;
  list_blocks(container);

  summary.bytes = {};
  summary.own_pointers = 0;
  Size outside_pointers = 0;
  const auto take_out = [&](const char* begin, Size size) {
    for (const char* at = begin; at < begin + size; at += word_size) {
      const auto word = read_bytes<MachineWord>(at);
      summary.bytes += Hash::of_word(address_of(at), word);
      if (points_to(container.object, container.type->size, word)) ++summary.own_pointers;
      if (is_in_listed_block(word)) --outside_pointers;
    }
  };
  take_out(static_cast<const char*>(container.object), container.type->size);
  for (const char* block : containers.blocks) {
    BlockUse& use = disturb(address_of(block));
    use.owner = owner;
    outside_pointers += use.pointers;
    const heap::Slot slot = heap::slot_of(address_of(block));
    take_out(block, std::min(slot.size(), slot.capacity - word_size));
    take_out(block + slot.capacity - word_size, word_size);
  }

  containers.value = {};
  containers.value.feed(address_of(container.object));
  containers.describing = owner;
  containers.value_points_inside = false;
  container.type->describe(container.object);
  summary.value = containers.value;
  summary.counts_by_value = outside_pointers == 0 && !containers.value_points_inside;
}

const Summary& summary_of(const Container& container) {
  Summary& summary = containers.summaries.at(container.depth);
  Hash object;
  object.feed(reinterpret_cast<std::uintptr_t>(container.type));
  object.feed(address_of(container.object));
  object.feed(container.object, container.type->size);
  if (summary.is_current && summary.container == &container && summary.object == object) return summary;
  summary.counts_by_value = false;
  if (container.type->is_small(container.object)) summarize(container, summary);
  summary.is_current = true;
  summary.container = &container;
  summary.object = object;
  return summary;
}

struct Join {
  const frames::Activation& activation;
  std::span<const MachineWord> values;
  std::span<const protocol::UnreadObject> unread;

  /// Counts those in memory and in the live values. No caller can hold one.
  Size pointers_to(const protocol::UnreadObject& object) const {
    const char* const begin = activation.base + object.offset;
    Size count = std::ranges::count_if(values, [&](MachineWord word) { return points_to(begin, object.size, word); });
    const Size first = address_of(begin) - layout::data_stack;
    for (Size word = first / word_size; word <= (first + object.size) / word_size; ++word)
      count += containers.pointers_to_locals[word];
    return count;
  }
};

bool zero_dead_object(const Join& join) {
  for (const protocol::UnreadObject& object : join.unread) {
    char* const begin = join.activation.base + object.offset;
    if (object.is_container != 0 || is_zero(begin, object.size)) continue;
    Size own_pointers = 0;
    for (Size at = 0; address_of(begin) % word_size == 0 && at + word_size <= object.size; at += word_size)
      own_pointers += points_to(begin, object.size, read_bytes<MachineWord>(begin + at)) ? 1 : 0;
    if (join.pointers_to(object) != own_pointers) continue;
    std::memset(begin, 0, object.size);
    return true;
  }
  return false;
}

/// What to add to the hash of memory, for the container to count by its value, or not at all if it is dead.
Hash correction_for(const Container& container, const Join& join) {
  const Summary& summary = summary_of(container);
  const auto is_held = [&](MachineWord word) { return points_into(container.depth + 1, word); };
  const auto holds = [&](const frames::Activation& frame) {
    return std::ranges::any_of(&frame == &join.activation ? join.values : frame.held, is_held);
  };
  if (!summary.counts_by_value || std::ranges::any_of(frames::active(), holds)) return {};
  const bool is_dead = std::ranges::any_of(join.unread, [&](const protocol::UnreadObject& object) {
    // One pointer is the Container's.
    return join.activation.base + object.offset == container.object && object.size == container.type->size &&
           join.pointers_to(object) == summary.own_pointers + 1;
  });
  Hash correction = is_dead ? Hash() : summary.value;
  correction -= summary.bytes;
  return correction;
}

}  // namespace

void add_container(Container& container) noexcept {
  container.outer = innermost_container;
  container.depth = container.outer == nullptr ? 0 : container.outer->depth + 1;
  innermost_container = &container;
}

void remove_container(const Container& container) noexcept { innermost_container = container.outer; }

void describe_bytes(const void* bytes, Size count) noexcept {
  containers.value.feed(bytes, count);
  for (Size at = 0; at + word_size <= count; at += word_size)
    if (points_into(containers.describing, read_bytes<MachineWord>(static_cast<const char*>(bytes) + at)))
      containers.value_points_inside = true;
}

void count_pointers() {
  containers.pointers_to_locals = reinterpret_cast<Word*>(reserve(layout::data_stack_size / word_size * sizeof(Word)));
  memory.state.observe(observe_line);
}

Hash key_at(const protocol::JoinSite& site, const frames::Activation& activation, const MachineWord* values) {
  const auto* unread =
      reinterpret_cast<const protocol::UnreadObject*>(reinterpret_cast<const Word*>(&site + 1) + site.words);
  const Join join = {activation, {values, site.words}, {unread, site.unread_objects}};
  do memory.state.sync();
  while (zero_dead_object(join));

  Hash key = memory.state.hash();
  // Pointers on the machine stack are not counted, so under a foreign frame all containers count by their bytes.
  if (activation.foreign_stack == nullptr)
    for (const Container* container = innermost_container; container != nullptr; container = container->outer)
      key += correction_for(*container, join);
  else
    key.feed(activation.foreign_stack,
             layout::machine_stack + layout::machine_stack_size - address_of(activation.foreign_stack));
  key.feed(activation.serial);
  key.feed(std::uint64_t{site.number} << 32 | static_cast<Word>(std::fegetround()));
  key.feed(values, join.values.size_bytes());
  return key;
}

}  // namespace stage::engine
