#include "runtime/engine/support.h"

#include <sys/mman.h>

#include "runtime/engine/system_calls.h"

namespace stage::engine {
namespace {

char* checked_mapping(void* memory) {
  if (memory == MAP_FAILED) fail("the system refused the first stage the memory that it needs; see 'ulimit -v'");
  return static_cast<char*>(memory);
}

}  // namespace

char* reserve(Size size, std::uintptr_t address, bool is_writable) {
  const OwnSystemCalls own;
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address != 0 ? MAP_FIXED_NOREPLACE : 0);
  return checked_mapping(mmap(pointer_to(address), size, PROT_READ | (is_writable ? PROT_WRITE : 0), flags, -1, 0));
}

char* resize_reserved(void* memory, Size size, Size new_size) {
  const OwnSystemCalls own;
  return checked_mapping(mremap(memory, size, new_size, MREMAP_MAYMOVE));
}

void release_reserved(void* memory, Size size) {
  const OwnSystemCalls own;
  if (size != 0) munmap(memory, size);
}

HashTable::Found HashTable::insert(Hash key, Word value) {
  if (4 * size_ >= 3 * capacity_) grow();
  Entry& entry = find(key);
  if (entry.is_used) return {entry.value, false};
  entry = {key, value, true};
  ++size_;
  return {value, true};
}

void HashTable::clear() {
  release_reserved(entries_, bytes());
  *this = {};
}

HashTable::Entry& HashTable::find(Hash key) const {
  Size index = key.low & (capacity_ - 1);
  while (entries_[index].is_used && entries_[index].key != key) index = (index + 1) & (capacity_ - 1);
  return entries_[index];
}

void HashTable::grow() {
  HashTable old = *this;
  capacity_ = capacity_ == 0 ? 512 : 2 * capacity_;
  entries_ = reinterpret_cast<Entry*>(reserve(bytes()));
  for (Size index = 0; index < old.capacity_; ++index)
    if (old.entries_[index].is_used) find(old.entries_[index].key) = old.entries_[index];
  old.clear();
}

}  // namespace stage::engine
