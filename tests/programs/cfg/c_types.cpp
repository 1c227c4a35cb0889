// The C text declares every type that it reaches, in an order that C accepts and with the layout that C++ gave it.
// standalone: yes
// expect weigh:
// expect tally:
// expect by_value:
// expect depth_of:
// expect look_up:
// expect in_arrays:
#include <stagecraft/stage.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>

namespace shop {

enum class Size : std::uint8_t { small, large };

struct OnlyAMember {
  short low, high;
};

struct Shelf;

struct Item {
  OnlyAMember range[2];
  Shelf* shelf;
  Size size;
  unsigned flags : 3;
  int level : 5;
  union {
    float mass;
    int count;
  };
  alignas(16) char code[3];
  int restrict;
  double (*price)(const Item*, int);
};

struct Shelf {
  Item first;
  const Shelf* below;
};

template <class T>
struct Pair {
  T a, b;
};
template struct Pair<float>;

}  // namespace shop

extern "C" {
int visits = 0;
}

extern "C" STAGED double weigh(const shop::Item* item) {
  const double mass = item->size == shop::Size::large ? std::sqrt(item->mass) : std::abs(item->count);
  return mass + item->price(item, item->range[1].high) + item->code[2] + item->restrict;
}

extern "C" STAGED int tally(shop::Shelf& shelf) {
  ++visits;
  shelf.first.flags += 7;
  shelf.first.level -= 3;
  return shelf.first.flags - 9 + shelf.first.level * visits;
}

extern "C" STAGED shop::Pair<float> by_value(shop::Pair<int> pair) { return {pair.b * 0.5f, pair.a / 3.0f}; }

int levels(const shop::Shelf* shelf, stage::static_<int> step) { return shelf ? step + levels(shelf->below, step) : 0; }

extern "C" STAGED int depth_of(const shop::Shelf* shelf) { return levels(shelf, 10); }

extern "C" STAGED int look_up(int i) {
  constexpr shop::OnlyAMember ranges[] = {{1, 2}, {-3, 4}, {5, 600}};
  const char* const names[] = {"a", "bc", "def"};
  return ranges[i].high - ranges[i].low + names[i][0];
}

extern "C" STAGED int in_arrays(const std::array<int, 4>& in, int n) {
  std::array<int, 4> sums = {};
  short grid[2][3] = {{1, 2}, {4}};
  for (int i = 0; i < n; ++i) sums[i % 4] += in[i % 3] * ++grid[i % 2][i % 3];
  return sums[n % 4] + grid[1][n % 3];
}

int main() {
  for (int n = 0; n < 9; ++n) std::printf("%d ", in_arrays({3, 1, 4, 1}, n));
  shop::Shelf bottom = {};
  shop::Shelf top = {};
  top.below = &bottom;
  shop::Item& item = top.first;
  item.range[1].high = 4;
  item.code[2] = 9;
  item.restrict = 100;
  item.count = -6;
  item.price = [](const shop::Item*, int n) { return n * 0.25; };
  std::printf("%a ", weigh(&item));
  item.size = shop::Size::large;
  item.mass = 2;
  std::printf("%a ", weigh(&item));
  for (int i = 0; i < 3; ++i) std::printf("%d %d ", tally(top), look_up(i));
  const shop::Pair<float> pair = by_value({1, 3});
  std::printf("%a %a %d\n", pair.a, pair.b, depth_of(&top));
}
