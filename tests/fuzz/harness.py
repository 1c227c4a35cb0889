"""Builds programs plain and staged, runs both, and says how they differ."""

import re
import shlex
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from toolchain import Finished, Toolchain, execute

TRANSLATION_SECONDS = 300
PLAIN_CPU_MILLISECONDS = 100  # Csmith's programs need not end.
STAGED_CPU_MILLISECONDS = 2000
COMPILERS = ["clang++-19", "g++"]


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
        found = re.findall(r"^namespace seed_(\d+) \{\n(.*?)^\}  // namespace", source, re.MULTILINE | re.DOTALL)
        return Case(source.partition("namespace seed_")[0], {int(seed): text for seed, text in found})

    def only(self, seeds: Iterable[int]) -> "Case":
        return Case(self.prelude, {seed: self.programs[seed] for seed in seeds})

    def source(self) -> str:
        """Its `main` runs the program whose seed it is given, or else all."""
        parts = [f"namespace seed_{seed} {{\n{text}}}  // namespace\n" for seed, text in self.programs.items()]
        calls = [f"  if (argc < 2 || std::atol(argv[1]) == {seed}) seed_{seed}::run();\n" for seed in self.programs]
        return "".join([self.prelude, *parts, "int main(int argc, char** argv) {\n", *calls, "}\n"])

    def directive(self, name: str) -> list[str]:
        return shlex.split(" ".join(re.findall(rf"^// {name}: (.*)$", self.prelude, re.MULTILINE)))

    def emits_c(self) -> bool:
        return "--emit=c" in self.directive("flags")

    def library(self) -> str:
        """The C file that goes with the programs. They hold its parts between `#if 0` and `#endif`."""
        return "".join(re.findall(r"^#if 0  // library.c\n(.*?)^#endif  // library.c", "".join(self.programs.values()),
                                  re.MULTILINE | re.DOTALL))

    def cxxflags(self) -> list[str]:
        return ["-std=c++20", "-ffp-contract=off", *self.directive("cxxflags")]

    def includes(self) -> list[str]:
        return re.findall(r"^#include .*", self.prelude, re.MULTILINE)


@dataclass(frozen=True)
class Failed:
    """A file as a whole."""

    verdict: Verdict
    step: Finished

    def blame(self, folder: Path) -> Outcomes:
        """The programs that the errors point into. An error in shared code is traced through its notes."""
        owners = {file.name: owners_of_lines(file) for file in [*folder.glob("*.cpp"), *folder.glob("*.c")]}
        blamed: Outcomes = {}
        error = None
        for name, line, message in re.findall(r"^(\S+?):(\d+):\d+: (.*)", self.step.errors, re.MULTILINE):
            if not message.startswith("note: "):
                error = message if "error: " in message else None
            if error and (seed := owners.get(name, {}).get(int(line))) is not None:
                blamed.setdefault(seed, Outcome(self.verdict, error))
                error = None
        for message, number in re.findall(r"(undefined (?:symbol|reference).*?seed_?(\d+)\w*)", self.step.errors):
            blamed.setdefault(int(number), Outcome(self.verdict, message))
        return blamed


def owners_of_lines(file: Path) -> dict[int, int]:
    """The seed that each line belongs to. C has no namespaces, so there the seed is a part of the names."""
    mention = re.compile(r"seed(\d+)_" if file.suffix == ".c" else r"^namespace seed_(\d+) ")
    owners: dict[int, int] = {}
    seed = None
    for number, line in enumerate(file.read_text(errors="replace").split("\n"), 1):
        if found := mention.search(line):
            seed = int(found[1])
        if seed is not None:
            owners[number] = seed
        if file.suffix == ".c" and line == "}":
            seed = None
    return owners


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
    if blamed := {seed: outcome for seed, outcome in result.blame(folder).items() if seed in seeds}:
        return blamed | sift(case.only(seed for seed in seeds if seed not in blamed), attempt, folder)
    middle = len(seeds) // 2
    return sift(case.only(seeds[:middle]), attempt, folder) | sift(case.only(seeds[middle:]), attempt, folder)


