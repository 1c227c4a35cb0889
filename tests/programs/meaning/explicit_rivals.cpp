// An implicit conversion passes over explicit constructors, and written template arguments pass over plain functions.
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>

struct Source {
  int n;
};

struct Box {
  int n;
  Box(const Source& source) : n(source.n + 100) {}
  explicit Box(Source& source) : n(source.n + 200) {}
  explicit Box(Source&& source) : n(source.n + 300) {}
  int get(int x) const { return x + 1; }
  template <class T = int>
  int get(T x) const { return x + 2; }
};

struct Any {
  int n = 0;
  Any() = default;
  Any(const Any& other) : n(other.n + 1) {}
  template <class T>
  explicit Any(T&&) : n(50) {}
};

Box boxed(Source source) { return source; }

STAGED int early() {
  Source source{1};
  Box a = source;
  Box b = Source{2};
  Box c(source);
  Any any;
  Any copy = any;
  return a.n + 1000 * b.n + c.n + a.get<>(1) * a.get(10) + copy.n;
}

STAGED void late(int x, Any& any) {
  Source source{x};
  Box a = source;
  Box b = Source{x};
  Box row[] = {source, Box(source)};
  Any copy = any;
  std::printf("%d %d %d %d %d %d %d %d\n", a.n, b.n, row[0].n, row[1].n, a.get<>(x), a.get(x), a.get<long>(x), copy.n);
}

STAGED Box returned(Source& source) { return source; }

int main() {
  Any any;
  Source source{7};
  late(3, any);
  std::printf("%d %d\n", early(), returned(source).n);
}
