// Instances on lambdas, on local classes and on classes that follow the template.
// keeps: "if constexpr (__INCLUDE_LEVEL__ == 0) {" "0.125"
#include <stagecraft/stage.h>

#include <cstdio>
#include <functional>

template <class F>
STAGED double integrate(F f, double from, double to) {
  const stage::static_<int> steps = 4;
  double sum = 0;
  for (int i = 0; i < steps; ++i) sum += f(from + (to - from) * ((i + 0.5) / steps));
  return sum * (to - from) / steps;
}

template <class T, class Combine>
STAGED T fold(const T* values, Combine&& combine) {
  auto copy = combine;
  T result = values[0];
  for (stage::static_<int> i = 1; i < 3; ++i) result = copy(result, values[i]);
  return result;
}

template <class Derived>
struct Shape {
  STAGED double weight(double density) const {
    double total = 0;
    for (stage::static_<int> layer = 1; layer <= 2; ++layer)
      total += layer * density * static_cast<const Derived*>(this)->area();
    return total;
  }
};

template <class V>
STAGED V doubled_twice(const V& start) {
  V v = start;
  for (stage::static_<int> i = 0; i < 2; ++i) v = v.plus(v);
  return v;
}

struct Square : Shape<Square> {
  double side = 3;
  double area() const { return side * side; }
};
struct Circle : Shape<Circle> {
  double radius = 2;
  double area() const { return 3.125 * radius * radius; }
};

namespace geometry {
struct Point {
  int x, y;
  Point plus(const Point& other) const { return {x + other.x, y + other.y}; }
};
}  // namespace geometry

STAGED double from_an_entry(double k) {
  return integrate([k](double x) { return k - x; }, 0, 2);
}

int main() {
  int calls = 0;
  std::printf("%g\n", integrate([](double x) { return x * x; }, 0, 1));
  std::printf("%g\n", integrate([&calls](double x) { return x + ++calls; }, 1, 3));
  struct Line {
    double slope;
    double operator()(double x) const { return slope * x; }
  };
  std::printf("%g %g\n", integrate(Line{3}, 0, 2), from_an_entry(5));

  const int numbers[] = {5, 7, 2};
  const double reals[] = {0.5, 4, 3};
  auto counted = [n = 0](int a, int b) mutable { return a + b * ++n; };
  std::printf("%d %d\n", fold(numbers, counted), fold(numbers, std::minus<int>()));
  std::printf("%g\n", fold(reals, [](double a, double b) { return a * b; }));
  std::printf("%g %g\n", Square().weight(2), Circle().weight(2));
  const geometry::Point p = doubled_twice(geometry::Point{1, -2});
  std::printf("%d %d\n", p.x, p.y);
}
