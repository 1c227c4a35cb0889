// A lambda or a local class that runs in the second stage becomes a struct, and means there what it did in the source.
#include <stagecraft/stage.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <variant>
#include <vector>
using stage::static_;

template <class... F>
struct overloaded : F... {
  using F::operator()...;
};
template <class... F>
overloaded(F...) -> overloaded<F...>;
int size = 3;

namespace geo {
struct P {
  int x;
};

P operator+(P a, P b) { return {a.x + b.x}; }
enum class K { A, B };

inline void order(std::vector<P>& v, int k) {
  std::sort(v.begin(), v.end(), [k](const P& a, const P& b) { return (a + b).x * 0 + a.x % k < b.x % k; });
}
}  // namespace geo

struct Acc {
  int bias = 2;

  int run(std::vector<int>& v, int m) {
    return std::count_if(v.begin(), v.end(), [this, m](int x) { return x + bias > m; });
  }
};

STAGED int from_namespace(std::vector<geo::P>& v) {
  geo::order(v, 7);
  return v[0].x;
}

STAGED int with_object(Acc& a, std::vector<int>& v) { return a.run(v, 4); }

STAGED int with_constants(std::vector<int>& v) {
  static_<std::vector<int>> taps = {1, 2, 3};
  static_<std::map<int, int>> m = {{1, 2}, {3, 4}};
  static_<int> k = 5;
  int arr[3] = {v[0], 2, 3};
  static const int table[] = {4, 5, 6};
  auto f = [&, arr](int size) {
    int s = ::size + k;
    for (int t : taps) s += t * size;
    for (auto& [a, b] : m) s += a * b;
    s += std::accumulate(taps.begin(), taps.end(), 0);
    switch (size & 3) {
      case 0:
        s += 1;
        [[fallthrough]];
      case 1:
        s += arr[1];
        break;
      default:
        s -= table[size % 3] + arr[0];
    }
    static int calls = 0;
    return s + ++calls + taps[1];
  };
  std::transform(v.begin(), v.end(), v.begin(), f);
  return v[1];
}

STAGED int overload_set(std::variant<int, std::string, double>& x, int y) {
  return std::visit(overloaded{[y](int i) { return i + y; }, [](const auto& s) { return int(sizeof s); }}, x);
}

void keep(int (*f)(int)) __attribute__((noinline));
int kept;

void keep(int (*f)(int)) { kept = f(2); }

STAGED int as_pointers(int y) {
  keep([](int x) { return x * 3; });
  keep([](auto x) { return x * 4; });
  return kept + y;
}

STAGED int hierarchy(std::vector<int>& v) {
  struct Base {
    virtual ~Base() = default;
    virtual int get() const = 0;
  };

  struct Node : Base {
    using value_type = int;

    enum E { X, Y };

    explicit Node(int a, int b = 4) : a(a), b{b} {}

    int get() const override {
      int n = 0;
      std::vector<int> w{a, b};
      std::for_each(w.begin(), w.end(), [&](int x) { n += x + a; });
      return n + e;
    }

    auto operator<=>(const Node& o) const { return a <=> o.a; }

    int a, b;
    E e = Y;

    union {
      int u = 1;
      float f;
    };

   private:
    int hidden : 3;
  };

  std::vector<std::unique_ptr<Base>> all;
  for (int x : v) all.push_back(std::make_unique<Node>(x));
  int s = 0;
  for (auto& p : all) s += p->get();
  return s;
}

STAGED int nested(std::vector<std::string>& v, int n) {
  std::function<int(int)> fib = [&](int k) { return k < 2 ? k : fib(k - 1) + fib(k - 2); };
  auto len = [](const auto& s) { return s.size(); };
  std::stable_sort(v.begin(), v.end(), [&](const auto& a, const auto& b) {
    std::string t = a + "$x";
    try {
      if (b.empty()) throw 1;
    } catch (int) {
      return false;
    }
    do {
      if (t.size() > 100) goto out;
    } while (false);
  out:
    return len(a) < len(b);
  });
  return fib(n) + v[0].size();
}

int main() {
  std::vector<geo::P> p{{5}, {8}, {13}};
  Acc acc;
  std::vector<int> v{1, 5, 2, 7};
  std::variant<int, std::string, double> x = 3, y = std::string("s");
  std::vector<std::string> s{"abc", "d", "ef"};
  printf("%d\n", from_namespace(p));
  printf("%d\n", with_object(acc, v));
  printf("%d\n", with_constants(v));
  printf("%d\n", with_constants(v));
  printf("%d %d\n", overload_set(x, 1), overload_set(y, 1));
  printf("%d\n", as_pointers(1));
  printf("%d\n", hierarchy(v));
  printf("%d\n", nested(s, 9));
}
