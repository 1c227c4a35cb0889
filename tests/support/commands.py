"""Where things are, and running commands that must succeed."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
TOOL = Path(os.environ.get("STAGECRAFT", ROOT / "build/bin/stagecraft")).resolve()
INCLUDE = f"-I{TOOL.parent.parent / 'include'}"

Words = Sequence[str | Path]


class Failure(AssertionError):
    """A test has found a fault."""


def attempt(command: Words, directory: Path | None = None, seconds: float = 600) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, cwd=directory, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              errors="surrogateescape", timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise Failure(f"no end after {seconds} s: {shlex.join(map(str, command))}") from None


def output_of(command: Words, directory: Path | None = None, seconds: float = 600) -> str:
    done = attempt(command, directory, seconds)
    if done.returncode != 0:
        said = (done.stderr + done.stdout[-2000:])[:6000].encode(errors="replace").decode()
        raise Failure(f"exit {done.returncode}: {shlex.join(map(str, command))}\n{said}")
    return done.stdout
