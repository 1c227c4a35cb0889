// Unwinding ends the objects of a body, the youngest first, and no others. A result is built where it is returned.
#include <cstdio>
#include <exception>
#include <stagecraft/stage.h>
#include <stdexcept>
#include <string>

struct Noisy {
  int id;
  [[gnu::noinline]] explicit Noisy(int number) : id(number) { std::printf("make %d\n", id); }
  [[gnu::noinline]] Noisy(const Noisy& other) : id(other.id + 1000) { std::printf("copy %d\n", id); }
  [[gnu::noinline]] ~Noisy() { std::printf("end %d, %d in flight\n", id, std::uncaught_exceptions()); }
};

[[gnu::noinline]] int checked(int x) {
  std::printf("check %d\n", x);
  if (x % 3 == 0) throw std::range_error("a multiple of three, and too long for a small string");
  return x;
}

STAGED void scopes(int n) {
  const Noisy outer(1);
  for (int i = 0; i < n; ++i) {
    try {
      const Noisy first(10 + i);
      const std::string text(40, static_cast<char>('a' + checked(i + 1)));
      const Noisy second(20 + i);
      checked(i + 2);
      std::puts(text.c_str());
    } catch (const std::exception& error) {
      const Noisy third(30 + i);
      std::puts(error.what());
    }
  }
}

Noisy make(int x) {
  try {
    const Noisy helper(2);
    return Noisy(checked(x));
  } catch (const std::range_error&) {
    return Noisy(-1);
  }
}

STAGED Noisy returned(int x) {
  const Noisy outer(3);
  return make(x);
}

STAGED int outlives_its_body(int x) {
  try {
    const Noisy made = make(x);
    return checked(made.id + 1);
  } catch (...) {
    return -5;
  }
}

STAGED std::string described(int x) {
  try {
    return std::string(30, '-') + std::to_string(checked(x));
  } catch (const std::range_error& error) {
    return error.what();
  }
}

int main() {
  scopes(4);
  for (int x = 1; x <= 3; ++x) {
    std::printf("%d\n", returned(x).id);
    std::printf("%d\n", outlives_its_body(x));
    std::puts(described(x).c_str());
  }
}
