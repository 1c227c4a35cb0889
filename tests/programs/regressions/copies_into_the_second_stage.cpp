// Where a copy of first-stage data would not behave as the original does.
#include <stagecraft/stage.h>

#include <cstdio>
#include <functional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

STAGED std::size_t moved_from(int x, std::vector<int>& out) {
  std::vector<int> first = {1, 2};
  std::vector<int> grown = std::move(first);
  grown.push_back(x);
  std::vector<int> second = {3};
  out = std::move(second);
  return first.size() + 10 * second.size() + 100 * grown.size();
}

struct ByRemainder {
  int divisor;
  bool operator()(int a, int b) const { return a % divisor < b % divisor; }
};

STAGED std::size_t comparator_with_state(int x) {
  const std::set<int, ByRemainder> classes({4, 2}, ByRemainder{3});
  return classes.count(x);
}

struct Point {
  int x;
  int y;
  auto key() const { return std::tie(x, y); }
};

STAGED const Point& corner(int which) {
  static const Point corners[] = {{1, 2}, {3, 4}};
  return which != 0 ? corners[1] : corners[0];
}

STAGED bool tied_members(const Point& point, int y) { return point.key() < Point{1, y}.key(); }

const int* watched;
[[gnu::noinline]] void watch(const int& value) { watched = &value; }

struct Counter {
  int* count;
};
[[gnu::noinline]] void advance(const Counter& counter) { ++*counter.count; }

STAGED int behind_const(int times) {
  int level = 3;
  watch(level);
  level = 4;
  int count = 1;
  for (int i = 0; i < times; ++i) advance({&count});
  return *watched * 10 + count;
}

STAGED std::function<int(int)> own_table(int step) {
  std::vector<int> table = {1, 2, 3};
  return [table, step](int i) mutable { return table[i] += step; };
}

int main() {
  std::vector<int> out;
  std::printf("%zu %zu %zu\n", moved_from(1, out), comparator_with_state(6), comparator_with_state(7));
  std::printf("%td %d %d %d\n", &corner(1) - &corner(0), tied_members({1, 2}, 3), tied_members({1, 2}, 0),
              behind_const(2));
  const auto add = own_table(2);
  add(1);
  std::printf("%d\n", add(1));
}
