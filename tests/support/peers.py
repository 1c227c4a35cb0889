"""Building and running the benchmarks that time a second stage beside its peers, with Google Benchmark."""

import json
from dataclasses import dataclass
from pathlib import Path

from support.commands import INCLUDE, output_of

# Every contestant that is compiled here gets these.
FLAGS = ["-O3", "-march=native", "-DNDEBUG", "-fno-math-errno", "-ffp-contract=fast", "-fopenmp-simd"]
COMPILER = ["clang++-19", "-std=c++20", INCLUDE, *FLAGS]


@dataclass(frozen=True)
class Timings:
    nanoseconds: dict[str, float]  # For one iteration, by the benchmark's name.
    context: dict[str, str]


def best_timings(timer: Path, *arguments: str | Path) -> Timings:
    """The best of 15 repetitions, taken in random turns so that all contestants see the same machine."""
    results = json.loads(output_of([timer, "--benchmark_format=json", "--benchmark_min_time=0.02",
                                    "--benchmark_repetitions=15", "--benchmark_enable_random_interleaving",
                                    *arguments], seconds=600))
    best: dict[str, float] = {}
    for run in results["benchmarks"]:
        if run["run_type"] == "iteration":
            best[run["name"]] = min(run["cpu_time"], best.get(run["name"], run["cpu_time"]))
    return Timings(best, results["context"])
