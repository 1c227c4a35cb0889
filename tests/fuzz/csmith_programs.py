"""Csmith's programs, as C++, with STAGED on every function."""

import random
import re
import subprocess
import tempfile

PRELUDE = """\
// cxxflags: -I/usr/include/csmith -Wno-narrowing
#include <csmith.h>
#include <stagecraft/stage.h>
"""
FEATURES = ["bitfields", "unions", "volatiles", "jumps", "structs", "pointers", "packed-struct"]
LENGTHS = range(2000, 8000)  # Of the functions. Many seeds only return a constant, and long ones are slow to check.


def draw(draws: random.Random) -> str:
    options = [f"--no-{feature}" for feature in FEATURES if draws.random() < 0.3]
    sizes = {"funcs": draws.randint(2, 5), "block-size": draws.randint(2, 4), "block-depth": draws.randint(2, 4),
             "expr-complexity": draws.randint(2, 6), "array-dim": 2, "array-len-per-dim": 4, "struct-fields": 5}
    for name, size in sizes.items():
        options += [f"--max-{name}", str(size)]
    with tempfile.TemporaryDirectory() as folder:  # Csmith leaves a file in its working directory.
        return subprocess.check_output(["csmith", "--seed", str(draws.getrandbits(32)), "--lang-cpp", "--cpp11",
                                        "--concise", "--no-argc", *options], cwd=folder, text=True)


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    draws = random.Random(seed)
    text = draw(draws)
    while text.index("int main") - text.index("func_1(void)\n") not in LENGTHS:
        text = draw(draws)
    text = text.replace('#include "csmith.h"', "").replace("int main (void)", "int run()")
    text = re.sub(r"^(static .*\bfunc_\d+\(.*\))\n\{", r"STAGED \1 {", text, flags=re.MULTILINE)
    return re.sub(r"\n\s*\n", "\n", re.sub(r"\n\s*\{ *\n", " {\n", text))
