"""`stagecraft compile`, the compiler launcher."""

import os
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support.commands import INCLUDE, TOOL, attempt
from support.scenario import POWER, Scenario

# Only a staged build links, since nothing defines `seed` but the first stage's seed.c.
KERNEL = """\
#pragma once
#include <stagecraft/stage.h>
#include "beside.h"
extern "C" int seed();
STAGED inline int kernel(int x) {
  stage::static_<int> k = seed();
  return k * x + beside;
}
inline const char* kernel_file() { return __FILE__; }
"""
MAIN = """\
#include "../include/kernel.h"
#include "relay.h"
#define CHOSEN "local.h"
#include CHOSEN
#if !__has_include("local.h")
#error
#endif
extern "C" int printf(const char*, ...);
int main() {
  int unused;
  printf("%d %s %s %s %s:%d", kernel(2) + relay(), kernel_file(), beside_file, local_file, __FILE__, __LINE__);
}
"""
READER = """\
#include <cstdio>
#include <stagecraft/stage.h>
int digit() { std::FILE* f = std::fopen("my digit", "r"); int c = std::fgetc(f); std::fclose(f); return c - '0'; }
STAGED int scaled(int x) { stage::static_<int> k = digit(); return k * x; }
int main() { std::printf("%d", scaled(10)); }
"""


