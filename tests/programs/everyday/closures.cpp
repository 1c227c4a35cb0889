// Lambdas of every kind, local classes, packs and callables leave nothing behind.
// expect captures: calls=0 loops=0
// expect packs: calls=0 loops=0 branches=0
// expect recursion: calls=0 loops=0
// expect local_classes: calls=0 loops=0
#include <stagecraft/stage.h>

#include <cstdio>
#include <functional>
#include <memory>
#include <tuple>
#include <utility>

using stage::dyn;
using stage::static_;

auto adder(int step) {
  return [step](auto x) { return x + step; };
}
template <class F, class G>
auto compose(F f, G g) {
  return [=](auto x) { return g(f(x)); };
}
template <int... i, class F>
void unroll(std::integer_sequence<int, i...>, F&& f) {
  (f(std::integral_constant<int, i>()), ...);
}
template <class T>
auto describe(T value) {
  if constexpr (std::is_floating_point_v<T>)
    return value / 2;
  else
    return value * 2;
}
int square(int x) { return x * x; }
int twice(int (*f)(int), int x) { return f(f(x)); }

struct Scaler {
  int factor;
  int operator()(int x) const { return x * factor; }
  auto bound() const {
    return [*this](int x) { return (*this)(x) + factor; };
  }
};

STAGED int captures(int x) {
  int total = 0, known = 3;
  auto counter = [count = x]() mutable { return ++count; };
  auto copy = counter;
  const auto add = [&total, known](int n) { total += n * known; };
  known = 100;
  add(counter());
  add(counter());
  if (x > 2) add(copy());
  int weights[] = {1, 2, 3};
  const auto nested = [=, &total] { return [&](int i) { return weights[i] + x + total; }; };
  auto owner = [p = std::make_unique<int>(5)](int y) { return *p * y; };
  return nested()(1) + compose(adder(2), adder(known))(x) + owner(x) + Scaler{4}.bound()(x);
}

STAGED double packs(int x, double y) {
  double sum = 0;
  unroll(std::make_integer_sequence<int, 3>(), [&](auto i) { sum += y * i + decltype(i)::value; });
  const auto all = std::make_tuple(x, y, 3);
  sum += std::apply([](auto... part) { return (describe(part) + ...); }, all);
  const auto later = [](auto... part) { return [... kept = part] { return (kept * ...); }; };
  auto [first, second, third] = all;
  first += third;
  const auto sized = []<class T, int n>(const T(&)[n]) { return n; };
  const double some[] = {y, 1};
  return sum + later(x, y, 2)() + first + second + std::get<0>(std::tuple_cat(std::tuple(y), all)) + sized(some);
}

STAGED int recursion(int x) {
  const auto power = [x](const auto& self, int n) -> int { return n == 0 ? 1 : x * self(self, n - 1); };
  std::function<dyn<int>(int)> fibonacci = [&](int n) -> dyn<int> { return n < 2 ? x : fibonacci(n - 1) + fibonacci(n - 2); };
  return power(power, 3) + fibonacci(4);
}

STAGED int local_classes(int x) {
  struct Sum {
    dyn<int> total = 0;
    int count = 0;
    void add(int n) { total += n * ++count; }
  };
  struct Limit {
    int low, high;
    int clip(int n) const { return n < low ? low : n > high ? high : n; }
  };
  Sum sum;
  for (Limit limit : {Limit{0, 2}, Limit{3, 9}}) sum.add(limit.clip(x));
  return sum.total + sum.count;
}

STAGED int callables(int x) {
  const Scaler scaler{3};
  return std::invoke(scaler, x) + std::invoke(square, x) + twice(square, x) + twice(square, 2) + std::plus<>()(x, 1) +
         std::multiplies<int>()(x, 5) + std::exchange(x, 0);
}

int main() {
  for (int x : {1, 4})
    std::printf("%d %a %d %d %d\n", captures(x), packs(x, 0.3), recursion(x), local_classes(x), callables(x));
}
