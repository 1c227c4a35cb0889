// In the first stage dyn<int> is another type than int. No variant, handler, std::any or trait may notice.
#include <stagecraft/stage.h>

#include <any>
#include <array>
#include <cstdio>
#include <type_traits>
#include <variant>

using stage::dyn;

struct Pair {
  dyn<int> a;
};

STAGED int chosen(int x) {
  std::variant<dyn<int>, long> number = 3;
  const int first = static_cast<int>(number.index());
  number = 4L;
  const int second = static_cast<int>(number.index());
  number = 5;
  return x + 100 * first + 10 * second + static_cast<int>(number.index());
}

STAGED int caught(int x) {
  std::array<dyn<int>, 1> cells{x};
  try {
    throw cells;
  } catch (const std::array<int, 1>& plain) {
    return plain[0];
  } catch (...) {
    return -1;
  }
}

STAGED int erased(int x) {
  std::any held = std::array<dyn<int>, 1>{x};
  const Pair pair{x};
  return (std::any_cast<std::array<int, 1>>(&held) != nullptr) + 10 * std::is_trivially_copyable_v<Pair> + pair.a;
}

int main() { std::printf("%d %d %d\n", chosen(1000), caught(7), erased(100)); }
