// The engine's own storage. It never uses the heap, which belongs to the first stage and is rolled back with it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/engine/machine.h"

/// Keeps a variable out of snapshots and keys. Its type must be an `Untracked`, which fills whole pages.
#define STAGE_UNTRACKED [[gnu::section("stage_untracked")]] constinit

namespace stage::engine {

inline constexpr Size page_size = 4096;

template <class T>
struct alignas(page_size) Untracked : T {};

inline std::uintptr_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

inline char* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<char*>(address);  // NOLINT(performance-no-int-to-ptr)
}

constexpr Size round_up(Size size, Size alignment) { return (size + alignment - 1) & ~(alignment - 1); }

template <class T>
T read_bytes(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

inline bool is_zero(const char* bytes, Size size) {
  return size == 0 || (*bytes == 0 && std::memcmp(bytes, bytes + 1, size - 1) == 0);
}

/// Zeroed address space, which costs nothing until it is touched.
char* reserve(Size size, std::uintptr_t address = 0, bool is_writable = true);
char* resize_reserved(void* memory, Size size, Size new_size);
void release_reserved(void* memory, Size size);

/// A vector of plain data.
template <class T>
class Array {
 public:
  Size size() const { return size_; }
  Size bytes() const { return size_ * sizeof(T); }
  bool empty() const { return size_ == 0; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T& operator[](Size index) const { return items_[index]; }
  T& back() const { return items_[size_ - 1]; }

  /// Adds items with unspecified contents, and returns the first.
  T* extend(Size count) {
    size_ += count;
    if (bytes() > capacity_) [[unlikely]] {
      const Size capacity = round_up(2 * bytes(), 16 * page_size);
      items_ = reinterpret_cast<T*>(capacity_ == 0 ? reserve(capacity)
                                                   : resize_reserved(static_cast<void*>(items_), capacity_, capacity));
      capacity_ = capacity;
    }
    return end() - count;
  }
  void push(const T& item) { *extend(1) = item; }
  T pop() { return items_[--size_]; }
  void truncate(Size size) { size_ = size; }

  /// The item at `index`, after adding empty ones up to it.
  T& at(Size index) {
    while (size_ <= index) push(T{});
    return items_[index];
  }

 private:
  T* items_ = nullptr;
  Size size_ = 0;
  Size capacity_ = 0;  ///< In bytes.
};

/// 128 bits, so that equal hashes can stand for equal states.
struct Hash {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  /// What one word of memory adds to the hash of all memory. Zero adds nothing.
  static Hash of_word(std::uintptr_t address, std::uint64_t word) {
    if (word == 0) return {};
    return {mix_low(mix_high(address) + word), mix_high(mix_low(address) ^ word)};
  }

  /// Appends to a sequence.
  void feed(std::uint64_t word) {
    low = mix_low(low + word + 0x9e3779b97f4a7c15);
    high = mix_high((high ^ word) + low);
  }
  void feed(const void* bytes, Size count) {
    const char* next = static_cast<const char*>(bytes);
    feed(count);
    for (; count >= 8; count -= 8, next += 8) feed(read_bytes<std::uint64_t>(next));
    if (count == 0) return;
    std::uint64_t rest = 0;
    std::memcpy(&rest, next, count);
    feed(rest);
  }

  void operator+=(Hash other) { low += other.low, high += other.high; }
  void operator-=(Hash other) { low -= other.low, high -= other.high; }
  friend bool operator==(Hash, Hash) = default;

 private:
  // The finalizers of SplitMix64 and of MurmurHash3.
  static std::uint64_t mix_low(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }
  static std::uint64_t mix_high(std::uint64_t x) {
    x = (x ^ (x >> 33)) * 0xff51afd7ed558ccd;
    x = (x ^ (x >> 33)) * 0xc4ceb9fe1a85ec53;
    return x ^ (x >> 33);
  }
};

/// Maps hashes to words.
class HashTable {
 public:
  struct Found {
    Word value;
    bool is_new;
  };

  /// Keeps the value that the key has already, if any.
  Found insert(Hash key, Word value);
  void clear();
  Size size() const { return size_; }
  Size bytes() const { return capacity_ * sizeof(Entry); }

 private:
  struct Entry {
    Hash key;
    Word value;
    bool is_used;
  };

  Entry& find(Hash key) const;
  void grow();

  Entry* entries_ = nullptr;
  Size size_ = 0;
  Size capacity_ = 0;
};

}  // namespace stage::engine
