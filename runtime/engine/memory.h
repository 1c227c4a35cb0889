// Snapshots and hashes of the first stage's memory, at a cost that follows what changed and not what is alive.
#pragma once

#include "runtime/engine/support.h"

namespace stage::engine {

/// Follows the writes to some regions of memory.
///
/// A page is cold or hot. A cold one is write-protected, and the first write heats it. A hot one has a shadow copy,
/// which `sync` compares it with: what differs goes into the hash and the undo log. A page that stays the same for a
/// while cools again.
class Tracker {
 public:
  struct Snapshot {
    Size log_size;
    Hash hash;
  };

  /// Is told of each line that changes, in a sync or in a rollback.
  using Observer = void (*)(std::uintptr_t address, const char* before, const char* after);

  explicit constexpr Tracker(bool is_hashed) : is_hashed_(is_hashed) {}

  /// Adds whole pages.
  void track(char* begin, Size size);
  /// Adds pages that need not be mapped yet. The caller protects each that is, and maps the others read-only, in whole
  /// groups.
  void track_protected(char* begin, Size size) { add_region(begin, size, true); }
  /// Adds whole lines that share their pages with something else, and so stay hot.
  void track_unprotected(char* begin, Size size);
  void observe(Observer observer) { observer_ = observer; }

  /// Makes the tracked part of a range writable. False if its first byte is not tracked.
  bool heat(const void* begin, Size size);
  /// Answers a write fault. False if it was not ours.
  bool heat_after_fault(const void* address);

  void sync();
  /// Of the memory at the last sync.
  Hash hash() const { return hash_; }
  /// Undoes the writes since the last sync.
  void revert();

  Snapshot snapshot();
  void roll_back(Snapshot snapshot);
  Size log_bytes() const { return log_.bytes(); }

  static constexpr Size line_size = 64;
  /// This many pages may be heated together.
  static constexpr Size group_pages = 32;

 private:
  struct Page {
    Word hot;    ///< One more than its index in pool_, or 0.
    Word heats;  ///< A page that keeps heating up is slower to cool.
  };
  struct Region {
    char* begin;
    Size size;
    Page* pages;
    bool is_protected;
  };
  struct HotPage {
    Word logged_in[page_size / line_size];  ///< A line is logged once in each epoch.
    char* begin;
    Size size;
    Page* page;
    Word idle_syncs;
    Word patience;
  };

  struct Shadow {
    char bytes[page_size];
  };

  char* shadow_of(const HotPage& page) const { return shadows_[page.page->hot - 1].bytes; }
  const Region* region_of(const void* address) const;
  void add_region(char* begin, Size size, bool is_protected);
  void heat_pages(const Region& region, Size first, Size last);
  void sync_page(HotPage& page);
  void log_line(const char* line, const char* contents);
  void hash_line(const char* line, const char* shadow);
  void update_line(const char* line, char* shadow, const char* contents);
  void cool();

  bool is_hashed_;
  Observer observer_ = nullptr;
  Array<Region> regions_;
  Array<HotPage> pool_;
  Array<Shadow> shadows_;               ///< Parallel to pool_.
  Array<Word> hot_, cooling_, unused_;  ///< Indices in pool_.
  Array<std::uint64_t> log_;            ///< A line's old words and then its address; or its address + 1 if all zero.
  Hash hash_;
  Word epoch_ = 1;
  Size faults_since_sync_ = 0;
};

struct Memory {
  /// What the first stage can read: the data stack, the heap, and all globals, its libraries' included.
  Tracker state{true};
  /// What is restored with it but is no part of a key: the machine stack and the engine's books for one path.
  Tracker books{false};
};
extern Untracked<Memory> memory;

void write_protect(char* begin, Size size);

/// Reserves memory for books.
char* reserve_books(Size size);

/// Tracks the writable segments and the thread-local variables of the program and its libraries.
void track_globals();

}  // namespace stage::engine
