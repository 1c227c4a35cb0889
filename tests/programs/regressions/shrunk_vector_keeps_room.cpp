// A vector that has shrunk grows again without moving its elements.
#include <stagecraft/stage.h>

#include <cstdio>
#define P(e) printf("%s = %lld\n", #e, (long long)(e))
#include <vector>

static std::vector<int> mk() {
  std::vector<int> v(100);
  v.resize(1);
  return v;
}

STAGED int f(int x) {
  auto v = mk();
  int& r = v[0];
  v.push_back(x);
  r = 7;
  return v[0];
}

int main() { P(f(1)); }
