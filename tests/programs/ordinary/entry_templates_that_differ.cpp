// Instances that need different code. Later classes are told apart. Local ones cannot be, so neither is staged.
// flags: -Wno-error=unstaged
// keeps: "std::is_same_v<Derived, maths::Row<3>>"
#include <stagecraft/stage.h>

#include <cstdio>

template <class Policy>
STAGED int repeat(int x) {  // warning: is not staged
  for (int i = 0; i < Policy().times; ++i) x += x;
  return x;
}

namespace maths {
template <class Derived>
struct Base {
  STAGED int sum() const {
    int total = 0;
    for (stage::static_<int> i = 0; i < Derived::size; ++i) total += static_cast<const Derived*>(this)->items[i].value();
    return total;
  }
};

struct Item {
  int number;
  int value() const { return 2 * number; }
};

template <int N = 2>
struct Row : Base<Row<N>> {
  static constexpr int size = N;
  Item items[N];
};
}  // namespace maths

int main() {
  struct Twice {
    int times = 2;
  };
  struct Thrice {
    int times = 3;
  };
  std::printf("%d %d\n", repeat<Twice>(1), repeat<Thrice>(1));
  std::printf("%d %d\n", maths::Row<>{{}, {{1}, {2}}}.sum(), maths::Row<3>{{}, {{1}, {2}, {4}}}.sum());
}
