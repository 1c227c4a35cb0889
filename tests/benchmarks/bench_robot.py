"""examples/robot beside Pinocchio and the C that CasADi generates from Pinocchio, on four robots.

Each peer gets the example's sine routine in a vector loop, and CasADi gets its loop over the states of a batch. The
peers and the robots come from conda-forge. ROBOT_PEERS names their prefix:

    micromamba create -p PREFIX -c conda-forge libpinocchio example-robot-data casadi eigen=3.4

CasADi's largest functions take a compiler very long. ROBOT_MOST_OPERATIONS=N leaves out those with more than N.
"""
# packages: libbenchmark-dev libeigen3-dev liburdfdom-dev

import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from support.commands import ROOT, TOOL, Failure, Words, output_of
from support.measure import at_least, at_most, cost_of_one_run
from support.peers import COMPILER, FLAGS, best_timings

SOURCES = ROOT / "tests/benchmarks/robot"
SINES = ROOT / "examples/robot/angle.h"
PEERS = Path(os.environ.get("ROBOT_PEERS", "")).resolve()
MOST_OPERATIONS = int(os.environ.get("ROBOT_MOST_OPERATIONS", sys.maxsize))
STATES = 256
# The peers take minutes to compile, so what is made from them is kept.
KEPT = ROOT / "build/benchmarks/robot"
PINOCCHIO = ["-std=c++17", "-w", "-DPINOCCHIO_WITH_URDFDOM", "-DBOOST_MPL_LIMIT_LIST_SIZE=30",
             "-DBOOST_MPL_LIMIT_VECTOR_SIZE=30", f"-isystem{PEERS}/include", f"-isystem{PEERS}/include/eigen3"]
LIBRARIES = [f"-L{PEERS}/lib", f"-Wl,-rpath,{PEERS}/lib", "-lpinocchio_parsers", "-lpinocchio_default"]


@dataclass(frozen=True)
class Robot:
    file: str
    joints: int
    floats: bool

    @property
    def urdf(self) -> Path:
        return PEERS / "share/example-robot-data/robots" / self.file


ROBOTS = {
    "ur5": Robot("ur_description/urdf/ur5_robot.urdf", 6, floats=False),
    "panda": Robot("panda_description/urdf/panda.urdf", 9, floats=False),
    "solo12": Robot("solo_description/robots/solo12.urdf", 12, floats=True),
    "talos": Robot("talos_data/robots/talos_reduced.urdf", 32, floats=True),
}


def is_stale(target: Path, *sources: Path) -> bool:
    return not target.exists() or any(target.stat().st_mtime < source.stat().st_mtime for source in sources)


def kept(target: Path, sources: list[Path], command: Words) -> Path:
    if is_stale(target, *sources):
        output_of([*command, "-o", target], seconds=7200)
    return target


def build_casadi(robot: Robot, folder: Path) -> list[Path]:
    source = SOURCES / "casadi.cpp"
    generator = kept(KEPT / "casadi", [source], ["clang++-19", *PINOCCHIO, source, *LIBRARIES, "-lcasadi"])
    counts = folder / "operations.txt"
    if is_stale(counts, generator):
        counts.write_text(output_of([generator, robot.urdf, *(["floats"] if robot.floats else [])], folder, 600))
    objects = []
    for work, operations in map(str.split, counts.read_text().splitlines()):
        if int(operations) <= MOST_OPERATIONS:
            source = SOURCES / "traced.cpp"
            objects.append(kept(folder / f"{work}.o", [counts, source, SINES], [
                *COMPILER, "-w", f"-I{ROOT}", f"-iquote{folder}", f"-DWORK={work}", f"-DJOINTS={robot.joints}",
                f"-DFLOATS={robot.floats:d}", *(["-DBATCH"] if work.endswith("dynamics") else []), "-c", source]))
    return objects


