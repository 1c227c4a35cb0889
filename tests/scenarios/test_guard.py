"""What the tool says when the guard stops the first stage, and when an entry grows large."""

import unittest

from support.commands import TOOL, attempt
from support.scenario import Scenario

PINNED_EFFECT = """\
#include <stagecraft/stage.h>
#include <cstdio>
#include <memory>
struct Close {
  void operator()(int* number) const { std::printf("%d\\n", *number), delete number; }
};
STAGED int f(int x) {
  stage::static_<std::unique_ptr<int, Close>> number(new int(3));
  number.reset(new int(4));
  return x * *number;
}
"""

DECIDED_BY_EFFECT = """\
#include <stagecraft/stage.h>
#include <unistd.h>
int width() { return isatty(1) ? 80 : 1000; }
STAGED int f(int x) {
  const int found = width();
  stage::static_<int> columns = found;
  return x * columns;
}
"""

LARGE = """\
#include <stagecraft/stage.h>
void show(int, int, int);
STAGED void f(int x) {
  for (stage::static_<unsigned> i = 0; i < 12000; ++i) show(x, i * i * i % 1000003, i * i % 10007);
}
"""


class Guard(Scenario):
    def test_an_effect_that_a_mark_holds_back_is_an_error(self):
        self.write("a.cpp", PINNED_EFFECT)
        for options in ((), ("--no-effect-predictor",)):
            said = self.refusal(1, "a.cpp", "-o", "out.cpp", *options)
            self.assertRegex(said, r"a\.cpp:\d+:\d+: error: .*static_")

    def test_the_notes_lead_to_the_effect(self):
        said = self.refusal(1, self.write("a.cpp", DECIDED_BY_EFFECT))
        self.assertRegex(said, r"(?s)a\.cpp:6:\d+: error: 'columns'.*a\.cpp:3:\d+: note: [^\n]*'isatty'")

    def test_a_large_entry_names_the_loop(self):
        self.write("a.cpp", LARGE)
        said = attempt([TOOL, "a.cpp", "-o", "out.cpp", "--roll=never"], self.home).stderr
        self.assertRegex(said, r"a\.cpp:4:\d+: warning: the entry 'f' has grown to")


if __name__ == "__main__":
    unittest.main()
