"""Timing commands, and the lines that a benchmark prints."""

import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass

from support.commands import Failure, Words


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float  # Of the largest process.
    phases: dict[str, float]  # What --time printed.

    def __str__(self) -> str:
        total = sum(self.phases.values())
        shares = "".join(f", {phase} {seconds / total:.0%}" for phase, seconds in self.phases.items())
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s of CPU, {self.mebibytes:.0f} MiB{shares}"


def cost_of_one_run(command: Words) -> Cost:
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        said = log.read()
    if process.returncode != 0:
        raise Failure(f"exit {process.returncode}: {' '.join(map(str, command))}\n{said[:4000]}")
    phases = {phase: float(time) for phase, time in re.findall(r"^time: (\w+) (\S+) s$", said, re.MULTILINE)}
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, phases)


def cost_of(command: Words, runs: int = 3) -> Cost:
    """The fastest of some runs, none of which finds the trace of another in the cache."""
    with tempfile.TemporaryDirectory() as cache:
        uncached = ["env", f"XDG_CACHE_HOME={cache}", "STAGECRAFT_CACHE_BYTES=0", *command]
        return min((cost_of_one_run(uncached) for _ in range(runs)), key=lambda cost: cost.seconds)


def report(claim: str, is_met: bool) -> None:
    print(f"{claim}: {'met' if is_met else 'missed'}", flush=True)


def at_most(what: str, value: float, target: float, unit: str) -> None:
    report(f"{what}: {value:.4g} {unit}, at most {target:g} {unit}", value <= target)


def at_least(what: str, value: float, target: float, unit: str) -> None:
    report(f"{what}: {value:.4g} {unit}, at least {target:g} {unit}", value >= target)
