// Staging by value keeps cleanups, aliasing, layouts and the ABI of the entry.
// flags: --by-value=always -Wno-unspecialized
// cxxflags: -O2
// expect scaled: loops=0 calls=0
// expect ring: loops=1 calls=0
// expect freed_quietly: loops=0 calls=1
#include <complex>
#include <cstdio>
#include <cstring>
#include <stagecraft/stage.h>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

[[gnu::weak]] int checked(int x) { return x == 2 ? throw std::runtime_error("two") : x; }
[[gnu::weak]] void keep(long long* place, int* other) { *place += *other; }

struct Guard {
  int* count;
  ~Guard() { ++*count; }
};
STAGED int guarded(int x, int* count) {
  const Guard guard{count};
  return checked(x);
}
STAGED int freed_quietly(int x) {
  const std::vector<int> weights = {3, 4, 5};
  return checked(x * weights[1] - 2) + weights[2];
}

struct Pair { int a, b; };
struct Mixed { float x, y; char tag; };
struct Large { double v[3]; Pair pair; };
enum class Side : short { left = -1, right = 1 };
STAGED Pair scaled(Pair p, Side side, bool twice) { return {p.b * static_cast<int>(side), twice ? 2 * p.a : p.a}; }
STAGED Mixed turned(Mixed m, std::complex<float> z) { return {m.y + z.real(), m.x * z.imag(), m.tag}; }
STAGED Large grown(Large l, std::string_view text) {
  l.v[1] += static_cast<double>(text.size());
  l.pair.b = text[0];
  return l;
}

STAGED long long escapes(int x) {
  long long total = 5;
  int step = x;
  keep(&total, &step);
  step = 7;
  keep(&total, &step);
  return total;
}

struct Header { int kind; float size; };
struct Payload { float first; int second; };
STAGED int reinterpreted(Header* header, Payload* payload) {
  payload->second = 1;
  reinterpret_cast<Payload*>(header + 1)->second = 2;
  return payload->second;
}

struct Ring { int taps, at; float weights[2], history[4]; };
STAGED float ring(const float* in, int n) {
  Ring r = {2, 0, {0.25f, 0.75f}, {}};
  float sum = 0;
  for (int i = 0; i < n; ++i) {
    r.history[r.at++ & 3] = in[i];
    for (int t = 0; t < r.taps; ++t) sum += r.weights[t] * r.history[(r.at - 1 - t) & 3];
  }
  return sum;
}

STAGED unsigned punned(float x, const unsigned char* bytes) {
  unsigned bits, word;
  std::memcpy(&bits, &x, sizeof bits);
  std::memcpy(&word, bytes + 1, sizeof word);
  return bits ^ word;
}

STAGED std::size_t measured(int x) {
  std::string text = "a text that is too long to lie within the string";
  text += x > 1 ? "!" : "??";
  return text.size() + text.find('g');
}

int main() {
  int count = 0;
  for (int x = 0; x < 4; ++x) {
    try {
      std::printf("%d ", guarded(x, &count));
      std::printf("%d ", freed_quietly(x));
    } catch (const std::exception& error) {
      std::printf("%s ", error.what());
    }
    const Pair p = scaled({x, 9}, x % 2 ? Side::left : Side::right, x > 1);
    const Mixed m = turned({1.5f, 2.5f, 'k'}, {0.5f, static_cast<float>(x)});
    const Large l = grown({{1, 2, 3}, {x, x}}, "text");
    struct { Header header; Payload payload; } packet = {};
    const float in[] = {1, 2, 4, 8, 16, 32, 64};
    const unsigned char bytes[] = {1, 2, 3, 4, 5};
    std::printf("%d: %d %d, %g %g %c, %g %d %d, %lld %d %g %x %zu\n", count, p.a, p.b, m.x, m.y, m.tag, l.v[1], l.pair.a,
                l.pair.b, escapes(x), reinterpreted(&packet.header, &packet.payload), ring(in, 2 * x),
                punned(in[x], bytes), measured(x));
  }
}
