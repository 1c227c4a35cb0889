"""Unmarked libraries in the style of C, which only staging by value can specialize.

Each has a context struct with fields of both stages, and an interpreter that runs a known program on it. Half of them
stand in a C file of their own.
"""

import random
from collections.abc import Callable

PRELUDE = """\
// flags: --by-value=always -Wno-unspecialized -Wno-error=unstaged -Wno-unstaged -Wno-growth
#include <arpa/inet.h>
#include <cctype>
#include <cerrno>
#include <csetjmp>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stagecraft/stage.h>
// The tool cannot look into a weak function.
extern "C" [[gnu::weak]] unsigned observe(unsigned* place) {
  static unsigned calls;
  std::printf("(%u)", *place);
  return *place += ++calls;
}
"""

INTEGERS = ["unsigned char", "unsigned short", "unsigned", "unsigned", "unsigned long", "signed char", "short", "int"]
FIELDS = 5
STACK = 8


class Writer:
    """All arithmetic is unsigned, and every index is masked, so no program has undefined behaviour."""

    def __init__(self, seed: int) -> None:
        self.draws = random.Random(seed)
        self.prefix = f"seed{seed}_"
        self.locals = ["operand"]
        self.count = 0
        self.helpers = 0
        # A program that used everything would have nothing left that is known.
        self.features = {name for name in ["index", "pointer", "heap", "observe", "jump", "global", "float", "copy",
                                           "libc", "cells"]
                         if self.draws.random() < 0.4}

    def index(self, size: int) -> str:
        if "index" in self.features and self.draws.random() < 0.4:
            return f"{self.expression(1)} & {size - 1}"
        return str(self.draws.randrange(size))

    def place(self) -> str:
        choices: list[Callable[[], str]] = [lambda: f"c->f{self.draws.randrange(FIELDS)}"] * 4 + [
            lambda: f"c->bytes[{self.index(8)}]", lambda: f"c->words[{self.index(4)}]",
            lambda: f"c->both.parts[{self.index(4)}]", lambda: "c->both.whole", lambda: "c->low", lambda: "c->high",
            lambda: f"c->out[{self.index(4)}]", lambda: f"c->plan->cells[{self.index(4)}]", lambda: "*c->target",
            lambda: f"c->stack[(c->depth - 1) & {STACK - 1}]"]
        return self.draws.choice(choices)()

    def expression(self, depth: int = 3) -> str:
        draw = self.draws.random()
        if depth == 0 or draw < 0.25:
            return self.draws.choice([f"{self.draws.choice([0, 1, 2, 3, 7, 100, 255, 0x80000000])}u", *self.locals,
                                      f"(unsigned)c->f{self.draws.randrange(FIELDS)}"])
        if draw < 0.45:
            return f"(unsigned){self.place()}"
        a, b = self.expression(depth - 1), self.expression(depth - 1)
        return self.draws.choice([
            f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} & {b})", f"({a} | {b})", f"({a} ^ {b})",
            f"({a} >> ({b} & 31))", f"({a} << ({b} & 7))", f"({a} / ({b} | 1))", f"({a} % 10)",
            f"(unsigned)({a} < {b})",
            f"(unsigned)((int){a} >> 3)", f"(unsigned)((signed char){a} < (short){b})", f"({a} & 1 ? {b} : 5u)",
            f"(unsigned)({a} && {b})", f"{self.prefix}table[{a} & 7]", f"(unsigned)((unsigned long){a} * {b} >> 20)",
            f'{self.prefix}sum("ud", {a}, (double)({b} & 255))',
            f"{self.prefix}swap({self.prefix}pair({a}, {b})).first"])

    def condition(self) -> str:
        return self.draws.choice([f"{self.expression(2)} & 1", f"{self.expression(1)} < {self.expression(1)}",
                                  f"{self.expression(1)} == {self.draws.randrange(3)}", "c->target == &c->words[1]"])

    def special(self, feature: str) -> str:
        value = self.expression(2)
        word = f"&c->words[{self.index(4)}]"
        return self.draws.choice({
            "index": [f"c->depth = {value} & 3;"],
            "pointer": [f"c->target = {word};", f"c->target = c->out + ({value} & 3);", "c->target = c->plan->cells;",
                        f"for (unsigned* p = c->words; p != c->words + 4; ++p) *p += {value};",
                        f"for (unsigned* p = c->out; p < c->out + 3; ++p) if (*p & 2) *p ^= {value};"],
            "heap": [f"{{ unsigned* t = (unsigned*)calloc(4, sizeof *t); t[{self.index(4)}] = {value}; "
                     f"c->f0 = t[{self.index(4)}]; free(t); }}",
                     f"{{ const unsigned n = 1 + ({value} & 3); unsigned* t = (unsigned*)malloc(n * sizeof *t); "
                     "t[n - 1] = n; t = (unsigned*)realloc(t, 32); c->f1 = t[n - 1]; free(t); }"],
            "observe": [f"{{ unsigned t = {value}; const unsigned u = observe(&t); c->f2 = t + u; }}",
                        f"observe(c->out + ({value} & 3));"],
            "jump": [f"if ({self.condition()}) longjmp(*c->escape, {self.draws.randrange(3)});"],
            "global": [f"{self.prefix}scratch = {value}; c->f3 = {self.prefix}scratch + 1;",
                       f"{{ const unsigned t = {self.prefix}count({value}); c->f3 = t; }}"],
            "float": [f"c->real = c->real * 0.5 + ({value} & 1023);", "c->f4 = (unsigned)c->real;",
                      "memcpy(c->bytes, &c->real, 8);"],
            "copy": [f"memcpy(c->bytes + ({value} & 3), c->words, 4);", "memmove(c->bytes + 1, c->bytes, 6);",
                     f"memset(c->bytes + 2, (int)({value} & 255), {self.index(4)});", "memcpy(c->out, c->bytes, 7);",
                     "memcpy(c->words + 1, c->out, 9);", 'c->f1 = !memcmp(c->bytes, "\\1\\2", 2);'],
            "libc": [f"errno = {value} & 7;", "c->f0 = errno;", f"c->f1 = !!isalpha({value} & 255);",
                     f"qsort(c->words, 4, sizeof(unsigned), {self.prefix}order);", f"c->f2 = ntohl({value});",
                     f"{{ const unsigned t = {value}; "
                     f"c->f3 = !!bsearch(&t, {self.prefix}table + 3, 3, 4, {self.prefix}order); }}",
                     f"*(volatile unsigned*)(c->out + 1) = {value};", 'c->real += strtod("0.5", 0);'],
            "cells": [f"{{ const struct {self.prefix}two t = {{{value}, {self.draws.choice(['0', '0', '1'])}}}; "
                      f"c->cells[{self.expression(1)} & 3] = t; }}",
                      f"c->f4 = c->cells[{value} & 3].{self.draws.choice(['first', 'second'])};",
                      f"c->cells[{value} & 3].second = {self.draws.randrange(2)};"],
        }[feature])

    def statement(self, depth: int, in_loop: bool) -> str:
        draw = self.draws.random()
        if draw < 0.2 and self.features:
            return self.special(self.draws.choice(sorted(self.features)))
        if draw < 0.27 and self.helpers:
            return f"if (!{self.prefix}helper{self.draws.randrange(self.helpers)}(c, {self.expression(1)})) return 0;"
        if draw < 0.32:
            return f"if ({self.condition()}) {self.draws.choice(['break', 'continue']) if in_loop else 'return 0'};"
        if depth == 0 or draw < 0.7:
            value = self.expression()
            return self.draws.choice([f"{{ const unsigned t = {value}; {self.place()} = t; }}"] * 3 + [
                f"{{ const unsigned t = {value}; c->stack[c->depth & {STACK - 1}] = t; ++c->depth; }}",
                f"c->f{self.draws.randrange(FIELDS)} = c->stack[--c->depth & {STACK - 1}];"])
        if draw < 0.85:
            return f"if ({self.condition()}) {self.block(depth - 1, in_loop)} else {self.block(depth - 1, in_loop)}"
        self.count += 1
        counter = f"i{self.count}"
        bound = self.draws.choice(["3", "operand % 4", f"({self.expression(1)} & 3)", "c->plan->size"])
        self.locals.append(counter)
        body = self.block(depth - 1, True)
        self.locals.pop()
        return f"for (unsigned {counter} = 0; {counter} < {bound}; ++{counter}) {body}"

    def block(self, depth: int, in_loop: bool = False) -> str:
        return "{\n  " + "\n  ".join(self.statement(depth, in_loop) for _ in range(self.draws.randint(1, 3))) + "\n  }"

    def helper(self) -> str:
        text = (f"static int {self.prefix}helper{self.helpers}(struct {self.prefix}context* c, unsigned operand) {{\n"
                f"  {self.block(2)}\n  return 1;\n}}\n")
        self.helpers += 1
        return text

    def interpreter(self) -> str:
        """An instruction is an opcode and an operand. 0 stops, 1 and 2 jump, and the others call a helper."""
        p = self.prefix
        start, fetch, jump = self.draws.choice([("unsigned pc = 0;", "code[pc++]", "pc = 2 * operand"),
                                                ("const unsigned char* pc = code;", "*pc++", "pc = code + 2 * operand"),
                                                ("c->next = code;", "*c->next++", "c->next = code + 2 * operand")])
        names = [f"{p}helper{number}" for number in range(self.helpers)]
        table = f"static int (*const {p}helpers[])(struct {p}context*, unsigned) = {{{', '.join(names)}}};\n"
        cases = "".join(f"case {3 + number}: c->low += {name}(c, operand); break;\n"
                        for number, name in enumerate(names))
        dispatch = self.draws.choice([cases, f"default: if (!{p}helpers[opcode - 3](c, operand)) ++c->high;\n"])
        return f"""{table}static void {p}interpret(struct {p}context* c, const unsigned char* code) {{
  {start}
  for (;;) {{
    const unsigned opcode = {fetch};
    const unsigned operand = {fetch};
    switch (opcode) {{
      case 0: return;
      case 1: if ({self.condition()}) {jump}; break;
      case 2: if (c->fuel != 0) {{ --c->fuel; {jump}; }} break;
      {dispatch} }}
  }}
}}
"""

    def program(self) -> str:
        length = self.draws.randint(2, 9)
        words = []
        for at in range(length):
            opcode = self.draws.choice([1, 2, *range(3, 3 + self.helpers), *range(3, 3 + self.helpers)])
            targets = {1: self.draws.randint(at + 1, length), 2: self.draws.randint(0, at)}
            words += [opcode, targets.get(opcode, at * 37 % 256)]
        return ", ".join(map(str, [*words, 0, 0]))

    def library(self) -> str:
        p = self.prefix
        fields = " ".join(f"{self.draws.choice(INTEGERS)} f{number};" for number in range(FIELDS))
        inputs = ["x", "y", "1", "6", "200"]
        starts = " ".join(f"c->f{number} = {self.draws.choice(inputs)};" for number in range(FIELDS))
        helpers = "".join(self.helper() for _ in range(self.draws.randint(2, 4)))
        result = " + ".join(f"{31 ** number}u * (unsigned){self.place()}" for number in range(5))
        result = result.replace("operand", "x")
        run = f"{p}interpret(c, code);"
        if "jump" in self.features:
            run = f"{{ const int status = {p}protect(c, code); c->low += status; }}"
        return f"""\
struct {p}plan {{ unsigned size; unsigned cells[]; }};
struct {p}two {{ unsigned first, second; }};
struct {p}context {{
  {fields}
  unsigned char bytes[8];
  unsigned words[4], stack[{STACK}], depth, fuel, low : 5, high : 11;
  union {{ unsigned whole; unsigned char parts[4]; }} both;
  double real;
  struct {p}two cells[4];
  unsigned *out, *target;
  struct {p}plan* plan;
  const unsigned char* next;
  jmp_buf* escape;
}};
static const unsigned {p}table[8] = {{3, 1, 4, 1, 5, 9, 2, 6}};
static unsigned {p}scratch, {p}total;
unsigned {p}count(unsigned step) {{ return {p}total += step; }}
static struct {p}two {p}pair(unsigned a, unsigned b) {{ struct {p}two made = {{a, b}}; return made; }}
static struct {p}two {p}swap(struct {p}two given) {{ return {p}pair(given.second, given.first); }}
static int {p}order(const void* a, const void* b) {{
  return (*(const unsigned*)a > *(const unsigned*)b) - (*(const unsigned*)a < *(const unsigned*)b);
}}
static unsigned {p}sum(const char* kinds, ...) {{
  va_list list;
  va_start(list, kinds);
  unsigned sum = 0;
  for (; *kinds; ++kinds) sum += *kinds == 'u' ? va_arg(list, unsigned) : (unsigned)va_arg(list, double);
  va_end(list);
  return sum;
}}
{helpers}{self.interpreter()}static int {p}protect(struct {p}context* c, const unsigned char* code) {{
  jmp_buf escape;
  c->escape = &escape;
  switch (setjmp(escape)) {{
    case 0: break;
    case 1: return 1;
    default: return 2;
  }}
  {p}interpret(c, code);
  return 0;
}}
unsigned {p}execute(const unsigned char* code, unsigned x, unsigned y, unsigned* out) {{
  struct {p}context context, *c = &context;
  memset(c, 0, sizeof *c);
  {starts}
  c->fuel = {self.draws.choice(["y & 7", "3", "x % 5"])};
  c->out = out;
  c->target = &c->words[1];
  c->plan = (struct {p}plan*)calloc(1, sizeof *c->plan + 4 * sizeof(unsigned));
  c->plan->size = 2;
  c->plan->cells[1] = x;
  {run}
  const unsigned result = {result};
  free(c->plan);
  return result;
}}
"""


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    writer = Writer(seed)
    library = writer.library()
    p = writer.prefix
    if writer.draws.random() < 0.5:
        library = f"""\
extern "C" unsigned {p}count(unsigned step);
extern "C" unsigned {p}execute(const unsigned char* code, unsigned x, unsigned y, unsigned* out);
#if 0  // library.c
#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
unsigned observe(unsigned* place);
{library}#endif  // library.c
"""
    return f"""{library}\
STAGED unsigned work(unsigned x, unsigned y, unsigned* out) {{
  const unsigned char code[] = {{{writer.program()}}};
  return {p}execute(code, x, y, out);
}}
int run() {{
  unsigned out[4] = {{1, 2, 3, 4}};
  for (unsigned i = 0; i < 40; ++i) {{
    errno = i & 3;
    const unsigned result = work(i < 8 ? i : i * 2654435761u, i < 16 ? i / 2 : i * i * 40503u, out);
    std::printf("%d %u %u %u %u %u\\n", errno, result, out[0], out[1], out[2], out[3]);
  }}
  return 0;
}}
"""
