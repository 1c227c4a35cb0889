"""`stagecraft check`, which compares the plain and the staged program."""

import json
import subprocess
import unittest

from support.commands import TOOL
from support.scenario import Scenario

# The file `in_first_stage` breaks the promise of static_: the first stage reads it, and then it is gone.
PROGRAM = """\
#include <cstdio>
#include <stagecraft/stage.h>
int take() { return std::remove("in_first_stage") == 0; }
STAGED int is_staged() { stage::static_<int> n = take(); return n; }
int main(int, char** argv) { BODY }
"""


class Check(Scenario):
    def check(self, body, *arguments, given=""):
        self.write("in_first_stage", "")
        self.write("a.cpp", PROGRAM.replace("BODY", body))
        done = subprocess.run([TOOL, "check", "a.cpp", *arguments], cwd=self.home, input=given, capture_output=True,
                              text=True, check=False)
        self.assertEqual(done.stderr, "")
        return done.returncode, done.stdout

    def test_both_get_the_same_flags_input_and_name(self):
        self.write("more.cpp", "int more() { return 3; }")
        entry = {"directory": str(self.home), "file": "a.cpp", "command": "c++ -DA=1 -c a.cpp"}
        self.write("build/compile_commands.json", json.dumps([entry]))
        status, said = self.check("""extern int more();
            int n = 0;
            while (std::getchar() == 'x') ++n;
            std::fprintf(stderr, "%s %s %d %d", argv[0], __FILE__, __builtin_LINE(), n);
            return A + B + more() + (n != 100000 && is_staged());""",
                                  "-p", "build", "--link", "more.cpp", "--", "-DB=2", given="x" * 100000)
        self.assertRegex(said, r"do the same.\n  plain:  \d\.\d+ s\n  staged: \d\.\d+ s\n")
        self.assertEqual(status, 0)

    def test_the_first_line_that_differs_is_shown(self):
        self.assertEqual(self.check('std::printf("same\\n%d\\n%d\\n", is_staged(), is_staged());'),
                         (1, "Standard output differs at line 2:\n  plain:  0\n  staged: 1\n"))

    def test_standard_error_and_the_status_count(self):
        self.assertEqual(self.check('if (is_staged()) return std::fputs("oh", stderr), 4;'),
                         (1, "Standard error differs at line 1:\n  plain:  (no more lines)\n"
                             "  staged: oh (no line break)\n"
                             "They end differently:\n  plain:  exit status 0\n  staged: exit status 4\n"))

    def test_a_program_that_differs_from_itself_is_named(self):
        self.write("once", "")
        status, said = self.check('return std::remove("once");')
        self.assertIn("Two runs of the plain program differ too", said)
        self.assertEqual(status, 1)

    def test_a_linked_c_file_is_c(self):
        self.write("word.c", """struct __attribute__((scalar_storage_order("big-endian"))) Word { unsigned value; };
int last_byte(const char* steps, int class) {
  struct Word word = {class};
  unsigned char bytes[4];
  __builtin_memcpy(bytes, (void*)&word, 4);
  for (class = bytes[3]; *steps; ++steps) class += *steps == '+' ? 1 : -1;
  return class;
}""")
        self.write("a.cpp", """#include <stagecraft/stage.h>
extern "C" int last_byte(const char*, int);
STAGED int entry(int x) { return last_byte("+-++", x); }
int main() { __builtin_printf("%d", entry(5)); }""")
        self.assertEqual(self.stagecraft("run", "a.cpp", "--link", "word.c"), "7")


if __name__ == "__main__":
    unittest.main()
