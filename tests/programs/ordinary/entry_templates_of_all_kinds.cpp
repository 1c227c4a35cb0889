// Packs of types, `auto` parameters, enums and members of a template's constructor and destructor are all told apart.
#include <stagecraft/stage.h>

#include <cstdio>

enum class Way { up, down };

template <Way way, class... Parts>
STAGED int step(int x) {
  for (int i = 0; i < 2; ++i) x += way == Way::up ? int(sizeof...(Parts)) : -int((sizeof(Parts) + ... + 0));
  return x;
}

STAGED auto doubled(auto x) { return x + x; }

template <class T>
struct Box {
  T value;
  STAGED explicit Box(T x) : value(x) {
    for (int i = 1; i <= 3; ++i) value *= i;
  }
  STAGED ~Box() { std::printf("%g\n", double(value)); }
  template <int N>
  STAGED T plus() const;
};

template <class T>
template <int N>
STAGED T Box<T>::plus() const {
  return value + N;
}

int main() {
  std::printf("%d %d %d\n", step<Way::up, char, long>(1), step<Way::down, char, long>(1), step<Way::up>(1));
  std::printf("%d %g\n", doubled(2), doubled(1.25));
  const Box<int> whole(2);
  const Box<double> real(0.25);
  std::printf("%d %d %g\n", whole.plus<1>(), whole.plus<2>(), real.plus<1>());
}
