"""Unedited libraries from Debian, each against its own plain build. Arguments choose among them."""
# packages: libfftw3-dev libfmt-dev libglm-dev libkissfft-dev libstb-dev

import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support.commands import INCLUDE, ROOT, TOOL, output_of
from support.measure import at_least, at_most, cost_of_one_run, report

FOLDER = ROOT / "tests/benchmarks/libraries"
COMPILER = "clang++-19"
FLAGS = ["-O3", "-flto", "-fuse-ld=lld", INCLUDE, f"-I{FOLDER}"]
TURNS = 5


@dataclass(frozen=True)
class Library:
    name: str
    speedup: float
    linked: str = ""  # A C file.
    gone: str = ""  # A word that no staged entry may hold.


LIBRARIES = [
    Library("fmt", 2),
    Library("stb_sprintf", 2, linked="stb_sprintf_body.c"),
    Library("kissfft", 2.5),
    # Where the compiler does as well by itself, the two builds differ by noise.
    Library("boost_crc", 0.97, gone="boost::"),
    Library("boost_odeint", 0.97, gone="boost::"),
    Library("glm", 0.97, gone="glm::"),
]


@dataclass(frozen=True)
class Result:
    digest: str
    nanoseconds: float


def best_results(programs: list[Path]) -> list[dict[str, Result]]:
    """For each program, by the name of a case. The programs take turns."""
    best: list[dict[str, Result]] = [{} for _ in programs]
    for _ in range(TURNS):
        for program, results in zip(programs, best, strict=True):
            for name, digest, time in map(str.split, output_of([program]).splitlines()):
                if name not in results or float(time) < results[name].nanoseconds:
                    results[name] = Result(digest, float(time))
    return best


def measure(library: Library, scratch: Path) -> None:
    source, staged_source = FOLDER / f"{library.name}.cpp", scratch / "staged.cpp"
    linked = [FOLDER / library.linked] if library.linked else []
    cost = cost_of_one_run([TOOL, source, "--compiler", COMPILER, *(f"--link={file}" for file in linked), "-o",
                            staged_source])
    at_most(f"{library.name}, staging", cost.cpu_seconds, 20, "s of CPU")
    at_most(f"{library.name}, staging", cost.mebibytes, 1024, "MiB")
    if library.gone:
        entries = staged_source.read_text().partition("STAGED")[2].partition("int main")[0]
        report(f"{library.name}, no call of the library is left", library.gone not in entries)
    objects = [scratch / f"{file.stem}.o" for file in linked]
    for file, compiled in zip(linked, objects, strict=True):
        output_of([COMPILER, *FLAGS, "-w", "-xc", "-c", file, "-o", compiled])
    programs = [scratch / "plain", scratch / "staged"]
    for file, program in zip([source, staged_source], programs, strict=True):
        output_of([COMPILER, "-std=c++20", *FLAGS, file, *objects, "-lfftw3f", "-o", program])
    plain, staged = best_results(programs)
    for case in (name for name in plain if "/" not in name):
        peers = "".join(f", {name.partition('/')[2]} {result.nanoseconds:.1f} ns" for name, result in plain.items()
                        if name.startswith(f"{case}/"))
        print(f"  plain {plain[case].nanoseconds:.1f} ns, staged {staged[case].nanoseconds:.1f} ns{peers}")
        report(f"{library.name} {case}, the same results for 10,000 inputs", plain[case].digest == staged[case].digest)
        # A user who does not stage would make a plan only once.
        baseline = plain.get(f"{case}/prepared", plain[case])
        at_least(f"{library.name} {case}, against its plain build", baseline.nanoseconds / staged[case].nanoseconds,
                 library.speedup, "times")


def main() -> None:
    for library in LIBRARIES:
        if library.name in (sys.argv[1:] or [library.name]):
            with tempfile.TemporaryDirectory() as directory:
                measure(library, Path(directory))


if __name__ == "__main__":
    main()
