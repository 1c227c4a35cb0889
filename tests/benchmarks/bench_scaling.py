"""How the time and memory of the whole command grow with the size of the second stage."""

import tempfile
from functools import cache
from pathlib import Path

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
# One long expression: what begins it, a term, what ends it, and the smaller number of terms.
EXPRESSIONS = {
    "terms joined by &&": ("return true", "&& p[{i}] > {i}", ";", 80),
    "a chain of ?:": ("return", "x == {i} ? x * ({i} + 2) :", "0;", 80),
    "a sum of ?:": ("return 0", "+ (p[{i}] > 0 ? p[{i}] : {i})", ";", 80),
    "tests of ranges": ("return false", "|| (x >= {i} * 10 && x <= {i} * 10 + 4)", ";", 80),
    "?: in arguments": ("return out(0", ', p[{i}] ? "y" : "n"', ");", 24),
    "short strings": ("const stage::static_<std::vector<std::string>> words = {", '"w{i}",',
                      "}; for (const auto& word : words) out(0, word.c_str()); return 0;", 10),
}


def staging_cost(source: str | Path, *flags: str, options: tuple[str, ...] = ()) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        cost = cost_of([TOOL, ROOT / "tests" / source, *options, "--time", "-o", f"{scratch}/out.cpp", "--", *flags])
    print(f"  {' '.join([Path(source).name, *options, *flags])}: {cost}", flush=True)
    return cost


@cache
def scaling_cost(name: str, size: int, *flags: str) -> Cost:
    return staging_cost(f"benchmarks/scaling/{name}.cpp", f"-DN={size}", *flags)


def expression_cost(begin: str, term: str, end: str, count: int) -> Cost:
    headers = ["stagecraft/stage.h", *(["string", "vector"] if "std::" in begin else [])]
    lines = [*(f"#include <{header}>" for header in headers), "int out(int, ...);",
             "STAGED int f(const int* p, int x) {", begin, *(term.format(i=i) for i in range(count)), end, "}"]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / f"terms_{count}.cpp"
        source.write_text("\n".join(lines))
        return staging_cost(source)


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
    for name, (begin, term, end, count) in EXPRESSIONS.items():
        few, many = (expression_cost(begin, term, end, terms).seconds for terms in (count, 10 * count))
        at_most(f"{name}, ten times the terms", many / few, 12, "times")
    # One byte of data brings in <vector> too.
    ballast = scaling_cost("branches", 10_000, "-DBALLAST=10000000").seconds
    for name, flags in [("none", ()), ("one byte", ("-DBALLAST=1",))]:
        at_most(f"branches, N = 10,000, beside 10 MB of first-stage data against {name}",
                ballast / scaling_cost("branches", 10_000, *flags).seconds, 1.5, "times")


if __name__ == "__main__":
    main()
