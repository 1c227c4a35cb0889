#include "runtime/engine/heap.h"

#include <algorithm>
#include <bit>
#include <cerrno>

#include "runtime/engine/memory.h"
#include "runtime/engine/system_calls.h"

namespace stage::engine::heap {
namespace {

constexpr Size heap_limit = Size{1} << 30;
constexpr std::uint64_t all_used = ~std::uint64_t{0};

/// 16, 32, 48, 64, 96, 128, 192, ...
constexpr Size capacity_of(Size arena) { return arena == 0 ? 16 : Size{arena % 2 == 1 ? 32U : 48U} << (arena - 1) / 2; }
static_assert(capacity_of(arenas - 1) <= arena_size);

/// The occupancy of 4,096 slots.
struct Group {
  std::uint64_t full;  ///< A bit for each word of `used`.
  std::uint64_t used[64];
};
constexpr Size slots_in_group = Size{64} * 64;

/// These change with the path.
struct HeapBooks {
  Size bytes_in_use;
  Size first_open_group[arenas];
};

struct Heap {
  HeapBooks* books = nullptr;
  Size books_size = 0;
  Group* groups[arenas] = {};
  Size mapped[arenas] = {};  ///< Rolling back unmaps nothing.
  bool is_tracked = false;
  Array<char*>* diverted = nullptr;
};
STAGE_UNTRACKED Untracked<Heap> self;

// Libraries allocate before main begins, so this runs on demand.
void create_heap() {
  const auto group_count = [](Size arena) { return arena_size / capacity_of(arena) / slots_in_group + 2; };
  Size groups = 0;
  for (Size arena = 0; arena < arenas; ++arena) groups += group_count(arena);
  self.books_size = round_up(sizeof(HeapBooks) + groups * sizeof(Group), page_size);
  self.books = reinterpret_cast<HeapBooks*>(reserve(self.books_size));
  auto* next = reinterpret_cast<Group*>(self.books + 1);
  for (Size arena = 0; arena < arenas; next += group_count(arena++)) self.groups[arena] = next;
}

Slot slot_at(Size arena, Size index) {
  return {arena, index, pointer_to(layout::heap + arena * arena_size + index * capacity_of(arena)), capacity_of(arena)};
}

[[noreturn]] void exceed_heap_limit() { fail(layout::heap_limit); }

Size take_lowest_slot(Size arena) {
  Size& open = self.books->first_open_group[arena];
  while (self.groups[arena][open].full == all_used) ++open;
  Group& group = self.groups[arena][open];
  const Size word = std::countr_one(group.full);
  const Size bit = std::countr_one(group.used[word]);
  group.used[word] |= std::uint64_t{1} << bit;
  if (group.used[word] == all_used) group.full |= std::uint64_t{1} << word;
  return open * slots_in_group + word * 64 + bit;
}

char* arena_begin(Size arena) { return pointer_to(layout::heap + arena * arena_size); }

void map_arena(Size arena, Size needed) {
  Size& mapped = self.mapped[arena];
  const Size size =
      std::min(round_up(std::max(needed, mapped + mapped / 4), Tracker::group_pages * page_size), arena_size);
  reserve(size - mapped, address_of(arena_begin(arena)) + mapped, /*is_writable=*/!self.is_tracked);
  mapped = size;
}

void* allocate(Size size, Size alignment = 16) {
  if (self.books == nullptr) create_heap();
  guard_after_spawn();
  if (size > heap_limit - self.books->bytes_in_use) exceed_heap_limit();
  const Size needed = size + sizeof(Word);
  Size arena = needed <= 32 ? 0 : 2 * (std::bit_width(needed - 1) - 5);
  while (arena < arenas && (capacity_of(arena) < needed || (capacity_of(arena) & (alignment - 1)) != 0)) ++arena;
  if (arena >= arenas) exceed_heap_limit();
  const Slot slot = slot_at(arena, take_lowest_slot(arena));
  const Size end = (slot.index + 1) * slot.capacity;
  if (end > arena_size) exceed_heap_limit();
  if (end > self.mapped[arena]) map_arena(arena, end);
  self.books->bytes_in_use += size;
  const Word trailer = size + 1;
  std::memcpy(slot.trailer(), &trailer, sizeof trailer);
  return slot.begin;
}

Slot slot_of_block(void* block) {
  if (contains(address_of(block))) {
    const Slot slot = slot_of(address_of(block));
    if (slot.begin == block && slot.is_used()) return slot;
  }
  fault("the first stage freed memory that was not allocated");
}

void release(void* block) {
  if (block == nullptr) return;
  const Slot slot = slot_of_block(block);
  if (self.diverted != nullptr) return self.diverted->push(slot.begin);
  self.books->bytes_in_use -= slot.size();
  std::memset(slot.begin, 0, slot.size());
  std::memset(slot.trailer(), 0, sizeof(Word));
  Group& group = self.groups[slot.arena][slot.index / slots_in_group];
  const Size word = slot.index / 64 % 64;
  group.used[word] &= ~(std::uint64_t{1} << slot.index % 64);
  group.full &= ~(std::uint64_t{1} << word);
  Size& open = self.books->first_open_group[slot.arena];
  open = std::min(open, slot.index / slots_in_group);
}

}  // namespace

bool Slot::is_used() const { return (index + 1) * capacity <= self.mapped[arena] && read_bytes<Word>(trailer()) != 0; }

Size Slot::size() const { return std::min<Size>(read_bytes<Word>(trailer()) - 1, capacity - sizeof(Word)); }

Slot slot_of(std::uintptr_t address) {
  const Size arena = (address - layout::heap) / arena_size;
  return slot_at(arena, static_cast<Word>(address % arena_size) / static_cast<Word>(capacity_of(arena)));
}

Size mapped_from(std::uintptr_t address) {
  const Size mapped = self.mapped[(address - layout::heap) / arena_size];
  return mapped - std::min(mapped, address % arena_size);
}

void count_mapping(std::int64_t bytes) {
  if (self.books == nullptr) create_heap();
  Size& in_use = self.books->bytes_in_use;
  if (bytes > static_cast<std::int64_t>(heap_limit - in_use)) exceed_heap_limit();
  in_use += bytes;
}

void track() {
  if (self.books == nullptr) create_heap();
  memory.state.track_protected(arena_begin(0), arenas * arena_size);
  for (Size arena = 0; arena < arenas; ++arena)
    if (self.mapped[arena] != 0) write_protect(arena_begin(arena), self.mapped[arena]);
  self.is_tracked = true;
  memory.books.track(reinterpret_cast<char*>(self.books), self.books_size);
}

void divert_frees(Array<char*>* list) { self.diverted = list; }

// The C library and every other one call these in place of their own.
extern "C" {

void* malloc(Size size) noexcept { return allocate(size); }
void* calloc(Size count, Size size) noexcept {
  return allocate(size != 0 && count > heap_limit / size ? heap_limit + 1 : count * size);
}
void* aligned_alloc(Size alignment, Size size) noexcept { return allocate(size, alignment); }
void* memalign(Size alignment, Size size) noexcept { return allocate(size, alignment); }
void* valloc(Size size) noexcept { return allocate(size, page_size); }
void free(void* block) noexcept { release(block); }
Size malloc_usable_size(void* block) noexcept { return block == nullptr ? 0 : slot_of_block(block).size(); }

int posix_memalign(void** block, Size alignment, Size size) noexcept {
  if (!std::has_single_bit(alignment)) return EINVAL;
  *block = allocate(size, alignment);
  return 0;
}

void* realloc(void* block, Size size) noexcept {
  void* const moved = allocate(size);
  if (block != nullptr) std::memcpy(moved, block, std::min(size, slot_of_block(block).size()));
  release(block);
  return moved;
}

/// std::vector reports here where its elements end, as it would to AddressSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
void __sanitizer_annotate_contiguous_container(const void* /*begin*/, const void* /*end*/, char* old_end,
                                               char* new_end) {
  if (new_end < old_end) std::memset(new_end, 0, old_end - new_end);
}

}  // extern "C"

}  // namespace stage::engine::heap
