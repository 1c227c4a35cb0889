// Library objects in either stage, and algorithms on cells and on run-time memory.
#include <stagecraft/stage.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

using stage::dyn;
using stage::static_;

struct Point {
  int x, y;
  auto operator<=>(const Point&) const = default;
};

const std::map<std::string, int> prices = {{"tea", 3}, {"bun", 2}};
const std::vector<std::string> words = {"zero", "one", "two"};
std::vector<int> history;

STAGED std::string strings(std::string text, int n) {
  std::string result = "<";
  for (char c : text) result += c == ' ' ? '_' : c;
  result += std::to_string(n) + ":" + words[n % 3];
  if (text.starts_with("te") || text < "c") result.insert(0, 2, '*');
  const std::string_view view = std::string_view(text).substr(1);
  if (const auto found = prices.find(text); found != prices.end()) result.append(found->second, '$');
  for (char& c : result) c ^= c == 'o' ? 32 : 0;
  return result + std::string(view) + (n > 1 ? "many" : "few");
}

STAGED std::vector<Point> vectors(const std::vector<int>& in, int limit) {
  std::vector<Point> out;
  out.reserve(in.size());
  std::vector<int> copy = in;
  copy.erase(std::remove_if(copy.begin(), copy.end(), [limit](int v) { return v > limit; }), copy.end());
  int seen = 0;
  std::for_each(copy.begin(), copy.end(), [&](int v) { seen += v; });
  for (std::size_t i = 0; i < copy.size(); ++i) out.push_back({copy[i], seen});
  std::vector<int> counts(4), fixed = {3, 1, 2};
  for (int v : in) ++counts[v % 4];
  std::sort(fixed.begin(), fixed.end());
  out.emplace_back(Point{counts[1], fixed[limit % 3]});
  history.push_back(seen);
  if (out.front() < out.back()) std::reverse(out.begin(), out.end());
  return out;
}

STAGED int cells(const int* in) {
  std::vector<dyn<int>> v(in, in + 2);
  for (int i = 2; i < 4; ++i) v.push_back(in[i]);
  std::transform(v.begin(), v.end(), v.begin(), [](int x) { return x * x - 3; });
  std::rotate(v.begin(), v.begin() + 1, v.end());
  const std::array<int, 4> weights = {1, 0, 2, 5};
  int total = std::inner_product(v.begin(), v.end(), weights.begin(), 0);
  total += *std::max_element(v.begin(), v.end());
  total += std::count_if(v.begin(), v.end(), [](int x) { return x > 0; });
  if (std::any_of(v.begin(), v.end(), [](int x) { return x == 1; })) total = -total;
  int copy[4];
  total += std::copy(v.begin(), v.end(), copy + (total & 0)) - copy + copy[in[0] & 3];
  auto boxed = std::make_unique<dyn<int>>(total);
  *boxed += std::accumulate(v.begin(), v.end(), 0);
  std::optional<dyn<int>> maybe;
  if (!maybe) maybe = *boxed;
  return maybe.value_or(0) + std::min({v[0], v[1], 7});
}

STAGED std::optional<int> search(std::span<const int> values, std::variant<int, std::string> key) {
  const int wanted = std::holds_alternative<int>(key) ? std::get<int>(key) : std::stoi(std::get<1>(key));
  const auto found = std::find(values.begin(), values.end(), wanted);
  if (found == values.end()) return std::nullopt;
  return found - values.begin();
}

STAGED std::unique_ptr<Point> heap(int n) {
  int* scratch = new int[n + 1]();
  for (int i = 1; i <= n; ++i) scratch[i] = scratch[i - 1] + i;
  auto point = std::make_unique<Point>(Point{scratch[n], n});
  delete[] scratch;
  std::map<int, int> squares;
  for (int i = 0; i < n; ++i) squares[i] = i * i;
  for (const auto& [key, value] : squares) point->y += key + value;
  const auto [low, high] = std::minmax(point->x, point->y);
  point->x = high - low;
  return point;
}

STAGED int bool_cells(int x) {
  std::vector<dyn<bool>> now(3, false), next(3);
  now[0] = x > 0;
  for (int round = 0; round < x; ++round) {
    for (int i = 1; i < 3; ++i) next[i] = now[i - 1] && !now[i];
    next[0] = now.back();
    for (int i = 0; i < 3; ++i) now[i] = next[i];
  }
  now.push_back(x & 1);
  int bits = 0;
  for (bool bit : now) bits = bits * 2 + bit;
  return bits;
}

struct Cache {
  int value;
  mutable int hits;
};
[[gnu::noinline]] void look(const Cache& cache) { cache.hits += static_cast<int>(history.size()); }

std::array<int, 3> sensors = {1, 2, 3};

STAGED int sizes_and_caches(int x) {
  dyn<int> scaled[3];
  for (std::size_t i = 0; i < sensors.size(); ++i) scaled[i] = sensors[i] * x;
  const Cache cache{1, 0};
  look(cache);
  return scaled[2] + cache.hits;
}

int main() {
  for (const char* text : {"tea", "a bun", "bun"}) std::puts(strings(text, text[0] % 4).c_str());
  for (const Point& p : vectors({5, 9, 1, 4}, 5)) std::printf("%d,%d ", p.x, p.y);
  const int in[] = {2, -1, 4, 3, 0};
  std::printf("%d %d %d\n", cells(in), cells(in + 1), history[0]);
  std::printf("%d %d\n", search(in, 4).value_or(-1), search(in, "8").value_or(-1));
  for (int x = 0; x < 4; ++x) std::printf("%d %d ", bool_cells(x), sizes_and_caches(x));
  const auto point = heap(4);
  std::printf("%d %d\n", point->x, point->y);
}
