// Pricing rules as variants and std::function combinators, applied to run-time orders.
#include <stagecraft/stage.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

using stage::dyn;

struct Order {
  std::string country;
  int quantity;
  double price;
};

using Test = std::function<dyn<bool>(const dyn<Order>&)>;

Test from(std::string country) {
  return [country](const Order& order) { return order.country == country; };
}
Test at_least(int quantity) {
  return [=](const Order& order) { return order.quantity >= quantity; };
}
Test both(Test a, Test b) {
  return [a = std::move(a), b = std::move(b)](const Order& order) { return a(order) && b(order); };
}

struct Percent {
  double off;
};
struct Flat {
  double off;
  double floor;
};
struct Audit {
  const char* label;
};
using Action = std::variant<Percent, Flat, Audit>;

struct Rule {
  Test when;
  Action then;
  bool is_final = false;
};

template <class... F>
struct overloaded : F... {
  using F::operator()...;
};
template <class... F>
overloaded(F...) -> overloaded<F...>;

std::vector<Rule> rules() {
  return {{both(from("NO"), at_least(10)), Percent{15}},
          {at_least(100), Audit{"bulk"}},
          {from("CH"), Flat{20, 5}, true},
          {at_least(3), Percent{2.5}}};
}

std::unordered_map<std::string, int> audits;

double total(const Order& order) {
  double amount = order.quantity * order.price;
  for (const Rule& rule : rules()) {
    if (!rule.when(order)) continue;
    std::visit(overloaded{[&](const Percent& p) { amount *= 1 - p.off / 100; },
                          [&](const Flat& f) { amount = std::max(amount - f.off, f.floor); },
                          [](const Audit& a) { ++audits[a.label]; }},
               rule.then);
    if (rule.is_final) break;
  }
  return amount;
}

STAGED double revenue(std::vector<Order> orders) {
  std::sort(orders.begin(), orders.end(), [](const Order& a, const Order& b) { return a.price < b.price; });
  double sum = 0;
  for (const auto& order : orders) sum += total(order);
  return sum;
}

int main() {
  std::printf("%a\n", revenue({{"NO", 12, 3.5}, {"CH", 1, 9}, {"CH", 200, 1.25}, {"FR", 150, 0.5}, {"NO", 2, 80}}));
  std::printf("%d\n", audits["bulk"]);
}
