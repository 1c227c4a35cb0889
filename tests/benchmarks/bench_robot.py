"""examples/robot beside Pinocchio and the C that CasADi generates from Pinocchio, on four robots.

The peers and the robots come from conda-forge. ROBOT_PEERS names their prefix:

    micromamba create -p PREFIX -c conda-forge libpinocchio example-robot-data casadi eigen=3.4
"""
# packages: libbenchmark-dev libeigen3-dev liburdfdom-dev

import os
import re
import sys
from pathlib import Path

from support.commands import ROOT, TOOL, Failure, Words, output_of
from support.measure import at_least, at_most, cost_of_one_run
from support.peers import FLAGS, best_timings

ROBOTS = {
    "ur5": "ur_description/urdf/ur5_robot.urdf",
    "panda": "panda_description/urdf/panda.urdf",
    "solo12": "solo_description/robots/solo12.urdf",
    "talos": "talos_data/robots/talos_reduced.urdf",
}
STATES = 1024
SOURCES = ROOT / "tests/benchmarks/robot"
PEERS = Path(os.environ.get("ROBOT_PEERS", "")).resolve()
# The peers take minutes to compile, so what is made from them is kept.
KEPT = ROOT / "build/benchmarks/robot"
PINOCCHIO = ["-std=c++17", "-w", "-DPINOCCHIO_WITH_URDFDOM", "-DBOOST_MPL_LIMIT_LIST_SIZE=30",
             "-DBOOST_MPL_LIMIT_VECTOR_SIZE=30", f"-isystem{PEERS}/include", f"-isystem{PEERS}/include/eigen3"]
LIBRARIES = [f"-L{PEERS}/lib", f"-Wl,-rpath,{PEERS}/lib", "-lpinocchio_parsers", "-lpinocchio_default"]


def kept(target: Path, source: Path, command: Words) -> Path:
    if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
        output_of([*command, "-o", target], seconds=3600)
    return target


def build_casadi(urdf: Path, folder: Path) -> tuple[Path, int]:
    """The compiled functions, and the number of multiplications in RNEA."""
    source = SOURCES / "casadi.cpp"
    generator = kept(KEPT / "casadi", source, ["clang++-19", *PINOCCHIO, source, *LIBRARIES, "-lcasadi"])
    multiplications = int(output_of([generator, urdf], folder))
    command: Words = ["clang-19", *FLAGS, "-c", folder / "peer_generated.c"]
    return kept(folder / "casadi.o", generator, command), multiplications


def stage(name: str, urdf: Path, folder: Path) -> Path:
    staged = folder / "staged.c"
    cost = cost_of_one_run([TOOL, ROOT / "examples/robot/robot.cpp", "--emit=c", "--fp=algebraic", "--roll=never",
                            "--link", "-lurdfdom_model", "--link", "-lconsole_bridge", "--time", "-o", staged, "--",
                            "-isystem", "/usr/include/eigen3", "-DROBOT_LIBRARY", f'-DROBOT_URDF="{urdf}"'])
    print(f"  staging {name}: {cost}", flush=True)
    if name == "talos":
        at_most("talos, staging", cost.seconds, 40, "s")
        at_most("talos, staging, memory", cost.mebibytes, 2048, "MiB")
    return staged


def multiplications_in(staged: Path) -> int:
    """Of RNEA. The loop of sines and cosines is left out, as CasADi's calls of sin and cos are."""
    body = re.search(r"^void robot_inverse_dynamics\([^;]*?\{$(.*?)^\}", staged.read_text(), re.MULTILINE | re.DOTALL)
    if not body:
        raise Failure(f"{staged} does not define robot_inverse_dynamics")
    after_loop = re.split(r"^ +\}$", body[1], flags=re.MULTILINE)[-1]
    return len(re.findall(r"\s\*=?\s", after_loop))


def measure(name: str, urdf: Path) -> None:
    folder = KEPT / name
    folder.mkdir(parents=True, exist_ok=True)
    source = SOURCES / "pinocchio.cpp"
    # The prebuilt parser fills in the model, so Eigen has to align it as that library does.
    pinocchio = kept(KEPT / "pinocchio.o", source,
                     ["clang++-19", *FLAGS, *PINOCCHIO, "-DEIGEN_MAX_ALIGN_BYTES=16", "-c", source])
    source = SOURCES / "compare.cpp"
    compare = kept(KEPT / "compare.o", source, ["clang++-19", *FLAGS, "-std=c++20", f"-I{ROOT}", "-c", source])
    casadi, casadi_multiplications = build_casadi(urdf, folder)
    staged = stage(name, urdf, folder)
    output_of(["clang-19", *FLAGS, "-c", staged, "-o", folder / "staged.o"])
    output_of(["clang++-19", compare, pinocchio, casadi, folder / "staged.o", "-lbenchmark", *LIBRARIES,
               "-o", folder / "compare"])
    results = best_timings(folder / "compare", urdf)
    best = {work: time / STATES for work, time in results.nanoseconds.items()}
    print(f"  {name}, ns for a state: " + ", ".join(f"{work} {time:.0f}" for work, time in sorted(best.items())))
    if float(results.context["casadi_error"]) > 1e-9:
        raise Failure(f"the peers disagree on {name}")
    at_most(f"{name}, difference from Pinocchio", float(results.context["staged_error"]), 1e-9, "in SI units")
    for work in ("RNEA", "CRBA"):
        at_least(f"{name}, {work}, against Pinocchio", best[f"{work}/Pinocchio"] / best[f"{work}/staged"], 4, "times")
        at_least(f"{name}, {work}, against CasADi", best[f"{work}/CasADi"] / best[f"{work}/staged"], 1.3, "times")
    at_least(f"{name}, RNEA in batches, against CasADi", best["RNEA/CasADi"] / best["RNEA/batch"], 4, "times")
    at_most(f"{name}, RNEA", multiplications_in(staged), casadi_multiplications, "multiplications")


def main() -> None:
    if "ROBOT_PEERS" not in os.environ:
        print(f"skipped: {__doc__}")
        return
    for name in sys.argv[1:] or ROBOTS:
        measure(name, PEERS / "share/example-robot-data/robots" / ROBOTS[name])


if __name__ == "__main__":
    main()
