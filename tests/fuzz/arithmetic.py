"""Expressions over all arithmetic types. Each carries its type and its bounds, which rule out undefined behaviour."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

REAL_LIMIT = 10**6  # Of a floating variable.


@dataclass(frozen=True)
class Type:
    name: str
    low: int
    high: int
    rank: int  # Those below 1 are promoted to int. Those from 4 are floating.
    literal: str = ""  # A format, if the type has literals.

    @property
    def is_real(self) -> bool:
        return self.rank >= 4

    @property
    def promoted(self) -> "Type":
        return INT if self.rank < 1 else self

    @property
    def bits(self) -> int:
        return (self.high - self.low).bit_length()


def signed(name: str, bits: int, rank: int, literal: str = "") -> Type:
    return Type(name, -(1 << bits - 1), (1 << bits - 1) - 1, rank, literal)


def unsigned(name: str, bits: int, rank: int, literal: str = "") -> Type:
    return Type(name, 0, (1 << bits) - 1, rank, literal)


BOOL, INT, UNSIGNED = unsigned("bool", 1, 0), signed("int", 32, 1, "{}"), unsigned("unsigned", 32, 1, "{}u")
LONG, ULONG = signed("long", 64, 2, "{}L"), unsigned("ulong", 64, 2, "{}UL")
ULLONG = unsigned("ullong", 64, 3, "{}ULL")
COLOUR = unsigned("Colour", 8, 0)
INTEGERS = [BOOL, signed("char", 8, 0), signed("schar", 8, 0), unsigned("uchar", 8, 0), signed("short", 16, 0),
            unsigned("ushort", 16, 0), unsigned("char16_t", 16, 0), INT, INT, UNSIGNED, UNSIGNED, LONG, ULONG,
            signed("llong", 64, 3, "{}LL"), ULLONG]
REALS = [Type(name, -10**30, 10**30, rank, literal)
         for name, rank, literal in (("float", 4, "{}.1f"), ("double", 5, "{}.3"), ("ldouble", 6, "{}.7L"))]
TYPES = INTEGERS + REALS
DECLARATIONS = """\
using schar = signed char; using uchar = unsigned char; using ushort = unsigned short; using ulong = unsigned long;
using llong = long long; using ullong = unsigned long long; using ldouble = long double;
enum Colour : uchar { red = 1, blue = 200 };
enum class Level : short { low = -3, high = 300 };
struct Bits { int s : 5; unsigned u : 7; bool b : 1; ulong w : 40; };
template <class To, class From> constexpr To convert(From from) { return from; }
template <class To, class From> constexpr To scaled(From from, int times) {
  To to = from;
  for (int i = 1; i < times; ++i) to /= 2;
  return to;
}
template <class T> constexpr T through(const T& value) { return value; }
"""


@dataclass(frozen=True)
class Value:
    text: str
    type: Type
    low: int
    high: int

    def fits(self, kind: Type) -> bool:
        return kind.low <= self.low and self.high <= kind.high

    def converts_to(self, kind: Type) -> bool:
        return not self.type.is_real or kind == BOOL or self.fits(kind)

    def converted(self, kind: Type, text: str) -> "Value":
        return Value(text, kind, self.low, self.high).bounded()

    def bounded(self) -> "Value":
        """After wrapping or rounding to its type."""
        if self.type.is_real:
            return replace(self, low=self.low - abs(self.low) // 1000 - 1, high=self.high + abs(self.high) // 1000 + 1)
        return self if self.fits(self.type) else anything(self.text, self.type)


def anything(text: str, kind: Type) -> Value:
    return Value(text, kind, -REAL_LIMIT, REAL_LIMIT) if kind.is_real else Value(text, kind, kind.low, kind.high)


def common(a: Type, b: Type) -> Type:
    """The usual arithmetic conversions."""
    lesser, greater = sorted((a.promoted, b.promoted), key=lambda kind: (kind.rank, kind.low == 0))
    if not greater.is_real and greater.high < lesser.high:
        return ULLONG
    return greater


def binary(a: Value, operator: str, b: Value) -> Value | None:
    """None if it could be undefined."""
    text = f"({a.text} {operator} {b.text})"
    kind = a.type.promoted if operator in ("<<", ">>") else common(a.type, b.type)
    if operator not in ("+", "-", "*", "/") and (kind.is_real or b.type.is_real):
        return None
    if operator in ("<<", ">>"):
        if b.low < 0 or b.high >= kind.bits:
            return None
        low, high = (a.low << b.high, a.high << b.high) if operator == "<<" else (a.low, a.high)
        return Value(text, kind, min(low, 0), max(high, 0)).bounded()
    a, b = a.converted(kind, ""), b.converted(kind, "")
    if operator in ("/", "%"):
        return Value(text, kind, min(a.low, 0), max(a.high, 0)).bounded() if b.low > 0 else None
    if operator in ("&", "|", "^"):
        if operator == "&" and b.low >= 0:
            return Value(text, kind, 0, b.high)
        mask = (1 << max(abs(end) for end in (a.low, a.high, b.low, b.high)).bit_length()) - 1
        return Value(text, kind, -mask - 1 if min(a.low, b.low) < 0 else 0, mask).bounded()
    ends = [{"+": x + y, "-": x - y, "*": x * y}[operator] for x in (a.low, a.high) for y in (b.low, b.high)]
    result = Value(text, kind, min(ends), max(ends))
    return result.bounded() if result.fits(kind) or kind.low == 0 else None


class Arithmetic:
    """Writes expressions without effects, and statements that each write one variable."""

    def __init__(self, draws: random.Random) -> None:
        self.draws = draws
        self.values: list[Value] = []  # What can be read.
        self.places: list[Value] = []  # What can be written, with any value within its bounds.
        self.functions: list[tuple[str, Type, Type]] = []  # The name, the parameter and the result.

    def literal(self, kind: Type) -> Value:
        if kind == BOOL:
            return anything(self.draws.choice(["true", "false"]), BOOL)
        if kind == COLOUR:
            return anything(self.draws.choice(["red", "blue"]), COLOUR)
        numbers = [0, 1, 1, 2, 3, 7, 100, self.draws.randint(0, 127)]
        if not kind.is_real:
            numbers += [kind.high, kind.high // 2 + 1, self.draws.randint(0, kind.high)]
        number = self.draws.choice(numbers)
        is_negative = kind.low < 0 and self.draws.random() < 0.3
        text = "-" * is_negative + (kind.literal or "{}").format(number)
        if kind.is_real and self.draws.random() < 0.4:
            text = text.replace(text[text.index("."):][:2], ".0")
        number = -number if is_negative else number
        return Value(f"({text})" if kind.literal else f"{kind.name}({text})", kind, number, number).bounded()

    def leaf(self) -> Value:
        if self.values and self.draws.random() < 0.75:
            return self.draws.choice(self.values)
        return self.literal(self.draws.choice([*TYPES, COLOUR]))

    def value(self, depth: int) -> Value:
        if depth <= 0:
            return self.leaf()
        forms: list[Callable[[int], Value | None]] = [
            *[self.operation] * 7, *[self.cast] * 3, self.braces, self.braces, self.unary, self.test, self.choice,
            self.library, self.call]
        form = self.draws.choice(forms)
        for _ in range(8):
            if result := form(depth - 1):
                return result
        return self.leaf()

    def operand(self, depth: int) -> Value:
        return self.value(self.draws.randint(0, depth))

    def value_for(self, kind: Type, depth: int) -> Value:
        """One that converts to `kind`, and that a variable of that type may hold."""
        for _ in range(8):
            value = self.value(depth)
            if value.converts_to(kind) and (not kind.is_real or max(-value.low, value.high) < REAL_LIMIT * 0.99):
                return value
        return self.literal(kind)

    def integer(self, depth: int) -> Value:
        while (value := self.value(depth)).type.is_real:
            pass
        return value

    def right_operand(self, left: Value, operator: str, depth: int) -> Value:
        if operator in ("<<", ">>"):
            top = min(left.type.promoted.bits, 64) - 1
            count = self.draws.choice([1, top // 2 + 1, top, self.draws.randint(0, top)])
            masked = binary(self.integer(0), "&", Value(str(top), INT, top, top))
            return masked if masked and self.draws.random() < 0.3 else Value(str(count), INT, count, count)
        if operator in ("/", "%") and self.draws.random() < 0.5:
            divisor = self.integer(0)
            return Value(f"(({divisor.text} & 15) + 1)", divisor.type.promoted, 1, 16)
        return self.operand(depth)

    def operator(self) -> str:
        return self.draws.choice(["+", "+", "-", "-", "*", "*", "/", "/", "%", "<<", "<<", ">>", "&", "|", "^"])

    def operation(self, depth: int) -> Value | None:
        left, operator = self.value(depth), self.operator()
        return binary(left, operator, self.right_operand(left, operator, depth))

    def cast(self, depth: int) -> Value | None:
        value, kind = self.value(depth), self.draws.choice(TYPES)
        if not value.type.is_real and self.draws.random() < 0.15:
            return self.draws.choice([anything(f"static_cast<Colour>({value.text})", COLOUR),
                                      anything(f"(Level({value.text}) < Level::high)", BOOL),
                                      Value(f"int(static_cast<Level>({value.text}))", INT, -32768, 32767)])
        form = self.draws.choice(["static_cast<T>(@)", "((T)@)", "(T(@))", "convert<T>(@)", "through<T>(@)",
                                  "T(static_cast<const T&>(@))", "[](T same) { return same; }(@)"])
        if not value.converts_to(kind):
            return None
        return value.converted(kind, form.replace("T", kind.name).replace("@", value.text))

    def braces(self, depth: int) -> Value | None:
        value, kind = self.operand(depth), self.draws.choice(TYPES)
        if value.type.is_real != kind.is_real or value.type.rank > kind.rank >= 4:
            return None
        if kind.low > value.type.low or kind.high < value.type.high:
            return None
        return value.converted(kind, f"{kind.name}{{{value.text}}}")

    def unary(self, depth: int) -> Value | None:
        value, operator = self.value(depth), self.draws.choice("+-~!")
        text, kind = f"({operator}{value.text})", value.type.promoted
        if operator == "!":
            return anything(text, BOOL)
        if operator == "+":
            return replace(value, text=text, type=kind)
        if operator == "~":
            return None if kind.is_real else Value(text, kind, ~value.high, ~value.low).bounded()
        return None if value.low == kind.low < 0 else Value(text, kind, -value.high, -value.low).bounded()

    def test(self, depth: int) -> Value:
        operator = self.draws.choice(["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
        return anything(f"({self.value(depth).text} {operator} {self.operand(depth).text})", BOOL)

    def choice(self, depth: int) -> Value:
        a, b = self.value(depth), self.operand(depth)
        kind = a.type if a.type == b.type else common(a.type, b.type)
        condition = self.test(0) if self.draws.random() < 0.6 else self.leaf()
        text = f"({condition.text} ? {a.text} : {b.text})"
        return Value(text, kind, min(a.low, b.low), max(a.high, b.high)).bounded()

    def library(self, depth: int) -> Value | None:
        a, b = self.value(depth), self.operand(depth)
        kind = self.draws.choice([a.type, b.type, self.draws.choice(TYPES)])
        if kind == COLOUR or not (a.converts_to(kind) and b.converts_to(kind)):
            return None
        if self.draws.random() < 0.25:
            return a.converted(kind, f"std::forward<const {kind.name}>({kind.name}({a.text}))")
        argument = "" if a.type == b.type == kind else f"<{kind.name}>"
        text = f"std::{self.draws.choice(['min', 'max'])}{argument}({a.text}, {b.text})"
        return Value(text, kind, min(a.low, b.low), max(a.high, b.high)).bounded()

    def call(self, depth: int) -> Value | None:
        if self.functions and self.draws.random() < 0.8:
            name, parameter, result = self.draws.choice(self.functions)
            return anything(f"{name}({self.value_for(parameter, depth).text})", result)
        value, kind = self.value(depth), self.draws.choice(TYPES)
        if not value.converts_to(kind):
            return None
        text = f"scaled<{kind.name}>({value.text}, {self.draws.randint(1, 3)})"
        return Value(text, kind, min(value.low, 0), max(value.high, 0)).bounded()

    def declare(self, name: str, kind: Type, depth: int) -> str:
        value = self.value_for(kind, depth)
        if self.draws.random() < 0.4:
            self.values.append(value.converted(kind, name))
            return f"const {kind.name}{self.draws.choice(['', '', '&'])} {name} = {kind.name}({value.text});"
        self.add_place(anything(name, kind))
        return f"{kind.name} {name} = {value.text};"

    def add_place(self, place: Value) -> None:
        self.values.append(place)
        self.places.append(place)

    def add_bits(self, prefix: str, has_wide: bool = True) -> None:
        """Compilers differ on the type of a bit-field in `?:`, so these are read through a promotion or a cast."""
        for field, kind, low, high in (("s", INT, -16, 15), ("u", INT, 0, 127), ("b", BOOL, 0, 1)):
            self.values.append(Value(f"({prefix}{field} + 0)", INT, low, high))
            self.places.append(Value(prefix + field, kind, low, high))
        if has_wide:
            self.values.append(Value(f"ulong({prefix}w)", ULONG, 0, (1 << 40) - 1))

    def assignment(self, depth: int) -> str:
        """An expression that writes a place."""
        place = self.draws.choice(self.places)
        for _ in range(4):
            operator = self.operator()
            right = self.right_operand(place, operator, depth)
            is_step = operator in "+-" and place.type != BOOL and self.draws.random() < 0.4
            result = binary(place, operator, Value("1", INT, 1, 1) if is_step else right)
            if not result or (result.type.is_real and not place.type.is_real and not place_holds(place, result)):
                continue
            if is_step and not place.type.is_real:
                is_prefix = "." in place.text or self.draws.random() < 0.5  # Compilers differ on a bit-field's `++`.
                return operator * 2 + place.text if is_prefix else place.text + operator * 2
            if not is_step and (not place.type.is_real or operator == "/"):
                return f"{place.text} {operator}= {right.text}"
        return f"{place.text} = {self.value_for(place.type, depth).text}"

    def define_function(self, head: str, name: str) -> str:
        """One whose parameter and result convert. `head` goes before its type."""
        parameter, result = self.draws.choice(TYPES), self.draws.choice(TYPES)
        inner = Arithmetic(self.draws)
        inner.values, inner.functions = [anything("p", parameter)], list(self.functions)
        self.functions.append((name, parameter, result))
        declared = self.draws.choice(["{}", "{}", "const {}&"]).format(parameter.name)
        return f"{head}{result.name} {name}({declared} p) {{ return {inner.value_for(result, 2).text}; }}"


def place_holds(place: Value, result: Value) -> bool:
    return place.low <= result.low and result.high <= place.high
