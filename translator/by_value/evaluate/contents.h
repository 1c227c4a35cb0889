// The bytes of an object, each with a stage of its own.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "translator/by_value/evaluate/value.h"

namespace stagecraft::by_value {

/// What a scalar was last written as. It only guides the choice of types for variables.
enum class WrittenAs : std::uint8_t { Integer, Floating, Pointer };

class Contents {
 public:
  enum class Kind : std::uint8_t {
    Undefined,
    Known,
    InCell,   ///< Part of a value that is no plain number.
    Unknown,  ///< Only the second stage's own copy of the object holds it.
  };

  /// `size` bytes of a value that has `whole`, from its byte `skipped` on.
  struct Cell {
    Value value;
    std::uint32_t size;
    std::uint32_t skipped;
    std::uint32_t whole;
  };

  struct Extent {
    std::uint64_t offset;
    std::uint64_t size;
    WrittenAs type = WrittenAs::Integer;
  };

  explicit Contents(std::uint64_t size) : bytes_(size) {}

  std::uint64_t size() const { return bytes_.size(); }
  Kind kind_at(std::uint64_t offset) const { return bytes_[offset].kind; }
  std::uint8_t byte_at(std::uint64_t offset) const { return bytes_[offset].value; }
  const std::map<std::uint64_t, Cell>& cells() const { return cells_; }
  bool has(Kind kind, std::uint64_t offset, std::uint64_t size) const;

  /// None of the bytes may be Unknown. Undefined ones among others read as zero.
  Value read(std::uint64_t offset, std::uint64_t size) const;
  void write(const Extent& extent, const Value& value);
  void fill(std::uint64_t offset, std::uint64_t size, Kind kind, std::uint8_t value = 0);
  Contents slice(std::uint64_t offset, std::uint64_t size) const;
  void paste(std::uint64_t offset, const Contents& part);

  /// The scalar that was written over this byte, or else the byte alone.
  Extent scalar_at(std::uint64_t offset) const;
  /// How many bytes from here on, if any, are sure to describe those of `other` too.
  std::uint64_t length_covering(const Contents& other, std::uint64_t offset) const;

 private:
  struct Byte {
    std::uint8_t value = 0;
    Kind kind = Kind::Undefined;
    std::uint8_t scalar_size = 0;  ///< Of the scalar that begins here, or 0.
    WrittenAs type = WrittenAs::Integer;
  };

  std::map<std::uint64_t, Cell>::const_iterator cell_at(std::uint64_t offset) const {
    return std::prev(cells_.upper_bound(offset));
  }
  void cut_cell_at(std::uint64_t offset);
  void erase_cells(std::uint64_t offset, std::uint64_t size);

  std::vector<Byte> bytes_;
  std::map<std::uint64_t, Cell> cells_;
};

}  // namespace stagecraft::by_value
