"""stage::specialize: staging an open entry while the program runs."""

import os
import shutil
import subprocess
import unittest

from support.commands import TOOL, attempt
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


THREADS = """\
#include <stagecraft/stage.h>
#include <sys/wait.h>
#include <unistd.h>
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>
STAGED int power(stage::static_<int> n, int x) { return n == 0 ? 1 : x * power(n - 1, x); }
int main() {
  std::atomic<int> sum = 0;
  std::vector<std::thread> threads;
  for (int i = 0; i < 16; ++i) threads.emplace_back([&] { sum += stage::specialize<power>(3)(2); });
  for (std::thread& thread : threads) thread.join();
  std::printf("%d | ", sum.load());

  const auto same = stage::specialize_async<power>(1);
  std::printf("%d %d ", same(27), same.is_done());
  std::fflush(stdout);
  if (fork() == 0) std::exit(0);
  wait(nullptr);
  std::fclose(std::fopen("called", "w"));
  same.wait();
  std::printf("%d | ", same.is_done() && same.failure() == nullptr ? same(27) : -1);

  const auto one = stage::specialize_async<power>(0);
  one.wait();
  std::printf("%d %s", one(5), one.failure() != nullptr ? one.failure() : "no failure");
}
"""

KERNELS = """\
#include <stagecraft/stage.h>
#include <cmath>
#include <cstdio>
#include <vector>
struct Point { double x; long count; };
STAGED Point evaluate(const stage::static_<std::vector<double>>& terms, Point at, bool& is_finite) {
  // A trade secret.
  stage::static_<double> first = terms.at(0);
  double sum = first;
  for (double term : terms) sum = sum * at.x + term;
  is_finite = std::isfinite(sum);
  return {std::pow(sum, at.x), at.count + static_cast<long>(terms.size())};
}
STAGED void show(stage::static_<int> width, int value) { std::printf("%*d|", width, value); }
int main(int, char** argv) {
  const std::vector<double> terms(std::atoi(argv[1]), 0.5);
  bool is_finite = false;
  const Point result = stage::specialize<evaluate>(terms)({0.25, 10}, is_finite);
  std::printf("%a %ld %d", result.x, result.count, is_finite);
  stage::specialize<show>(5)(42);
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

    def test_a_first_stage_is_compiled_with_the_program(self):
        self.build(self.write("a.cpp", KERNELS))
        expected = {count: self.run_with("absent", count) for count in ("3", "300000")}
        self.assertIn("trade secret", self.stagecraft("a.cpp", "--carry-source").split("stagecraft_recipe")[1])
        self.stagecraft(self.home / "a.cpp", "-o", "out.cpp")
        self.assertEqual(self.build("out.cpp", "-rdynamic").read_bytes().count(b"trade secret"), 0)
        (self.home / "a.cpp").unlink()
        for count, printed in expected.items():
            self.assertEqual(self.run_with(TOOL, count, "PATH=/nowhere"), printed)
        self.assertEqual(len(self.entries()), 3)
        failed = attempt(["env", f"STAGECRAFT={TOOL}", "./program", "0"], self.home)
        self.assertRegex(failed.stderr, r"\na.cpp:8:\d+: error: .*out_of_range")

    def test_a_helper_keeps_its_meaning_in_a_loaded_entry(self):
        self.write("a.cpp", """#include <stagecraft/stage.h>
int calls = 0;
int count(long);
int helper(int n, int x) { return n + count(x); }
int count(int);
STAGED int f(stage::static_<int> n, int x) { return helper(n, x) + count(x) + ++calls; }
int main() { __builtin_printf("%d", stage::specialize<f>(10)(0)); }""")
        self.write("b.cpp", "int count(long) { return 100; } int count(int) { return 2000; }")
        self.stagecraft("compile", "g++", "-std=c++20", "a.cpp", "b.cpp", "-rdynamic", "-o", "program")
        self.assertEqual(self.run_with(TOOL, ""), "2111")

    def test_values_from_run_time_keep_their_meaning(self):
        self.write("a.cpp", """#include <stagecraft/stage.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
STAGED double power(stage::static_<double> k, double x) { return pow(x, k); }
STAGED int digit(stage::static_<int> at, const char* text) { return isdigit(text[at]); }
STAGED const char* skip(stage::static_<const char*> text, char c) { return c == text[0] ? text + 1 : nullptr; }
STAGED bool starts(stage::static_<const char*> text, char c) { return c == text[0]; }
int main(int, char** argv) {
  const double two = atof(argv[1]);
  const auto square = stage::specialize<power>(two);
  int differing = 0;
  for (double x = 1.1; x < 3; x += 1e-5) differing += square(x) != pow(x, two);
  const char* text = argv[1];
  const auto skips = stage::specialize_async<skip>(text);
  skips.wait();
  printf("%d %d %d %d ", differing, stage::specialize<digit>(0)(text), stage::specialize<skip>(text)('2') == text + 1,
         stage::specialize<starts>(text)('2'));
  puts(skips.failure());
}""")
        self.stagecraft("compile", "g++", "-std=c++20", "-fno-builtin-exp", "a.cpp", "-o", "program")
        self.assertRegex(self.run_with(TOOL, "2"), r"^0 1 1 1 .*\na.cpp:7:\d+: warning: .*address of a copy")
        self.assertEqual(len(self.entries()), 3)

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

    def test_threads_share_the_work_and_need_not_wait(self):
        self.write("a.cpp", THREADS)
        self.assertEqual(self.printed_by("a.cpp"), "128 | 27 1 27 | 1 no failure")
        self.stagecraft("compile", "g++", "-std=c++20", "a.cpp", "-o", "program")
        # The third run of the tool fails. The second waits until the program has made its first call.
        counted = self.write("counted", f"""#!/bin/sh
echo run >> runs
[ $(wc -l < runs) = 2 ] && until [ -e called ]; do sleep 0.05; done
[ $(wc -l < runs) = 3 ] && echo no tool today && exit 1
exec '{TOOL}' "$@"
""")
        counted.chmod(0o755)
        (self.home / "called").unlink()
        printed = self.run_with(counted, "")
        self.assertRegex(printed, r"^128 \| 27 0 27 \| 1 .*cannot specialize ::power:\nno tool today")
        self.assertEqual(self.read("runs"), "run\n" * 3)


if __name__ == "__main__":
    unittest.main()
