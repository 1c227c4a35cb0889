"""A camera's reprojection residual with its Jacobian, against Ceres's automatic differentiation."""
# packages: libbenchmark-dev libceres-dev

import tempfile
from pathlib import Path

from support.commands import ROOT, TOOL, output_of
from support.measure import at_least
from support.peers import COMPILER, best_timings

FOLDER = ROOT / "tests/benchmarks/derivatives"
INCLUDES = ["-isystem", "/usr/include/eigen3", f"-I{ROOT}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        staged, timer = Path(scratch, "reprojection.cpp"), Path(scratch, "timer")
        output_of([TOOL, FOLDER / "reprojection.cpp", "--fp=algebraic", "-Werror", "-o", staged, "--", *INCLUDES],
                  seconds=600)
        output_of([*COMPILER, f"-I{FOLDER}", *INCLUDES, staged, FOLDER / "time_reprojection.cpp",
                   "-lbenchmark", "-lceres", "-lglog", "-o", timer], seconds=600)
        times = best_timings(timer).nanoseconds
    peers = {name: times.pop(name) for name in ("Ceres", "Ceres's jets, in a batch", "residual alone")}
    for name, nanoseconds in peers.items():
        print(f"  {name}: {nanoseconds:.1f} ns")
    for name, nanoseconds in sorted(times.items()):
        ceres = min(peers["Ceres"], peers["Ceres's jets, in a batch"]) if "batch" in name else peers["Ceres"]
        at_least(f"{name}, {nanoseconds:.1f} ns, against Ceres", ceres / nanoseconds, 5, "times")


if __name__ == "__main__":
    main()
