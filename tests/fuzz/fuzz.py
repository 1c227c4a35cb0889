#!/usr/bin/env python3
"""Differential fuzzing: random programs must print the same, plain and staged.

    fuzz.py mixed --count 1000         programs that mix the stages
    fuzz.py lifetimes --count 1000     objects with destructors, across loops and early exits
    fuzz.py csmith --count 1000        Csmith's programs, with every function staged
    fuzz.py effects --count 1000       effects that hide behind hooks, and addresses that callees keep
    fuzz.py expressions --count 1000   operators, casts and braces on all arithmetic types
    fuzz.py categories --count 1000    copies, moves, temporaries and overloads on references
    fuzz.py exceptions --count 1000    handlers, rethrows, guards and noexcept
    fuzz.py c --count 1000             entries that are emitted as C
    fuzz.py libraries --count 1000     unmarked interpreters and context structs, half of them in a C file
    fuzz.py reduce FILE                shrinks a case that was kept

A run fails if a program is wrong, crashes or hangs the tool, or gives output that does not compile, or if more than
one in a hundred is refused.
"""

import argparse
import math
import os
import random
import shlex
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

import c_programs
import category_programs
import csmith_programs
import effect_programs
import exception_programs
import expression_programs
import library_programs
import lifetime_programs
import mixed_programs
from harness import COMPILERS, Case, Harness, Outcomes, Verdict
from reducer import reduce


@dataclass(frozen=True)
class Fuzzer:
    prelude: str
    generate: Callable[[int], str]
    batch: int = 100


FUZZERS = {"mixed": Fuzzer(mixed_programs.PRELUDE, mixed_programs.generate),
           "lifetimes": Fuzzer(lifetime_programs.PRELUDE, lifetime_programs.generate),
           "csmith": Fuzzer(csmith_programs.PRELUDE, csmith_programs.generate, batch=50),
           "effects": Fuzzer(effect_programs.PRELUDE, effect_programs.generate),
           "expressions": Fuzzer(expression_programs.PRELUDE, expression_programs.generate),
           "categories": Fuzzer(category_programs.PRELUDE, category_programs.generate),
           "exceptions": Fuzzer(exception_programs.PRELUDE, exception_programs.generate),
           "c": Fuzzer(c_programs.PRELUDE, c_programs.generate),
           "libraries": Fuzzer(library_programs.PRELUDE, library_programs.generate, batch=20)}


def draw_directives(seed: int, compiler: str | None) -> str:
    draws = random.Random(f"flags {seed}")
    control = draws.choice(["structured", "structured", "sese", "goto"])
    passes = draws.choice(["--roll=auto", "--roll=never", "--parallel"])
    flags = f"--verify -Werror=unstaged --control={control} {passes}"
    return f"// flags: {flags}\n// compiler: {compiler or draws.choice(COMPILERS)}\n"


def report(case: Case, outcomes: Outcomes, options: argparse.Namespace) -> None:
    for seed, outcome in sorted(outcomes.items()):
        if outcome.verdict is Verdict.SKIPPED:
            print(f"seed {seed} is skipped: {outcome.detail}", flush=True)
        elif outcome.verdict is not Verdict.SAME:
            kept = options.keep / f"{options.command}_{seed}_{outcome.verdict.value}.cpp"
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(case.only([seed]).source())
            print(f"{kept}: {outcome.detail}", flush=True)


def fuzz(harnesses: list[Harness], options: argparse.Namespace) -> bool:
    """Each harness judges one file at a time."""
    fuzzer = FUZZERS[options.command]
    batch = options.batch or fuzzer.batch
    deadline = time.monotonic() + options.seconds
    end = options.seed + options.count
    idle: SimpleQueue[Harness] = SimpleQueue()
    for harness in harnesses:
        idle.put(harness)

    def judge_file(first: int) -> tuple[Case, Outcomes] | None:
        if first != options.seed and time.monotonic() > deadline:
            return None
        programs = {seed: fuzzer.generate(seed) for seed in range(first, min(first + batch, end))}
        case = Case(draw_directives(first, options.compiler) + fuzzer.prelude, programs)
        harness = idle.get()
        try:
            return case, harness.judge(case)
        finally:
            idle.put(harness)

    tally: Counter[Verdict] = Counter()
    with ThreadPoolExecutor(len(harnesses)) as pool:
        for case, outcomes in filter(None, pool.map(judge_file, range(options.seed, end, batch))):
            report(case, outcomes, options)
            tally.update(outcome.verdict for outcome in outcomes.values())
            if sys.stderr.isatty():
                print(f"{tally.total()} of {options.count}", end="\r", file=sys.stderr)
    print(f"{options.command}, seeds {options.seed} to {options.seed + tally.total() - 1}:",
          ", ".join(f"{tally[verdict]} {verdict.value}" for verdict in Verdict),
          f"({sum(os.times()[:4]):.0f} s of CPU)")
    judged = tally.total() - tally[Verdict.SKIPPED]
    return judged > 0 and tally[Verdict.SAME] + min(tally[Verdict.REFUSED], judged // 100) == judged


def reduce_file(harness: Harness, file: Path, seconds: float) -> bool:
    case = Case.parse(file.read_text())
    verdicts = [outcome.verdict for outcome in harness.judge(case).values()]
    if len(verdicts) != 1 or verdicts[0] in (Verdict.SAME, Verdict.SKIPPED):
        print(f"{file} is not one program that shows a fault", file=sys.stderr)
        return False
    reduced = file.with_suffix(".reduced.cpp")
    reduced.write_text(reduce(harness, case, seconds).source())
    print(reduced)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=[*FUZZERS, "reduce"])
    parser.add_argument("file", nargs="?", type=Path, help="the case to reduce")
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--batch", type=int, help="programs in each file; each fuzzer has its default")
    parser.add_argument("--jobs", type=int, default=1, help="files at once")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"), help="the folder for failing cases")
    parser.add_argument("--seconds", type=float, default=math.inf, help="start nothing new after this long")
    parser.add_argument("--tool", type=Path, default=Path("build/bin/stagecraft"))
    parser.add_argument("--compiler", help=f"for both builds; by default each file draws {' or '.join(COMPILERS)}")
    parser.add_argument("--extra", type=shlex.split, action="extend", default=[], metavar="OPTIONS",
                        help="more options for the tool, as in --extra=--roll=never")
    options = parser.parse_args()
    if (options.command == "reduce") != (options.file is not None):
        parser.error("reduce takes a file, and the fuzzers take none")
    if options.seed < 0 or min(options.count, options.jobs, 1 if options.batch is None else options.batch) < 1:
        parser.error("--seed must not be negative, and --count, --batch and --jobs must be positive")
    with tempfile.TemporaryDirectory(prefix="stagecraft-fuzz-") as folder:
        harnesses = [Harness(options.tool, options.extra, options.compiler, Path(tempfile.mkdtemp(dir=folder)))
                     for _ in range(options.jobs)]
        if options.command == "reduce":
            return 0 if reduce_file(harnesses[0], options.file, options.seconds) else 1
        return 0 if fuzz(harnesses, options) else 1


if __name__ == "__main__":
    sys.exit(main())
