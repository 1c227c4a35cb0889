"""How long it takes to structure and print large graphs."""

import re
import tempfile

from support.commands import ROOT, TOOL, output_of, Words
from support.measure import at_most, cost_of

SOURCE = ROOT / "tests/benchmarks/structuring/shapes.cpp"
SHAPES = ["branches in a row", "loops with three exits", "an irreducible automaton"]


def flags(shape: int, size: int) -> list[str]:
    return ["--max-variants=2000000", "--", f"-DSHAPE={shape}", f"-DN={size}"]


def seconds_to_emit(shape: int, size: int, mode: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        command: Words = [TOOL, SOURCE, f"--control={mode}", "--time", "-o", f"{scratch}/out.cpp"]
        return cost_of([*command, *flags(shape, size)], runs=1).phases["emit"]


def main() -> None:
    for shape, name in enumerate(SHAPES):
        blocks = len(re.findall(r"^b\d", output_of([TOOL, SOURCE, "--emit=ir", *flags(shape, 100_000)]), re.MULTILINE))
        for mode in ("structured", "sese"):
            small, large = (seconds_to_emit(shape, size, mode) for size in (10_000, 100_000))
            at_most(f"{name}, {blocks:,} blocks, {mode}", large, 5, "s")
            at_most(f"{name}, {mode}, ten times the blocks", large / small, 12, "times")


if __name__ == "__main__":
    main()
