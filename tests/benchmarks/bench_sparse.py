"""A known sparse matrix times a vector, against the best of Eigen's dense and sparse products."""
# packages: libbenchmark-dev

import tempfile
from pathlib import Path

from support.commands import ROOT, TOOL, output_of
from support.measure import at_least
from support.peers import COMPILER, best_timings

FOLDER = ROOT / "tests/benchmarks/sparse"
TARGETS = {40: 1.0, 1000: 1.5}


def best_nanoseconds(scratch: Path) -> dict[str, float]:
    staged = scratch / "products.cpp"
    output_of([TOOL, FOLDER / "products.cpp", "-o", staged])
    eigen = output_of(["pkg-config", "--cflags", "eigen3"]).split()
    output_of([*COMPILER, f"-I{FOLDER}", *eigen, staged, FOLDER / "time_products.cpp", "-lbenchmark", "-o",
               scratch / "timer"])
    return best_timings(scratch / "timer").nanoseconds


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        times = best_nanoseconds(Path(scratch))
    for name, nanoseconds in sorted(times.items()):
        print(f"  {name}: {nanoseconds:.0f} ns")
    for size, target in TARGETS.items():
        staged = times.pop(f"{size}/staged")
        peer = min(time for name, time in times.items() if name.startswith(f"{size}/"))
        at_least(f"{size} x {size}, against Eigen's best", peer / staged, target, "times")


if __name__ == "__main__":
    main()
