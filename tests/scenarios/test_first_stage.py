"""The first stage and its surroundings: what it observes, and the limits that it runs under."""

import os
import time
import unittest
from unittest import mock

from support.commands import TOOL
from support.scenario import POWER, Scenario

SOURCE = """\
#include <dirent.h>
#include <stagecraft/stage.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
int count(const char* path) {
  int n = 0;
  for (DIR* folder = opendir(path); readdir(folder);) ++n;
  return n;
}
STAGED int f() {
  stage::static_<int> n = VALUE;
  return n;
}
"""


class FirstStage(Scenario):
    def write_source(self, value):
        return self.write("in/a.cpp", SOURCE.replace("VALUE", value))

    def test_a_missing_file_and_a_listed_folder_are_dependencies(self):
        self.write_source('count("listed") + 10 * !access("a/b/c", F_OK) + 100 * !!fopen("d/e", "r")')
        self.write("Makefile", f"out.cpp:\n\t{TOOL} in/a.cpp -o $@ --depfile a.d\n-include a.d\n")
        self.write("a/other", "")
        self.write("d/other", "")
        for name, value in (("listed/one", 3), ("listed/two", 4), ("a/b/c", 14), ("d/e", 114)):
            time.sleep(0.02)  # For the clock of the file system.
            self.write(name, "")
            self.command("make")
            self.command("make", "-q")
            self.stagecraft("in", "-o", "mirror")
            for output in ("out.cpp", "mirror/a.cpp"):
                self.assertIn(f"return {value};", self.read(output))

    def test_an_unchanged_first_stage_is_not_run_again(self):
        def runs_after(steps, start="1", top=""):
            self.write("a.cpp", top + f"""#include <stagecraft/stage.h>
unsigned stir(unsigned x) {{ for (int i = 0; i < {steps}; ++i) x = x * 3 % 1000003; return x; }}
STAGED unsigned f() {{ stage::static_<unsigned> n = stir({start}); return n; }}""")
            printed = self.stagecraft("a.cpp")
            return printed, {run.stat().st_ino for run in (self.cache / "stagecraft/runs").iterdir()}

        steps = 200_000_000
        first, known = runs_after(steps)
        self.assertIn(f"return {pow(3, steps, 1000003)}", first)
        self.assertEqual(len(known), 1)
        top = "int unrelated() { return 1; }\n"
        self.assertEqual(runs_after(steps, top=top), (top + first, known))
        self.assertIn(f"return {pow(3, steps + 1, 1000003)}", runs_after(steps + 1)[0])
        for start in (1, 2):
            with mock.patch.dict(os.environ, START=str(start)):
                printed, _ = runs_after(steps, 'atoi(getenv("START"))')
            self.assertIn(f"return {start * pow(3, steps, 1000003) % 1000003}", printed)

    def test_a_timeout_in_a_wait_is_an_error(self):
        self.assertRegex(self.refusal(1, self.write_source("sleep(1000)"), "--timeout=0.2"), r"a.cpp:13:.*--timeout")

    def test_mapped_memory_counts_against_the_limit(self):
        mapping = "mmap(0, 600 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)"
        released = f"munmap({mapping}, 600 << 20)"
        self.assertIn("return 0;", self.stagecraft(self.write_source(f"{released} + {released}")))
        self.assertIn("limit of 1 GiB", self.refusal(1, self.write_source(f"{mapping} == malloc(600 << 20)")))

    def test_two_gibibytes_of_address_space_are_enough(self):
        self.write("a.cpp", POWER)
        self.assertEqual(self.command("sh", "-c", f"ulimit -v {2 << 20} && {TOOL} run a.cpp"), "64\n")


if __name__ == "__main__":
    unittest.main()
