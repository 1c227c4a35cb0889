"""An entry is read as the build's compiler reads it."""

import json
import os
import unittest

from support.commands import INCLUDE, attempt
from support.scenario import POWER, Scenario

MACROS = """\
#include <stagecraft/stage.h>
#include <climits>
#ifndef __has_feature
#define __has_feature(x) 0
#endif
#include <cstdio>
#define HAS(x) __has_builtin(x)
STAGED void describe() {
  std::printf("%d %ld %d\\n", __GNUC__, __cplusplus, INT_MAX);
#ifdef __clang__
  std::puts("clang");
#endif
#ifdef __OPTIMIZE__
  std::puts("optimized");
#endif
#ifdef __FAST_MATH__
  std::puts("fast");
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
  std::puts("sanitized");
#endif
#if HAS(__builtin_assume) && __has_builtin(__builtin_expect)
  std::puts("assume");
#endif
#if __GNUC_PREREQ(9, 0)
  std::puts("recent");
#endif
}
int main() { describe(); }
"""


class CompilerView(Scenario):
    def write_commands(self, *flags):
        commands = [{"directory": str(self.home), "file": "a.cpp", "command": f"g++ {each} -c a.cpp"} for each in flags]
        self.write("compile_commands.json", json.dumps(commands))

    def test_macros_are_the_compilers(self):
        self.write("a.cpp", MACROS)
        for compiler, *flags in (["g++", "-std=c++20", "-Ofast"], ["g++", "-std=gnu++23", "-fsanitize=address"],
                                 ["clang++-19", "-std=c++20", "-O1", "-fsanitize=address"]):
            with self.subTest(compiler=compiler, flags=flags):
                self.stagecraft("a.cpp", "-o", "out.cpp", "--compiler", compiler, "--", *flags)
                printed = []
                for source in ("a.cpp", "out.cpp"):
                    self.command(compiler, *flags, INCLUDE, source, "-o", "program")
                    printed.append(self.command("./program"))
                self.assertEqual(*printed)

    def write_entry(self, before, value):
        self.write("a.cpp", f'#include <stagecraft/stage.h>\n#include <cstdio>\n{before}\n'
                            f'STAGED long f(int x) {{ return x + {value}; }}\n'
                            'int main() { std::printf("%ld", f(0)); }\n')

    def launched(self, *command):
        self.stagecraft("compile", *command, "a.cpp", "-o", "program")
        return self.command("./program")

    def test_flags_that_the_command_does_not_show_are_followed(self):
        self.write_entry("enum Small { one };", "sizeof(Small)")
        self.write("short.specs", "*cc1plus:\n+ -fshort-enums\n\n")
        for compiler in ("g++", "clang++-19"):
            self.write("my-" + compiler, f'#!/bin/sh\nexec {compiler} -fshort-enums "$@"\n').chmod(0o755)
        for command in (["./my-g++"], ["./my-clang++-19"], ["g++", "-specs=short.specs"], ["g++", "--short-enums"]):
            self.assertEqual(self.launched(*command), "1", command)

    def test_a_library_of_isystem_has_the_compilers_macros(self):
        self.write("library/v.h", "#ifdef __clang__\n#define V 1\n#else\n#define V 2\n#endif\n")
        self.write_entry("#include <v.h>\n#define ONLY_HERE 10", "V * ONLY_HERE")
        self.assertEqual(self.launched("g++", "-isystem", "library", "-Wunused-macros", "-Werror"), "20")

    def test_the_length_of_a_functions_name_is_the_compilers(self):
        for value in ("sizeof __PRETTY_FUNCTION__", "sizeof(char[sizeof __PRETTY_FUNCTION__])"):
            self.write_entry("", value)
            self.assertEqual(self.launched("g++"), str(len("long int f(int)") + 1))

    def test_what_gcc_reads_otherwise_is_refused(self):
        self.write_entry("#define N 2\n#pragma pack(push, N)\nstruct A { char a; long b; };", "sizeof(A)")
        self.assertIn("a.cpp:4:", self.refusal(1, "compile", "g++", "-c", "a.cpp"))
        self.write_entry("", "V")
        self.write("v.h", "#define V 1\n")
        self.assertIn("by itself", self.refusal(1, "compile", "g++", "-c", "a.cpp", "-Wp,-include,v.h"))
        self.command("g++", "-xc++-header", "v.h", "-o", "v.h.gch")
        self.assertEqual(self.launched("g++", "-include", "v.h"), "1")
        os.utime(self.home / "v.h.gch", (1e9, 1e9))
        self.assertIn("v.h.gch", self.refusal(1, "compile", "g++", "-c", "a.cpp", "-include", "v.h"))

    def test_the_compilers_own_headers_are_found(self):
        self.write("a.cpp", "#include <quadmath.h>\n" + POWER.replace("x, 3", "x, FLT128_DIG / 11"))
        self.assertEqual(self.stagecraft("run", "a.cpp"), "64\n")

    def test_output_that_depends_on_the_standard_is_tied_to_it(self):
        self.stagecraft(self.write("a.cpp", POWER + 'auto text = u8"";\n'), "-o", "out.cpp")
        self.assertEqual(self.printed_by("out.cpp"), "64\n")
        self.assertIn("staged for -std=c++20", attempt(["g++", "-std=c++17", INCLUDE, "out.cpp"], self.home).stderr)

    def test_the_first_stage_has_the_literals_of_the_builds_standard(self):
        self.write("a.cpp", "int n(const char*) { return 2; }\nint n(bool) { return 3; }\n"
                            'int pick() { return n(u8""); }\n' + POWER.replace("x, 3", "x, pick()"))
        self.assertEqual(self.stagecraft("run", "a.cpp", "--", "-std=c++17"), "16\n")

    def test_the_first_stage_has_the_macros_of_the_builds_standard(self):
        tests = """
#if defined(__cpp_lib_span) || !__cpp_lib_string_view || __cplusplus > 201703
int pick() { return 3; }
#else
int pick() { return 2; }
#endif
""" + POWER.replace("x, 3", "x, pick()")
        self.write("a.cpp", "#include <version>" + tests)
        self.assertEqual(self.stagecraft("run", "a.cpp", "--", "-std=gnu++17"), "16\n")
        # In C++20 alone, this header includes <string_view>.
        self.write("a.cpp", "#include <ranges>" + tests)
        self.assertRegex(self.refusal(1, "a.cpp", "--", "-std=c++17"), r"a.cpp:2:1: error: .*-std=c\+\+20")

    def test_a_comparison_that_cpp20_would_change_is_refused(self):
        self.write("a.cpp", """#include <stagecraft/stage.h>
struct Any { operator int() const { return 1; } bool operator==(int) const { return true; } };
bool is_zero() { return 0 == Any(); }
STAGED int f(int x) { return x + is_zero(); }""")
        self.assertRegex(self.refusal(1, "a.cpp", "-Werror", "--", "-std=c++17"), r"a.cpp:3:\d+: .*-std=c\+\+20")

    def test_several_commands_must_stage_alike(self):
        self.write("a.cpp", POWER.replace("x, 3", "x, N"))
        (self.home / "link.cpp").symlink_to("a.cpp")
        self.write_commands("-DN=2", "-DN=2 -fPIC -DOTHER")
        self.stagecraft("link.cpp", "-p", ".", "-o", "out.cpp")
        self.assertEqual(self.printed_by("out.cpp"), "16\n")
        self.write_commands("-DN=2", "-DN=3")
        self.assertRegex(self.refusal(1, "a.cpp", "-p", "."), "(?s)stage it differently.*-DN=2.*-DN=3")

    def test_a_compiler_that_cannot_be_followed_is_named(self):
        self.write("a.cpp", POWER)
        self.assertIn("cannot find the compiler 'absent'", self.refusal(1, "a.cpp", "--compiler=absent"))
        self.assertRegex(self.refusal(1, "a.cpp", "--compiler=true"), "true' does not answer")
        self.write("cross", '#!/bin/sh\nexec clang++-19 --target=aarch64_be-linux-gnu "$@"\n').chmod(0o755)
        self.assertRegex(self.refusal(1, "a.cpp", "--compiler=./cross"), "cross' builds for a data model with big")

    def test_flags_that_only_clang_knows_need_no_compiler_named(self):
        self.write("a.cpp", POWER)
        self.assertEqual(self.stagecraft("a.cpp", "--", "-fconstexpr-steps=100000"), self.stagecraft("a.cpp"))


if __name__ == "__main__":
    unittest.main()
