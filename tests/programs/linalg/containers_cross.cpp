// Standard containers with dyn cells: library code runs on them, and they convert to and from their ordinary forms.
// expect doubled: loops=0
// expect swapped: loops=0
// expect tally: loops=0
#include <stagecraft/stage.h>

#include <array>
#include <cstdio>
#include <deque>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>
#include <vector>
using stage::dyn;

STAGED std::vector<int> doubled(const std::array<int, 3>& given) {
  const std::array<dyn<int>, 3> cells = given;
  std::vector<dyn<int>> result = std::vector<int>{7};
  for (const auto& cell : cells) result.push_back(2 * cell);
  std::partial_sum(result.begin(), result.end(), result.begin());
  return result;
}

STAGED std::optional<std::pair<double, int>> swapped(std::pair<int, double> given) {
  const std::pair<dyn<int>, dyn<double>> cells = given;
  std::optional<std::pair<dyn<double>, dyn<int>>> result;
  if (cells.first > 0) result.emplace(cells.second, cells.first);
  return result;
}

STAGED double tally(const double* values) {
  std::map<int, dyn<double>> sums;
  std::deque<dyn<double>> window;
  dyn<double> least = std::numeric_limits<dyn<double>>::max();
  for (int i = 0; i < 6; ++i) {
    sums[i % 4] += values[i];
    window.push_back(values[i]);
    if (window.size() > 2) window.pop_front();
    least = std::min(least, std::accumulate(window.begin(), window.end(), 0.0));
  }
  for (const auto& [key, sum] : sums) least += key * sum;
  return least;
}

int main() {
  for (int value : doubled({1, -2, 5})) std::printf("%d ", value);
  for (int first : {-1, 4}) std::printf("%a ", swapped({first, 0.5}).value_or(std::pair(9.0, 9)).first);
  const double values[] = {3, -1, 0.25, 8, -6, 2};
  std::printf("%a\n", tally(values));
}
