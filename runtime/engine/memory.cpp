#include "runtime/engine/memory.h"

#include <link.h>
#include <sys/mman.h>

#include <algorithm>
#include <span>

#include "runtime/engine/system_calls.h"

// The linker defines these. NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" char __start_stage_untracked[], __stop_stage_untracked[];

namespace stage::engine {

STAGE_UNTRACKED Untracked<Memory> memory;

namespace {

constexpr Size words_in_line = Tracker::line_size / 8;
constexpr char zero_line[Tracker::line_size] = {};

void protect(char* begin, Size size, int protection) {
  const OwnSystemCalls own;
  if (mprotect(begin, size, protection) != 0) fail("the first stage's memory is too scattered to keep snapshots of");
}

bool lines_differ(const char* a, const char* b) {
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;
  const auto differences = [&](Size at) { return read_bytes<Pair>(a + at) ^ read_bytes<Pair>(b + at); };
  static_assert(Tracker::line_size == 4 * sizeof(Pair));
  const Pair all = differences(0) | differences(16) | differences(32) | differences(48);
  return (all[0] | all[1]) != 0;
}

void track_segment(std::uintptr_t begin, std::uintptr_t end) {
  const std::uintptr_t own_begin = address_of(__start_stage_untracked);
  if (begin <= own_begin && own_begin < end) {
    if (begin < own_begin) memory.state.track(pointer_to(begin), own_begin - begin);
    begin = address_of(__stop_stage_untracked);
  }
  if (begin < end) memory.state.track(pointer_to(begin), end - begin);
}

int track_library(dl_phdr_info* library, Size /*size*/, void* lowest_local) {
  const std::span segments(library->dlpi_phdr, library->dlpi_phnum);
  std::uintptr_t read_only_end = 0;
  for (const auto& segment : segments)
    if (segment.p_type == PT_GNU_RELRO) read_only_end = library->dlpi_addr + segment.p_vaddr + segment.p_memsz;
  for (const auto& segment : segments) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    const std::uintptr_t begin = library->dlpi_addr + segment.p_vaddr;
    const std::uintptr_t end = begin + segment.p_memsz;
    if (end > read_only_end) track_segment(std::max(begin, read_only_end) & ~(page_size - 1), round_up(end, page_size));
  }
  auto& lowest = *static_cast<std::uintptr_t*>(lowest_local);
  if (library->dlpi_tls_data != nullptr) lowest = std::min(lowest, address_of(library->dlpi_tls_data));
  return 0;
}

}  // namespace

void write_protect(char* begin, Size size) { protect(begin, size, PROT_READ); }

void Tracker::track(char* begin, Size size) {
  track_protected(begin, size);
  write_protect(begin, size);
}

void Tracker::track_unprotected(char* begin, Size size) {
  add_region(begin, size, false);
  heat(begin, size);
}

void Tracker::add_region(char* begin, Size size, bool is_protected) {
  regions_.push({begin, size, reinterpret_cast<Page*>(reserve((size / page_size + 1) * sizeof(Page))), is_protected});
}

const Tracker::Region* Tracker::region_of(const void* address) const {
  for (const Region& region : regions_)
    if (address_of(address) - address_of(region.begin) < region.size) return &region;
  return nullptr;
}

bool Tracker::heat(const void* begin, Size size) {
  const Region* region = region_of(begin);
  if (region == nullptr) return false;
  const Size offset = address_of(begin) - address_of(region->begin);
  heat_pages(*region, offset / page_size, (offset + std::clamp<Size>(size, 1, region->size - offset) - 1) / page_size);
  return true;
}

bool Tracker::heat_after_fault(const void* address) {
  const Region* region = region_of(address);
  if (region == nullptr) return false;
  const Size index = (address_of(address) - address_of(region->begin)) / page_size;
  if (region->pages[index].hot != 0) return false;
  // Code that writes much at once gets its pages in groups, which saves faults and keeps the kernel's map small.
  const Size group = ++faults_since_sync_ > 16 ? group_pages : 1;
  const Size first = index - index % group;
  heat_pages(*region, first, std::min(first + group, region->size / page_size) - 1);
  return true;
}

void Tracker::heat_pages(const Region& region, Size first, Size last) {
  // Pages that heat together share the price of one fault, so they are worth fewer comparisons each.
  const Word patience = first == last ? 16 : 1;
  bool was_cold = false;
  for (Size index = first; index <= last; ++index) {
    Page& page = region.pages[index];
    if (page.hot != 0) continue;
    was_cold = true;
    const bool is_fresh = unused_.empty();
    if (is_fresh) {
      unused_.push(pool_.size());
      pool_.extend(1);
      shadows_.extend(1);
    }
    hot_.push(unused_.pop());
    page.hot = hot_.back() + 1;
    HotPage& hot = pool_[hot_.back()];
    hot.begin = region.begin + index * page_size;
    hot.size = std::min(page_size, region.size - index * page_size);
    hot.page = &page;
    hot.idle_syncs = 0;
    hot.patience = region.is_protected ? patience << std::min(page.heats++, 4U) : 0;
    // A fresh shadow is zero, and takes no memory until it is written.
    if (!is_fresh || !is_zero(hot.begin, hot.size)) std::memcpy(shadow_of(hot), hot.begin, hot.size);
    std::memset(hot.logged_in, 0, sizeof hot.logged_in);
  }
  if (was_cold && region.is_protected)
    protect(region.begin + first * page_size, (last - first + 1) * page_size, PROT_READ | PROT_WRITE);
}

