"""The CPU time of staging a small file, against that of compiling it plain."""

import tempfile

from support.commands import INCLUDE, ROOT, TOOL
from support.measure import at_most, cost_of

FILES: dict[str, list[str]] = {
    "everyday/pipeline": [], "everyday/expression_tree": [], "linalg/eigen_chain": ["--fp=algebraic"],
    "linalg/eigen_crossing": ["--fp=algebraic", "--roll=never"]}
FLAGS = ["-std=c++20", "-I/usr/include/eigen3"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, options in FILES.items():
            source = ROOT / f"tests/programs/{name}.cpp"
            plain = cost_of(["g++", *FLAGS, INCLUDE, "-O2", "-c", source, "-o", f"{scratch}/plain.o"])
            parsed = cost_of(["clang++-19", *FLAGS, INCLUDE, "-fsyntax-only", source])
            staged = cost_of([TOOL, source, *options, "--time", "-o", f"{scratch}/out.cpp", "--", *FLAGS])
            print(f"  {name}: {staged}; g++ {plain.cpu_seconds:.2f} s; Clang's parse {parsed.cpu_seconds:.2f} s")
            at_most(f"{name}, against g++ -O2 -c", staged.cpu_seconds / plain.cpu_seconds, 1, "times")


if __name__ == "__main__":
    main()
