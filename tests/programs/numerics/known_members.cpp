// A const member is known only if every constructor gives it one first-stage value, and no copy stands in for its address.
// cxxflags: -isystem /usr/include/eigen3
// expect filter: loops=0 fmul<=3
// lacks filter: "taps_" "order_"
// lacks lookup: "this"
// keeps given: "gain_"
#include <stagecraft/stage.h>

#include <Eigen/Core>
#include <cstdio>
#include <cstdlib>
#include <vector>

std::vector<double> halves(int count) {
  std::vector<double> values = {1};
  while (static_cast<int>(values.size()) < count) values.push_back(values.back() / 2);
  return values;
}

int serial = 0;

class Filter {
 public:
  Filter() : order_(3), gain_(2) {}
  explicit Filter(double gain) : order_(3), gain_(gain) {}
  explicit Filter(int) : Filter() {}

  STAGED double filter(const double* x) const {
    double sum = 0;
    for (int i = 0; i < order_; ++i) sum += tap(i) * x[i];
    return sum;
  }
  STAGED double lookup(int i) const { return taps_[i] + axis_(1); }
  STAGED double given(double x) const { return gain_ * x; }
  STAGED int counted() const { return number_ + seeded_; }
  STAGED const double* address() const { return &limits_[1]; }
  const double* real_address() const { return &limits_[1]; }

 private:
  double tap(int i) const { return taps_[i]; }

  const int order_;
  const double gain_;
  const std::vector<double> taps_ = halves(3);
  const Eigen::Vector2d axis_ = Eigen::Vector2d::UnitY();
  const int number_ = ++serial;
  const int seeded_ = std::rand() % 100;
  const double limits_[2] = {-1, 1};
};

struct Aggregate {
  STAGED int scaled(int x) const { return factor * x; }
  const int factor = 2;
};

class Pair {
 public:
  Pair() {}
  STAGED bool is_same(const Pair& other) const { return limit() == other.limit(); }

 private:
  const int* limit() const { return &limit_; }
  const int limit_ = 5;
};

int main() {
  const double x[] = {1, 2, 3};
  const Filter filters[] = {Filter(), Filter(0.5), Filter(1)};
  for (const Filter& each : filters) {
    std::printf("%g %g %g %d %d\n", each.filter(x), each.lookup(2), each.given(3), each.counted(),
                each.address() == each.real_address());
  }
  const Pair a, b;
  std::printf("%d %d %d\n", Aggregate{7}.scaled(3), a.is_same(a), a.is_same(b));
}
