"""What loop rolling costs the tool, and what it does to the compile time and run time of long kernels."""

import tempfile
from pathlib import Path

from support.commands import INCLUDE, ROOT, TOOL, output_of
from support.measure import at_least, at_most, cost_of

FOLDER = ROOT / "tests/benchmarks/rolling"
ROLLED_UNASKED = ["transpose", "weighted stream", "dense matrix times vector"]
KERNELS = [*ROLLED_UNASKED, "sparse matrix times vector, on request"]


def seconds_in_passes(statements: int, scratch: Path) -> float:
    source = ROOT / "tests/benchmarks/scaling/straight.cpp"
    return cost_of([TOOL, source, "--time", "-o", scratch / "out.cpp", "--", f"-DN={statements}"]).phases["passes"]


def seconds_to_compile(number: int, form: str, scratch: Path) -> float:
    """Leaves FORM.o, in which the kernel is named after its form."""
    flags = [f"-DKERNEL={number}", f"-D{form.upper()}"]
    staged = scratch / f"{form}.cpp"
    output_of([TOOL, FOLDER / "kernels.cpp", f"--roll={'auto' if form == 'rolled' else 'never'}", "-o", staged, "--",
               *flags])
    return cost_of(["g++", "-std=c++20", "-O2", INCLUDE, *flags, f"-Dkernel={form}", "-c", staged, "-o",
                    scratch / f"{form}.o"], runs=1).cpu_seconds


def measure_kernel(number: int, name: str, scratch: Path) -> None:
    rolled, unrolled = (seconds_to_compile(number, form, scratch) for form in ("rolled", "unrolled"))
    output_of(["g++", "-O2", FOLDER / "time_kernels.cpp", scratch / "rolled.o", scratch / "unrolled.o", "-o",
               scratch / "timer"])
    rolled_ns, unrolled_ns = map(float, output_of([scratch / "timer"]).split())
    print(f"  {name}, rolled and unrolled: compiles in {rolled:.2f} and {unrolled:.2f} s of CPU, "
          f"runs in {rolled_ns:.0f} and {unrolled_ns:.0f} ns", flush=True)
    at_least(f"{name}, g++ -O2 is faster", unrolled / rolled, 10, "times")
    if name in ROLLED_UNASKED:
        at_most(f"{name}, run time against unrolled", rolled_ns / unrolled_ns, 1.05, "times")


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        small, large = (seconds_in_passes(statements, scratch) for statements in (100_000, 1_000_000))
        at_most("all passes, rolling 1,000,000 statements", large, 5, "s")
        at_most("all passes, ten times the statements", large / small, 12, "times")
        for number, name in enumerate(KERNELS):
            measure_kernel(number, name, scratch)


if __name__ == "__main__":
    main()