def stage(name: str, robot: Robot, folder: Path) -> Path:
    staged = folder / "staged.c"
    cost = cost_of_one_run([TOOL, ROOT / "examples/robot/robot.cpp", "--emit=c", "--fp=algebraic", "--roll=never",
                            "--link", "-lurdfdom_model", "--link", "-lconsole_bridge", "--time", "-o", staged, "--",
                            "-isystem", "/usr/include/eigen3", "-DROBOT_LIBRARY", f'-DROBOT_URDF="{robot.urdf}"',
                            f"-DROBOT_FLOATING={robot.floats:d}"])
    print(f"  staging {name}: {cost}", flush=True)
    if name == "talos":
        at_most("talos, staging", cost.seconds, 60, "s")
        at_most("talos, staging, memory", cost.mebibytes, 2048, "MiB")
    return kept(folder / "staged.o", [staged], ["clang-19", *FLAGS, "-c", staged])


def measure(name: str, robot: Robot, staged: Path) -> dict[str, float]:
    """Nanoseconds for one state, by "work/contestant". Of Pinocchio's ways, the fastest counts."""
    source = SOURCES / "pinocchio.cpp"
    # The prebuilt parser fills in the model, so Eigen has to align it as that library does.
    pinocchio = kept(KEPT / "pinocchio.o", [source],
                     ["clang++-19", *FLAGS, *PINOCCHIO, "-DEIGEN_MAX_ALIGN_BYTES=16", "-c", source])
    source = SOURCES / "compare.cpp"
    compare = kept(KEPT / "compare.o", [source, SINES], [*COMPILER, f"-I{ROOT}", "-c", source])
    timer = staged.with_name("timer")
    output_of(["clang++-19", compare, pinocchio, *build_casadi(robot, staged.parent), staged, "-lbenchmark", *LIBRARIES,
               "-o", timer])
    results = best_timings(timer, robot.urdf)
    errors = {key: float(error) for key, error in results.context.items() if key.startswith("error/")}
    if wrong := [key for key, error in errors.items() if "CasADi" in key and error > 1e-9]:
        raise Failure(f"the peers disagree on {name}: {wrong}")
    worst = max((key for key in errors if "staged" in key), key=errors.__getitem__)
    at_most(f"{name}, difference from Pinocchio ({worst.split('/')[2]})", errors[worst], 1e-9, "of the result")
    best: dict[str, float] = {}
    for key, time in sorted(results.nanoseconds.items(), key=lambda item: -item[1]):
        best["/".join(key.split("/")[:2])] = time / STATES
    print(f"  {name}, ns for a state: " + ", ".join(f"{key} {time:.0f}" for key, time in sorted(best.items())))
    return best


def gains(times: dict[str, dict[str, float]], works: list[str], peer: str) -> list[float]:
    return [best[f"{work}/{peer}"] / best[f"{work}/staged"]
            for best in times.values() for work in works if f"{work}/{peer}" in best]


def main() -> None:
    if "ROBOT_PEERS" not in os.environ:
        print(f"skipped: {__doc__}")
        return
    times = {}
    for name in sys.argv[1:] or ROBOTS:
        (KEPT / name).mkdir(parents=True, exist_ok=True)
        times[name] = measure(name, ROBOTS[name], stage(name, ROBOTS[name], KEPT / name))
    dynamics = gains(times, ["RNEA", "CRBA", "ABA"], "CasADi")
    at_least("RNEA, CRBA and ABA against CasADi, geometric mean", statistics.geometric_mean(dynamics), 1.5, "times")
    at_least("RNEA, CRBA and ABA against CasADi, the least", min(dynamics), 1, "times")
    for peer, target in [("Pinocchio", 4), ("CasADi", 2)]:
        derivatives = gains(times, ["dRNEA", "dABA"], peer)
        if not derivatives:
            continue
        at_least(f"derivatives against {peer}, geometric mean", statistics.geometric_mean(derivatives), target, "times")
        at_least(f"derivatives against {peer}, the least", min(derivatives), target, "times")


if __name__ == "__main__":
    main()
