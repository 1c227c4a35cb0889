"""The standard and the standard library are the build's."""

import unittest

from support.commands import attempt
from support.scenario import Scenario

CONTAINERS = """\
#include <stagecraft/stage.h>
#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <vector>
int count(const std::string& text, char c) { return static_cast<int>(std::count(text.begin(), text.end(), c)); }
STAGED long weigh(const int* counts, std::vector<std::string>& seen) {
  std::vector<std::string> words = {"one", "three", "eleven"};
  std::sort(words.begin(), words.end());
  std::map<std::string, int> vowels;
  for (const std::string& word : words) vowels[word] = count(word, 'e');
  std::vector<stage::dyn<long>> terms;
  for (const auto& entry : vowels) terms.push_back(counts[entry.second] * static_cast<long>(sizeof(std::string)));
  if (counts[0] > 0) seen.push_back(words[0] + std::to_string(counts[1]));
  return *std::max_element(terms.begin(), terms.end()) + __cplusplus;
}
int main() {
  const int counts[] = {1, 20, 300, 4000};
  std::vector<std::string> seen;
  const long weight = weigh(counts, seen);
  std::printf("%ld %s\\n", weight, seen[0].c_str());
}
"""


class Libraries(Scenario):
    def check(self, compiler, *flags):
        self.write("a.cpp", CONTAINERS)
        self.assertIn("do the same", self.stagecraft("check", "a.cpp", "--compiler", compiler, "--", *flags))

    def test_the_oldest_and_the_newest_standard(self):
        for standard in ("c++14", "c++23"):
            with self.subTest(standard):
                self.check("g++", f"-std={standard}")

    def test_libcxx(self):
        probe = ["clang++-19", "-stdlib=libc++", "-E", self.write("probe.cpp", "#include <version>\n")]
        if attempt(probe, self.home).returncode != 0:
            self.skipTest("libc++ is not installed")
        self.check("clang++-19", "-stdlib=libc++")


if __name__ == "__main__":
    unittest.main()
