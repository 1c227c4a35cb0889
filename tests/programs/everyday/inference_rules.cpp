// Each rule of inference, with what it must leave in the first stage.
// expect dead_after_join: loops=0 mul=0
// expect bounded_with_break: loops=0
// expect carried: loops=1
// expect needed_counter: loops=0
// expect long_nest: loops=2
// expect long_while: loops=1
// expect long_helper: loops<=2
// expect skipping: loops=0
// expect written_at_index: loops<=1
// expect constants: calls=1 calls.operator[]=1 loops=0
// expect first_stage_objects: calls=0 loops=0 branches=0
#include <stagecraft/stage.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

using stage::dyn;
using stage::static_;

int counter = 0;
int next() { return ++counter; }
const int seeded = next();
int* const where = &counter;
const std::vector<int> primes = {2, 3, 5, 7};
constexpr struct {
  int base;
  double scale;
} settings = {3, 1.5};
const static_<int> width = 4;

int tick() {
  static int calls = 0;
  return ++calls;
}
int sum_to(int n, int x) {
  int total = 0;
  for (int i = 0; i < n; ++i) total += x ^ i;
  return total;
}
void fill(int* p, int n) {
  for (int i = 0; i < n; ++i) p[i] = i * i;
}
void escape(int* p);
void note(int x) { std::printf("[%d]", x); }

STAGED int dead_after_join(int x) {
  int scratch = 2;
  if (x > 0) {
    scratch = 6;
    x += scratch * 7;
  }
  scratch = 3;
  return x + scratch * scratch;
}

STAGED int bounded_with_break(const int* p) {
  int total = 0;
  for (int i = 0; i < 4; ++i) {
    if (p[i] < 0) break;
    total += p[i];
  }
  return total;
}

STAGED int carried(int n) {
  int a = 0, b = 1;
  while (n-- > 0) {
    const int c = a + b;
    a = b;
    b = c;
  }
  return a;
}

STAGED int needed_counter(int x) {
  std::vector<dyn<int>> cells(4200, x);
  for (int i = 1; i < 4200; ++i) cells[i] = cells[i - 1];
  return cells.back();
}

STAGED long long_nest(const int* p) {
  long total = 0;
  for (int i = 0; i < 100; ++i)
    for (int j = 0; j < 100; ++j) total += p[(i + j) % 4] * i;
  return total;
}

STAGED int long_while(int x) {
  int left = 100000;
  while (left > 0) {
    x = (x * 3 + left) % 1000;
    --left;
  }
  return x;
}

STAGED int long_helper(int x) { return sum_to(3, x) + sum_to(50000, x); }

STAGED int skipping(int x) {
  for (int i = 0; i < 100000; ++i)
    if (i % 25000 == 0) x += x ^ i;
  return x;
}

STAGED int written_at_index(int i) {
  int squares[4];
  fill(squares, 4);
  squares[i] = -1;
  int alone = 5;
  escape(&alone);
  return squares[1] + squares[2] + alone;
}

STAGED int globals(int x) {
  const int before = *where;
  const int first = tick();
  note(1);
  void (*const log)(int) = note;
  std::for_each(primes.begin(), primes.end(), log);
  return seeded + before + first * 10 + tick() + x;
}

STAGED double constants(int i) {
  const char* const names[] = {"zero", "one", "two"};
  const std::array<std::array<short, 2>, 2> grid = {{{1, 2}, {3, 4}}};
  std::vector<double> roots;
  for (int prime : primes) roots.push_back(std::sqrt(prime));
  struct Entry {
    char tag;
    float weight;
  };
  const Entry entries[] = {{'a', 0.5f}, {'b', 2}};
  return names[i][1] + grid[i][1 - i] + roots[i] * settings.scale + entries[i].weight + entries[1 - i].tag + width + primes[i];
}

STAGED int first_stage_objects(int x) {
  std::mt19937 random(7);
  std::set<int> seen;
  while (seen.size() < 3) seen.insert(random() % 10);
  for (const char digit : std::string("34")) seen.insert(digit - '0');
  char buffer[16];
  std::snprintf(buffer, sizeof buffer, "%d", 1234);
  for (int n : seen) x = x * 2 + n;
  return x + static_cast<int>(std::strlen(buffer));
}

void escape(int* p) { *p += counter; }

int main() {
  const int data[] = {3, 1, -4, 1};
  for (int i = 0; i < 2; ++i) {
    std::printf("%d %d %d %d ", dead_after_join(i), bounded_with_break(data), carried(9 + i), needed_counter(i));
    std::printf("%ld %d %d %d ", long_nest(data), long_while(i), long_helper(i), skipping(i));
    std::printf("%d %a %d ", written_at_index(i), constants(i), first_stage_objects(i));
    std::printf("%d\n", globals(i));
  }
}
