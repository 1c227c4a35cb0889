// A reference to an element follows it into the vector that takes it over.
#include <stagecraft/stage.h>

#include <cstdio>
#define P(e) printf("%s = %lld\n", #e, (long long)(e))
#include <vector>

STAGED int f(int x) {
  std::vector<int> s{1, 2, 3};
  int& r = s[1];
  std::vector<int> v = std::move(s);
  v[x] = 9;
  return r;
}

int main() { P(f(1)); }
