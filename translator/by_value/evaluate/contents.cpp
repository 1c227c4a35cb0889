#include "translator/by_value/evaluate/contents.h"

#include <algorithm>
#include <climits>

namespace stagecraft::by_value {

bool Contents::has(Kind kind, std::uint64_t offset, std::uint64_t size) const {
  const Byte* const first = bytes_.data() + offset;
  return std::any_of(first, first + size, [&](const Byte& byte) { return byte.kind == kind; });
}

Value Contents::read(std::uint64_t offset, std::uint64_t size) const {
  if (has(Kind::InCell, offset, size)) {
    const auto cell = cells_.find(offset);
    if (cell != cells_.end() && cell->second.size == size && cell->second.whole == size) return cell->second.value;
    return {.kind = Value::Kind::Bundle, .pieces = std::make_shared<Contents>(slice(offset, size))};
  }
  if (!has(Kind::Known, offset, size)) return {};
  llvm::SmallVector<std::uint64_t, 2> words((size + 7) / 8);
  for (std::uint64_t at = 0; at < size; ++at)
    words[at / 8] |= std::uint64_t{bytes_[offset + at].value} << (at % 8 * CHAR_BIT);
  return Value::number(llvm::APInt(size * CHAR_BIT, words));
}

void Contents::cut_cell_at(std::uint64_t offset) {
  if (offset >= size() || bytes_[offset].kind != Kind::InCell) return;
  auto& [start, cell] = *std::prev(cells_.upper_bound(offset));
  if (start == offset) return;
  const auto head = static_cast<std::uint32_t>(offset - start);
  cells_.emplace(offset, Cell{cell.value, cell.size - head, cell.skipped + head, cell.whole});
  cell.size = head;
}

void Contents::erase_cells(std::uint64_t offset, std::uint64_t size) {
  if (cells_.empty() || size == 0) return;
  cut_cell_at(offset);
  cut_cell_at(offset + size);
  cells_.erase(cells_.lower_bound(offset), cells_.lower_bound(offset + size));
}

void Contents::fill(std::uint64_t offset, std::uint64_t size, Kind kind, std::uint8_t value) {
  erase_cells(offset, size);
  std::fill_n(bytes_.data() + offset, size, Byte{value, kind});
}

void Contents::write(const Extent& extent, const Value& value) {
  if (value.is(Value::Kind::Bundle)) return paste(extent.offset, *value.pieces);
  if (value.is(Value::Kind::Undefined)) return fill(extent.offset, extent.size, Kind::Undefined);
  const bool is_plain = value.is(Value::Kind::Number) && !value.is_pinned;
  fill(extent.offset, extent.size, is_plain ? Kind::Known : Kind::InCell);
  const auto size = static_cast<std::uint32_t>(extent.size);
  if (is_plain) {
    const llvm::APInt bits = value.bits_at(size * CHAR_BIT);
    for (unsigned at = 0; at < size; ++at)
      bytes_[extent.offset + at].value = bits.getRawData()[at / 8] >> (at % 8 * CHAR_BIT);
  } else {
    cells_.emplace(extent.offset, Cell{value, size, 0, size});
  }
  bytes_[extent.offset].scalar_size = size;
  bytes_[extent.offset].type = extent.type;
}

Contents Contents::slice(std::uint64_t offset, std::uint64_t size) const {
  Contents part(size);
  std::copy_n(bytes_.data() + offset, size, part.bytes_.data());
  if (size == 0) return part;
  for (auto at = kind_at(offset) == Kind::InCell ? cell_at(offset) : cells_.lower_bound(offset);
       at != cells_.end() && at->first < offset + size; ++at) {
    const std::uint64_t begin = std::max(at->first, offset);
    const std::uint64_t end = std::min(at->first + at->second.size, offset + size);
    Cell& cell = part.cells_.emplace_hint(part.cells_.end(), begin - offset, at->second)->second;
    cell.skipped += begin - at->first;
    cell.size = end - begin;
  }
  return part;
}

void Contents::paste(std::uint64_t offset, const Contents& part) {
  erase_cells(offset, part.size());
  std::ranges::copy(part.bytes_, bytes_.data() + offset);
  for (const auto& [start, cell] : part.cells_) cells_.emplace(offset + start, cell);
}

Contents::Extent Contents::scalar_at(std::uint64_t offset) const {
  constexpr std::uint64_t largest_scalar = 16;
  if (kind_at(offset) == Kind::InCell) {
    const auto& [start, cell] = *cell_at(offset);
    return {start, cell.size, cell.size == cell.whole ? bytes_[start].type : WrittenAs::Integer};
  }
  for (std::uint64_t back = 0; back <= offset && back < largest_scalar && kind_at(offset - back) == Kind::Known;
       ++back) {
    const std::uint64_t start = offset - back;
    const Byte& first = bytes_[start];
    if (first.scalar_size == 0) continue;
    const auto is_rest = [](const Byte& byte) { return byte.kind == Kind::Known && byte.scalar_size == 0; };
    if (first.scalar_size > back && start + first.scalar_size <= size() &&
        std::all_of(&first + 1, &first + first.scalar_size, is_rest))
      return {start, first.scalar_size, first.type};
    break;
  }
  return {offset, 1};
}

std::uint64_t Contents::length_covering(const Contents& other, std::uint64_t offset) const {
  if (kind_at(offset) == Kind::InCell && other.kind_at(offset) == Kind::InCell) {
    const auto& [start, cell] = *cell_at(offset);
    const auto& [other_start, other_cell] = *other.cell_at(offset);
    const bool is_same =
        are_same(cell.value, other_cell.value) && start - cell.skipped == other_start - other_cell.skipped;
    return is_same ? std::min(start + cell.size, other_start + other_cell.size) - offset : 0;
  }
  const auto covers = [](const Byte& ours, const Byte& theirs) {
    if (ours.kind == Kind::InCell || ours.kind == Kind::Unknown) return ours.kind == Kind::Unknown;
    return theirs.kind == Kind::Undefined || (ours.kind == theirs.kind && ours.value == theirs.value);
  };
  const Byte* const first = bytes_.data() + offset;
  return std::mismatch(first, bytes_.data() + size(), other.bytes_.data() + offset, covers).first - first;
}

}  // namespace stagecraft::by_value
