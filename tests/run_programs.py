#!/usr/bin/env python3
"""Stages annotated programs, and checks each against its plain build and its directives."""

import argparse
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.commands import ROOT, Failure
from support.program import Program


def passes(path: Path, extra_flags: list[str]) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            Program(path, Path(scratch), extra_flags).check()
        except Failure as failure:
            print(f"FAIL {path}: {failure}", flush=True)
            return False
    print(f"ok   {path}", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", type=Path, default=[ROOT / "tests/programs"], help="files or folders")
    parser.add_argument("--extra", default="", help="more options for the tool; turns the programs' own counts off")
    parser.add_argument("-j", type=int, default=1, help="programs at once")
    options = parser.parse_args()
    paths = [path for place in options.places for path in (sorted(place.rglob("*.cpp")) if place.is_dir() else [place])]
    with ThreadPoolExecutor(options.j) as pool:
        results = list(pool.map(lambda path: passes(path, shlex.split(options.extra)), paths))
    print(f"{sum(results)} of {len(results)} programs passed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
