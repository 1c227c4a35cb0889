// An unmarked pair or tuple gets run-time data in a part that began as a first-stage number.
#include <cstdio>
#include <stagecraft/stage.h>
#include <tuple>
#include <utility>

std::pair<int, int> halves(int x) { return {x >> 4, x & 15}; }

STAGED int from_list(int x, int y) {
  auto parts = std::make_tuple(x, 3, 0.5);
  parts = {std::get<1>(parts) + 1, y, 1.5};
  return std::get<0>(parts) + 10 * std::get<1>(parts);
}
STAGED int from_call(int x, int y) {
  auto parts = std::make_pair(x, 3);
  if (y > 2) parts = std::make_pair(1, y);
  return parts.first + 10 * parts.second;
}
STAGED int into_its_cells(int x, int y) {
  auto parts = std::make_pair(x, 3);
  if (y > 2) parts = std::make_pair(y, 4);
  return parts.first + 10 * parts.second;
}
STAGED int from_numbers(int x, int y) {
  auto parts = std::make_tuple(x, 3);
  if (y > 2) parts = {5, 6};
  return std::get<0>(parts) + 10 * std::get<1>(parts);
}
STAGED int marked(int x, int y) {
  std::tuple<stage::dyn<int>, int> parts{x, 3};
  parts = {y, 4};
  return std::get<0>(parts) + 10 * std::get<1>(parts);
}
STAGED int through_tie(int x, int y) {
  auto parts = halves(128);
  std::tie(parts.second, y) = halves(x + y);
  return parts.first + 10 * parts.second + 100 * y;
}

int main() {
  for (int y = 1; y < 5; ++y) {
    std::printf("%d %d %d ", from_list(7, y), from_call(7, y), into_its_cells(7, y));
    std::printf("%d %d %d\n", from_numbers(7, y), marked(7, y), through_tie(77, y));
  }
}
