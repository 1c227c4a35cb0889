#!/usr/bin/env python3
"""Runs clang-format, clang-tidy, ruff and mypy on the given files and folders, or on everything.

Needs a configured build/. The files of one folder go through clang-tidy as one unit, since most of its time goes to
the headers that they share.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
# The tool's outputs, and inputs whose oddities are what they test.
NOT_OURS = re.compile(r"\.(stage1|staged)\.(cpp|c)$|^tests/(programs|benchmarks/scaling)/")

# These include Pinocchio or CasADi's output, which only the robot benchmark has, so clang-tidy cannot parse them.
NEEDS_PEERS = {Path(f"tests/benchmarks/robot/{name}.cpp") for name in ("casadi", "pinocchio", "traced")}

Command = list[str | Path]


def our_files(places: list[str]) -> list[Path]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *places]
    names = subprocess.check_output(listing, text=True).split("\0")
    return sorted({Path(name) for name in names if name and not NOT_OURS.search(name) and Path(name).exists()})


def flags_of_built_files() -> dict[Path, list[str]]:
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        file = Path(entry["file"])
        members = re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE) if file.parent.name == "Unity" else []
        for member in members or [file]:
            flags[Path(member).resolve()] = words[1 : words.index("-o")]
    return flags


def standalone_flags(source: Path) -> list[str]:
    """For an example or a benchmark, which says what it needs in a `// cxxflags:` comment."""
    written = " ".join(re.findall(r"^// cxxflags: (.*)$", source.read_text(), re.MULTILINE))
    return ["-std=c++20", "-Qunused-arguments", f"-I{ROOT}", f"-I{ROOT}/runtime/include", *shlex.split(written)]


def tidy_commands(sources: list[Path]) -> list[Command]:
    built = flags_of_built_files()
    tidy: Command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy"]
    commands: list[Command] = []
    folders: dict[Path, list[Path]] = defaultdict(list)
    for source in sources:
        if ROOT / source in built:
            folders[source.parent].append(ROOT / source)
        else:
            commands.append([*tidy, ROOT / source, "--", *standalone_flags(source)])
    for folder, members in folders.items():
        unit = BUILD / "lint" / ("_".join(folder.parts) + ".cpp")
        unit.parent.mkdir(exist_ok=True)
        unit.write_text("".join(f'#include "{member}"\n' for member in members))
        definitions = [flag for member in members for flag in built[member] if flag.startswith("-D")]
        commands.insert(0, [*tidy, unit, "--", *built[members[0]], *dict.fromkeys(definitions), "-w"])
    return commands


def passes(command: Command) -> bool:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout, flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", help="relative to the project's root")
    parser.add_argument("--no-tidy", action="store_true", help="run the quick checks alone")
    parser.add_argument("--format", action="store_true", help="let clang-format change the files")
    parser.add_argument("-j", type=int, default=os.cpu_count())
    options = parser.parse_args()
    os.chdir(ROOT)
    files = our_files(options.places)

    commands: list[Command] = []
    if cpp := [file for file in files if file.suffix in (".cpp", ".h")]:
        commands.append(["clang-format-19", "-i" if options.format else "--dry-run", "--Werror", *cpp])
    if python := [file for file in files if file.suffix == ".py"]:
        commands.append(["ruff", "check", *python])
    if typed := [file for file in python if not file.name.startswith("test_")]:
        commands.append(["mypy", *typed])
    if not options.no_tidy:
        commands += tidy_commands([file for file in files if file.suffix == ".cpp" and file not in NEEDS_PEERS])
    with ThreadPoolExecutor(options.j) as pool:
        results = list(pool.map(passes, commands))
    print(f"lint: {sum(results)} of {len(results)} checks passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
