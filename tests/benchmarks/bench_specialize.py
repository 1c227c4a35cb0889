"""The time of stage::specialize on a matcher and on a polynomial, cold and from the cache, each in a new process."""

import os
import tempfile

from support.commands import INCLUDE, ROOT, TOOL, output_of
from support.measure import at_most

FOLDER = ROOT / "tests/benchmarks/specialize"


def measure(name: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        staged, program = f"{scratch}/staged.cpp", f"{scratch}/program"
        output_of([TOOL, FOLDER / f"specialize_{name}.cpp", "--control=goto", "-o", staged])
        output_of(["g++", "-std=c++20", "-O2", "-rdynamic", INCLUDE, f"-iquote{FOLDER}", staged, "-o", program])
        os.environ["STAGECRAFT"] = str(TOOL)

        def seconds(cache: int) -> float:
            return float(output_of(["env", f"XDG_CACHE_HOME={scratch}/cache{cache}", program]))

        at_most(f"specialize, {name}, cold", min(seconds(cache) for cache in range(9)), 0.15, "s")
        at_most(f"specialize, {name}, from the cache", min(seconds(0) for _ in range(9)) * 1000, 0.6, "ms")


def main() -> None:
    measure("regex")
    measure("polynomial")


if __name__ == "__main__":
    main()
