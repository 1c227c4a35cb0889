"""A tree of 1,000 files, 20 of them with entries."""

import os
import tempfile
from pathlib import Path

from support.commands import ROOT, TOOL
from support.measure import at_most, cost_of


def write_tree(tree: Path) -> None:
    with_entries = (ROOT / "tests/programs/core/power.cpp").read_text()
    for number in range(1000):
        file = tree / f"part{number % 25}" / f"file{number}.cpp"
        file.parent.mkdir(parents=True, exist_ok=True)
        plain = "".join(f"int f{number}_{line}(int x) {{ return x + {line}; }}\n" for line in range(200))
        file.write_text(with_entries if number % 50 == 0 else plain)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        write_tree(Path(scratch, "in"))
        command = [str(TOOL), f"{scratch}/in", "-o", f"{scratch}/out", "-j", "2"]
        first = cost_of(command, runs=1)
        print(f"  {first}")
        at_most("1,000 files, 20 with entries", first.seconds, 20, "s")
        at_most("the same with nothing changed", cost_of(command).seconds, 1, "s")


if __name__ == "__main__":
    main()
