// What an entry can and cannot name, and names that hide others.
#include <stagecraft/stage.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <queue>
#include <ranges>
#include <string>
#include <vector>

using namespace std;
using namespace stage;

namespace {
int hidden_total = 0;
}

namespace outer::inner {
inline namespace v2 {
struct Meters {
  double value;
};
Meters operator+(Meters a, Meters b) {
  hidden_total += 1;
  return {a.value + b.value};
}
constexpr Meters operator""_m(long double value) { return {static_cast<double>(value)}; }
}  // namespace v2
template <class T>
inline constexpr T unit = T(2);
}  // namespace outer::inner

class Account {
 public:
  int deposit(int amount, int fee) { return balance_ += amount - fee; }
  static int opened;
  STAGED static int bonus(int years) { return years * kRate + opened; }
  STAGED int audit(int level) const {
    ++audits_;
    return secret(level, 2) + balance_;
  }
  STAGED virtual int interest(int days) { return balance_ * days / kRate; }
  STAGED Account& operator+=(const Account& other) {
    balance_ += other.balance_;
    return *this;
  }
  virtual ~Account() = default;

 private:
  static constexpr int kRate = 5;
  int secret(int a, int b) const { return a * b + audits_; }
  int balance_ = 100;
  mutable int audits_ = 0;
};
int Account::opened = 1;

int later(int x, int by);
int overloaded(int) { return puts("int"); }
int overloaded(long) { return puts("long"); }
int overloaded(const char*) { return puts("text"); }
int overloaded(bool) { return puts("bool"); }
int with_default(int x, int y = ++hidden_total) { return x * y; }
int min(int a, int b, int c) { return std::min(a, std::min(b, c)); }

STAGED int private_state(Account& account, int amount) { return account.deposit(amount, 3); }

STAGED double namespaces(double x) {
  using namespace outer::inner;
  const Meters total = Meters{x} + 1.5_m;
  return total.value * unit<double> + unit<int>;
}

STAGED int shadows(int hidden_total, short printf) {
  int x = printf;
  {
    int x = hidden_total;
    for (int i = 0; i < 2; ++i) x += later(x, i);
    ::hidden_total += x;
  }
  overloaded(printf);
  overloaded(x + 1L);
  overloaded("a");
  overloaded(x > 0);
  return with_default(x) + min(x, 3, hidden_total);
}

int weights[] = {2, 3};
int later(int x, int by) { return x * weights[by]; }

extern "C" STAGED int lambda_in_type(const int* data, int n) {
  const auto is_after = [](int a, int b) { return a % 10 > b % 10; };
  priority_queue<int, vector<int>, decltype(is_after)> queue(is_after);
  for (int i = 0; i < n; ++i) queue.push(data[i]);
  function<int(int)> scale = [n](int x) { return x * n; };
  if (n > 2) scale = [](int x) { return -x; };
  return scale(queue.top());
}

STAGED int views_and_ranges(vector<int> v) {
  int total = 0;
  for (int i : views::iota(0, 3)) total += v[i] * i;
  ranges::sort(v, greater<>());
  for (int x : v | views::reverse | views::take(2)) total = total * 10 + x;
  return total + ranges::count_if(v, [](int x) { return x > 2; });
}

int main() {
  Account account, other;
  const int data[] = {19, 42, 37};
  printf("%d\n", private_state(account, 20));
  account += other;
  printf("%d %d %d\n", account.audit(4), account.interest(3), Account::bonus(2));
  printf("%g\n", namespaces(2));
  printf("%d\n", shadows(4, 7));
  printf("%d %d %d %d\n", hidden_total, lambda_in_type(data, 3), lambda_in_type(data, 1), views_and_ranges({4, 1, 3}));
}
