"""Programs that mix the stages. They end, have no undefined behaviour, and leave no order of effects open."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mixed_expressions import CONSTANTS, INTEGER_TYPES, STATES, Expressions, Function, Scope, Variable
from mixed_idioms import DECLARATIONS, HEADERS, KINDS, STATEMENTS

PRELUDE = "".join(f"#include <{header}>\n" for header in HEADERS) + DECLARATIONS
RUN = """\
void run() {
  unsigned memory[4] = {1, 2, 300, 4000000000u};
  for (unsigned trial = 0; trial < 24; ++trial) {
    const unsigned x = trial < 12 ? trial : trial * 2654435761u;
    try {
      std::printf("= %u", entry(x, static_cast<int>(trial * 7 % 11) - 4, trial * 0.75 - 3, memory));
    } catch (const Failure& failure) {
      std::printf("! %u", failure.code);
    }
    for (unsigned& cell : grid) total = total * 3 + (cell += total >> 28);
    std::printf(" %u %u %u %u %u\\n", total, memory[0], memory[1], memory[2], memory[3]);
  }
}"""
MAX_DEPTH = 4
MAX_COPIES = 9
MAX_CHANGING_STATICS = 2


class Writer:
    """Each method that takes a scope writes one statement."""

    def __init__(self, seed: int) -> None:
        self.draws = random.Random(seed)
        self.lines: list[str] = []
        self.indent = 0
        self.names = 0
        self.budget = 0
        simple = {self.assign: 8, self.declare: 4, self.declare_static: 2, self.change_static: 5, self.effect: 3,
                  self.declare_container: 2, self.declare_object: 2, self.declare_alias: 1, self.call: 4,
                  self.leave: 3, self.compute_real: 2, self.sequenced: 2, self.use_library: 1,
                  self.declare_everyday: 4, self.use_everyday: 9}
        compound = {self.branch: 7, self.switch: 2, self.unrolled_loop: 3, self.second_stage_loop: 4,
                    self.machine: 1, self.closure: 1, self.jump_ahead: 1, self.split: 1, self.idiom: 6}
        # Leaving some kinds out of each program makes rare combinations of the others likely.
        self.simple, self.compound = (
            [kind for kind, weight in kinds.items() if weight >= 7 or self.draws.random() < 0.7 for _ in range(weight)]
            for kinds in (simple, compound))

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def write(self, line: str) -> None:
        self.lines.append("  " * self.indent + line)

    @contextmanager
    def braces(self, head: str, tail: str = "") -> Iterator[None]:
        self.write(f"{head} {{".lstrip())
        self.indent += 1
        yield
        self.indent -= 1
        self.write("}" + tail)

    def of(self, scope: Scope) -> Expressions:
        return Expressions(self.draws, scope)

    def statement(self, scope: Scope) -> None:
        self.budget -= 1
        kinds = self.simple
        if self.budget > 0 and scope.depth < MAX_DEPTH and self.draws.random() < 0.4:
            kinds = self.compound
        self.draws.choice(kinds)(scope)

    def block(self, head: str, scope: Scope, tail: str = "") -> None:
        with self.braces(head, tail):
            for _ in range(self.draws.randint(1, 3)):
                self.statement(scope)

    def assign(self, scope: Scope) -> None:
        place, value = self.of(scope).place(), self.of(scope).integer()
        forms = [f"{place.text} = {value};", f"{place.text} {self.draws.choice('^|&')}= {value};"]
        if place.type.startswith("unsigned"):
            forms += [f"{place.text} {self.draws.choice('+-*')}= static_cast<unsigned>({value});", f"++{place.text};"]
        self.write(self.draws.choice(forms))

    def declare(self, scope: Scope) -> None:
        name, kind = self.fresh("v"), self.draws.choice(INTEGER_TYPES)
        value = self.of(scope).integer() if self.draws.random() < 0.6 else self.of(scope).static()
        spelling = self.draws.choice([kind, kind, f"dyn<{kind}>", f"const {kind}"])
        self.write(f"{spelling} {name} = {value};")
        scope.integers.append(Variable(name, kind, is_writable=not spelling.startswith("const")))

    def declare_static(self, scope: Scope) -> None:
        if sum(variable.is_writable for variable in scope.statics) >= MAX_CHANGING_STATICS:
            return self.change_static(scope)
        name = self.fresh("s")
        self.write(f"static_<int> {name} = {self.of(scope).static()};")
        return scope.statics.append(Variable(name, "int"))

    def change_static(self, scope: Scope) -> None:
        targets = [variable.text for variable in scope.statics if variable.is_writable]
        if not targets:
            return self.declare_static(scope)
        guard = f"if ({self.of(scope).condition()}) " if self.draws.random() < 0.6 else ""
        return self.write(f"{guard}{self.draws.choice(targets)} = {self.of(scope).static()};")

    def declare_container(self, scope: Scope) -> None:
        name = self.fresh("c")
        cells = [f"static_cast<unsigned>({self.of(scope).integer(1)})" for _ in range(STATES)]
        constants = [f"{self.draws.choice(CONSTANTS)}u" for _ in range(4)]
        declaration, values, group = self.draws.choice([
            (f"dyn<unsigned> {name}[{STATES}]", cells, scope.containers),
            (f"std::array<dyn<unsigned>, {STATES}> {name}", cells, scope.containers),
            (f"std::vector<dyn<unsigned>> {name}", cells, scope.containers),
            (f"dyn<unsigned[4]> {name}", cells, scope.arrays),
            (f"unsigned {name}[4]", self.draws.choice([cells, constants]), scope.arrays),
            (f"const unsigned {name}[4]", constants, scope.tables)])
        self.write(f"{declaration} = {{{', '.join(values)}}};")
        group.append(name)

    def declare_object(self, scope: Scope) -> None:
        name, value = self.fresh("o"), f"static_cast<unsigned>({self.of(scope).integer(1)})"
        kind = self.draws.random()
        if kind < 0.4:
            self.write(f"Plain {name} = {{{value}, 5}};")
            scope.integers += [Variable(f"{name}.a", "unsigned"), Variable(f"{name}.b", "short")]
        elif kind < 0.8:
            self.write(f"Mixed {name} = {{{self.of(scope).static()}, {value}}};")
            self.write(f"{name}.step({self.of(scope).integer(1)});")
            scope.integers.append(Variable(f"{name}.value", "unsigned", is_cell=True))
            scope.statics.append(Variable(f"{name}.tag", "int", is_writable=False))
        else:
            self.write(f"const Noisy {name}{{{value}}};")

    def declare_alias(self, scope: Scope) -> None:
        name, place, other = self.fresh("r"), self.of(scope).place(), self.of(scope).place()
        if place.is_cell or self.draws.random() < 0.5:
            self.write(f"{place.type}& {name} = {place.text};")
            scope.integers.append(Variable(name, place.type, is_cell=place.is_cell))
            return
        target = f"&{place.text}"
        if other.type == place.type and not other.is_cell:
            target = f"{self.of(scope).condition()} ? {target} : &{other.text}"
        self.write(f"{place.type}* {name} = {target};")
        scope.integers.append(Variable(f"(*{name})", place.type))

    def compute_real(self, scope: Scope) -> None:
        value = self.of(scope).real()
        if scope.reals and self.draws.random() < 0.6:
            self.write(f"{self.draws.choice(scope.reals).text} {self.draws.choice(['=', '+=', '*='])} {value};")
            return
        name = self.fresh("d")
        self.write(f"{self.draws.choice(['double', 'dyn<double>', 'float'])} {name} = {value};")
        scope.reals.append(Variable(name, "double"))

    def effect(self, scope: Scope) -> None:
        value = f"static_cast<unsigned>({self.of(scope).integer(1)})"
        forms = [f'std::printf("%u ", {value});', f"total = total * 31u + {value};"]
        for real in scope.reals[-1:]:  # The sign of a NaN is left open.
            forms.append(f'std::printf("%a ", {real.text} == {real.text} ? {real.text} : 0.5);')
        self.write(self.draws.choice(forms))

    def sequenced(self, scope: Scope) -> None:
        """Effects inside an expression, where the language orders them."""
        of = self.of(scope)
        a, b = (f"({of.place().text} ^= {of.integer(1)})" for _ in range(2))
        self.write(self.draws.choice([f"{of.place().text} = {of.condition()} && {a};", f"if ({a} || {b}) ++total;",
                                      f"total += {of.condition()} ? +{a} : +{b};",
                                      f"{of.place().text} = ({a}, +{b});"]))

    def use_library(self, scope: Scope) -> None:
        if not scope.containers:
            return self.declare_container(scope)
        name, of = self.draws.choice(scope.containers), self.of(scope)
        return self.write(self.draws.choice([
            f"std::swap({name}[{of.static()}], {name}[{of.static()}]);",
            f"std::reverse(std::begin({name}), std::end({name}));",
            f"total += *std::max_element(std::begin({name}), std::end({name}));",
            f"for (auto& cell : {name}) cell += static_cast<unsigned>({of.integer(1)});"]))

    def fill(self, text: str, name: str, scope: Scope) -> None:
        """Writes an idiom."""
        of = self.of(scope)
        holes: dict[str, Callable[[], str]] = {
            "$u": lambda: f"static_cast<unsigned>({of.integer(1)})", "$c": of.condition, "$s": of.static,
            "$k": lambda: f"{self.draws.randrange(9)}u", "$p": lambda: of.place().text}
        for part in re.split(r"(\$[bl])", text.replace("@", name)):
            if part in ("$b", "$l"):
                self.block("", scope.nested() if part == "$b" else self.loop_body(scope, 2))
            else:
                self.write(re.sub(r"\$.", lambda hole: holes[hole[0]](), part.strip()))

    def idiom(self, scope: Scope) -> None:
        self.fill(self.draws.choice(STATEMENTS), self.fresh("_"), scope)

    def declare_everyday(self, scope: Scope) -> None:
        name, kind = self.fresh("e"), self.draws.choice(KINDS)
        self.fill(self.draws.choice(kind.declarations), name, scope)
        scope.uses += [(name, text) for text in self.draws.choices(kind.statements, k=4)]
        scope.integers += [Variable(text.replace("@", name), "unsigned", is_writable=False) for text in kind.readings]
        scope.integers += [Variable(text.replace("@", name), "unsigned", True, kind.has_cells) for text in kind.places]

    def use_everyday(self, scope: Scope) -> None:
        if not scope.uses:
            return self.declare_everyday(scope)
        name, text = self.draws.choice(scope.uses)
        return self.fill(text, name, scope)

    def leave(self, scope: Scope) -> None:
        jump = self.draws.choice([*scope.exits, *scope.exits, f"return {self.of(scope).integer(1)};"])
        self.write(f"if ({self.of(scope).condition()}) {jump}")

    def argument(self, scope: Scope, kind: str, is_unfolded: bool) -> str | None:
        of = self.of(scope)
        if kind in ("value", "static"):
            return of.integer(1) if kind == "value" else of.static()
        if kind == "static reference":
            return next((variable.text for variable in scope.statics if variable.is_writable), None)
        place = of.place()
        if place.type != "unsigned" or (place.is_cell and (kind == "pointer" or not is_unfolded)):
            place = Variable("total", "unsigned")
        return place.text if kind == "reference" else f"&{place.text}"

    def call(self, scope: Scope) -> None:
        if not scope.functions or scope.copies > STATES:
            return self.assign(scope)
        function = self.draws.choice(scope.functions)
        arguments = [self.argument(scope, kind, function.is_unfolded) for kind in function.parameters]
        if None in arguments:
            return self.declare_static(scope)
        return self.write(f"{self.of(scope).place().text} ^= {function.name}({', '.join(map(str, arguments))});")

    def branch(self, scope: Scope) -> None:
        self.block(f"if ({self.of(scope).condition()})", scope.nested())
        if self.draws.random() < 0.5:
            self.block("else", scope.nested())

    def switch(self, scope: Scope) -> None:
        of = self.of(scope)
        with self.braces(f"switch ({of.static() if self.draws.random() < 0.3 else f'{of.integer(1)} & 3'})"):
            for label in self.draws.sample(["case 0:", "case 1:", "case 2:", "default:"], self.draws.randint(1, 4)):
                inner = scope.nested()
                inner.exits.append("break;")
                self.block(label, inner, " break;" if self.draws.random() < 0.7 else "")

    def loop_body(self, scope: Scope, copies: int) -> Scope:
        inner = scope.nested(copies)
        inner.exits += ["break;", "continue;"]
        return inner

    def unrolled_loop(self, scope: Scope) -> None:
        if scope.copies * STATES > MAX_COPIES:
            return self.second_stage_loop(scope)
        name, inner = self.fresh("i"), self.loop_body(scope, STATES)
        inner.statics.append(Variable(name, "int", is_writable=False))
        if self.draws.random() < 0.2:
            self.write("stage::roll();")
        kind = self.draws.choice(["static_<int>", "int"])
        return self.block(f"for ({kind} {name} = 0; {name} < {self.draws.randint(2, STATES)}; ++{name})", inner)

    def second_stage_loop(self, scope: Scope) -> None:
        name, inner, of = self.fresh("n"), self.loop_body(scope, 1), self.of(scope)
        inner.integers.append(Variable(name, "int", is_writable=False))
        bound = f"static_cast<int>(({of.integer(1)} ^ total) & 3)"
        match self.draws.randrange(5):
            case 0:
                self.block(f"for (int {name} = 0; {name} < {bound}; ++{name})", inner)
            case 1:
                self.block(f"for (dyn<int> {name} = 7; {name} >= 0 && {of.condition()}; {name} -= 2)", inner)
            case 2:
                self.write(f"int {name} = {bound};")
                self.block(f"while ({name}-- > 0)", inner)
            case 3:
                self.write(f"int {name} = {bound};")
                self.block("do", inner, f" while (--{name} > 0);")
            case _:
                self.block(f"for (dyn<double> {name}k = 0; const int {name} = 3 - {name}k; {name}k += 1)", inner)

    def machine(self, scope: Scope) -> None:
        """An automaton whose state is static_: its graph is often irreducible."""
        state, fuel, of = self.fresh("state"), self.fresh("fuel"), self.of(scope)
        self.write(f"static_<int> {state} = {of.static()};")
        self.write(f"if ({of.condition()}) {state} = 1;")
        with self.braces(f"for (dyn<int> {fuel} = 0; {fuel} < 6; ++{fuel})"), self.braces(f"switch ({state})"):
            for number in range(STATES):
                with self.braces(f"case {number}:", " break;"):
                    self.statement(self.loop_body(scope, STATES))
                    self.write(f"{state} = {self.draws.randrange(STATES)};")
                    self.write(f"if ({of.condition()}) {state} = {self.draws.randrange(STATES)};")

    def closure(self, scope: Scope) -> None:
        name, parameter, inner = self.fresh("lambda"), self.fresh("p"), scope.nested(2)
        inner.exits = []
        inner.integers.append(Variable(parameter, "unsigned"))
        with self.braces(f"const auto {name} = [&](unsigned {parameter}) -> unsigned", ";"):
            for _ in range(self.draws.randint(1, 3)):
                self.statement(inner)
            self.write(f"return {self.of(inner).integer()};")
        scope.functions.append(Function(name, ["value"]))
        self.write(f"total += {name}({self.of(scope).integer(1)});")

    def jump_ahead(self, scope: Scope) -> None:
        label, inner = self.fresh("done"), scope.nested()
        inner.exits.append(f"goto {label};")
        self.block("", inner, f" {label}:;")

    def split(self, scope: Scope) -> None:
        name, inner = self.fresh("k"), scope.nested(STATES)
        if inner.copies > MAX_COPIES:
            return self.branch(scope)
        inner.statics.append(Variable(name, "int", is_writable=False))
        value = f"static_cast<int>(static_cast<unsigned>({self.of(scope).integer(1)}) % {STATES})"
        return self.block(f"if (const static_<int> {name} = stage::split({value}, 0, {STATES}); true)", inner)

    def body(self, head: str, scope: Scope, budget: int, recursion: str = "") -> None:
        scope.integers.append(Variable("total", "unsigned"))
        self.budget = budget
        with self.braces(head):
            while self.budget > 0:
                self.statement(scope)
            if recursion:
                self.write(recursion)
            self.write("unsigned sum = 0;")
            live = [variable.text for variable in scope.integers + scope.statics] + \
                [f"{name}[{self.of(scope).static()}]" for name in scope.containers + scope.arrays]
            for text in live:
                if self.draws.random() < 0.7:
                    self.write(f"sum = sum * 7u + static_cast<unsigned>({text});")
            self.write("return sum;")

    def helper(self, callees: list[Function]) -> Function:
        name, scope = self.fresh("helper"), Scope(functions=callees[-1:], depth=2, copies=STATES)
        is_unfolded = self.draws.random() < 0.8
        kinds = ["value", "static", "reference", "pointer"] + ["static reference"] * is_unfolded
        parameters = ["value", *self.draws.sample(kinds, self.draws.randint(0, 3))]
        declarations, names = [], [self.fresh("p") for _ in parameters]
        for kind, parameter in zip(parameters, names, strict=True):
            if kind.startswith("static"):
                declarations.append(f"static_<int>{'' if kind == 'static' else '&'} {parameter}")
                scope.statics.append(Variable(parameter, "int", is_writable=kind != "static"))
            else:
                spelling = {"value": self.draws.choice(["unsigned", "dyn<unsigned>"]), "reference": "unsigned&",
                            "pointer": "unsigned*"}[kind]
                declarations.append(f"{spelling} {parameter}")
                text = f"(*{parameter})" if kind == "pointer" else parameter
                scope.integers.append(Variable(text, "unsigned", is_cell=kind == "reference"))
        recursion = ""
        if "static" in parameters and "static reference" not in parameters and self.draws.random() < 0.3:
            depth = names[parameters.index("static")]
            arguments = ", ".join(f"{depth} - 1" if parameter == depth else parameter for parameter in names)
            recursion = f"if ({depth} > 0) total ^= {name}({arguments});"
        attribute = "" if is_unfolded else "[[gnu::noinline]] "
        self.body(f"{attribute}unsigned {name}({', '.join(declarations)})", scope, self.draws.randint(2, 5), recursion)
        return Function(name, parameters, is_unfolded)


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    writer = Writer(seed)
    helpers: list[Function] = []
    for _ in range(writer.draws.randint(0, 2)):
        helpers.append(writer.helper(helpers))
    scope = Scope(integers=[Variable("x", "unsigned"), Variable("y", "int")], reals=[Variable("z", "double")],
                  arrays=["memory"], functions=helpers)
    writer.body("STAGED unsigned entry(unsigned x, int y, double z, unsigned* memory)", scope,
                writer.draws.randint(6, 20))
    return "\n".join([*writer.lines, RUN, ""])
