// A vector of cells that is moved out keeps what it has reserved.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
#include <vector>

STAGED std::vector<int> f(int x) {
  std::vector<dyn<int>> v;
  v.reserve(50);
  v.push_back(x);
  return v;
}

int main() { printf("%d\n", f(1).capacity() >= 50); }
