// A lambda or local class that moves into an entry still means what it meant where it was written.
#include <stagecraft/stage.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <set>

using stage::static_;

int scale = 3;
int bias = 0;
int weight(int x) { return x; }

namespace mirrored {

using Key = long;
int weight(int x) { return -x; }

void order(int* a, static_<int> n) {
  std::sort(a, a + n, [](int x, int y) { return Key(weight(x)) < weight(y); });
}

int first(const int* a, static_<int> n) {
  constexpr int factor = 2;
  enum Side { left, right };
  struct Less {
    Side side = right;
    bool operator()(int x, int y) const { return weight(x * factor + side) < weight(y * factor + right); }
  };
  return *std::set<int, Less>(a, a + n).begin();
}

}  // namespace mirrored

int count_large(const int* a, static_<int> n) {
  return std::count_if(a, a + n, [](int x) { return x > scale; });
}

struct Squares {
  static constexpr int bias = 4;
  static int weight(int x) { return x * x; }
  static int sum(const int* a, static_<int> n) {
    return std::accumulate(a, a + n, 0, [](int sum, int x) { return sum + weight(x) + bias; });
  }
};

class Secret {
  static int key(int x) { return x % 3; }

 public:
  static void order(int* a, int n, int shift) {
    std::sort(a, a + n, [shift](int x, int y) { return key(x + shift) < key(y + shift); });
  }
};

#define LIMIT 3
int count_over_limit(const int* a, static_<int> n) {
  return std::count_if(a, a + n, [](int x) { return x > LIMIT; /* It's 3 here. */ });
}
#undef LIMIT
#define LIMIT 0

STAGED void from_other_scopes(int* a, int scale) {
  mirrored::order(a, 3);
  std::printf("$0 $$ %d %d %d ", a[0], mirrored::first(a, 3), count_large(a, 3) * scale);
  std::printf("%d %d ", Squares::sum(a, 3), count_over_limit(a, 3));
  Secret::order(a, 3, 1);
  std::printf("%d\n", a[0]);
}

STAGED double from_its_own_scope(const double* a) {
  using std::abs;
  using Real = double;
  static const int weights[] = {1, 2};
  struct Box {
    Real value;
  };
  return *std::max_element(a, a + 2, [](Real x, Real y) { return Box{abs(x)}.value < abs(y) * weights[y > 0]; });
}

int main() {
  int a[] = {1, 5, 3};
  const double b[] = {0.1, -0.7};
  from_other_scopes(a, 10);
  std::printf("%g\n", from_its_own_scope(b));
}
