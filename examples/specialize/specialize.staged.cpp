// Specializes a wildcard matcher at run time, for a pattern that the program reads only then. The first run compiles
// and loads it, and later runs find it in the cache.
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>

using stage::static_;

/// `?` matches any one character, and `*` any run of them.
STAGED bool matches(const static_<std::string>& pattern, const char* text) {
  static_<std::size_t> at = 0;
  static_<std::size_t> after_star = 0;
  const char* retry = text;
  while (at < pattern.size() || *text != '\0') {
    if (pattern[at] == '*') {
      after_star = ++at;
      retry = text;
    } else if (at < pattern.size() && (pattern[at] == '?' ? *text != '\0' : *text == pattern[at])) {
      ++at;
      ++text;
    } else if (after_star != 0 && *retry != '\0') {
      at = after_star;
      text = ++retry;
    } else {
      return false;
    }
  }
  return true;
}

int main(int argc, char** argv) {
  const std::string pattern = argc > 1 ? argv[1] : "*.c??";
  const auto is_wanted = stage::specialize<matches>(pattern);
  for (const char* name : {"main.cpp", "main.c", "a.b.cxx", "README.md", ".cpp"})
    if (is_wanted(name)) std::printf("%s\n", name);
}

// What stage::specialize needs to stage this file's open entries at run time.
#include <stagecraft/specialize/host.h>
namespace {
constexpr char stagecraft_recipe[] = "...";  // Left out of this copy.
const stage::specializing::OpenEntry stagecraft_open_entries[] = {
    {stage::specializing::stager_of<&::matches>, "::matches", {"pattern", ""},
     {stagecraft_recipe, sizeof stagecraft_recipe - 1}, STAGECRAFT_TOOL},
};
}  // namespace
