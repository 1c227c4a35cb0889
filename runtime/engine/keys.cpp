// A container that is registered with stage::keyed counts by value: its bytes and its heap blocks are taken out of the
// hash of memory, and the hash of its elements is put in. That is sound only while nothing else points into those
// blocks, so the pointers to each block are counted as memory changes.
#include "runtime/engine/keys.h"

#include <algorithm>
#include <cfenv>

#include "runtime/engine/heap.h"
#include "runtime/engine/memory.h"

// The join pass defines this.
extern "C" const bool stage_has_containers;

namespace stage::engine {
namespace {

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
  Hash correction;  ///< To the hash of memory.
};

struct Containers {
  BlockUse* uses[heap::arenas] = {};
  Array<Summary> summaries;  ///< By depth.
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
  BlockUse*& uses = containers.uses[slot.arena];
  if (uses == nullptr)
    uses = reinterpret_cast<BlockUse*>(reserve((heap::arena_size / slot.capacity + 1) * sizeof(BlockUse)));
  return uses[slot.index];
}

bool points_into(Word owner, std::uint64_t word) { return heap::contains(word) && use_of(word).owner == owner; }

BlockUse& disturb(std::uintptr_t address) {
  BlockUse& use = use_of(address);
  if (use.owner != 0) containers.summaries[use.owner - 1].is_current = false;
  use.owner = 0;
  return use;
}

void observe_word(std::uintptr_t address, std::uint64_t before, std::uint64_t after) {
  if (heap::contains(address)) disturb(address);
  if (heap::contains(before)) --disturb(before).pointers;
  if (heap::contains(after)) ++disturb(after).pointers;
}

[[gnu::constructor]] void count_pointers() {
  if (stage_has_containers) memory.state.observe(observe_word);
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

bool is_in_listed_block(std::uint64_t word) {
  return heap::contains(word) &&
         std::binary_search(containers.blocks.begin(), containers.blocks.end(), heap::slot_of(word).begin);
}

void summarize(const Container& container, Summary& summary) {
  const Word owner = container.depth + 1;
  list_blocks(container);

  summary.correction = {};
  Size outside_pointers = 0;
  const auto take_out = [&](const char* begin, Size size) {
    for (const char* at = begin; at < begin + size; at += 8) {
      const auto word = read_bytes<std::uint64_t>(at);
      summary.correction -= Hash::of_word(address_of(at), word);
      if (is_in_listed_block(word)) --outside_pointers;
    }
  };
  take_out(static_cast<const char*>(container.object), container.type->size);
  for (const char* block : containers.blocks) {
    BlockUse& use = disturb(address_of(block));
    use.owner = owner;
    outside_pointers += use.pointers;
    const heap::Slot slot = heap::slot_of(address_of(block));
    take_out(block, std::min(slot.size(), slot.capacity - 8));
    take_out(block + slot.capacity - 8, 8);
  }

  containers.value = {};
  containers.value.feed(address_of(container.object));
  containers.describing = owner;
  containers.value_points_inside = false;
  container.type->describe(container.object);
  summary.correction += containers.value;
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

}  // namespace

void add_container(Container& container) noexcept {
  container.outer = innermost_container;
  container.depth = container.outer == nullptr ? 0 : container.outer->depth + 1;
  innermost_container = &container;
}

void remove_container(const Container& container) noexcept { innermost_container = container.outer; }

void describe_bytes(const void* bytes, Size count) noexcept {
  containers.value.feed(bytes, count);
  for (Size at = 0; at + 8 <= count; at += 8)
    if (points_into(containers.describing, read_bytes<std::uint64_t>(static_cast<const char*>(bytes) + at)))
      containers.value_points_inside = true;
}

Hash key_at(const protocol::JoinSite& site, const frames::Activation& activation, const std::uint64_t* values) {
  memory.state.sync();
  Hash key = memory.state.hash();
  // Pointers on the machine stack are not counted, so under a foreign frame all containers count by their bytes.
  const Container* container = activation.foreign_stack == nullptr ? innermost_container : nullptr;
  for (; container != nullptr; container = container->outer) {
    const Summary& summary = summary_of(*container);
    const auto is_held = [&](std::uint64_t word) { return points_into(container->depth + 1, word); };
    const auto is_pinned = [&](const frames::Activation& caller) {
      return &caller != &activation && std::ranges::any_of(caller.held, is_held);
    };
    if (summary.counts_by_value && std::none_of(values, values + site.words, is_held) &&
        std::ranges::none_of(frames::active(), is_pinned))
      key += summary.correction;
  }
  key.feed(activation.serial);
  key.feed(std::uint64_t{site.number} << 32 | static_cast<Word>(std::fegetround()));
  key.feed(values, site.words * sizeof *values);
  if (const char* stack = activation.foreign_stack)
    key.feed(stack, layout::machine_stack + layout::machine_stack_size - address_of(stack));
  return key;
}

}  // namespace stage::engine
