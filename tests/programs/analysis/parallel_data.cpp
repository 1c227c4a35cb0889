// Fields, members, private temporaries and reductions.
// flags: --parallel
// expect drift: omp=1
// expect chase: omp=0
// expect brighten: omp.0=1
// expect scratch: omp.0=1
// expect stale_scratch: omp=0
// expect extremes: omp=1
// expect count_even: omp=1
// expect running_total: omp=0
// expect last_seen: omp=0
// expect histogram: omp=0
// expect byte_index: omp=0
// expect flags: omp=0
// expect find: omp=0
// expect two_passes: omp=2
#include <algorithm>
#include <cstdio>
#include <stagecraft/stage.h>
#include <vector>
using stage::dyn;

struct Particle {
  double position;
  double speed;
};
struct Image {
  int* pixels;
  int width;
  int height;
};
struct Flags {
  unsigned mine : 4;
  unsigned next : 4;
};

STAGED void drift(Particle* p, int n) {
  for (int i = 0; i < n - 1; ++i) p[i].position += p[i + 1].speed;
}
STAGED void chase(Particle* p, int n) {
  for (int i = 1; i < n; ++i) p[i].position = p[i - 1].position / 2 + p[i].speed;
}
STAGED void brighten(const Image& image) {
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x) image.pixels[y * image.width + x] += y;
}
STAGED void scratch(int* a, int n) {
  for (int i = 0; i < n; ++i) {
    int powers[4];
    for (dyn<int> k = 0; k < 4; ++k) powers[k] = (a[i] & 255) << k;
    a[i] = powers[a[i] & 3] + powers[i & 3];
  }
}
STAGED void stale_scratch(int* a, int n) {
  int recent[4] = {};
  for (int i = 0; i < n; ++i) {
    recent[i & 3] = a[i];
    a[i] = recent[a[i] & 3];
  }
}
STAGED long extremes(const int* a, int n) {
  int low = 1000, high = -1000;
  long sum = 0;
  for (int i = 0; i < n; ++i) {
    low = std::min(low, a[i]);
    if (a[i] > high) high = a[i];
    sum -= a[i];
  }
  return sum + high * 7 - low;
}
STAGED int count_even(const int* a, int n) {
  int count = 0;
  for (int i = 0; i != n; ++i)
    if (a[i] % 2 == 0) ++count;
  return count;
}
STAGED void running_total(int* a, int n) {
  int total = 0;
  for (int i = 0; i < n; ++i) a[i] = total += a[i] & 3;
}
STAGED int last_seen(const int* a, int n) {
  int last = -1;
  for (int i = 0; i < n; ++i)
    if (a[i] % 5 == 0) last = i;
  return last;
}
STAGED void histogram(const int* __restrict a, int* __restrict bins, int n) {
  for (int i = 0; i < n; ++i) ++bins[a[i] & 15];
}
STAGED void byte_index(int* a, int n) {
  for (int i = 0; i < n; ++i) a[static_cast<unsigned char>(i)] = i;
}
STAGED void flags(Flags* f, int n) {
  for (int i = 0; i < n - 1; ++i) f[i].mine = i, f[i + 1].next = i;
}
STAGED int find(const int* a, int n) {
  for (int i = 0; i < n; ++i)
    if (a[i] % 1000 == 999) return i;
  return -1;
}
STAGED void two_passes(int* a, int n) {
  unsigned mask = 0;
  for (int i = 0; i < n - 1; ++i) mask ^= a[i];
  for (int i = 0; i < n - 1; ++i) a[i] ^= mask & 63;
}

int main() {
  for (const int n : {0, 5, 120000}) {
    std::vector<Particle> p(n + 1, {1, 0.25});
    std::vector<int> a(n + 256), bins(16);
    std::vector<Flags> f(n + 1);
    for (int i = 0; i < n; ++i) a[i] = i % 1013 - 40;
    drift(p.data(), n);
    chase(p.data(), n);
    brighten({a.data(), n / 300, 300});
    scratch(a.data(), n);
    stale_scratch(a.data(), n);
    std::printf("%ld %d %d ", extremes(a.data(), n), count_even(a.data(), n), last_seen(a.data(), n));
    histogram(a.data(), bins.data(), n);
    running_total(a.data(), n);
    byte_index(a.data(), n);
    flags(f.data(), n);
    two_passes(a.data(), n);
    unsigned hash = 0;
    for (const int value : a) hash = hash * 31 + value;
    std::printf("%a %d %d %d %u\n", p[n / 2].position, bins[3], f[n / 2].next, find(a.data(), n), hash);
  }
}
