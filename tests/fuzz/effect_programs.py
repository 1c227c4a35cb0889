"""Effects behind chains of hooks, called with first-stage arguments, and callees that keep or compare an address."""

import random

from effect_routes import COMPARERS, EFFECTS, HEAVY_ROUTES, KEEPERS, LIGHT_ROUTES, OBJECTS, Piece

HEADERS = ["algorithm", "any", "array", "cerrno", "clocale", "cstdint", "cstdio", "cstring", "functional", "memory",
           "memory_resource", "numeric", "optional", "set", "sstream", "stagecraft/stage.h", "unordered_set", "utility",
           "variant", "vector"]
PRELUDE = "".join(f"#include <{header}>\n" for header in HEADERS) + """\
int written = 0, setting = 0;
const int* kept = nullptr;
const int limits[2] = {11, 11};
inline const int& unit() { static const int one = 1; return one; }
struct Comma : std::numpunct<char> { char do_decimal_point() const override { return ','; } };
void use_comma(bool on) { std::locale::global(on ? std::locale(std::locale(), new Comma) : std::locale::classic()); }
[[gnu::noinline]] int peek() { return *kept; }
[[gnu::noinline]] void poke(int n) { *const_cast<int*>(kept) += n; }
"""
# Where the entry holds the statements @.
PLACES = ["{ const int n = $k; @ }", "{ int n = $k; @ }", "for (int n = 0; n < 2; ++n) { @ }",
          "if (x & 1) { const int n = $k; @ }", "for (int i = 0; i < x; ++i) { const int n = $k; @ }"]
# How the entry uses a result.
CALLS = ["r += $f(n);", "r += $f(n);", "$f(n);", "if ($f(n) & 1) r += x;", "const int got = $f(n); r += got * x;"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.draws = random.Random(seed)
        self.declarations: list[str] = []
        self.between_calls: list[str] = []
        self.names = 0
        self.may_be_heavy = self.draws.random() < 0.35

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def place(self, piece: Piece, inner: str) -> str:
        """Declares what a piece needs, and returns its statements."""
        name = self.fresh("H")
        statements, declarations, between_calls = (
            text.replace("@", name).replace("$f", inner)
            for text in (piece.statements, piece.declarations, piece.between_calls))
        self.declarations += filter(None, [declarations])
        self.between_calls += filter(None, [between_calls])
        return statements

    def specifier(self) -> str:
        return self.draws.choice(["", "", "", "static ", "inline ", "[[gnu::noinline]] "])

    def function(self, statements: str) -> str:
        name = self.fresh("f")
        self.declarations.append(f"{self.specifier()}int {name}(int n) {{ int r = 0; {statements} return r & 255; }}")
        return name

    def route(self) -> Piece:
        if self.may_be_heavy and self.draws.random() < 0.5:
            self.may_be_heavy = False
            return self.draws.choice(HEAVY_ROUTES)
        return self.draws.choice(LIGHT_ROUTES)

    def hidden_effect(self) -> str:
        statements = self.place(self.draws.choice(EFFECTS), "")
        for _ in range(self.draws.choice([0, 1, 1, 1, 1, 2, 2, 3])):
            statements = self.place(self.route(), self.function(statements))
        if self.draws.random() < 0.4:
            statements = self.draws.choice(CALLS).replace("$f", self.function(statements))
        return self.draws.choice(PLACES).replace("$k", str(self.draws.randint(1, 5))).replace("@", statements)

    def address(self) -> str:
        declaration, first, second, is_writable = self.draws.choice(OBJECTS)
        callee = self.fresh("g")
        if self.draws.random() < 0.35:
            self.declarations.append(f"{self.specifier()}int {callee}(const int& a, const int& b, int x) "
                                     f"{{ return {self.draws.choice(COMPARERS)} ? x : -1; }}")
            steps = [f"r += {callee}({first}, {other}, x) * {weight};" for other, weight in ((first, 3), (second, 5))]
        else:
            keeper = self.draws.choice(KEEPERS)
            self.declarations.append(f"{self.specifier()}void {callee}(const int& a) {{ {keeper} }}")
            uses = ["r += peek();", "r += *kept;", f"r += kept == &{first};", f"r += kept == &{second};"]
            if is_writable:
                uses += [f"{first} += 10; r += peek();", f"poke(x); r += {first};", f"{first} = 9; r += *kept;"] * 2
            steps = [f"{callee}({first});", *self.draws.sample(uses, 2)]
        return f"{{ {declaration} {' '.join(steps)} }}".replace("@", self.fresh("v"))


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    writer = Writer(seed)
    parts = [writer.hidden_effect(), *([writer.address()] if writer.draws.random() < 0.35 else [])]
    writer.draws.shuffle(parts)
    return "\n".join([
        *writer.declarations, "STAGED int entry(int x) {", "  int r = 0;", *(f"  {part}" for part in parts),
        "  return r * 4 + x;", "}", "void run() {", "  for (int trial = 0; trial < 3; ++trial) {",
        "    setting = trial * 7 + 1, errno = 0;", *(f"    {step}" for step in writer.between_calls),
        "    const int result = entry(trial + 1), error = errno;",
        '    std::printf("= %d %d %d\\n", result, written, error);', "  }", "}", ""])
