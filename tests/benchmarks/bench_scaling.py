"""How the time and memory of the whole command grow with the size of the second stage."""

import tempfile
from functools import cache

from support.commands import ROOT, TOOL
from support.measure import Cost, at_most, cost_of

SECONDS = {
    "branches": {1_600: 2, 100_000: 15},
    "straight": {1_000_000: 15},
    "interpreter": {10_000: 3, 100_000: 8},
    "matrix": {40: 3, 86: 8},
}
# A product of matrices does ten times the work at 86 as at 40.
TENFOLD = {"branches": (10_000, 100_000), "straight": (100_000, 1_000_000), "interpreter": (10_000, 100_000),
           "matrix": (40, 86)}


def staging_cost(source: str, *flags: str, options: tuple[str, ...] = ()) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        cost = cost_of([TOOL, ROOT / "tests" / source, *options, "--time", "-o", f"{scratch}/out.cpp", "--", *flags])
    print(f"  {' '.join([source, *options, *flags])}: {cost}", flush=True)
    return cost


@cache
def scaling_cost(name: str, size: int, *flags: str) -> Cost:
    return staging_cost(f"benchmarks/scaling/{name}.cpp", f"-DN={size}", *flags)


def main() -> None:
    at_most("power", staging_cost("programs/core/power.cpp").seconds, 1.2, "s")
    for name, targets in SECONDS.items():
        for size, seconds in targets.items():
            at_most(f"{name}, N = {size:,}", scaling_cost(name, size).seconds, seconds, "s")
            at_most(f"{name}, N = {size:,}, memory", scaling_cost(name, size).mebibytes, 1024, "MiB")
        small, large = TENFOLD[name]
        growth = scaling_cost(name, large).seconds / scaling_cost(name, small).seconds
        at_most(f"{name}, ten times the work", growth, 12, "times")
        cost = staging_cost(f"benchmarks/scaling/{name}.cpp", f"-DN={large}", options=("--parallel",))
        share = cost.phases["analyses"] / (cost.seconds - cost.phases["analyses"])
        at_most(f"{name}, N = {large:,}, time added by range and dependence analysis", 100 * share, 20, "%")
    ballast = scaling_cost("branches", 10_000, "-DBALLAST=10000000").seconds / scaling_cost("branches", 10_000).seconds
    at_most("branches, N = 10,000, beside 10 MB of first-stage data", ballast, 1.5, "times")


if __name__ == "__main__":
    main()
