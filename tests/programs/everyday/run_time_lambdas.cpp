// Lambdas as parts of run-time objects, by reference, and in recursions that run-time data ends.
// expect in_nest: loops=3 calls=0
#include <stagecraft/stage.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <queue>
#include <ranges>
#include <tuple>
#include <variant>
#include <vector>

using stage::dyn;
using stage::static_;

STAGED int in_types(const int* distance, int n) {
  const auto farther = [distance](int a, int b) { return distance[a] > distance[b]; };
  std::priority_queue<int, std::vector<int>, decltype(farther)> queue(farther);
  for (int i = 0; i < n; ++i) queue.push(i);
  int freed = 0;
  const auto release = [&](int* p) { ++freed, delete p; };
  std::unique_ptr<int, decltype(release)> held(new int(n), release);
  if (n > 1) held.reset(new int(2));
  return queue.top() * 10 + freed;
}

STAGED int in_views(std::vector<int>& values, int factor) {
  for (auto&& value : values | std::views::transform([](int& x) -> decltype(auto) { return (x); })) ++value;
  int sum = 0;
  for (int x : values | std::views::filter([](int x) { return x % 2 == 0; }) |
                   std::views::transform([factor](int x) { return x * factor; }) | std::views::take(2))
    sum += x;
  return sum;
}

STAGED int with_state(int* out, std::variant<int, double> one, std::tuple<int, int> two) {
  auto add = [sum = 0](auto... terms) mutable { return sum += (1 + ... + terms); };
  std::visit(add, one);
  std::apply(add, two);
  std::generate(out, out + 2, std::ref(add));
  return add() + std::visit([]<class T>(T) { return static_cast<int>(sizeof(T)); }, one);
}

struct Tree {
  int value;
  const Tree* left;
  const Tree* right;
};

template <class Visit>
void in_order(const Tree* tree, Visit&& visit) {
  if (tree == nullptr) return;
  in_order(tree->left, visit);
  visit(tree->value);
  in_order(tree->right, visit);
}

STAGED int in_recursions(const Tree* tree, int n) {
  int digits = 0;
  in_order(tree, [&](int value) { digits = digits * 10 + value; });
  const auto fibonacci = [](auto&& self, int k) -> int { return k < 2 ? k : self(self, k - 1) + self(self, k - 2); };
  return digits * 100 + fibonacci(fibonacci, n);
}

template <class Visit>
void nest(const int* sizes, static_<int> depth, int at, Visit&& visit) {
  if (depth == 3) return visit(at);
  for (int i = 0; i < sizes[depth]; ++i) nest(sizes, depth + 1, at * sizes[depth] + i, visit);
}

STAGED int in_nest(const int* sizes) {
  int sum = 0;
  nest(sizes, 0, 0, [&](int i) { sum += i; });
  return sum;
}

STAGED int on_cells(int a, int b, int c) {
  std::priority_queue<dyn<int>> queue;
  for (int x : {a, b, c}) queue.push(x);
  queue.pop();
  const auto all = std::tuple_cat(std::make_tuple(a, 2), std::make_tuple(0.5));
  return queue.top() + std::apply([](auto... parts) { return (parts * ...); }, all);
}

int main() {
  const int sizes[] = {3, 1, 2};
  std::vector<int> values = {1, 2, 3, 5};
  int out[2];
  const Tree left{1, nullptr, nullptr}, right{3, nullptr, nullptr}, root{2, &left, &right};
  std::printf("%d %d %d\n", in_types(sizes, 3), in_views(values, 3), with_state(out, 3, {4, 5}));
  std::printf("%d %d %d\n", in_recursions(&root, 7), in_nest(sizes), on_cells(1, 3, 2));
}
