// Code that was written with no thought of staging.
#include <stagecraft/stage.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <list>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

struct Size {
  int width;
  int height = width + 1;
};

struct Animal {
  virtual ~Animal() = default;
  virtual std::string sound(int times) const = 0;
};
struct Dog : Animal {
  std::string sound(int times) const override { return std::string(times, 'w'); }
};
struct Cat : Animal {
  int lives = 9;
  std::string sound(int times) const override { return std::to_string(times * lives); }
};

template <class T>
struct Dual {
  T value, slope;
  Dual(T value, T slope = 0) : value(value), slope(slope) {}
  Dual operator*(const Dual& other) const { return {value * other.value, value * other.slope + slope * other.value}; }
  Dual operator+(const Dual& other) const { return {value + other.value, slope + other.slope}; }
};

class Range {
 public:
  struct Iterator {
    int at;
    int operator*() const { return at; }
    Iterator& operator++() { return ++at, *this; }
    bool operator!=(const Iterator& other) const { return at < other.at; }
  };
  explicit Range(int count) : count_(count) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  int count_;
};

int sum_of(int count, ...) {
  va_list list;
  va_start(list, count);
  int total = 0;
  while (count-- > 0) total += va_arg(list, int);
  va_end(list);
  return total;
}
int compare(const void* a, const void* b) { return *static_cast<const int*>(a) - *static_cast<const int*>(b); }
std::pair<int, int> divide(int a, int b) { return {a / b, a % b}; }
std::optional<int> half(int x) {
  if (x % 2 != 0) return std::nullopt;
  return x / 2;
}
bool parse(const char* text, int& out) { return std::sscanf(text, "%d", &out) == 1; }

STAGED long c_style(const char* text, int n) {
  errno = 0;
  long total = std::strtol("99999999999999999999999", nullptr, 10) > 0 && errno == ERANGE;
  char buffer[32] = {0};
  std::strncpy(buffer, text, sizeof buffer - 1);
  std::snprintf(buffer + std::strlen(buffer), 8, "%d", n);
  int* heap = static_cast<int*>(std::malloc(3 * sizeof(int)));
  heap[0] = n, heap[1] = 1, heap[2] = 2;
  std::qsort(heap, 3, sizeof *heap, compare);
  total += heap[1] * 10;
  std::free(heap);
  int parsed;
  if (parse(buffer, parsed)) total += parsed;
  enum Kind { Small, Large };
  struct Item {
    Kind kind;
    int value;
  } items[2] = {{Small, 1}, {Large, 2}};
  items[n & 1].kind = Large;
  int exponent;
  const double fraction = std::frexp(n, &exponent);
  return total + items[0].kind + sum_of(2, n, 4) + sum_of(1, 5) + exponent + (fraction > 0.7) + std::div(n, 2).rem;
}

STAGED std::string objects(int n) {
  std::vector<std::unique_ptr<Animal>> zoo;
  zoo.push_back(std::make_unique<Dog>());
  if (n > 1) zoo.emplace_back(new Cat);
  std::string all;
  for (const auto& animal : zoo) {
    all += animal->sound(n);
    if (const auto* cat = dynamic_cast<const Cat*>(animal.get())) all += char('0' + cat->lives);
  }
  std::function<int(int)> shift = [n](int x) { return x + n; };
  const Size size{n}, fixed{2};
  return all + std::to_string(shift(size.height) + shift(fixed.height));
}

STAGED double values(double x, int n) {
  Dual<double> y(x, 1), total = 0.0;
  for (int i : Range(3)) total = total * y + Dual<double>(i);
  for (int i : Range(n)) total.value += i;
  const auto [quotient, rest] = divide(n, 2);
  std::pair<int, double> best{-1, 1e9};
  for (int i = 0; i < n; ++i)
    if (std::fabs(x - i) < best.second) best = {i, std::fabs(x - i)};
  if (const auto h = half(n)) total.slope += *h;
  const std::chrono::milliseconds wait = std::chrono::seconds(n) + std::chrono::milliseconds(5);
  return total.value + total.slope + quotient * rest + best.first + half(8).value() + wait.count() + std::gcd(n, 6) + std::lerp(0.0, x, 0.5);
}

STAGED void containers(const std::vector<std::string>& words) {
  std::unordered_map<std::string, int> counts;
  for (const auto& word : words) counts[word]++;
  std::vector<std::pair<std::string, int>> sorted(counts.begin(), counts.end());
  std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return std::tie(b.second, a.first) < std::tie(a.second, b.first); });
  std::vector<std::vector<int>> table(3, std::vector<int>(words.size() + 1));
  std::vector<bool> seen(4);
  std::list<int> lengths;
  for (auto it = sorted.rbegin(); it != sorted.rend(); ++it) {
    seen[it->first.size()] = true;
    lengths.push_front(table[1][it->second] += it->first.length());
  }
  std::array<int, 4> order;
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[0], order[words.size() % 4]);
  for (const auto& [word, count] : sorted) std::cout << word << '=' << count << ' ';
  std::cout << std::accumulate(lengths.begin(), lengths.end(), 0) << (seen[2] ? 'y' : 'n') << order[0] << '\n';
}

STAGED int run_time_lambdas(int n) {
  int calls = 0;
  std::function<int(int)> fibonacci = [&](int k) {
    ++calls;
    return k < 2 ? k : fibonacci(k - 1) + fibonacci(k - 2);
  };
  std::vector<int> order = {n, 2, 1};
  const int weights[] = {5, 1, 3, 2};
  const auto key = [n](int a) { return a ^ n; };
  std::sort(order.begin(), order.end(), [&](int a, int b) { return key(a) * weights[a] < key(b) * weights[b]; });
  const int last = fibonacci(n + 3);
  return last + calls * 100 + order[0] * 10000;
}

int main() {
  for (int n = 0; n < 4; ++n) std::cout << run_time_lambdas(n) << '\n';
  for (int n = 1; n < 4; ++n) std::cout << c_style("12", n) << ' ' << objects(n) << ' ' << values(1.25, n) << '\n';
  containers({"a", "bb", "a", "ccc", "bb", "a"});
}