class Launcher(Scenario):
    def write_project(self):
        self.write("seed.c", "int seed(void) { return 100; }")
        self.write("include/kernel.h", KERNEL)
        self.write("include/beside.h", "constexpr int beside = 1;\nconstexpr const char* beside_file = __FILE__;\n")
        self.write("src/relay.h", "#include <kernel.h>\ninline int relay() { return kernel(3); }\n")
        self.write("src/local.h", "constexpr const char* local_file = __FILE__;\n")
        self.write("src/main.cpp", MAIN)
        # Each would be found by a copy that looked in the wrong place.
        self.write("include/local.h", "#error")
        self.write("src/beside.h", "#error")

    def files(self):
        return sorted(str(path.relative_to(self.home)) for path in self.home.rglob("*"))

    def script(self, name, text):
        path = self.write(name, "#!/bin/sh\n" + text)
        path.chmod(0o755)
        return path

    def test_entries_in_headers_and_the_names_of_files(self):
        self.write_project()
        for compiler in ("g++", "clang++-19"):
            with self.subTest(compiler):
                command = [compiler, "-Wall", "-g", "-MMD", "-MP", "-Iinclude", "-c", "src/main.cpp", "-o", "main.o"]
                plain = attempt([*command, INCLUDE], self.home)
                self.command("g++", "main.o", "-xc", "seed.c", "-o", "program")
                printed, files = self.command("./program"), self.files()
                named = {word for word in self.read("main.d").split() if "stagecraft" not in word}

                staged = attempt([TOOL, "compile", "--link", "seed.c", *command], self.home)
                self.assertEqual(staged.stderr.splitlines()[:3], plain.stderr.splitlines()[:3])
                self.assertEqual(self.files(), files)
                self.stagecraft("compile", "g++", "main.o", "-o", "program")
                self.assertEqual(self.command("./program"), printed)
                self.assertLessEqual({os.path.normpath(word) for word in named},
                                     {os.path.normpath(word) for word in self.read("main.d").split()})
                self.assertNotIn("main.o.stagecraft", self.read("main.d"))
                self.assertNotRegex(self.command("objdump", "--dwarf=info,rawline", "main.o"), r"o\.stagecraft|/\./")

    def test_a_forced_header_and_a_response_file_in_a_command_that_links(self):
        self.write_project()
        self.write("a.cc", "int main() { return kernel(0) != 1; }")
        self.write("words", "-include 'include/kernel.h' a.cc")
        self.stagecraft("compile", "--link=seed.c", "--keep-staged", "g++", "@words", "-o", "program")
        self.command("./program")
        self.assertIn("100", self.read("program.stagecraft/0/1/kernel.h"))

    def test_a_call_in_a_header_keeps_its_overload(self):
        self.write("a.h", """#include <stagecraft/stage.h>
int pick(long);
inline int twice(int x, stage::static_<int> n) { return n * pick(x); }
int pick(int);
STAGED inline int f(int x) { return twice(x, 2); }""")
        self.write("a.cpp", '#include "a.h"\nint pick(long) { return 1; }\nint pick(int) { return 5; }\n'
                            'int main() { __builtin_printf("%d", f(0)); }')
        self.stagecraft("compile", "g++", "a.cpp", "-o", "program")
        self.assertEqual(self.command("./program"), "2")

    def test_only_leaves_other_entries_alone(self):
        self.write_project()
        self.stagecraft("compile", "--only=seed.c", "g++", "-Iinclude", "-c", "src/main.cpp")
        self.assertIn("U seed", self.command("nm", "main.o"))

    def test_the_first_of_two_launchers_that_has_an_entry_stages_the_source(self):
        self.write_project()
        for outer in ("--only=seed.c", "--link=seed.c"):
            inner = "--link=seed.c" if "only" in outer else "--max-ops=1"
            self.stagecraft("compile", outer, TOOL, "compile", inner, "--", "g++", "-Iinclude", "-c", "src/main.cpp")
            self.assertNotIn("U seed", self.command("nm", "main.o"))

    def test_no_input_and_no_file_of_the_users_is_lost(self):
        self.write("a.cpp", POWER)
        self.assertIn("would overwrite an input", self.refusal(1, "compile", "g++", "a.cpp", "-o", "./a.cpp"))
        self.assertEqual(self.read("a.cpp"), POWER)
        self.write("b.cpp", '#include "b.d"\n' + POWER)
        self.write("b.d", "int table[] = {1};")
        self.assertIn("would overwrite an input", self.refusal(1, "compile", "g++", "-c", "b.cpp", "-MMD"))
        self.stagecraft("compile", "--keep-staged", "g++", "-c", "a.cpp")
        self.write("a.o.stagecraft/notes", "mine")
        self.stagecraft("compile", "g++", "-c", "a.cpp")
        self.assertEqual(os.listdir(self.home / "a.o.stagecraft"), ["notes"])

    def test_odd_outputs_and_a_c_file_that_is_compiled_as_cpp(self):
        self.write("feature%2Fx=1/a.c", POWER)
        self.stagecraft("compile", "g++", "-c", "feature%2Fx=1/a.c", "-MD", "-o", "feature%2Fx=1/50%.o")
        self.assertEqual(self.printed_by("feature%2Fx=1/50%.o"), "64\n")
        self.assertIn("stagecraft-translator", self.read("feature%2Fx=1/50%.d"))

    def test_a_command_without_entries_gives_the_same_bytes(self):
        for text in ("int f() { return 1; }", "// STAGED\nint f() { return 1; }"):
            self.write("a.cpp", text)
            # Neither flag could be followed in a file with an entry.
            for flags in ([], ["-funsigned-bitfields"], ["-m32"]):
                self.command("g++", "-g", *flags, "-c", "a.cpp", "-o", "plain.o")
                self.stagecraft("compile", "g++", "-g", *flags, "-c", "a.cpp")
                self.assertEqual((self.home / "a.o").read_bytes(), (self.home / "plain.o").read_bytes())
        self.assertEqual(self.stagecraft("compile", "g++", "--version"), self.command("g++", "--version"))
        self.write("a.cpp", POWER)
        self.assertRegex(self.refusal(1, "compile", "g++", "-funsigned-bitfields", "-c", "a.cpp"),
                         "a.cpp: error: '-funsigned-bitfields'")

    def test_make_builds_again_when_data_changes_and_ccache_gets_hits(self):
        self.write("a.cpp", READER)
        self.write("Makefile", "CXXFLAGS = -g -MMD\nprogram: a.o\n\t$(CXX) $^ -o $@\n-include a.d\n")
        os.environ["CCACHE_DIR"] = str(self.cache / "ccache")
        make = ["make", f"CXX={TOOL} compile ccache g++"]
        for digit in "343":
            self.write("my digit", digit)
            self.command(*make)
            self.command(*make, "-q")
            self.assertEqual(self.command("./program"), digit + "0")
        self.assertIn("cache_miss\t2\n", self.command("ccache", "--print-stats"))

    def test_meson(self):
        self.write("a.cpp", READER)
        self.write("build/my digit", "3")
        self.write("meson.build", "project('p', 'cpp')\nexecutable('program', 'a.cpp')\n")
        self.command("env", f"CXX={TOOL} compile g++", "meson", "setup", "build")
        self.command("ninja", "-C", "build")
        self.assertEqual(self.command("build/program"), "30")

    def test_the_compilers_end_is_passed_on_and_leaves_no_object(self):
        self.write("a.cpp", POWER)
        for ending, status in (("exit 7", 7), ("kill -TERM $$", -signal.SIGTERM)):
            compiler = self.script("cc", f'case "$*" in *-E*) exec g++ "$@";; esac\necho half > a.o\n{ending}\n')
            self.refusal(status, "compile", compiler, "-c", "a.cpp")
            self.assertEqual(self.files(), ["a.cpp", "cc"])
        self.assertIn("cannot run 'absent'", self.refusal(127, "compile", "absent", "--version"))

    def test_a_signal_ends_what_the_compiler_started(self):
        self.write("a.cpp", POWER)
        started = self.write("started", "")
        compiler = self.script("cc", 'case "$*" in *-E*) exec g++ "$@";; esac\nsleep 600 &\necho $! > started\nwait\n')
        for words in (["compile", compiler, "-c", "a.cpp"], ["run", "a.cpp", "--compiler", compiler]):
            started.write_text("")
            with subprocess.Popen([TOOL, *words], cwd=self.home) as tool:
                while not re.match(r"\d+\n", started.read_text()) and tool.poll() is None:
                    time.sleep(0.05)
                tool.terminate()
            self.assertEqual(tool.returncode, -signal.SIGTERM)
            self.assertFalse(Path("/proc", started.read_text().strip()).exists())
            self.assertEqual(self.files(), ["a.cpp", "cc", "started"])

    def test_what_names_the_source_is_as_in_the_plain_build(self):
        source = self.write("a.cpp", POWER.replace('"%d\\n", cube(4)', '"%s", __TIMESTAMP__'))
        os.utime(source, (1e9, 1e9))
        self.stagecraft("compile", "g++", "a.cpp", "-o", "staged")
        self.assertEqual(self.command(self.home / "staged"), self.printed_by("a.cpp"))
        self.assertIn("2001", self.command(self.home / "staged"))
        self.stagecraft("compile", "clang++-19", "-c", "a.cpp", "-MJ", "a.json")
        self.assertIn('"file": "a.cpp"', self.read("a.json"))

    def assert_same_as_plain(self, *command):
        self.command(*command, INCLUDE, "-o", "plain")
        self.stagecraft("compile", *command, "-o", "staged")
        self.assertEqual(self.command(self.home / "staged"), self.command(self.home / "plain"), command)

    def test_odd_names_and_columns_are_as_in_the_plain_build(self):
        self.write("k.h", """#pragma once
#include <stagecraft/stage.h>
#include <source_location>
STAGED inline int same(int x) { return x; } inline int column() { return std::source_location::current().column(); }
inline const char* header() { return __FILE__; }
""")
        self.write("v=1.cpp", '#include <cstdio>\n#include "k.h"\n'
                   'int main() { std::printf("%s %s %s %d", __FILE__, __BASE_FILE__, header(), column()); }')
        self.assert_same_as_plain("clang++-19", "-std=c++20", "./v=1.cpp")
        self.assert_same_as_plain("g++", "-std=c++20", "-include", "k.h", "v=1.cpp",
                                  "--write-dependencies", "-MFa.d")
        self.assertIn(" v=1.cpp", self.read("a.d"))

    def test_a_header_that_is_included_twice_keeps_both_of_its_meanings(self):
        self.write("t.h", "STAGED int shifted(int x) { return x + shift; }\n")
        self.write("a.cpp", """#include <stagecraft/stage.h>
#include <cstdio>
namespace one { constexpr int shift = 1;
#include "t.h"
}
namespace two { constexpr int shift = 2;
#include "t.h"
}
int main() { std::printf("%d %d", one::shifted(0), two::shifted(0)); }
""")
        self.assert_same_as_plain("g++", "a.cpp")
        self.assertIn("more than once", self.refusal(1, "compile", "-Werror=unstaged", "g++", "a.cpp"))

    def test_a_flag_that_goes_past_clangs_driver_is_refused(self):
        self.write("a.cpp", POWER)
        self.assertIn("-Xclang -DA=4", self.refusal(1, "compile", "clang++-19", "-c", "a.cpp", "-Xclang", "-DA=4"))

    def test_another_size_of_cache_lines_is_refused(self):
        self.write("a.cpp", POWER)
        for words in (["--param", "destructive-interference-size=32"], ["--param=constructive-interference-size=32"]):
            self.assertIn("interference-size", self.refusal(1, "compile", "g++", "-c", "a.cpp", *words))


if __name__ == "__main__":
    unittest.main()
