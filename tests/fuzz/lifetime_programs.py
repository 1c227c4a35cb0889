"""Objects that print their lives, in loops and branches that the second stage decides and leaves in every way."""

import random

PRELUDE = """\
#include <cstdio>
#include <stagecraft/stage.h>
#include <string>
struct Noisy {
  int id;
  explicit Noisy(int id) : id(id) { std::printf("+%d ", id); }
  Noisy(const Noisy& other) : id(other.id + 100) { std::printf("c%d ", id); }
  ~Noisy() { std::printf("-%d ", id); }
};
unsigned state = 0;
int fuel = 0;
[[gnu::noinline]] bool toss() {
  state = state * 1664525 + 1013904223;
  return --fuel > 0 && (state >> 24) % 8 < 5;
}
"""


class Writer:
    def __init__(self, seed: int) -> None:
        self.draws = random.Random(seed)
        self.has_result = self.draws.random() < 0.6
        self.count = 0

    def number(self) -> int:
        self.count += 1
        return self.count

    def leave(self, in_loop: bool) -> str:
        result = self.draws.choice([" total", f" {self.number()}"]) if self.has_result else ""
        return self.draws.choice([f"return{result};", "goto end;", *(["break;", "break;", "continue;"] * in_loop)])

    def block(self, depth: int, in_loop: bool, leaves: float) -> str:
        parts = [self.statement(depth + 1, in_loop) for _ in range(self.draws.randint(1, 3))]
        if self.draws.random() < leaves:
            parts.append(self.leave(in_loop))
        return "{\n" + "\n".join(parts) + "\n}"

    def statement(self, depth: int, in_loop: bool) -> str:
        n = self.number()
        if depth > 4 or self.draws.random() < 0.2 + 0.1 * depth:
            return self.draws.choice([f"Noisy o{n}({n});", f"Noisy o{n}(total); total += o{n}.id & 3;",
                                      f"std::string s{n}(total & 31, 'a'); total += s{n}.size();",
                                      f'std::printf("{n} ");', f"total += {n};"])
        kind = self.draws.choice(["if", "if", "else", "switch", "while", "for", "do"])
        if kind == "if":
            return f"if (toss()) {self.block(depth, in_loop, 0.7)}"
        if kind == "else":
            return f"if (toss()) {self.block(depth, in_loop, 0.4)} else {self.block(depth, in_loop, 0.3)}"
        if kind == "switch":
            cases = [f"case {label}: {self.block(depth, in_loop, 0.6)}" for label in range(3)]
            return f"switch (state >> 30) {{ {' '.join(cases)} }}"
        body = self.block(depth, True, 0.1)
        if kind == "for":
            return f"for (unsigned i{n} = 0; i{n} < state >> 30; ++i{n}) {body}"
        return f"while (toss()) {body}" if kind == "while" else f"do {body} while (toss());"


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    writer = Writer(seed)
    body = writer.block(0, False, 0)
    result, ending = ("int", "return -total;") if writer.has_result else ("void", "")
    call = 'std::printf("= %d", work(i));' if writer.has_result else "work(i);"
    return f"""\
STAGED {result} work(int total) {{
{body}
end:
  std::printf("end %d ", total);
  {ending}
}}
int run() {{
  for (int i = 0; i < 40; ++i) {{
    state = i * 2654435761U;
    fuel = 30;
    {call}
    std::puts("");
  }}
  return 0;
}}
"""
