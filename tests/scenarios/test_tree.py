"""Mirroring a source tree."""

import json
import re
import shutil
import unittest

from support.scenario import POWER, Scenario

KERNEL = """\
#pragma once
#include "marks.h"
KERNEL int triangle(int x) {
  int sum = 0;
  for (stage::static_<int> i = 1; i <= STEPS; ++i) sum += x * i;
  return sum;
}
"""
MAIN = '#include <kernel.h>\nextern "C" int printf(const char*, ...);\nint main() { printf("%d", triangle(2)); }\n'


class Tree(Scenario):
    def files_of(self, tree):
        root = self.home / tree
        return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}

    def write_project(self):
        self.write("in/include/marks.h", "#pragma once\n#include <stagecraft/stage.h>\n#define KERNEL STAGED inline\n")
        self.write("in/include/kernel.h", KERNEL)
        self.write("in/src/main.cpp", MAIN)
        self.write("in/src/power.cpp", POWER)
        self.write("in/src/broken.cpp", "// STAGED in a comment\nthis is no C++\n")
        self.write("in/data.bin", bytes(range(256)))
        self.write("build/flags.rsp", "-DSTEPS=3 -I../in/include")
        self.write("build/pch.h", "")
        self.write("build/pch.h.gch", "a precompiled header of another compiler")
        command = "g++ @flags.rsp -Werror -Wlogical-op -fipa-pta -fconcepts-diagnostics-depth=2 -Winvalid-pch " \
                  "-include pch.h -MD -MF x.d -o x.o -c ../in/src/main.cpp"
        entry = {"directory": str(self.home / "build"), "file": "../in/src/main.cpp", "command": command}
        self.write("build/compile_commands.json", json.dumps([entry, entry]))

    def test_entries_are_staged_with_the_builds_flags_and_the_rest_is_copied(self):
        self.write_project()
        self.stagecraft("in", "-o", "out", "-p", "build", "-j", "2")
        before, after = self.files_of("in"), self.files_of("out")
        self.assertEqual(before.keys(), after.keys())
        changed = {name for name in before if before[name] != after[name]}
        self.assertEqual(changed, {"include/kernel.h", "src/power.cpp"})
        self.assertEqual(self.printed_by("out/src/main.cpp", "-Iout/include"), "12")

        with self.subTest("the bytes depend on neither -j nor the location, and the commands are found upward"):
            shutil.copytree(self.home / "in", self.home / "build/elsewhere/in")
            self.write("build/flags.rsp", "-DSTEPS=3")
            self.stagecraft("build/elsewhere/in", "-o", "other", "-j1")
            self.assertEqual(self.files_of("other"), after)

    def test_only_what_changed_is_written_again(self):
        self.write("in/n.h", "#define N 3\n")
        self.write("in/a.cpp", '#include "n.h"\n' + POWER.replace("x, 3", "x, N"))
        self.write("in/b.cpp", POWER)
        gone = self.write("in/gone.txt", "")

        def times():
            self.stagecraft("in", "-o", "out")
            return {path.name: path.stat().st_mtime_ns for path in (self.home / "out").iterdir()}

        first = times()
        self.assertEqual(times(), first)
        self.write("in/n.h", "#define N 2\n")
        gone.unlink()
        third = times()
        self.assertEqual({name for name in first if first[name] != third.get(name)}, {"a.cpp", "n.h", "gone.txt"})
        self.assertEqual(self.printed_by("out/a.cpp"), "16\n")

    def test_a_new_header_that_is_found_first_counts_as_a_change(self):
        self.write("in/a.cpp", "#include <n.h>\n" + POWER.replace("x, 3", "x, N"))
        for folder, number in (("second", 3), ("first", 2)):
            self.write(f"{folder}/n.h", f"#define N {number}\n")
            self.write("first/other.h", "")
            self.stagecraft("in", "-o", "out", "--", "-Ifirst", "-Isecond")
            self.assertEqual(self.printed_by("out/a.cpp", "-Ifirst", "-Isecond"), f"{4 ** number}\n")

    def test_the_users_files_in_the_mirror_are_kept(self):
        for name, text in (("a.cpp", POWER), ("edited", ""), ("gone", ""), ("folder/file", "")):
            self.write(f"in/{name}", text)
        self.stagecraft("in", "-o", "out")
        (self.home / "in/gone").unlink()
        self.write("in/new", "")
        own = ["a.cpp", "edited", "gone", "new"]
        for name in own:
            self.write(f"out/{name}", "mine")
        shutil.rmtree(self.home / "out/folder")
        (self.home / "out/folder").symlink_to(self.write("elsewhere/other", "").parent)
        said = self.refusal(1, "in", "-o", "out")
        self.assertEqual(sorted(re.findall(r"out/(\S+): error: the tool did not write", said)),
                         ["a.cpp", "edited", "folder", "new"])
        self.assertEqual([self.read(f"out/{name}") for name in own], ["mine"] * len(own))
        self.assertEqual(list(self.files_of("elsewhere")), ["other"])

    def test_the_mirror_follows_folders_and_links(self):
        for folder in ("gone", "file", "link"):
            self.write(f"in/{folder}/inner/text", "")
        self.write("outside.h", "outside")
        self.stagecraft("in", "-o", "deep/out")
        for folder in ("gone", "file", "link"):
            shutil.rmtree(self.home / "in" / folder)
        self.write("in/file", "now a file")
        (self.home / "in/link").symlink_to("../outside.h")
        self.stagecraft("in", "-o", "deep/out")
        self.assertEqual({path.name: path.read_text() for path in (self.home / "deep/out").iterdir()},
                         {"file": "now a file", "link": "outside"})

    def test_every_failure_is_reported(self):
        for name in "ac":
            self.write(f"in/{name}.cpp", POWER.replace("x, 3", "x, x"))
        self.write("in/b.cpp", POWER)
        said = self.refusal(1, "in", "-o", "out")
        for part in ("a.cpp:", "c.cpp:", "2 of 3 files"):
            self.assertIn(part, said)
        self.assertEqual(list(self.files_of("out")), ["b.cpp"])

    def test_an_output_in_or_around_the_input_is_refused(self):
        self.write("in/a.txt", "")
        for output in ("in", "in/", "in/out", "."):
            self.refusal(1, "in", "-o", output)
        self.assertEqual([path.name for path in self.home.rglob("*")], ["in", "a.txt"])


if __name__ == "__main__":
    unittest.main()
