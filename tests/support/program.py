"""Checks one annotated program against its plain build and its own directives, which tests/README.md lists."""

import math
import os
import re
import shlex
from itertools import product, zip_longest
from pathlib import Path

from support.commands import INCLUDE, TOOL, Failure, Words, attempt, output_of
from support.shape import check_counts, count_function, text_of_function

STRICT = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def as_number(word: str) -> float:
    try:
        return float.fromhex(word) if "0x" in word else float(word)
    except ValueError:
        return math.nan


class Program:
    """Commands run in the program's folder, so that it finds its data files."""

    def __init__(self, path: Path, scratch: Path, extra_flags: Words = ()) -> None:
        self.path = path.resolve()
        self.scratch = scratch
        self.text = path.read_text(errors="replace")
        self.flags = [*self.words("flags"), *(f"--link={name}" for name in self.words("with")), *extra_flags]
        self.has_own_mode = not extra_flags
        self.cxxflags = ["-std=c++20", "-ffp-contract=off", *self.words("cxxflags")]
        self.includes = [INCLUDE, f"-iquote{self.path.parent}"]
        self.expectations = re.findall(r"^// expect (\w+):(.*)$", self.text, re.MULTILINE)

    def words(self, directive: str) -> list[str]:
        return shlex.split(" ".join(re.findall(rf"^// {directive}: (.*)$", self.text, re.MULTILINE)))

    def translation(self, output: Path, flags: Words = ()) -> Words:
        return [TOOL, self.path.name, "--verify", "-Werror=unstaged", *self.flags, *flags, "-o", output, "--",
                *self.cxxflags]

    def translate(self, output: Path, flags: Words = ()) -> Path:
        done = attempt(self.translation(output, flags), self.path.parent, 600)
        if done.returncode != 0:
            raise Failure(f"the translation exits with {done.returncode}\n{done.stderr}")
        self.check_messages("warning", done.stderr)
        return output

    def other_inputs(self) -> Words:
        """The program's other sources. One in C is compiled as C."""
        languages = {name: "c" if name.endswith(".c") else "c++" for name in self.words("beside") + self.words("with")}
        return [*(word for name, language in languages.items() for word in ["-x", language, name]), "-x", "none"]

    def printed_by(self, inputs: Words) -> str:
        executable = self.scratch / "program"
        sources = [*inputs, *self.other_inputs()]
        output_of(["g++", "-w", "-pipe", *sources, *self.includes, *self.cxxflags, "-o", executable], self.path.parent)
        return output_of([executable], self.path.parent, 120)

    def plain_output(self) -> str:
        printed = self.printed_by([self.path.name])
        if not printed:
            raise Failure("the program prints nothing, so it checks nothing")
        return printed

    def check(self) -> None:
        if "// error:" in self.text:
            self.check_refusal()
            return
        plain = self.plain_output()
        staged = self.translate(self.scratch / "staged.cpp")
        self.check_staged(staged, plain)
        self.check_shape(staged)
        self.check_texts(staged)
        if self.words("clean"):
            self.check_warnings([self.path, staged])
        for limit in self.words("bytes"):
            if staged.stat().st_size > int(limit):
                raise Failure(f"the staged file has {staged.stat().st_size} bytes, and not at most {limit}")
        # The guard alone must hold the law.
        if self.path.parent.name == "effects":
            self.check_staged(self.translate(self.scratch / "guarded.cpp", ["--no-effect-predictor"]), plain)
        if self.words("standalone"):
            self.check_c(self.translate(self.scratch / "staged.c", ["--emit=c"]), plain)

    def check_texts(self, staged: Path) -> None:
        for verb, name, texts in re.findall(r"^// (keeps|lacks) ?(\w*):(.*)$", self.text, re.MULTILINE):
            code = (text_of_function(staged, name, [*self.includes, *self.cxxflags], self.path.parent) if name
                    else re.sub(r"^//.*$", "", staged.read_text(errors="replace"), flags=re.MULTILINE))
            for text in shlex.split(texts):
                if (text in code) != (verb == "keeps"):
                    raise Failure(f"{name or 'the staged file'} {'lacks' if verb == 'keeps' else 'keeps'} '{text}'")

    def check_warnings(self, sources: list[Path]) -> None:
        for compiler, source in product(["g++", "clang++-19"], sources):
            output_of([compiler, *STRICT, "-S", "-o", os.devnull, source, *self.includes, *self.cxxflags])

    def check_staged(self, staged: Path, plain: str) -> None:
        self.compare(plain, self.printed_by([staged, "-fopenmp", *SANITIZERS]))

    def compare(self, plain: str, staged: str) -> None:
        if plain == staged:
            return
        tolerance = float(next(iter(self.words("tolerance")), 0))
        for index, (wanted, got) in enumerate(zip_longest(plain.split(), staged.split(), fillvalue="nothing")):
            if wanted != got and not (tolerance and math.isclose(as_number(wanted), as_number(got),
                                                                 rel_tol=tolerance, abs_tol=tolerance)):
                raise Failure(f"word {index} is {wanted} in the plain build and {got} in the staged build")
        if not tolerance:
            raise Failure("the two builds print different white space")

    def check_shape(self, staged: Path) -> None:
        promises = [] if "--control=goto" in self.flags else ["gotos=0"]
        warnings = ["-Werror=return-type", "-Werror=uninitialized", "-Werror=sometimes-uninitialized"]
        if "--control=sese" in self.flags:
            promises += ["breaks=0", "continues=0", "dowhiles=0", "returns<=1"]
            warnings += ["-Werror=conditional-uninitialized"]
        for name, terms in self.expectations:
            counts = count_function(staged, name, [*self.includes, *self.cxxflags, *warnings], self.path.parent)
            check_counts(name, counts, promises + (terms.split() if self.has_own_mode else []))

    def check_c(self, source: Path, plain: str) -> None:
        compiled = self.scratch / "staged.o"
        output_of(["gcc", "-std=c11", "-pedantic-errors", "-Wall", "-Werror", "-ffp-contract=off", "-fopenmp-simd",
                   "-c", source, "-o", compiled])
        defined = output_of(["nm", "--defined-only", "--extern-only", compiled]).split()
        for name, _ in self.expectations:
            if name not in defined:
                raise Failure(f"the C output does not define {name}")
        # The C functions take the place of the weak C++ ones.
        self.compare(plain, self.printed_by([self.path.name, "-DSTAGED=__attribute__((weak))", compiled]))

    def check_refusal(self) -> None:
        output = self.scratch / "refused.cpp"
        done = attempt(self.translation(output), self.path.parent, 120)
        if done.returncode != 1 or output.exists():
            raise Failure(f"expected exit 1 and no output, but the exit was {done.returncode}\n{done.stderr}")
        self.check_messages("error", done.stderr)

    def check_messages(self, kind: str, messages: str) -> None:
        said = " ".join(re.findall(rf"^\S.*?: (?:{kind}|note): (.*)$", messages, re.MULTILINE))
        for number, line in enumerate(self.text.splitlines(), 1):
            _, mark, words = line.partition(f"// {kind}:")
            if mark and not re.search(rf"{re.escape(self.path.name)}:{number}:\d+: ({kind}|note)", messages):
                raise Failure(f"nothing points at line {number}\n{messages}")
            if missing := [word for word in words.split() if word not in said]:
                raise Failure(f"nothing says {' '.join(missing)}\n{messages}")
