"""The matchers of examples/regex_forms, against RE2, PCRE2's JIT and Hyperscan."""
# packages: libbenchmark-dev libhyperscan-dev libpcre2-dev libre2-dev

import statistics
import tempfile
from pathlib import Path

from support.commands import ROOT, TOOL, output_of
from support.measure import at_least
from support.peers import COMPILER, best_timings

FOLDER = ROOT / "tests/benchmarks/regex"
CASES = ["(a|b)*abb", "e-mail", "date", "date search"]
MEGABYTES = 16


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        staged, timer = Path(scratch, "matchers.cpp"), Path(scratch, "timer")
        output_of([TOOL, FOLDER / "matchers.cpp", "-o", staged])
        output_of([*COMPILER, f"-I{FOLDER}", "-I/usr/include/hs", "-DPCRE2_CODE_UNIT_WIDTH=8", staged,
                   FOLDER / "time_matchers.cpp", "-lbenchmark", "-lre2", "-lpcre2-8", "-lhs", "-o", timer])
        speed = {name: MEGABYTES * 1e9 / time for name, time in best_timings(timer).nanoseconds.items()}
    for name in sorted(speed):
        print(f"  {name}: {speed[name]:.0f} MB/s")
    for case in CASES:
        at_least(f"{case}, against RE2", speed[f"{case}/staged"] / speed[f"{case}/RE2"], 2, "times")
    gains = [speed[f"{case}/staged"] / max(speed[f"{case}/PCRE2-JIT"], speed[f"{case}/Hyperscan"]) for case in CASES]
    at_least("geometric mean, against the better of PCRE2-JIT and Hyperscan", statistics.geometric_mean(gains), 1.5,
             "times")


if __name__ == "__main__":
    main()
