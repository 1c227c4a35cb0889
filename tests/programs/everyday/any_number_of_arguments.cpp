// An entry may take a pack of parameters, or `...`.
// lacks weighted: "weights"
// keeps total: "__builtin_va_arg"
#include <stagecraft/stage.h>

#include <cstdarg>
#include <cstdio>
#include <string>

const int weights[] = {3, 5, 7};

template <class... Numbers>
STAGED double by_pack(int start, Numbers... numbers) {
  int at = 0;
  return (start + ... + (numbers * weights[at++]));
}

STAGED std::size_t lengths(const auto&... texts) { return (texts.size() + ... + weights[0]); }

STAGED int total(int count, ...) {
  std::va_list numbers;
  va_start(numbers, count);
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += va_arg(numbers, int) * weights[1];
  va_end(numbers);
  return sum;
}

double next_weighted(std::va_list numbers, int which) { return va_arg(numbers, double) * weights[which]; }

STAGED double weighted(const char* format, ...) {
  std::va_list numbers;
  std::va_list again;
  va_start(numbers, format);
  va_copy(again, numbers);
  std::vprintf(format, again);
  const double result = next_weighted(numbers, 2);
  va_end(again);
  va_end(numbers);
  return result;
}

int main() {
  std::printf("%g %g %g\n", by_pack(1), by_pack(1, 2, 2.5), by_pack(1, 'a', 2L, 0.5F));
  std::printf("%zu %d\n", lengths(std::string("ab"), std::string("c")), total(3, 1, 2, 3));
  std::printf("%g\n", weighted("%g\n", 1.5));
}
