// Branches on characters are hard to predict, so these matchers have none. Each pattern gets the form that suits it.
// expect is_time: loops=0 calls=0
// expect has_time: loops=2 branches=0 calls=0
// expect is_address: loops=1 branches=0 calls=0
// expect has_keyword: loops=1 branches=0 calls=0
#include <cstdio>
#include <string>

#include "matcher.h"

constexpr const char* time_of_day = "[0-2][0-9]:[0-5][0-9]";

STAGED bool is_time(const Byte* text, std::size_t size) { return matches(time_of_day, Extent::whole, text, size); }

STAGED bool has_time(const Byte* text, std::size_t size) { return matches(time_of_day, Extent::part, text, size); }

STAGED bool is_address(const Byte* text, std::size_t size) {
  return matches("[a-z0-9._]+@[a-z0-9]+\\.[a-z]+", Extent::whole, text, size);
}

STAGED bool has_keyword(const Byte* text, std::size_t size) {
  return matches("while|else|if", Extent::part, text, size);
}

int main() {
  for (const std::string text :
       {"", "12:30", "12:70", "at 09:15", "by 23:59 if not", "7:5", "a.b@example.org", "a@b", "meanwhile"}) {
    const auto* bytes = reinterpret_cast<const Byte*>(text.data());
    std::printf("%d %d %d %d '%s'\n", is_time(bytes, text.size()), has_time(bytes, text.size()),
                is_address(bytes, text.size()), has_keyword(bytes, text.size()), text.c_str());
  }
}