void Tracker::sync() {
  faults_since_sync_ = 0;
  Size kept = 0;
  for (const Word index : hot_) {
    HotPage& page = pool_[index];
    if (std::memcmp(page.begin, shadow_of(page), page.size) != 0) sync_page(page);
    if (page.patience != 0 && ++page.idle_syncs > page.patience)
      cooling_.push(index);
    else
      hot_[kept++] = index;
  }
  hot_.truncate(kept);
  if (!cooling_.empty()) cool();
}

void Tracker::sync_page(HotPage& page) {
  page.idle_syncs = 0;
  for (Size at = 0; at < page.size; at += line_size) {
    if (!lines_differ(page.begin + at, shadow_of(page) + at)) continue;
    if (page.logged_in[at / line_size] != epoch_) log_line(page.begin + at, shadow_of(page) + at);
    page.logged_in[at / line_size] = epoch_;
    if (is_hashed_) hash_line(page.begin + at, shadow_of(page) + at);
    update_line(page.begin + at, shadow_of(page) + at, page.begin + at);
  }
}

void Tracker::log_line(const char* line, const char* contents) {
  const bool was_zero = !lines_differ(contents, zero_line);
  if (!was_zero) std::memcpy(log_.extend(words_in_line), contents, line_size);
  log_.push(address_of(line) + (was_zero ? 1 : 0));
}

void Tracker::hash_line(const char* line, const char* shadow) {
  for (Size at = 0; at < line_size; at += sizeof(MachineWord)) {
    const auto before = read_bytes<MachineWord>(shadow + at);
    const auto after = read_bytes<MachineWord>(line + at);
    if (before == after) continue;
    hash_ -= Hash::of_word(address_of(line + at), before);
    hash_ += Hash::of_word(address_of(line + at), after);
  }
}

void Tracker::update_line(const char* line, char* shadow, const char* contents) {
  if (observer_ != nullptr) observer_(address_of(line), shadow, contents);
  std::memcpy(shadow, contents, line_size);
}

void Tracker::cool() {
  std::sort(cooling_.begin(), cooling_.end(), [&](Word a, Word b) { return pool_[a].begin < pool_[b].begin; });
  for (Size first = 0, end = 0; first < cooling_.size(); first = end) {
    char* const begin = pool_[cooling_[first]].begin;
    for (; end < cooling_.size() && pool_[cooling_[end]].begin == begin + (end - first) * page_size; ++end) {
      pool_[cooling_[end]].page->hot = 0;
      unused_.push(cooling_[end]);
    }
    protect(begin, (end - first) * page_size, PROT_READ);
  }
  cooling_.truncate(0);
}

void Tracker::revert() {
  for (const Word index : hot_) {
    HotPage& page = pool_[index];
    if (std::memcmp(page.begin, shadow_of(page), page.size) == 0) continue;
    std::memcpy(page.begin, shadow_of(page), page.size);
    page.idle_syncs = 0;
  }
}

Tracker::Snapshot Tracker::snapshot() {
  sync();
  ++epoch_;
  return {log_.size(), hash_};
}

void Tracker::roll_back(Snapshot snapshot) {
  revert();
  while (log_.size() > snapshot.log_size) {
    const std::uint64_t entry = log_.pop();
    char* const line = pointer_to(entry & ~std::uint64_t{1});
    const char* contents = zero_line;
    if (entry % 2 == 0) {
      log_.truncate(log_.size() - words_in_line);
      contents = reinterpret_cast<const char*>(log_.end());
    }
    const Region& region = *region_of(line);
    const Size offset = line - region.begin;
    if (region.pages[offset / page_size].hot == 0) heat_after_fault(line);
    HotPage& page = pool_[region.pages[offset / page_size].hot - 1];
    page.idle_syncs = 0;
    update_line(line, shadow_of(page) + offset % page_size, contents);
    std::memcpy(line, contents, line_size);
  }
  hash_ = snapshot.hash;
  ++epoch_;
}

char* reserve_books(Size size) {
  size = round_up(size, page_size);
  char* const books = reserve(size);
  memory.books.track(books, size);
  return books;
}

void track_globals() {
  // Thread-local variables lie just below the thread's control block, which the kernel writes to.
  const std::uintptr_t control_block = address_of(__builtin_thread_pointer());
  std::uintptr_t lowest_local = control_block;
  dl_iterate_phdr(track_library, &lowest_local);
  lowest_local &= ~(Tracker::line_size - 1);
  memory.state.track_unprotected(pointer_to(lowest_local), control_block - lowest_local);
}

}  // namespace stage::engine
