"""Staging by value from the command line, through CMake, and at run time."""

import json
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
STAGED long program(const stage::static_<std::vector<rm_instruction>>& code, long a) {
  return rm_run(code.data(), a, 5);
}
"""

SPECIALIZES = OPEN + """\
int main() {
  const double abc[] = {2, 3, 4};
  const double result = stage::specialize<formula>(std::string("a b * c +"))(abc);
  const std::vector<rm_instruction> code = {{RM_SET, 3, -1}, {RM_JUMP_IF_ZERO, 5, 0}, {RM_ADD, 2, 1}, {RM_ADD, 0, 3},
                                            {RM_JUMP, 1, 0}, {RM_RETURN, 2, 0}};
  std::printf("%g %lu %ld\\n", result, rpn_runs, stage::specialize<program>(code)(7));
}
"""


# The library has a macro and a header of its own.
SCALE = """\
#include <limit.h>
int scale(const char* steps, int x) {
  for (; *steps; ++steps) x = *steps == '*' ? x * FACTOR : x + LIMIT;
  return x;
}
"""

SCALED = """\
#include <cstdio>
#include <stagecraft/stage.h>
extern "C" int scale(const char* steps, int x);
STAGED int scaled(int x) { return scale("*+*", x); }
int main() { std::printf("%d\\n", scaled(1)); }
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

    def test_bound_code_turns_an_interpreter_into_a_loop(self):
        self.write("open.cpp", OPEN)
        code = [("SET", 3, -1), ("JUMP_IF_ZERO", 5, 0), ("ADD", 2, 1), ("ADD", 0, 3), ("JUMP", 1, 0), ("RETURN", 2, 0)]
        self.said("open.cpp", "--bind", "code=" + json.dumps([{"op": f"RM_{op}", "a": a, "b": b} for op, a, b in code]))
        compiled = self.read("out.cpp").partition("long program(long a)")[2]
        self.assertIn("+= 5", compiled)
        self.assertNotRegex(compiled, r"rm_run|switch|\[")

    def write_scale(self):
        self.write("lib/scale.c", SCALE)
        self.write("lib/private/limit.h", "#define LIMIT 40\n")
        self.write("scaled.cpp", SCALED)

    def test_a_linked_file_has_its_own_flags(self):
        self.write_scale()
        self.write("build/compile_commands.json", json.dumps([
            {"directory": str(self.home), "file": "scaled.cpp", "command": "g++ -DFACTOR=2 -c scaled.cpp"},
            {"directory": str(self.home / "lib"), "file": "scale.c",
             "command": "gcc -std=c99 -DFACTOR=7 -Iprivate -c scale.c"}]))
        self.said("scaled.cpp", "-p", "build", "--link", "lib/scale.c")
        self.assertEqual(self.printed_by("out.cpp"), "329\n")
        self.assertEqual(self.stagecraft("run", "scaled.cpp", "-p", "build", "--link", "lib/scale.c"), "329\n")

    def test_cmake_links_sources_and_specialize_compiles_an_interpreter(self):
        self.write_scale()
        self.write("open.cpp", SPECIALIZES)
        self.write("lib/CMakeLists.txt", """\
add_library(scale scale.c)
target_compile_definitions(scale PRIVATE FACTOR=7)
target_include_directories(scale PRIVATE private)
""")
        self.write("CMakeLists.txt", f"""\
cmake_minimum_required(VERSION 3.25)
project(Open C CXX)
set(CMAKE_CXX_STANDARD 20)
find_package(Stagecraft REQUIRED PATHS "{self.home / 'prefix'}")
add_executable(open open.cpp rpn.c)
stagecraft_stage(open LINK rpn.c lib/scale.c)
add_executable(scaled scaled.cpp)
stagecraft_stage(scaled LINK lib/scale.c)
add_subdirectory(lib)
""")
        self.command("cmake", "--install", TOOL.parent.parent, "--prefix", "prefix")
        self.command("cmake", "-S", ".", "-B", "build", "-G", "Ninja")
        self.command("cmake", "--build", "build", "--target", "open", "scaled")
        self.assertEqual(self.command(self.home / "build/scaled"), "329\n")
        self.assertEqual(self.command(self.home / "build/open"), "10 1 35\n")
        libraries = [path.read_bytes() for path in self.cache.rglob("*") if path.is_file()]
        loaded = [contents for contents in libraries if b"rpn_runs" in contents and b"\x7fELF" in contents]
        self.assertTrue(loaded)
        self.assertFalse([contents for contents in loaded if b"\0rpn_run\0" in contents])

    def test_a_pattern_for_std_regex_draws_the_warning(self):
        self.write("a.cpp", """#include <stagecraft/stage.h>
#include <regex>
STAGED bool is_ticket(const char* text) { return std::regex_match(text, std::regex("[A-Z]+-[0-9]+")); }""")
        self.assertIn("nothing in 'is_ticket' was specialized", self.refusal(1, "a.cpp", "-Werror"))


if __name__ == "__main__":
    unittest.main()
