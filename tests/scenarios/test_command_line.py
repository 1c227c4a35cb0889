"""One file on the command line: its outputs, its errors, and what is left after them."""

import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support.commands import TOOL, attempt
from support.scenario import POWER, Scenario

ENDLESS = """\
#include <cstdio>
#include <stagecraft/stage.h>
#include <unistd.h>
int spin() {
  std::FILE* file = std::fopen("started", "w");
  std::fprintf(file, "%d\\n", getpid());
  std::fclose(file);
  for (volatile int turns = 0;;) turns = 1;
}
STAGED int f() { stage::static_<int> n = spin(); return n; }
"""


class Outputs(Scenario):
    def test_text_outside_the_bodies_is_kept_in_any_encoding(self):
        body = b"{ return power(x, 3); }"
        source = b"\xef\xbb\xbf// caf\xe9\r\n" + POWER.rstrip().encode().replace(b"\n", b"\r\n")
        self.stagecraft(self.write("dïr with space/a b.cpp", source), "-o", "out.cpp")
        staged = (self.home / "out.cpp").read_bytes()
        before, after = source.split(body)
        self.assertTrue(staged.startswith(before) and staged.endswith(after) and body not in staged)
        self.assertEqual(staged.count(b"\n"), staged.count(b"\r\n"))
        self.assertEqual(self.printed_by("out.cpp"), "64\n")

    def test_a_file_without_entries_is_copied(self):
        self.assertEqual(self.stagecraft(self.write("a.cpp", "int  x ;")), "int  x ;")

    def test_only_a_long_floating_table_is_aligned(self):
        source = self.write("a.cpp", """#include <stagecraft/stage.h>
STAGED ELEMENT at(int i) {
  ELEMENT squares[SIZE];
  for (int k = 0; k < SIZE; ++k) squares[k] = k * k;
  return squares[i];
}""")
        for element, size, is_aligned in [("double", 512, True), ("double", 511, False), ("long", 512, False)]:
            staged = self.stagecraft(source, "--", f"-DELEMENT={element}", f"-DSIZE={size}")
            self.assertEqual("alignas(64) static const" in staged, is_aligned, staged)

    def test_bodies_follow_the_users_style(self):
        self.write(".clang-format", "IndentWidth: 7\n")
        self.assertRegex(self.stagecraft(self.write("a.cpp", POWER)), r"\{\n {7}\S")

    def test_line_numbers_that_the_program_reads_are_kept(self):
        self.stagecraft(self.write("a.cpp", POWER.replace("cube(4)", "cube(__LINE__)")), "-o", "out.cpp")
        self.assertEqual(self.printed_by("out.cpp"), "125\n")

    def test_the_sources_own_line_directives_go_on_holding(self):
        self.write("a.cpp", """#include <stagecraft/stage.h>
#line 70 "grammar.y"
#if 0
#line 900 "skipped.y"
#endif
STAGED int f(int x) {
  return x + __LINE__;
}
int after_f = __LINE__;
STAGED int g(int x) {
#line 20 "scanner.l"
  return x;
}
int main() { __builtin_printf("%d %d %s:%d", f(0), after_f, __FILE__, __LINE__); }
""")
        for options in ([], ["--line-marks"]):
            self.assertEqual(self.stagecraft("run", "a.cpp", *options), "74 76 scanner.l:22")

    def test_line_marks_after_a_byte_order_mark_and_with_lone_carriage_returns(self):
        self.write("a.cpp", "\ufeff" + POWER.replace("cube(4)", "cube(__LINE__)").replace("\n", "\r"))
        self.assertEqual(self.stagecraft("run", "a.cpp", "--line-marks"), "125\n")

    def test_flags_from_a_file_as_an_editor_saves_it(self):
        self.write("a.cpp", POWER.replace("x, 3", "x, N"))
        wanted = self.stagecraft("a.cpp", "--", "-DN=2")
        for saved in ("  -DN=2 \r\n".encode("utf-8-sig"), "-DN=2\n".encode("utf-16")):
            self.assertEqual(self.stagecraft("a.cpp", "--flags-from", self.write("flags", saved)), wanted)
        self.assertIn("would overwrite", self.refusal(1, "a.cpp", "--flags-from", "flags", "-o", "flags"))
        self.assertIn("response file 'absent'", self.refusal(1, "a.cpp", "--", "@absent"))

    def test_closed_streams(self):
        self.write("a.cpp", POWER)
        self.command("sh", "-c", f"{TOOL} a.cpp -o out.cpp <&- >&- 2>&-")
        self.assertEqual(self.read("out.cpp"), self.stagecraft("a.cpp"))
        self.assertIn("cannot write the output", attempt(["sh", "-c", f"{TOOL} a.cpp >&-"], self.home).stderr)

    def test_line_marks_lead_a_debugger_to_the_source(self):
        self.write("a.cpp", POWER)
        self.stagecraft("a.cpp", "--line-marks", "-o", "out.cpp")
        self.assertRegex(self.command("objdump", "--dwarf=decodedline", self.build("-g", "out.cpp")), r"a\.cpp +5 ")
        self.assertEqual(self.command("./program"), "64\n")

    def test_run_gives_the_programs_output_and_status(self):
        done = attempt([TOOL, "run", self.write("a.cpp", POWER.replace("(4));", "(N)); return 9;")), "--", "-DN=2"])
        self.assertEqual((done.stdout, done.returncode), ("8\n", 9))

    def test_several_files_go_to_a_directory(self):
        self.stagecraft(self.write("a.cpp", POWER), self.write("sub/b.cpp", "int b;\n"), "-o", "out")
        self.assertEqual(self.printed_by("out/a.cpp", "out/b.cpp"), "64\n")

    def test_header_and_depfile(self):
        self.write("my types.h", "#pragma once\nstruct Pair { int a, b; };\n")
        self.write("scale$.txt", "3")
        self.write("a.cpp", """\
#include <cstdio>
#include <stagecraft/stage.h>
#include "my types.h"
int scale() { std::FILE* f = std::fopen("scale$.txt", "r"); int c = std::fgetc(f); std::fclose(f); return c - '0'; }
namespace n { STAGED int sum(Pair p) { stage::static_<int> k = scale(); return k * (p.a + p.b); } }
""")
        self.stagecraft("a.cpp", "-o", "out.cpp", "--header", "a.h", "--depfile", "a.d")
        self.write("main.cpp", '#include "a.h"\nint main() { std::printf("%d", n::sum({1, 2})); }\n')
        self.assertEqual(self.printed_by("main.cpp", "out.cpp"), "9")
        self.assertTrue(self.read("a.d").startswith("out.cpp a.h:"))
        self.assertIn("my\\ types.h", self.read("a.d"))
        self.assertIn("scale$$.txt", self.read("a.d"))

    def test_make_reads_a_depfile_with_a_found_library_and_odd_paths(self):
        body = "stage::static_<int> k = n(); return k"
        self.write("a=b/a.cpp", "int n();\n" + POWER.replace("return power(x, 3)", body))
        self.write("a=b/Makefile", f"out.cpp:\n\t{TOOL} a.cpp -o $@ --depfile a.d --link -L../c=d --link -ln\n"
                                   "-include a.d")
        for number in "12":
            self.command("g++", "-c", self.write("c=d/n.cpp", f"int n() {{ return {number}; }}"))
            self.command("ar", "rcs", "c=d/libn.a", "n.o")
            self.command("make", "-C", "a=b")
            self.command("make", "-qC", "a=b")
            self.assertIn(f"return {number};", self.read("a=b/out.cpp"))

    def test_source_text_in_the_report_stays_text(self):
        self.stagecraft(self.write("a.cpp", "// <script>alert(1)</script>\n" + POWER), "--report", "a.html")
        page = self.read("a.html")
        self.assertIn("&lt;script&gt;alert(1)", page)
        self.assertEqual(page.count("<script>"), 1)
        for part in ('<span class="first" title="', '<span class="second" title="', "data:image/svg+xml"):
            self.assertIn(part, page)


