"""Builds programs plain and staged, runs both, and says how they differ."""

import os
import re
import shlex
import signal
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

TRANSLATION_SECONDS = 180
BUILD_SECONDS = 600
PLAIN_CPU_SECONDS = 1  # Csmith's programs need not end.
STAGED_CPU_SECONDS = 10
# Undefined behaviour traps: in the plain build it disqualifies the program, in the staged build it is our fault.
CHECKED_BUILD = ["-O0", "-fsanitize=undefined", "-fno-sanitize=alignment,function", "-fsanitize-trap=all",
                 "-ftrivial-auto-var-init=pattern", "-Wno-everything", "-Werror=return-type", "-ferror-limit=0"]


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


Outcomes = dict[int, Outcome]  # By seed.


@dataclass(frozen=True)
class Case:
    """Programs that share a file, since starting the compilers costs more than a program does."""

    prelude: str
    programs: dict[int, str]  # By seed. Each has a function `run`.

    @staticmethod
    def parse(source: str) -> "Case":
        found = re.findall(r"^namespace seed(\d+) \{\n(.*?)^\}  // namespace", source, re.MULTILINE | re.DOTALL)
        return Case(source.partition("namespace seed")[0], {int(seed): text for seed, text in found})

    def only(self, seeds: Iterable[int]) -> "Case":
        return Case(self.prelude, {seed: self.programs[seed] for seed in seeds})

    def source(self) -> str:
        """Its `main` runs the program whose seed it is given, or else all."""
        parts = [f"namespace seed{seed} {{\n{text}}}  // namespace\n" for seed, text in self.programs.items()]
        calls = [f"  if (argc < 2 || std::atol(argv[1]) == {seed}) seed{seed}::run();\n" for seed in self.programs]
        return "".join([self.prelude, *parts, "int main(int argc, char** argv) {\n", *calls, "}\n"])

    def directive(self, name: str) -> list[str]:
        return shlex.split(" ".join(re.findall(rf"^// {name}: (.*)$", self.prelude, re.MULTILINE)))

    def cxxflags(self) -> list[str]:
        return ["-std=c++20", "-ffp-contract=off", *self.directive("cxxflags")]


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


def run_program(binary: str, seed: int, cpu_seconds: int, folder: Path) -> Finished:
    # A limit on CPU time gives the same verdict on a busy machine.
    return execute(["prlimit", f"--cpu={cpu_seconds}", "--core=0", f"./{binary}", str(seed)], BUILD_SECONDS, folder)


@dataclass(frozen=True)
class Failed:
    """A file as a whole."""

    verdict: Verdict
    step: Finished

    def blame(self, folder: Path) -> dict[int, Outcome]:
        """The programs that the errors point into."""
        blamed: dict[int, Outcome] = {}
        for name, line, error in re.findall(r"^(\w+\.cpp):(\d+):\d+: (.*error: .*)", self.step.errors, re.MULTILINE):
            before = (folder / name).read_text().splitlines()[:int(line)]
            for seed in re.findall(r"^namespace seed(\d+) ", "\n".join(before), re.MULTILINE)[-1:]:
                blamed.setdefault(int(seed), Outcome(self.verdict, error))
        return blamed


def sift(case: Case, attempt: Callable[[Case], Outcomes | Failed], folder: Path) -> Outcomes:
    """Tries a file again without the programs at fault, or in halves where no error says which those are."""
    if not case.programs:
        return {}
    result = attempt(case)
    if not isinstance(result, Failed):
        return result
    seeds = list(case.programs)
    if len(seeds) == 1:
        return {seeds[0]: Outcome(result.verdict, result.step.first_error())}
    if blamed := result.blame(folder):
        return blamed | sift(case.only(seed for seed in seeds if seed not in blamed), attempt, folder)
    middle = len(seeds) // 2
    return sift(case.only(seeds[:middle]), attempt, folder) | sift(case.only(seeds[middle:]), attempt, folder)


class Harness:
    def __init__(self, tool: Path, compiler: str, folder: Path) -> None:
        self.tool = str(tool.resolve())
        self.compiler = compiler
        self.folder = folder
        self.include_dir = subprocess.check_output([self.tool, "--include-dir"], text=True).strip()
        self.expected: dict[int, str] = {}

    def judge(self, case: Case) -> Outcomes:
        self.expected = {}
        skipped = sift(case, self.run_plain, self.folder)
        return skipped | sift(case.only(self.expected), self.run_staged, self.folder)

    def run_plain(self, case: Case) -> Outcomes | Failed:
        """Notes what the programs print, and returns those that are skipped."""
        (self.folder / "plain.cpp").write_text(case.source())
        if (built := self.build("plain", [*case.cxxflags(), *CHECKED_BUILD, "-Werror=uninitialized"])).status != 0:
            return Failed(Verdict.SKIPPED, built)
        runs = {seed: run_program("plain", seed, PLAIN_CPU_SECONDS, self.folder) for seed in case.programs}
        self.expected |= {seed: run.output for seed, run in runs.items() if run.status == 0}
        return {seed: Outcome(Verdict.SKIPPED, "it traps or does not end") for seed in runs.keys() - self.expected}

    def run_staged(self, case: Case) -> Outcomes | Failed:
        (self.folder / "plain.cpp").write_text(case.source())
        command = [self.tool, "plain.cpp", "-o", "staged.cpp", *case.directive("flags"), "--", *case.cxxflags()]
        if (translated := execute(command, TRANSLATION_SECONDS, self.folder)).status != 0:
            return Failed(verdict_of(translated), translated)
        if (built := self.build("staged", [*case.cxxflags(), *CHECKED_BUILD])).status != 0:
            return Failed(Verdict.UNCOMPILABLE, built)
        return {seed: self.compare(seed) for seed in case.programs}

    def build(self, name: str, flags: list[str]) -> Finished:
        command = [self.compiler, *flags, f"-I{self.include_dir}", f"{name}.cpp", "-o", name]
        return execute(command, BUILD_SECONDS, self.folder)

    def compare(self, seed: int) -> Outcome:
        found = run_program("staged", seed, STAGED_CPU_SECONDS, self.folder)
        if found.status != 0:
            return Outcome(Verdict.WRONG, f"the staged build ends with status {found.status}")
        if found.output != self.expected[seed]:
            return Outcome(Verdict.WRONG, "the outputs differ")
        return Outcome(Verdict.SAME)


def verdict_of(translation: Finished) -> Verdict:
    if translation.status is None:
        return Verdict.HANG
    is_located = re.search(r":\d+:\d+: (fatal )?error", translation.errors)
    is_refusal = translation.status == 1 and is_located and "internal error" not in translation.errors
    return Verdict.REFUSED if is_refusal else Verdict.CRASH
