// Unions, enums, bit-fields, member pointers, bases and arrays, as second-stage data.
#include <stagecraft/stage.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

using stage::dyn;

enum Colour { Red, Green = 5, Blue };
enum class Level : std::int8_t { Low = -1, High = 1 };

union Bits {
  float real;
  std::uint32_t whole;
};

struct Flags {
  unsigned small : 3;
  int delta : 5;
  bool on : 1;
  Colour colour : 4;
};

struct Base {
  int id = 7;
  int hidden = 1;
  int twice() const { return 2 * id; }
};
struct Extra {
  double weight = 0.5;
};
struct Derived : Extra, Base {
  int hidden = 2;
  int scaled(int by) { return id *= by; }
};

struct Never;
struct Holder {
  Never* never;
  struct {
    short a, b;
  } pair;
  int grid[2][3];
  char name[8];
};

struct View {
  int& target;
  const int& bias;
};

int add(int a, int b) { return a + b; }
int subtract(int a, int b) { return a - b; }
int noisy(int a, int b) { return std::printf("(%d %d)", a, b); }

STAGED std::uint32_t pun(float x) {
  Bits bits{.real = x};
  bits.whole ^= 0x80000000u;
  std::uint32_t copy;
  std::memcpy(&copy, &x, sizeof copy);
  return bits.whole + copy / 3 + __builtin_bit_cast(std::uint32_t, 1.0f);
}

STAGED int flags(Flags* f, int n) {
  f->small += n;
  f->delta /= -2;
  f->small /= n - 5;
  f->on = n & 2;
  f->colour = n > 2 ? Blue : Green;
  Flags local = {7, -3, true, Red};
  local.small += n;
  return (f->small - 9 < 0) + local.small++ + local.delta * 10 + f->colour;
}

STAGED int enums(Colour colour, Level level) {
  enum { Offset = 100 };
  enum class Local { A, B };
  const Local local = colour == Red ? Local::A : Local::B;
  switch (level) {
    case Level::Low:
      return colour + Offset;
    case Level::High:
      return local == Local::B && level > Level::Low ? -colour : static_cast<int>(level);
  }
  return 0;
}

STAGED int members(Derived& d, int Base::*field, int (Derived::*method)(int), bool which) {
  int Base::*const other = which ? &Base::id : &Base::hidden;
  d.*field += 1;
  Base& base = d;
  const Base* pointer = which ? &d : nullptr;
  Derived fresh;
  fresh.id += d.hidden;
  const Base sliced = fresh;
  return (d.*method)(3) + d.*other + base.hidden * 100 + d.Base::hidden + d.twice() + (pointer ? pointer->id : -1) +
         static_cast<Derived&>(base).hidden + sliced.id;
}

STAGED int functions(int which, int (*given)(int, int), int x) {
  int (*const table[])(int, int) = {add, subtract, noisy};
  int (*chosen)(int, int) = which == 0 ? add : given;
  int (*known)(int, int) = subtract;
  int (*lambda)(int, int) = [](int a, int b) { return a * b; };
  int total = table[which](x, 2);
  total += chosen(x, 3);
  total += table[2](1, 1);
  const std::vector<int (*)(int, int)> chain = {add, subtract};
  for (const auto step : chain) total = step(total, x);
  return total + known(x, 4) + known(9, 4) + (*given)(1, 1) + lambda(x, x);
}

STAGED int arrays(Holder holder, int i) {
  int local[2][3] = {{i, 2}, {4, 5, i}};
  int zeros[40] = {};
  char text[8] = "abc";
  zeros[i] = 9;
  text[i] = 'x';
  int* row = local[i % 2];
  const int (&alias)[3] = holder.grid[1];
  Holder copy = holder;
  copy.pair.b += copy.name[i];
  return row[2] + alias[i] + zeros[1] + text[1] + copy.pair.b + (holder.never == nullptr) + "hello"[i] + (&row[2] - row);
}

STAGED int references(int x) {
  int a = 1, b = 2;
  int& chosen = x > 0 ? a : b;
  chosen += 10;
  (x > 1 ? a : b) = x;
  const int bias = 4;
  View view{a, bias};
  view.target += x + view.bias;
  volatile int seen = x;
  seen = seen + 1;
  int* pointers[] = {&a, &b};
  int** deep = &pointers[x & 1];
  **deep *= 3;
  return a * 100 + b + seen;
}

int main() {
  std::printf("%x\n", pun(2.5f));
  for (int n = 0; n < 4; ++n) {
    Flags f = {5, -9, false, Red};
    const int result = flags(&f, n);
    std::printf("%d %u %d %d\n", result, f.small, f.delta, f.on);
  }
  for (Colour colour : {Red, Blue}) std::printf("%d %d\n", enums(colour, Level::Low), enums(colour, Level::High));
  for (bool which : {false, true}) {
    Derived d;
    std::printf("%d\n", members(d, &Base::hidden, &Derived::scaled, which));
  }
  for (int i = 0; i < 3; ++i) {
    std::printf("%d\n", functions(i, subtract, 8));
    std::printf("%d %d\n", arrays({nullptr, {1, 2}, {{1, 2, 3}, {4, 5, 6}}, "name"}, i), references(i));
  }
}
