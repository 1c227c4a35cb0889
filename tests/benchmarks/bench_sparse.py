"""A known sparse matrix times a vector, against the best of Eigen's dense and sparse products."""
# packages: libbenchmark-dev

import json
import tempfile
from pathlib import Path

from support.commands import INCLUDE, ROOT, TOOL, output_of
from support.measure import at_least

FOLDER = ROOT / "tests/benchmarks/sparse"
COMPILER = ["clang++-19", "-std=c++20", "-O3", "-march=native", "-DNDEBUG", "-fopenmp-simd"]
TARGETS = {40: 1.0, 1000: 1.5}


def best_nanoseconds(scratch: Path) -> dict[str, float]:
    staged = scratch / "products.cpp"
    output_of([TOOL, FOLDER / "products.cpp", "-o", staged])
    eigen = output_of(["pkg-config", "--cflags", "eigen3"]).split()
    output_of([*COMPILER, INCLUDE, f"-I{FOLDER}", *eigen, staged, FOLDER / "time_products.cpp", "-lbenchmark", "-o",
               scratch / "timer"])
    runs = json.loads(output_of([scratch / "timer", "--benchmark_format=json", "--benchmark_min_time=0.02",
                                 "--benchmark_repetitions=20", "--benchmark_enable_random_interleaving"]))
    best: dict[str, float] = {}
    for run in runs["benchmarks"]:
        if run["run_type"] == "iteration":
            best[run["name"]] = min(run["cpu_time"], best.get(run["name"], run["cpu_time"]))
    return best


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
