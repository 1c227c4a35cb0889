// A failed assert in an unfolded helper names that helper as the build's compiler does.
// expect first_of: calls.checked=0
#include <stagecraft/stage.h>

#include <cassert>
#include <cstdio>
#include <cstdlib>

extern "C" void __assert_fail(const char* condition, const char*, unsigned line,  // NOLINT
                              const char* function) noexcept {
  std::printf("%u: %s: %s\n", line, function, condition);
  std::exit(0);
}

template <class T, int Limit>
static T checked(const T* values, stage::static_<int> at) {
  std::puts(__PRETTY_FUNCTION__);
  assert(values[at] < Limit);
  return values[at];
}

STAGED long first_of(const long* values) { return checked<long, 10>(values, 0) + checked<long, 5>(values, 1); }

int main() {
  const long values[] = {1, 2, 7};
  std::printf("%ld\n", first_of(values));
  std::printf("%ld\n", first_of(values + 1));
}
