// Exceptions and lifetimes in the second stage, and try blocks that stay in the first.
#include <stagecraft/stage.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

using stage::dyn;
using stage::static_;

struct Tracer {
  explicit Tracer(int id) : id(id) { std::printf("+%d ", id); }
  Tracer(const Tracer& other) : id(other.id + 100) { std::printf("copy%d ", id); }
  Tracer(Tracer&& other) noexcept : id(std::exchange(other.id, 0)) { std::printf("move%d ", id); }
  ~Tracer() { std::printf("-%d ", id); }
  bool odd() const { return id % 2; }
  int id;
};

struct Failure {
  int code;
};

template <class F>
struct Finally {
  F action;
  ~Finally() { action(); }
};

Tracer make(static_<int> base, int x) { return Tracer(base + x); }
int consume(Tracer t, static_<int> k) { return t.id * k; }
void check(int x, static_<int> limit) {
  if (x > limit) throw Failure{x - limit};
}
int parse_or(const std::string& text, int otherwise) {
  try {
    return std::stoi(text);
  } catch (const std::invalid_argument&) {
    return otherwise;
  }
}
int guarded(const std::vector<int>& v, int i) {
  try {
    return v.at(i);
  } catch (const std::out_of_range&) {
    return -1;
  }
}

STAGED int temporaries(int x) {
  const Tracer& kept = make(10, x);
  if (Tracer(x).odd() && Tracer(2).id == 2) std::printf("odd ");
  const int used = consume(make(20, x), 2) + kept.id;
  for (int i = 0; i < x; ++i) {
    Tracer inner(i);
    if (i == 1) continue;
    if (inner.odd()) break;
  }
  Tracer pair[2] = {Tracer(7), Tracer(x)};
  return used + consume(kept, 1) + (x > 2 ? Tracer(30).id : pair[1].id);
}

STAGED Tracer returned(int x) {
  if (x == 0) return Tracer(-1);
  return make(5, x);
}

STAGED int throws(int x) {
  Tracer outer(1);
  check(x, 3);
  const int y = x != 2 ? x * 2 : throw std::runtime_error("two");
  return y + parse_or("oops", 4) + parse_or("12", 0) + guarded({1, 2}, x);
}

STAGED int guards(int x) {
  int steps = 0;
  {
    const auto count = [&] { steps += x; };
    Finally<decltype(count)> guard{count};
    if (x > 1) ++steps;
  }
  return steps;
}

int main() {
  for (int x = 0; x < 5; ++x) {
    std::printf("= %d\n", temporaries(x));
    std::printf("= %d %d\n", returned(x).id, guards(x));
    try {
      std::printf("= %d\n", throws(x));
    } catch (const Failure& failure) {
      std::printf("failure %d\n", failure.code);
    } catch (const std::exception& error) {
      std::printf("%s\n", error.what());
    }
  }
}
