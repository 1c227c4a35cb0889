#!/usr/bin/env python3
"""Differential fuzzing: random programs must print the same, plain and staged.

    fuzz.py mixed --count 1000       programs that mix the stages
    fuzz.py csmith --count 1000      Csmith's programs, with every function staged
    fuzz.py reduce FILE              shrinks a case that was kept

A run fails if a program is wrong, crashes or hangs the tool, or gives output that does not compile, or if more than
one in a hundred is refused.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import csmith_programs
import mixed_programs
from harness import Case, Harness, Outcome, Verdict
from reducer import reduce


@dataclass(frozen=True)
class Fuzzer:
    prelude: str
    generate: Callable[[int], str]

    def case(self, programs: dict[int, str], flags: str) -> Case:
        """Several programs share a file, since starting the compilers costs more than a program does."""
        parts = [f"// flags: {flags}\n", self.prelude]
        parts += [f"namespace seed{seed} {{\n{text}}}\n" for seed, text in programs.items()]
        parts.append("int main(int argc, char** argv) {\n  const int chosen = argc > 1 ? std::atoi(argv[1]) : 0;\n")
        parts += [f"  if (chosen == {number}) seed{seed}::run();\n" for number, seed in enumerate(programs)]
        return Case("".join(parts) + "}\n", len(programs))


FUZZERS = {"mixed": Fuzzer(mixed_programs.PRELUDE, mixed_programs.generate),
           "csmith": Fuzzer(csmith_programs.PRELUDE, csmith_programs.generate)}


def draw_flags(seed: int) -> str:
    draws = random.Random(f"flags {seed}")
    control = draws.choice(["structured", "structured", "sese", "goto"])
    return f"--control={control} --roll={draws.choice(['auto', 'never'])}"


def judge(harness: Harness, fuzzer: Fuzzer, programs: dict[int, str], flags: str) -> Iterator[tuple[int, Outcome]]:
    """Halves a file that fails as a whole, until the programs at fault stand alone."""
    outcome = harness.judge(fuzzer.case(programs, flags))
    if isinstance(outcome, list):
        yield from zip(programs, outcome, strict=True)
    elif len(programs) == 1:
        yield next(iter(programs)), outcome
    else:
        items = list(programs.items())
        for half in (items[:len(items) // 2], items[len(items) // 2:]):
            yield from judge(harness, fuzzer, dict(half), flags)


def fuzz(harness: Harness, options: argparse.Namespace) -> bool:
    fuzzer = FUZZERS[options.command]
    tally: Counter[Verdict] = Counter()
    end = options.seed + options.count
    for first in range(options.seed, end, options.batch):
        programs = {seed: fuzzer.generate(seed) for seed in range(first, min(first + options.batch, end))}
        flags = draw_flags(first)
        for seed, outcome in judge(harness, fuzzer, programs, flags):
            tally[outcome.verdict] += 1
            if outcome.verdict not in (Verdict.SAME, Verdict.SKIPPED):
                kept = options.keep / f"{options.command}_{seed}_{outcome.verdict.value}.cpp"
                kept.parent.mkdir(parents=True, exist_ok=True)
                kept.write_text(fuzzer.case({seed: programs[seed]}, flags).source)
                print(f"{kept}: {outcome.detail}", flush=True)
        if sys.stderr.isatty():
            print(f"{tally.total()} of {options.count}", end="\r", file=sys.stderr)
    print(f"{options.command}, seeds {options.seed} to {end - 1}:",
          ", ".join(f"{tally[verdict]} {verdict.value}" for verdict in Verdict))
    judged = tally.total() - tally[Verdict.SKIPPED]
    return judged > 0 and tally[Verdict.SAME] + min(tally[Verdict.REFUSED], judged // 100) == judged


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=[*FUZZERS, "reduce"])
    parser.add_argument("file", nargs="?", type=Path, help="the case to reduce")
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--batch", type=int, default=10, help="programs in each file")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"), help="the folder for failing cases")
    parser.add_argument("--seconds", type=float, default=600, help="how long to reduce")
    parser.add_argument("--tool", type=Path, default=Path("build/bin/stagecraft"))
    parser.add_argument("--compiler", default="clang++-19")
    options = parser.parse_args()
    if (options.command == "reduce") != (options.file is not None):
        parser.error("reduce takes a file, and the fuzzers take none")
    if options.seed < 0 or options.count < 1 or options.batch < 1:
        parser.error("--seed must not be negative, and --count and --batch must be positive")
    harness = Harness(options.tool, options.compiler)
    if options.command != "reduce":
        return 0 if fuzz(harness, options) else 1
    source = options.file.read_text()
    if (verdict := harness.judge_one(Case(source)).verdict) in (Verdict.SAME, Verdict.SKIPPED):
        parser.error(f"{options.file} shows no fault: its verdict is '{verdict.value}'")
    reduced = options.file.with_suffix(".reduced.cpp")
    reduced.write_text(reduce(harness, source, options.seconds))
    print(reduced)
    return 0


if __name__ == "__main__":
    sys.exit(main())
