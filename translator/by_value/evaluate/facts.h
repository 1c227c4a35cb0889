// What is known of a run-time integer, though not its value: as of a word of flags in which one depends on run-time
// data, or of a count of digits.
#pragma once

#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/KnownBits.h>

namespace stagecraft::by_value {

struct Facts {
  llvm::KnownBits bits;
  llvm::ConstantRange range;

  static Facts nothing(unsigned width) { return {llvm::KnownBits(width), llvm::ConstantRange::getFull(width)}; }
  static Facts exactly(const llvm::APInt& number) {
    return {llvm::KnownBits::makeConstant(number), llvm::ConstantRange(number)};
  }

  unsigned width() const { return range.getBitWidth(); }
  bool says_nothing() const { return bits.isUnknown() && range.isFullSet(); }
  /// What holds of a value that is one or the other.
  Facts either(const Facts& other) const { return {bits.intersectWith(other.bits), range.unionWith(other.range)}; }
  bool covers(const Facts& other) const {
    return bits.Zero.isSubsetOf(other.bits.Zero) && bits.One.isSubsetOf(other.bits.One) && range.contains(other.range);
  }
};

}  // namespace stagecraft::by_value
