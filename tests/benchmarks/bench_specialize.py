"""The time of stage::specialize on a small regular expression, cold and from the cache, each in a new process."""

import os
import tempfile

from support.commands import INCLUDE, ROOT, TOOL, output_of
from support.measure import at_most

SOURCE = ROOT / "tests/benchmarks/specialize/specialize_regex.cpp"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        staged, program = f"{scratch}/staged.cpp", f"{scratch}/program"
        output_of([TOOL, SOURCE, "--control=goto", "-o", staged])
        output_of(["g++", "-std=c++20", "-O2", "-rdynamic", INCLUDE, f"-iquote{SOURCE.parent}", staged, "-o", program])
        os.environ["STAGECRAFT"] = str(TOOL)

        def seconds(cache: int) -> float:
            return float(output_of(["env", f"XDG_CACHE_HOME={scratch}/cache{cache}", program]))

        at_most("specialize, cold", min(seconds(cache) for cache in range(3)), 2, "s")
        at_most("specialize, from the cache", min(seconds(0) for _ in range(3)) * 1000, 10, "ms")


if __name__ == "__main__":
    main()