class Harness:
    def __init__(self, tool: Path, extra: list[str], compiler: str | None, folder: Path) -> None:
        """`extra` are more options for the tool. `compiler` overrides the one that a case names."""
        self.tool = str(tool.resolve())
        self.extra = extra
        self.compiler = compiler
        self.folder = folder
        self.include_dir = subprocess.check_output([self.tool, "--include-dir"], text=True).strip()
        self.toolchains: dict[str, Toolchain] = {}
        self.expected: dict[int, str] = {}
        self.in_plain_object: set[int] = set()

    def judge(self, case: Case) -> Outcomes:
        self.expected = {}
        skipped = sift(case, self.run_plain, self.folder)
        return skipped | sift(case.only(self.expected), self.run_staged, self.folder)

    def toolchain(self, case: Case) -> Toolchain:
        compiler = self.compiler or [*case.directive("compiler"), *COMPILERS][0]
        if compiler not in self.toolchains:
            self.toolchains[compiler] = Toolchain(compiler, self.include_dir, self.folder)
        return self.toolchains[compiler]

    def build_plain(self, case: Case) -> Finished:
        (self.folder / "plain.cpp").write_text(case.source())
        # The C functions will take the place of the weak C++ ones.
        flags = [*case.cxxflags(), *(["-DSTAGED=__attribute__((weak))"] if case.emits_c() else [])]
        tools = self.toolchain(case)
        compiled = tools.compile_cpp("plain", case.includes(), flags, ["-Werror=uninitialized"] * tools.is_clang)
        return compiled if compiled.status != 0 else self.link_with_library(case, "plain")

    def link_with_library(self, case: Case, name: str) -> Finished:
        tools = self.toolchain(case)
        if not case.library():
            return tools.link(name, [f"{name}.o"])
        (self.folder / "library.c").write_text(case.library())
        compiled = tools.compile_c("library")
        return compiled if compiled.status != 0 else tools.link(name, [f"{name}.o", "library.o"])

    def run_plain(self, case: Case) -> Outcomes | Failed:
        """Notes what the programs print, and returns those that are skipped."""
        if (built := self.build_plain(case)).status != 0:
            return Failed(Verdict.SKIPPED, built)
        runs = self.toolchain(case).run("plain", case.programs, PLAIN_CPU_MILLISECONDS)
        self.expected |= {seed: run.output for seed, run in runs.items() if run.status == 0}
        self.in_plain_object = set(case.programs)
        return {seed: Outcome(Verdict.SKIPPED, "it traps or does not end") for seed in runs.keys() - self.expected}

    def build_staged(self, case: Case) -> Finished:
        tools = self.toolchain(case)
        if not case.emits_c():
            compiled = tools.compile_cpp("staged", case.includes(), case.cxxflags())
            return compiled if compiled.status != 0 else self.link_with_library(case, "staged")
        if (compiled := tools.compile_c("staged")).status != 0:
            return compiled
        defined = subprocess.check_output(["nm", "--defined-only", "--extern-only", "staged.o"], cwd=self.folder)
        entries = re.findall(r'^extern "C" STAGED .*?(\w+)\(', case.source(), re.MULTILINE)
        if missing := set(entries) - set(defined.decode().split()):
            return Finished(1, "", f"error: the C output does not define {min(missing)}")
        if not self.in_plain_object >= case.programs.keys():
            self.build_plain(case)
            self.in_plain_object = set(case.programs)
        return tools.link("staged", ["staged.o", "plain.o"])

    def run_staged(self, case: Case) -> Outcomes | Failed:
        tools = self.toolchain(case)
        (self.folder / "plain.cpp").write_text(case.source())
        (self.folder / "library.c").write_text(case.library())
        linked = ["--link=library.c"] if case.library() else []
        command = ["env", f"CXX={tools.compiler}", self.tool, "plain.cpp", *linked, "-o",
                   "staged.c" if case.emits_c() else "staged.cpp", *case.directive("flags"), *self.extra, "--",
                   *case.cxxflags()]
        if (translated := execute(command, TRANSLATION_SECONDS, self.folder)).status != 0:
            return Failed(verdict_of(translated), translated)
        if (built := self.build_staged(case)).status != 0:
            return Failed(Verdict.UNCOMPILABLE, built)
        runs = tools.run("staged", case.programs, STAGED_CPU_MILLISECONDS)
        return {seed: compare(self.expected[seed], run) for seed, run in runs.items()}


def compare(expected: str, found: Finished) -> Outcome:
    if found.status != 0:
        return Outcome(Verdict.WRONG, f"the staged build ends with status {found.status}")
    if found.output != expected:
        return Outcome(Verdict.WRONG, "the outputs differ")
    return Outcome(Verdict.SAME)


def verdict_of(translation: Finished) -> Verdict:
    if translation.status is None:
        return Verdict.HANG
    is_located = re.search(r":\d+:\d+: (fatal )?error", translation.errors)
    is_refusal = translation.status == 1 and is_located and "internal error" not in translation.errors
    return Verdict.REFUSED if is_refusal else Verdict.CRASH
