"""A known sparse matrix times a vector or a matrix, against the best of Eigen's dense and sparse products."""
# packages: libbenchmark-dev

import tempfile
from pathlib import Path

from support.commands import ROOT, TOOL, output_of
from support.measure import at_least, at_most, cost_of
from support.peers import COMPILER, best_timings

FOLDER = ROOT / "tests/benchmarks/sparse"
TARGETS = {"40": ("40 x 40, times a vector", 1.0), "1000": ("1000 x 1000, times a vector", 1.5),
           "right": ("dense times known, 40 x 40", 1.6), "left": ("known times dense, 40 x 40", 1.6)}


def build_matrix_products(scratch: Path) -> Path:
    staged, built = scratch / "matrix_products.cpp", scratch / "matrix_products.o"
    costs = [cost_of([TOOL, FOLDER / staged.name, "-o", staged]),
             cost_of([*COMPILER, f"-I{FOLDER}", "-c", staged, "-o", built])]
    at_most("staging and compiling both matrix products, CPU time", sum(cost.cpu_seconds for cost in costs), 5, "s")
    return built


def best_nanoseconds(scratch: Path) -> dict[str, float]:
    staged = scratch / "products.cpp"
    output_of([TOOL, FOLDER / "products.cpp", "-o", staged])
    eigen = output_of(["pkg-config", "--cflags", "eigen3"]).split()
    output_of([*COMPILER, f"-I{FOLDER}", *eigen, staged, build_matrix_products(scratch), FOLDER / "time_products.cpp",
               "-lbenchmark", "-o", scratch / "timer"])
    return best_timings(scratch / "timer").nanoseconds


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        times = best_nanoseconds(Path(scratch))
    for name, nanoseconds in sorted(times.items()):
        print(f"  {name}: {nanoseconds:.0f} ns")
    for size, (case, target) in TARGETS.items():
        staged = times.pop(f"{size}/staged")
        peer = min(time for name, time in times.items() if name.startswith(f"{size}/"))
        at_least(f"{case}, against Eigen's best", peer / staged, target, "times")


if __name__ == "__main__":
    main()
