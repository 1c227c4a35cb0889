#!/usr/bin/env python3
"""Differential fuzzing: random programs must print the same, plain and staged.

    fuzz.py mixed --count 1000       programs that mix the stages
    fuzz.py lifetimes --count 1000   objects with destructors, across loops and early exits
    fuzz.py csmith --count 1000      Csmith's programs, with every function staged
    fuzz.py reduce FILE              shrinks a case that was kept

A run fails if a program is wrong, crashes or hangs the tool, or gives output that does not compile, or if more than
one in a hundred is refused.
"""

import argparse
import math
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import csmith_programs
import lifetime_programs
import mixed_programs
from harness import Case, Harness, Verdict
from reducer import reduce


@dataclass(frozen=True)
class Fuzzer:
    prelude: str
    generate: Callable[[int], str]


FUZZERS = {"mixed": Fuzzer(mixed_programs.PRELUDE, mixed_programs.generate),
           "lifetimes": Fuzzer(lifetime_programs.PRELUDE, lifetime_programs.generate),
           "csmith": Fuzzer(csmith_programs.PRELUDE, csmith_programs.generate)}


def draw_flags(seed: int) -> str:
    draws = random.Random(f"flags {seed}")
    control = draws.choice(["structured", "structured", "sese", "goto"])
    return f"--verify --control={control} {draws.choice(['--roll=auto', '--roll=never', '--parallel'])}"


def fuzz(harness: Harness, options: argparse.Namespace) -> bool:
    fuzzer = FUZZERS[options.command]
    tally: Counter[Verdict] = Counter()
    deadline = time.monotonic() + options.seconds
    end = options.seed + options.count
    for first in range(options.seed, end, options.batch):
        programs = {seed: fuzzer.generate(seed) for seed in range(first, min(first + options.batch, end))}
        case = Case(f"// flags: {draw_flags(first)}\n{fuzzer.prelude}", programs)
        for seed, outcome in harness.judge(case).items():
            tally[outcome.verdict] += 1
            if outcome.verdict is Verdict.SKIPPED:
                print(f"seed {seed} is skipped: {outcome.detail}", flush=True)
            elif outcome.verdict is not Verdict.SAME:
                kept = options.keep / f"{options.command}_{seed}_{outcome.verdict.value}.cpp"
                kept.parent.mkdir(parents=True, exist_ok=True)
                kept.write_text(case.only([seed]).source())
                print(f"{kept}: {outcome.detail}", flush=True)
        if sys.stderr.isatty():
            print(f"{tally.total()} of {options.count}", end="\r", file=sys.stderr)
        if time.monotonic() > deadline:
            break
    print(f"{options.command}, seeds {options.seed} to {options.seed + tally.total() - 1}:",
          ", ".join(f"{tally[verdict]} {verdict.value}" for verdict in Verdict))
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
    parser.add_argument("--batch", type=int, default=20, help="programs in each file")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"), help="the folder for failing cases")
    parser.add_argument("--seconds", type=float, default=math.inf, help="start nothing new after this long")
    parser.add_argument("--tool", type=Path, default=Path("build/bin/stagecraft"))
    parser.add_argument("--compiler", default="clang++-19")
    options = parser.parse_args()
    if (options.command == "reduce") != (options.file is not None):
        parser.error("reduce takes a file, and the fuzzers take none")
    if options.seed < 0 or options.count < 1 or options.batch < 1:
        parser.error("--seed must not be negative, and --count and --batch must be positive")
    with tempfile.TemporaryDirectory(prefix="stagecraft-fuzz-") as folder:
        harness = Harness(options.tool, options.compiler, Path(folder))
        if options.command == "reduce":
            return 0 if reduce_file(harness, options.file, options.seconds) else 1
        return 0 if fuzz(harness, options) else 1


if __name__ == "__main__":
    sys.exit(main())
