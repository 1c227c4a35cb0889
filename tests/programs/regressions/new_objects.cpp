// Objects without qualifiers that are made from second-stage values.
#include <cstdio>
#include <stagecraft/stage.h>
#include <string>
#include <utility>
#include <vector>

STAGED int listed_vector(int x) {
  const std::vector<int> values = {x, 1};
  return values.front() + values.back();
}
STAGED int heap_array(int n) {
  int* const row = new int[n]{n};
  int(*const rows)[2] = new int[n][2]();
  const int sum = row[0] + rows[n - 1][1];
  delete[] rows;
  delete[] row;
  return sum;
}
STAGED int array_of_strings(int x) {
  std::string names[2] = {"a", "bc"};
  names[x & 1] += "d";
  return static_cast<int>(names[0].size() * 10 + names[1].size());
}
STAGED int bound_parts(int x) {
  std::pair<int, int> pair = {x, 5};
  auto [a, b] = pair;
  auto [c, d] = std::make_pair(x, 7);
  pair.second += x;
  std::pair<int, int> other = {x, 1};
  other = std::pair<int, int>(2, x + 1);
  return a * ++b + c * d + pair.second - other.first * other.second;
}

int main() { std::printf("%d %d %d %d\n", listed_vector(5), heap_array(3), array_of_strings(1), bound_parts(4)); }
