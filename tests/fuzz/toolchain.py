"""Compiles, links and runs the programs of a file, paying as little as it can for each file and each run."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

BUILD_SECONDS = 600
# Undefined behaviour traps: in the plain build it disqualifies the program, in the staged build it is our fault.
CHECKS = ["-O0", "-fsanitize=undefined,float-cast-overflow", "-fno-sanitize=alignment",
          "-ftrivial-auto-var-init=pattern", "-Werror=return-type"]
CLANG_CHECKS = ["-Wno-everything", *CHECKS, "-fno-sanitize=function,vptr", "-fsanitize-trap=all", "-ferror-limit=0"]
GCC_CHECKS = [*CHECKS, "-fno-sanitize=vptr", "-fsanitize-undefined-trap-on-error"]
LINKER = ["-fuse-ld=lld"] if shutil.which("ld.lld") else []
# Wraps `main`, and calls it in a process of its own for each seed. Limits on CPU time give the same verdict on a busy
# machine.
RUNNER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
int __real_main(int argc, char** argv);
int __wrap_main(int argc, char** argv) {
  const long milliseconds = atol(argv[1]);
  for (int i = 2; i < argc; ++i) {
    fflush(stdout);
    if (fork() == 0) {
      setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
      setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}}, NULL);
      exit(__real_main(2, (char*[]){argv[0], argv[i], NULL}));
    }
    int status = -1;
    wait(&status);
    printf("\n== seed %s ends with %d\n", argv[i], WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status));
  }
  return 0;
}
"""


@dataclass(frozen=True)
class Finished:
    status: int | None  # None after a timeout.
    output: str
    errors: str

    def first_error(self) -> str:
        lines = self.errors.strip().splitlines() or [f"exit {self.status}"]
        return next((line for line in lines if "error" in line), lines[0])


def execute(command: list[str], seconds: float, folder: Path) -> Finished:
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True, errors="backslashreplace", start_new_session=True) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            return Finished(None, "", f"no answer in {seconds} s")
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        return Finished(process.returncode, output, errors)


class Toolchain:
    """One compiler, at work in one folder."""

    def __init__(self, compiler: str, include_dir: str, folder: Path) -> None:
        self.compiler = compiler
        self.folder = folder
        self.is_clang = "clang" in subprocess.check_output([compiler, "--version"], text=True)
        self.flags = [*(CLANG_CHECKS if self.is_clang else GCC_CHECKS), f"-I{include_dir}"]
        self.precompiled: dict[tuple[str, ...], list[str]] = {}
        (folder / "runner.c").write_text(RUNNER)
        subprocess.run([compiler, "-x", "c", "-c", "runner.c"], cwd=folder, check=True)

    def call(self, *arguments: str) -> Finished:
        return execute([self.compiler, *arguments], BUILD_SECONDS, self.folder)

    def precompile(self, includes: list[str], flags: list[str]) -> list[str]:
        """The flags that read these `#include` lines from a precompiled header, or none if it cannot be made."""
        key = (*includes, *flags)
        if key not in self.precompiled:
            header = f"{Path(self.compiler).name}.{len(self.precompiled)}.h"
            (self.folder / header).write_text("\n".join(includes) + "\n")
            output = [f"{header}.pch", "-fpch-instantiate-templates"] if self.is_clang else [f"{header}.gch"]
            made = self.call(*self.flags, *flags, "-x", "c++-header", header, "-o", *output)
            self.precompiled[key] = ["-include", header] if made.status == 0 else []
        return self.precompiled[key]

    def compile_cpp(self, name: str, includes: list[str], flags: list[str], warnings: Iterable[str] = ()) -> Finished:
        command = [*self.flags, *flags, *warnings, "-c", f"{name}.cpp"]
        compiled = self.call(*self.precompile(includes, flags), *command)
        # Clang can reject a standard header that follows a precompiled one, over the type of `va_list`.
        if compiled.status != 0 and not compiled.first_error().startswith(f"{name}.cpp:"):
            return self.call(*command)
        return compiled

    def compile_c(self, name: str) -> Finished:
        return self.call(*self.flags, "-std=c11", "-pedantic-errors", "-Werror=incompatible-pointer-types",
                         "-Werror=implicit-function-declaration", "-ffp-contract=off", "-x", "c", "-c", f"{name}.c")

    def link(self, name: str, objects: list[str]) -> Finished:
        return self.call(*LINKER, "-Wl,--wrap=main", "runner.o", *objects, "-o", name)

    def run(self, name: str, seeds: Iterable[int], cpu_milliseconds: int) -> dict[int, Finished]:
        runs = {seed: Finished(None, "", "") for seed in seeds}
        printed = execute([f"./{name}", str(cpu_milliseconds), *map(str, runs)], BUILD_SECONDS, self.folder).output
        parts = re.split(r"\n== seed (\d+) ends with (-?\d+)\n", printed)
        for output, seed, status in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
            runs[int(seed)] = Finished(int(status), output, "")
        return runs
