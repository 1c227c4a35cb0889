// __PRETTY_FUNCTION__ is worded by the compiler of the build.
#include <stagecraft/stage.h>

#include <cstdio>
#include <string_view>

template <class T>
constexpr std::string_view signature() {
  return __PRETTY_FUNCTION__;
}

STAGED std::size_t describe(long x) {
  std::printf("%s %ld\n", __PRETTY_FUNCTION__, x);
  return signature<unsigned long>().size();
}

int main() { std::printf("%zu\n", describe(1)); }
