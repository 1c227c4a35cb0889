"""A matrix product and a Jacobi sweep on two threads, against the same staged without --parallel."""

import tempfile

from support.commands import INCLUDE, ROOT, TOOL, output_of
from support.measure import at_least, at_most

FOLDER = ROOT / "tests/benchmarks/parallel"
TINY = 8
# Without alignment, where the linker happens to put a loop changes its time by more than the target allows.
BUILD = ["g++", "-std=c++20", "-O3", "-fopenmp", "-ffp-contract=off", "-falign-functions=64", "-falign-loops=64"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for variant in ("serial", "parallel"):
            options = ["--parallel"] if variant == "parallel" else []
            staged, define = f"{scratch}/{variant}.cpp", f"-DVARIANT={variant}"
            output_of([TOOL, FOLDER / "kernels.cpp", *options, "-o", staged, "--", define])
            output_of([*BUILD, INCLUDE, define, "-c", staged, "-o", f"{scratch}/{variant}.o"])
        output_of([*BUILD, FOLDER / "time_kernels.cpp", f"{scratch}/serial.o", f"{scratch}/parallel.o", "-o",
                   f"{scratch}/program"])
        lines = output_of(["env", "OMP_NUM_THREADS=2", f"{scratch}/program"]).splitlines()
    for name, size, serial, parallel in map(str.split, lines):
        print(f"  {name}, n = {size}: {float(serial) * 1e6:.4g} us serial, {float(parallel) * 1e6:.4g} us parallel")
        if int(size) == TINY:
            at_most(f"{name}, n = {size}, time with --parallel", float(parallel) / float(serial), 1.05, "times")
        else:
            at_least(f"{name}, n = {size}, speed with --parallel", float(serial) / float(parallel), 1.7, "times")


if __name__ == "__main__":
    main()
