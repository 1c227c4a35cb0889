"""Builds programs plain and staged, runs both, and says how they differ."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

TRANSLATION_SECONDS = 180
BUILD_SECONDS = 600
PLAIN_CPU_SECONDS = 1  # Csmith's programs need not end.
STAGED_CPU_SECONDS = 10
# Undefined behaviour traps: in the plain build it disqualifies the program, in the staged build it is our fault.
CHECKED_BUILD = ["-O0", "-fsanitize=undefined", "-fno-sanitize=alignment,function", "-fsanitize-trap=all",
                 "-ftrivial-auto-var-init=pattern", "-Wno-everything", "-Werror=return-type"]


class Verdict(Enum):
    SAME = "same"
    WRONG = "wrong"
    CRASH = "crash"
    HANG = "hang"
    REFUSED = "refused"
    UNCOMPILABLE = "uncompilable"
    SKIPPED = "skipped"  # The plain build does not compile, traps or does not end.


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    detail: str = ""


@dataclass(frozen=True)
class Case:
    """One file of programs. Its `main` runs the one that its argument numbers, the first by default."""

    source: str
    count: int = 1

    def directive(self, name: str) -> list[str]:
        return shlex.split(" ".join(re.findall(rf"^// {name}: (.*)$", self.source, re.MULTILINE)))


@dataclass(frozen=True)
class Finished:
    status: int | None  # None after a timeout.
    output: str
    errors: str

    def first_error(self) -> str:
        lines = self.errors.strip().splitlines() or [f"exit {self.status}"]
        return next((line for line in lines if "error" in line), lines[0])


def execute(command: list[str], seconds: float, folder: Path) -> Finished:
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True, errors="replace", start_new_session=True) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            return Finished(None, "", f"no answer in {seconds} s")
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        return Finished(process.returncode, output, errors)


def run_program(binary: str, number: int, cpu_seconds: int, folder: Path) -> Finished:
    # A limit on CPU time gives the same verdict on a busy machine.
    return execute(["prlimit", f"--cpu={cpu_seconds}", "--core=0", f"./{binary}", str(number)], BUILD_SECONDS, folder)


class Harness:
    def __init__(self, tool: Path, compiler: str) -> None:
        self.tool = str(tool.resolve())
        self.compiler = compiler
        self.include_dir = subprocess.check_output([self.tool, "--include-dir"], text=True).strip()

    def judge(self, case: Case) -> list[Outcome] | Outcome:
        """An outcome for each program, or a single one if the file as a whole fails."""
        with tempfile.TemporaryDirectory(prefix="stagecraft-fuzz-") as name:
            folder = Path(name)
            (folder / "plain.cpp").write_text(case.source)
            cxxflags = ["-std=c++20", "-ffp-contract=off", *case.directive("cxxflags")]
            plain = self.build("plain", [*cxxflags, *CHECKED_BUILD, "-Werror=uninitialized"], folder)
            if plain.status != 0:
                return Outcome(Verdict.SKIPPED, plain.first_error())
            expected = [run_program("plain", number, PLAIN_CPU_SECONDS, folder) for number in range(case.count)]
            if all(run.status != 0 for run in expected):
                return Outcome(Verdict.SKIPPED, "the plain build traps or does not end")
            if failure := self.translate(case.directive("flags"), cxxflags, folder):
                return failure
            staged = self.build("staged", [*cxxflags, *CHECKED_BUILD], folder)
            if staged.status != 0:
                return Outcome(Verdict.UNCOMPILABLE, staged.first_error())
            return [compare(run, number, folder) for number, run in enumerate(expected)]

    def judge_one(self, case: Case) -> Outcome:
        outcome = self.judge(case)
        return outcome if isinstance(outcome, Outcome) else outcome[0]

    def build(self, name: str, flags: list[str], folder: Path) -> Finished:
        return execute([self.compiler, *flags, f"-I{self.include_dir}", f"{name}.cpp", "-o", name], BUILD_SECONDS,
                       folder)

    def translate(self, flags: list[str], cxxflags: list[str], folder: Path) -> Outcome | None:
        command = [self.tool, "plain.cpp", "-o", "staged.cpp", *flags, "--", *cxxflags, "-w"]
        done = execute(command, TRANSLATION_SECONDS, folder)
        if done.status == 0:
            return None
        if done.status is None:
            return Outcome(Verdict.HANG, done.errors)
        is_located = re.search(r":\d+:\d+: (fatal )?error", done.errors) and "internal error" not in done.errors
        return Outcome(Verdict.REFUSED if done.status == 1 and is_located else Verdict.CRASH, done.first_error())


def compare(expected: Finished, number: int, folder: Path) -> Outcome:
    if expected.status != 0:
        return Outcome(Verdict.SKIPPED, "the plain build traps or does not end")
    found = run_program("staged", number, STAGED_CPU_SECONDS, folder)
    if found.status != 0:
        return Outcome(Verdict.WRONG, f"the staged build ends with status {found.status}")
    if found.output != expected.output:
        return Outcome(Verdict.WRONG, "the outputs differ")
    return Outcome(Verdict.SAME)
