// Eigen's own conversion would compile here, and give another number than the specialization does.
// cxxflags: -isystem /usr/include/eigen3
// flags: -Wno-error=unstaged
#include <stagecraft/stage.h>

#include <Eigen/Core>
#include <cstdio>

struct Narrow {
  stage::dyn<int> raw = 0;
};

struct Wide {
  stage::dyn<long> raw = 0;
  Wide() = default;
  explicit Wide(long bits) : raw(bits) {}
  explicit Wide(const Narrow& narrow) : raw(narrow.raw) {}
};

template <>
struct Eigen::internal::cast_impl<Narrow, Wide> {
  static Wide run(const Narrow& x) { return Wide(x.raw * 256L); }
};

STAGED long widen(int x) {
  const Eigen::Matrix<Narrow, 2, 1> both(Narrow{x}, Narrow{x});
  return both.cast<Wide>().eval()[0].raw + Wide(both[1]).raw;
}

int main() { std::printf("%ld\n", widen(2)); }
