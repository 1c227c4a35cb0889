"""stage::specialize: staging an open entry while the program runs."""

import os
import shutil
import subprocess
import unittest

from support.commands import TOOL
from support.scenario import Scenario

HEADER = """\
#pragma once
enum class Step { add, multiply };
struct Plan { Step steps[2]; double by; const char* name; };
"""
SOURCE = """\
#include <stagecraft/stage.h>
#include <cstdio>
#include <exception>
#include <plan.h>
struct Announcer { Announcer() { std::printf("start "); } } announcer;
int calls = 0;
static int hidden = 0;

STAGED double follow(double x, const stage::static_<Plan>& plan) {
  ++calls;
  if (plan.by < 0) ++hidden;
  for (Step step : plan.steps) x = step == Step::add ? x + plan.by : x * plan.by;
  for (int i = 0; plan.name[i] != 0; ++i) x += 100;
  return x;
}

int main(int, char** argv) {
  try {
    const auto followed = stage::specialize<follow>(Plan{{Step::add, Step::multiply}, std::atof(argv[1]), "\\");"});
    const double result = followed(1);
    std::printf("%g %d", result, calls);
  } catch (const std::exception& error) {
    std::printf("caught %s", error.what());
  }
}
"""


class Specialize(Scenario):
    def run_with(self, tool, value, *settings):
        return self.command("env", f"STAGECRAFT={tool}", *settings, "./program", value)

    def entries(self):
        return list((self.cache / "stagecraft/specialized").iterdir())

    def test_a_program_specializes_itself(self):
        self.write("project/include/plan.h", HEADER)
        self.write("project/src/a.cpp", SOURCE)
        self.build("project/src/a.cpp", "-Iproject/include")
        self.assertEqual(self.run_with("absent", "2"), "start 306 1")
        self.stagecraft(self.home / "project/src/a.cpp", "-o", "out.cpp", "--", f"-I{self.home}/project/include")
        self.assertNotIn(str(self.home), self.read("out.cpp"))
        self.build("out.cpp", "-Iproject/include", "-rdynamic")
        self.assertNotRegex(self.command("ldd", "program"), "clang|LLVM")
        shutil.rmtree(self.home / "project")

        with self.subTest("without the tool it throws, and goes on"):
            self.assertRegex(self.run_with("absent", "2"), "^start caught .*cannot run absent")
        with self.subTest("two processes at once; the globals are the program's, and are initialized once"):
            racers = [subprocess.Popen(["./program", "2"], cwd=self.home, stdout=subprocess.PIPE, text=True,
                                       env={**os.environ, "STAGECRAFT": str(TOOL)}) for _ in range(2)]
            self.assertEqual([racer.communicate()[0] for racer in racers], ["start 306 1"] * 2)
        with self.subTest("the cache is private, and serves without the tool"):
            self.assertEqual(self.run_with("absent", "2"), "start 306 1")
            self.assertEqual(self.entries()[0].parent.stat().st_mode & 0o77, 0)
        with self.subTest("a damaged entry is rebuilt"):
            [entry] = self.entries()
            whole = entry.read_bytes()
            entry.write_bytes(whole[:-3000] + bytes(3000))
            self.assertEqual(self.run_with(TOOL, "2"), "start 306 1")
            self.assertEqual(self.run_with("absent", "2"), "start 306 1")
        with self.subTest("the cache is bounded"):
            self.assertEqual(self.run_with(TOOL, "3", f"STAGECRAFT_CACHE_BYTES={len(whole) * 3 // 2}"), "start 312 1")
            self.assertEqual(len(self.entries()), 1)
        with self.subTest("its bound may have a unit"):
            self.assertEqual(self.run_with(TOOL, "2", "STAGECRAFT_CACHE_BYTES=1G"), "start 306 1")
            self.assertEqual(len(self.entries()), 2)
            self.assertRegex(self.run_with(TOOL, "2", "STAGECRAFT_CACHE_BYTES=much"), "caught .*not 'much'")
        with self.subTest("a variable that the program cannot share is refused"):
            self.assertRegex(self.run_with(TOOL, "-1"), "caught .*\n.*a.cpp: error: .*'hidden'")

    def test_the_cache_knows_when_a_library_has_changed(self):
        self.write("a.cpp", """#include <stagecraft/stage.h>
int offset();
STAGED int add(stage::static_<int> n, int x) { stage::static_<int> k = offset(); return n + k + x; }
int main() { __builtin_printf("%d", stage::specialize<add>(10)(100)); }""")
        library = self.home / "liboffset.so"
        for offset in "12":
            self.command("g++", "-shared", self.write("b.cpp", f"int offset() {{ return {offset}; }}"), "-o", library)
            if offset == "1":
                self.stagecraft("compile", "--link", library, "g++", "-std=c++20", "a.cpp", library, "-o", "program")
            self.assertEqual(self.run_with(TOOL, ""), "11" + offset)


if __name__ == "__main__":
    unittest.main()
