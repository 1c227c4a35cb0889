// A vector of cells is empty after it has been moved into an ordinary one.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
#include <vector>
std::vector<int> sink;

STAGED int f(int x) {
  std::vector<dyn<int>> v{x, 2};
  sink = std::move(v);
  return v.size();
}

int main() { printf("%d\n", f(1)); }
