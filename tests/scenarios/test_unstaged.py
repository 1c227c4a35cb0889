"""Entries that cannot be staged, and the options for warnings."""

import unittest

from support.commands import TOOL, attempt
from support.scenario import Scenario

JUMPS = """\
#include <csetjmp>
#include <cstdio>
#include <stagecraft/stage.h>
std::jmp_buf back;
STAGED int jumps(int x) { if (setjmp(back)) return x; std::longjmp(back, 1); }
STAGED int sums(int x) { for (int i = 0; i < 3; ++i) x += i; return x; }
int main() { std::printf("%d %d\\n", jumps(4), sums(4)); }
"""

# The fault is in a helper that only one of the entries needs to unfold.
THROUGH_HELPER = """\
#include <cstdio>
#include <stagecraft/stage.h>
struct Pair { stage::dyn<int> a; int b; };
int sum(Pair p) { asm goto("" :::: out); p.b = 2; out: return p.a + p.b; }
STAGED int first(int x) { return sum(Pair{x, 1}); }
STAGED int second(int x) { for (int i = 0; i < 3; ++i) x += i; return x; }
int main() { std::printf("%d %d\\n", first(4), second(4)); }
"""


class Unstaged(Scenario):
    def staged(self, source, *options):
        self.write("k.cpp", source)
        done = attempt([TOOL, "k.cpp", "-o", "out.cpp", *options], self.home)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def test_only_the_entry_at_fault_stays_as_written(self):
        said = self.staged(JUMPS, "--header", "k.h")
        self.assertRegex(said, r"k.cpp:5:\d+: warning: 'jumps' is not staged.*\[-Wunstaged\]")
        self.assertNotIn("'sums'", said)
        self.assertIn(JUMPS.splitlines()[4], self.read("out.cpp"))
        self.assertNotIn("for (", self.read("out.cpp"))
        self.assertIn("int jumps(int x);", self.read("k.h"))
        self.assertEqual(self.printed_by("out.cpp"), "4 7\n")

    def test_a_fault_in_a_helper_is_traced_to_its_entry(self):
        said = self.staged(THROUGH_HELPER)
        self.assertRegex(said, r"(?s)warning: 'first' is not staged.*k.cpp:4:\d+: note: asm goto")
        self.assertNotIn("'second'", said)
        self.assertEqual(self.printed_by("out.cpp"), "6 7\n")

    def test_a_static_or_another_output_makes_it_an_error(self):
        self.write("k.cpp", JUMPS.replace("{ if (setjmp", "{ stage::static_<int> one = 1; if (one && setjmp"))
        self.assertRegex(self.refusal(1, "k.cpp"), r"k.cpp:5:\d+: error: setjmp")
        self.write("k.cpp", JUMPS)
        self.assertRegex(self.refusal(1, "k.cpp", "--emit=c"), r"k.cpp:5:\d+: error: setjmp")

    def test_options_for_warnings(self):
        self.assertEqual(self.staged(JUMPS, "-Wno-unstaged", "-Werror"), "")
        self.assertIn("warning", self.staged(JUMPS, "-Werror", "-Wno-error=unstaged"))
        self.assertIn("warning", self.staged(JUMPS, "-Werror=growth"))
        for option in ["-Werror", "-Werror=unstaged"]:
            self.assertIn("error: 'jumps' is not staged", self.refusal(1, "k.cpp", option, "-o", "refused.cpp"))
        self.assertFalse((self.home / "refused.cpp").exists())
        self.assertIn("unknown option", self.refusal(2, "k.cpp", "-Wno-such"))

    def test_a_template_in_a_header_serves_each_file(self):
        self.write("p.h", "#include <stagecraft/stage.h>\n"
                          "template <int N> STAGED int power(int x) {\n"
                          "  int r = 1;\n  for (int i = 0; i < N; ++i) r *= x;\n  return r;\n}\n")
        self.write("a.cpp", '#include "p.h"\nint cube(int x) { return power<3>(x); }\n')
        self.write("b.cpp", '#include <cstdio>\n#include "p.h"\nint cube(int);\n'
                            'int main() { std::printf("%d %d\\n", cube(2), power<5>(2)); }\n')
        self.stagecraft("compile", "-Werror", "g++", "-std=c++17", "-Wall", "-Werror", "a.cpp", "b.cpp",
                        "-o", "program")
        self.assertEqual(self.command(self.home / "program"), "8 32\n")


if __name__ == "__main__":
    unittest.main()
