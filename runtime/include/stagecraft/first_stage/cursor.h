// Lets a library's algorithm on cells walk second-stage memory too, as in `std::copy(cells.begin(), cells.end(), out)`.
#pragma once

#include <stagecraft/first_stage.h>

#include <iterator>

namespace stage {

/// A second-stage pointer, which must outlive it, plus an offset that the first stage knows.
template <class T>
class cursor {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = code<__remove_cv(T)>;
  using difference_type = long;
  using pointer = void;
  using reference = ref<T>;

  explicit cursor(const code<T*>& base, long offset = 0) : base_(&base), offset_(offset) {}

  ref<T> operator*() const { return stage::at(*base_, offset_); }
  ref<T> operator[](long count) const { return *(*this + count); }
  operator code<T*>() const { return *base_ + offset_; }

  cursor& operator+=(long count) {
    offset_ += count;
    return *this;
  }
  cursor& operator-=(long count) { return *this += -count; }
  cursor& operator++() { return *this += 1; }
  cursor& operator--() { return *this -= 1; }
  cursor operator++(int) { return cursor(*base_, offset_++); }
  cursor operator--(int) { return cursor(*base_, offset_--); }
  friend cursor operator+(cursor from, long count) { return from += count; }
  friend cursor operator-(cursor from, long count) { return from -= count; }

  friend long operator-(const cursor& to, const cursor& from) {
    if (to.base_ != from.base_)
      engine::fail(
          "the length of this range is known only in the second stage, so it cannot meet dyn cells; write it as "
          "`p, p + n` with a first-stage n, or leave the container without dyn");
    return to.offset_ - from.offset_;
  }
  friend bool operator==(const cursor& a, const cursor& b) { return a - b == 0; }
  friend bool operator<(const cursor& a, const cursor& b) { return a - b < 0; }

 private:
  const code<T*>* base_;
  long offset_;
};

}  // namespace stage
