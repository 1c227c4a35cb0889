"""examples/stack_vm, against its own plain build."""
# packages: libbenchmark-dev

import tempfile
from pathlib import Path

from support.commands import ROOT, TOOL, output_of
from support.measure import at_least
from support.peers import COMPILER, best_timings

SOURCE = ROOT / "examples/stack_vm/stack_vm.cpp"


def compile_as(build: str, source: Path, scratch: Path) -> Path:
    """An object file whose entry is BUILD_steps, and whose other symbols clash with nothing."""
    compiled = scratch / f"{build}.o"
    output_of([*COMPILER, f"-Dcollatz_steps={build}_steps", "-c", source, "-o", compiled])
    output_of(["objcopy", "--wildcard", "--localize-symbol=main", "--weaken-symbol=_Z*", compiled])
    return compiled


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        output_of([TOOL, SOURCE, "-o", scratch / "staged.cpp"])
        builds = [compile_as("plain", SOURCE, scratch), compile_as("staged", scratch / "staged.cpp", scratch)]
        output_of([*COMPILER, ROOT / "tests/benchmarks/stack_vm/time_machines.cpp", *builds, "-lbenchmark", "-o",
                   scratch / "timer"])
        times = best_timings(scratch / "timer").nanoseconds
    print(f"  plain {times['plain'] / 1e6:.2f} ms, staged {times['staged'] / 1e6:.2f} ms")
    at_least("stack machine, against its plain build", times["plain"] / times["staged"], 5, "times")


if __name__ == "__main__":
    main()
