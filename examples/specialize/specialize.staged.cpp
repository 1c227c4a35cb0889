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
constexpr char stagecraft_recipe[] =
    "version 31\n"
    "stagecraft 0.1.0 (Clang 19.1.7)\n"
    "argument 24\n"
    "<sources>/specialize.cpp\n"
    "argument 18\n"
    "--max-ops=10000000\n"
    "argument 21\n"
    "--max-variants=200000\n"
    "argument 19\n"
    "--timeout=60.000000\n"
    "argument 2\n"
    "--\n"
    "argument 10\n"
    "-std=c++20\n"
    "argument 17\n"
    "-ffp-contract=off\n"
    "file 14\n"
    "specialize.cpp\n"
    "contents 1199\n"
    "// Specializes a wildcard matcher at run time, for a pattern that the program reads only then. The first run compiles\n"
    "// and loads it, and later runs find it in the cache.\n"
    "#include <stagecraft/stage.h>\n"
    "\n"
    "#include <cstdio>\n"
    "#include <string>\n"
    "\n"
    "using stage::static_;\n"
    "\n"
    "/// `?` matches any one character, and `*` any run of them.\n"
    "STAGED bool matches(const static_<std::string>& pattern, const char* text) {\n"
    "  static_<std::size_t> at = 0;\n"
    "  static_<std::size_t> after_star = 0;\n"
    "  const char* retry = text;\n"
    "  while (at < pattern.size() || *text != '\\0') {\n"
    "    if (pattern[at] == '*') {\n"
    "      after_star = ++at;\n"
    "      retry = text;\n"
    "    } else if (at < pattern.size() && (pattern[at] == '?' ? *text != '\\0' : *text == pattern[at])) {\n"
    "      ++at;\n"
    "      ++text;\n"
    "    } else if (after_star != 0 && *retry != '\\0') {\n"
    "      at = after_star;\n"
    "      text = ++retry;\n"
    "    } else {\n"
    "      return false;\n"
    "    }\n"
    "  }\n"
    "  return true;\n"
    "}\n"
    "\n"
    "int main(int argc, char** argv) {\n"
    "  const std::string pattern = argc > 1 ? argv[1] : \"*.c??\";\n"
    "  const auto is_wanted = stage::specialize<matches>(pattern);\n"
    "  for (const char* name : {\"main.cpp\", \"main.c\", \"a.b.cxx\", \"README.md\", \".cpp\"})\n"
    "    if (is_wanted(name)) std::printf(\"%s\\n\", name);\n"
    "}\n"
    "\n";
const stage::specializing::OpenEntry stagecraft_open_entries[] = {
    {stage::specializing::stager_of<&::matches>, "::matches", {"pattern", ""},
     {stagecraft_recipe, sizeof stagecraft_recipe - 1}, STAGECRAFT_TOOL},
};
}  // namespace
