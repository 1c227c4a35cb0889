"""Random expressions without effects or undefined behaviour, over the variables in scope."""

import random
from dataclasses import dataclass, field, replace

INTEGER_TYPES = ["unsigned", "unsigned", "unsigned", "int", "int", "unsigned char", "signed char", "short", "long",
                 "unsigned long", "bool"]
CONSTANTS = [0, 0, 1, 1, 2, 3, 5, 7, 8, 31, 100, 127, 128, 255, 256, 65535, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
STATES = 3  # A static_ variable stays in [0, STATES), and a mixed container has this many cells.


@dataclass(frozen=True)
class Variable:
    text: str
    type: str
    is_writable: bool = True
    is_cell: bool = False  # Of a mixed object, so its address must not reach the second stage.


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[str]  # Each one of "value", "static", "reference", "pointer" and "static reference".
    is_unfolded: bool = True


@dataclass
class Scope:
    integers: list[Variable] = field(default_factory=list)
    reals: list[Variable] = field(default_factory=list)
    statics: list[Variable] = field(default_factory=list)
    containers: list[str] = field(default_factory=list)  # Mixed: indexed in the first stage.
    arrays: list[str] = field(default_factory=list)  # Of four unsigned elements, indexed in either stage.
    tables: list[str] = field(default_factory=list)  # The same, but constant.
    functions: list[Function] = field(default_factory=list)
    uses: list[tuple[str, str]] = field(default_factory=list)  # An object's name, and an idiom for it.
    exits: list[str] = field(default_factory=list)  # The jump statements that are valid here.
    depth: int = 0
    copies: int = 1  # How often unrolling repeats this place.

    def nested(self, copies: int = 1) -> "Scope":
        lists = {name: list(value) for name, value in vars(self).items() if isinstance(value, list)}
        return replace(self, depth=self.depth + 1, copies=self.copies * copies, **lists)


class Expressions:
    def __init__(self, draws: random.Random, scope: Scope) -> None:
        self.draws = draws
        self.scope = scope

    def static(self) -> str:
        """A first-stage int in [0, STATES)."""
        constant = str(self.draws.randrange(STATES))
        if not self.scope.statics or self.draws.random() < 0.25:
            return constant
        a, b = (self.draws.choice(self.scope.statics).text for _ in range(2))
        return self.draws.choice([a, a, f"(({a} + 1) % {STATES})", f"(({a} * 2 + {b}) % {STATES})",
                                  f"({a} == {constant} ? {b} : {constant})"])

    def place(self) -> Variable:
        """A writable integer."""
        kind = self.draws.random()
        if kind < 0.2 and self.scope.containers:
            return Variable(f"{self.draws.choice(self.scope.containers)}[{self.static()}]", "unsigned", is_cell=True)
        if kind < 0.4 and self.scope.arrays:
            return Variable(f"{self.draws.choice(self.scope.arrays)}[{self.index()}]", "unsigned")
        return self.draws.choice([variable for variable in self.scope.integers if variable.is_writable])

    def index(self) -> str:
        if self.draws.random() < 0.5:
            return self.static()
        return f"{self.draws.choice(self.scope.integers).text} & 3"

    def leaf(self) -> str:
        """An integer of any type."""
        kind = self.draws.random()
        if kind < 0.15:
            return f"{self.draws.choice(CONSTANTS)}u"
        if kind < 0.3:
            return self.static()
        if kind < 0.37 and self.scope.tables:
            return f"{self.draws.choice(self.scope.tables)}[{self.index()}]"
        return self.place().text if kind < 0.6 else self.draws.choice(self.scope.integers).text

    def integer(self, depth: int = 2) -> str:
        """An integer of any type."""
        if depth == 0:
            return self.leaf()
        choose = self.draws.choice
        a, b = (self.integer(self.draws.randrange(depth)) for _ in range(2))
        unsigned = choose(["unsigned", "unsigned", "unsigned long"])
        match self.draws.randrange(13):
            case 0 | 1 | 2:
                return f"(static_cast<{unsigned}>({a}) {choose('+-*')} static_cast<unsigned>({b}))"
            case 3:
                return f"({a} {choose('&|^')} {b})"
            case 4:
                return f"(static_cast<short>({a}) {choose('+-*')} static_cast<signed char>({b}))"
            case 5:
                return f"({a} {choose('/%')} {choose(['3', '8', f'(static_cast<int>({b} & 7) + 1)'])})"
            case 6:
                return f"({a} {choose(['<<', '>>'])} {choose(['1', '7', f'({b} & 15)'])})"
            case 7:
                return f"({self.condition(depth - 1)} ? {a} : {b})"
            case 8:
                return f"static_cast<{choose(INTEGER_TYPES)}>({a})"
            case 9:
                return choose([f"(-static_cast<short>({a}))", f"(~(+{a}))", f"({a} & {choose(CONSTANTS)}u)"])
            case 10:
                return f"std::{choose(['min', 'max'])}<{choose(['int', 'unsigned'])}>({a}, {b})"
            case 11 if self.scope.reals:
                real = choose(self.scope.reals).text
                return f"({real} > -1e6 && {real} < 1e6 ? static_cast<int>({real}) : 0)"
        return self.condition(depth - 1)

    def real(self, depth: int = 2) -> str:
        choose = self.draws.choice
        if depth == 0:
            leaves = [choose(["0.0", "(-0.0)", "1.0", "2.0", "(-3.0)", "0.1"]), f"static_cast<double>({self.leaf()})",
                      f"static_cast<double>(static_cast<signed char>({self.leaf()}))"]
            return choose(leaves + [variable.text for variable in self.scope.reals])
        a, b = (self.real(self.draws.randrange(depth)) for _ in range(2))
        return choose([f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} / 4)", f"(-{a})",
                       f"({self.condition(0)} ? {a} : {b})"])

    def condition(self, depth: int = 1) -> str:
        choose = self.draws.choice
        kind = self.draws.random()
        if depth > 0 and kind < 0.3:
            return f"({self.condition(depth - 1)} {choose(['&&', '||'])} {self.condition(depth - 1)})"
        if depth > 0 and kind < 0.36:
            return f"(!{self.condition(depth - 1)})"
        if depth > 0 and kind < 0.44:
            return f"({self.real(1)} {choose(COMPARISONS)} {self.real(0)})"
        if kind > 0.87:
            return f"({self.static()} {choose(COMPARISONS)} {self.static()})"
        if kind > 0.65:
            return f"(({self.integer(depth)} & {choose([1, 2, 3, 4])}) {choose(['==', '!='])} 0)"
        return f"({self.integer(depth)} {choose(COMPARISONS)} {choose([self.leaf(), str(self.draws.randrange(9))])})"
