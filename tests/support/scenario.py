"""The base of the tests that use the tool as a user's shell or build would."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from support.commands import INCLUDE, TOOL, attempt, output_of

POWER = """\
#include <stagecraft/stage.h>
int power(int x, stage::static_<int> n) { return n == 0 ? 1 : x * power(x, n - 1); }
STAGED int cube(int x) { return power(x, 3); }
extern "C" int printf(const char*, ...);
int main() { printf("%d\\n", cube(4)); }
"""


class Scenario(unittest.TestCase):
    """Each test has a directory, a cache and a TMPDIR of its own, and must leave that TMPDIR empty."""

    def setUp(self) -> None:
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.home, self.temporary, self.cache = scratch / "home", scratch / "tmp", scratch / "cache"
        self.home.mkdir()
        self.temporary.mkdir()
        self.enterContext(mock.patch.dict(os.environ, TMPDIR=str(self.temporary), XDG_CACHE_HOME=str(self.cache)))

    def tearDown(self) -> None:
        self.assertEqual(list(self.temporary.iterdir()), [])

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def read(self, name: str) -> str:
        return (self.home / name).read_text()

    def command(self, *words: str | Path) -> str:
        return output_of(words, self.home)

    def stagecraft(self, *arguments: str | Path) -> str:
        return self.command(TOOL, *arguments)

    def refusal(self, status: int, *arguments: str | Path) -> str:
        done = attempt([TOOL, *arguments], self.home)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def build(self, *inputs: str | Path) -> Path:
        self.command("g++", "-std=c++20", INCLUDE, *inputs, "-o", "program")
        return self.home / "program"

    def printed_by(self, *inputs: str | Path) -> str:
        return self.command(self.build(*inputs))
