#!/usr/bin/env python3
"""Checks that each example's generated files are current, and that its second stages behave as its plain build.

An example is examples/NAME/NAME.cpp. Beside it stand NAME.stage1.cpp, NAME.staged.cpp, and a file for each of its
comments of the form `// output FILE: OPTIONS`.
"""

import argparse
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from support.commands import ROOT, Failure
from support.program import Program


def generate(example: Program) -> list[Path]:
    name = example.path.stem
    outputs = [(f"{name}.staged.cpp", ""), (f"{name}.stage1.cpp", "--emit=stage1"),
               *re.findall(r"^// output (\S+): (.*)$", example.text, re.MULTILINE)]
    return [example.translate(example.scratch / file, shlex.split(options)) for file, options in outputs]


def as_kept(file: Path) -> bytes:
    """A recipe holds machine code, which no two builds of the tool need agree on."""
    recipe = rb'(stagecraft_recipe\[\] =)(\n    ".*")+;'
    return re.sub(recipe, rb'\1 "...";  // Left out of this copy.', file.read_bytes())


def check(example: Program) -> None:
    plain = example.plain_output()
    generated = generate(example)
    example.check_shape(generated[0])
    for file in generated:
        if file.name.endswith(".staged.cpp"):
            example.check_staged(file, plain)
        elif file.suffix == ".c" and example.words("standalone"):
            example.check_c(file, plain)
        kept = example.path.parent / file.name
        if not kept.exists() or kept.read_bytes() != as_kept(file):
            raise Failure(f"{kept} is not current: run ./bootstrap examples {example.path.stem}")


def update(example: Program) -> None:
    for file in generate(example):
        (example.path.parent / file.name).write_bytes(as_kept(file))


def succeeds(action: Callable[[Program], None], name: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            action(Program(ROOT / "examples" / name / f"{name}.cpp", Path(scratch)))
        except Failure as failure:
            print(f"FAIL {name}: {failure}", flush=True)
            return False
    print(f"ok   {name}", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--update", action="store_true", help="write the generated files again")
    parser.add_argument("-j", type=int, default=os.cpu_count())
    options = parser.parse_args()
    every = sorted(source.stem for source in ROOT.glob("examples/*/*.cpp") if source.stem == source.parent.name)
    with ThreadPoolExecutor(options.j) as pool:
        results = list(pool.map(partial(succeeds, update if options.update else check), options.names or every))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