class Errors(Scenario):
    def test_wrong_command_lines(self):
        for arguments in ([], ["--frobnicate"], ["a.cpp", "--emit=pdf"], ["a.cpp", "-o"], ["a.cpp", "b.cpp"], ["."]):
            self.assertIn("error: ", self.refusal(2, *arguments))

    def test_missing_input_and_unwritable_output(self):
        self.assertIn("cannot read 'a.cpp'", self.refusal(1, "a.cpp"))
        self.assertIn("cannot write 'no/out.cpp'", self.refusal(1, self.write("a.cpp", "int x;"), "-o", "no/out.cpp"))

    def test_a_source_is_never_overwritten(self):
        self.write("a.h", "int y;")
        self.write("a.cpp", '#include "a.h"')
        (self.home / "link.cpp").symlink_to("a.cpp")
        for output in ("a.cpp", "link.cpp", "a.h"):
            self.assertIn("would overwrite", self.refusal(1, "a.cpp", "-o", output))

    def test_two_outputs_cannot_be_one_file(self):
        self.assertIn("two outputs", self.refusal(1, self.write("a.cpp", "int x;"), "-o", "out", "--header", "./out"))
        self.assertEqual(os.listdir(self.home), ["a.cpp"])

    def test_what_the_system_refuses_is_named(self):
        self.write("a.cpp", "//" + "long " * 20_000)
        for line, said in ((f"{TOOL} /dev/stdin < a.cpp", "/dev/stdin: error: a source must be a regular file"),
                           (f"ulimit -f 100; {TOOL} a.cpp -o out.cpp", "cannot write 'out.cpp': File too large"),
                           (f"TMPDIR=/absent {TOOL} a.cpp", "cannot write '/absent/stagecraft-")):
            done = attempt(["sh", "-c", line], self.home)
            self.assertEqual(done.returncode, 1)
            self.assertIn(said, done.stderr)

    def test_a_failed_run_leaves_earlier_output(self):
        self.write("out.cpp", "earlier")
        self.write("bad.cpp", "int x = y;\n")
        self.assertRegex(self.refusal(1, "bad.cpp", "-o", "out.cpp"),
                         r"bad.cpp:1:9: error: .*'y'\n    1 \| int x = y;\n      \|         \^\n")
        self.refusal(1, self.write("good.cpp", "int x;"), "-o", "out.cpp", "--header", "no/out.h")
        self.assertEqual(self.read("out.cpp"), "earlier")
        self.assertEqual(sorted(os.listdir(self.home)), ["bad.cpp", "good.cpp", "out.cpp"])

    def test_ctrl_c_leaves_nothing_behind(self):
        started = self.write("started", "")
        with subprocess.Popen([TOOL, self.write("a.cpp", ENDLESS), "-o", "out.cpp"], cwd=self.home,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as tool:
            while not started.read_text().endswith("\n") and tool.poll() is None:
                time.sleep(0.05)
            tool.send_signal(signal.SIGINT)
        self.assertEqual(tool.returncode, -signal.SIGINT)
        self.assertFalse(Path("/proc", started.read_text().strip()).exists())
        self.assertEqual(sorted(os.listdir(self.home)), ["a.cpp", "started"])


if __name__ == "__main__":
    unittest.main()
