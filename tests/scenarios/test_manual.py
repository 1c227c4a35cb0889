"""Runs the `console` blocks of the manual, and follows its links."""

import os
import re
import shutil
import unittest

from support.commands import ROOT, TOOL
from support.scenario import Scenario

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("*/README.md"))]


def sessions(page):
    """Each command after a `$`, with the lines under it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, output = session.partition("\n")
            yield command, output


class Manual(Scenario):
    def test_commands_print_what_the_pages_show(self):
        shutil.copytree(ROOT / "examples", self.home / "examples")
        shutil.copytree(ROOT / "tests/programs", self.home / "tests/programs")
        shutil.copy(ROOT / ".clang-format", self.home)
        (self.home / "build").symlink_to(TOOL.parent.parent)
        os.environ["PATH"] = f"{TOOL.parent}:{os.environ['PATH']}"
        for page in PAGES:
            for command, shown in sessions(page):
                with self.subTest(page=page.name, command=command):
                    # A line of three dots stands for any lines. A command that shows an error has to fail.
                    negation = "! " if "error: " in shown else ""
                    printed = self.command("bash", "-o", "pipefail", "-c", f"{negation}{{ {command}; }} 2>&1")
                    self.assertRegex(printed, r"\A" + r"(.*\n)*".join(map(re.escape, shown.split("...\n"))) + r"\Z")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose):
                with self.subTest(page=page.name):
                    self.assertTrue((page.parent / target).exists(), target)


if __name__ == "__main__":
    unittest.main()
