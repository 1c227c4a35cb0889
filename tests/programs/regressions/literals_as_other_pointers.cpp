// A string literal reaches the second stage as bytes, and as the `char*` of old C.
#include <stagecraft/stage.h>

#include <cstdio>
#include <cstring>

[[gnu::noinline]] int first_of(char* text) { return *text; }

STAGED int greet(const char* name) {
  std::fwrite("hi\0there\n", 1, 9, stdout);
  const auto* bytes = reinterpret_cast<const unsigned char*>("abc");
  return std::memcmp(name, "world", 5) + bytes[name[0] % 3] + first_of(const_cast<char*>("old"));
}

// expect known: calls=0
STAGED int known(int x) { return std::memcmp("abc", "abc", 3) == 0 ? x : -x; }

int main() { std::printf("%d %d\n", greet("world"), known(2)); }
