"""Staging by value from the command line, through CMake, and at run time."""

import shutil
import unittest

from support.commands import ROOT, TOOL, attempt
from support.scenario import Scenario

OPEN = """\
#include <cstdio>
#include <stagecraft/stage.h>
#include <string>
#include <vector>
#include "register_machine.h"
#include "rpn.h"
STAGED double formula(const stage::static_<std::string>& text, const double* abc) { return rpn_run(text.c_str(), abc); }
STAGED long program(const stage::static_<std::vector<rm_instruction>>& code, long a) { return rm_run(code.data(), a, 5); }
"""

SPECIALIZES = OPEN + """\
int main() {
  const double abc[] = {2, 3, 4};
  const double result = stage::specialize<formula>(std::string("a b * c +"))(abc);
  const std::vector<rm_instruction> code = {{RM_MUL, 0, 1}, {RM_RETURN, 0, 0}};
  std::printf("%g %lu %ld\\n", result, rpn_runs, stage::specialize<program>(code)(7));
}
"""


class ByValue(Scenario):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/programs/libraries", self.home, dirs_exist_ok=True)

    def said(self, *arguments):
        done = attempt([TOOL, *arguments, "-o", "out.cpp"], self.home)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def test_explains_what_went_and_what_stayed(self):
        said = self.said("lasting_globals.cpp", "--link", "router.c", "--explain", "--depfile", "out.d")
        self.assertRegex(said, r"remark: 'to_stereo' is staged by value.*1 call unfolded")
        self.assertIn("router.c", self.read("out.d"))
        said = self.said("names_the_remedy.cpp", "--link", "picture.c", "--explain")
        self.assertRegex(said, r"picture.c:\d+:\d+: remark: 'pic_compile' cannot be unfolded, since it uses .*'steps'")

    def test_the_warning_has_a_name(self):
        self.assertIn("[-Wunspecialized]", self.said("warns_of_nothing.cpp"))
        self.assertEqual(self.said("warns_of_nothing.cpp", "-Wno-unspecialized"), "")
        self.assertIn("error: nothing in 'is_ticket'", self.refusal(1, "warns_of_nothing.cpp", "-Werror=unspecialized"))

    def test_it_can_be_turned_off(self):
        self.said("scratch_globals.cpp", "--link", "rpn.c", "--by-value=never")
        self.assertIn("return rpn_run(", self.read("out.cpp"))
        self.assertIn("--by-value=never", self.refusal(2, "scratch_globals.cpp", "--by-value=never", "--dyn", "a::b"))

    def test_a_mark_must_match(self):
        for option in ["--static", "--dyn", "--scratch"]:
            said = self.refusal(1, "scratch_globals.cpp", "--link", "rpn.c", option, "rpn_run::nothing")
            self.assertIn(f"error: {option} rpn_run::nothing matches nothing", said)

    def test_c_output_holds_the_library(self):
        self.stagecraft("varargs.cpp", "--link", "pack.c", "--emit=c", "-o", "out.c")
        self.assertNotIn("pack(", self.read("out.c"))
        self.command("gcc", "-std=c11", "-pedantic-errors", "-Wall", "-Werror", "-c", "out.c")

    def test_bound_values_reach_the_library(self):
        self.write("open.cpp", OPEN)
        self.said("open.cpp", "--link", "rpn.c", "--bind", 'text="a 7 *"',
                  "--bind", 'code=[{"op": "RM_MUL", "a": 0, "b": 1}, {"op": "RM_RETURN", "a": 0, "b": 0}]')
        self.assertRegex(self.read("out.cpp"), r"\+\+rpn_runs;[^}]*\* 7.0;")
        self.assertIn("return a * 5;", self.read("out.cpp"))

    def test_specialize_unfolds_a_linked_file(self):
        self.write("open.cpp", SPECIALIZES)
        self.write("CMakeLists.txt", f"""\
cmake_minimum_required(VERSION 3.25)
project(Open C CXX)
set(CMAKE_CXX_STANDARD 20)
find_package(Stagecraft REQUIRED PATHS "{self.home / 'prefix'}")
add_executable(open open.cpp rpn.c)
stagecraft_stage(open LINK rpn.c)
""")
        self.command("cmake", "--install", TOOL.parent.parent, "--prefix", "prefix")
        self.command("cmake", "-S", ".", "-B", "build", "-G", "Ninja")
        self.command("cmake", "--build", "build")
        self.assertEqual(self.command(self.home / "build/open"), "10 1 35\n")
        libraries = [path.read_bytes() for path in self.cache.rglob("*") if path.is_file()]
        loaded = [contents for contents in libraries if b"rpn_runs" in contents and b"\x7fELF" in contents]
        self.assertTrue(loaded)
        self.assertFalse([contents for contents in loaded if b"\0rpn_run\0" in contents])


if __name__ == "__main__":
    unittest.main()
