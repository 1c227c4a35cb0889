// Objects without qualifiers that are made from second-stage values.
#include <cstdio>
#include <stagecraft/stage.h>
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

int main() { std::printf("%d %d\n", listed_vector(5), heap_array(3)); }
