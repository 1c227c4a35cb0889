"""Entries for --emit=c: tables, unions, structs, strings, static locals, helpers and entries that call entries.

C has no namespaces, so each global name holds the seed. In the text, @ stands for that prefix.
"""

import random

from arithmetic import DECLARATIONS, INTEGERS, TYPES, Arithmetic, Type, anything
from expression_programs import INPUT_AND_OUTPUT, arguments

PRELUDE = ("// flags: --emit=c\n#include <algorithm>\n#include <array>\n#include <cstdio>\n#include <cstring>\n"
           "#include <stagecraft/stage.h>\n" + DECLARATIONS + INPUT_AND_OUTPUT)
CHARACTERS = ["a", "Z", " ", "7", "%", "\\n", "\\t", "\\\\", '\\"', "'", "?\\?!", "?\\?/", "\\377",
              "\\001", "/*", "\\u00e9"]
FIELDS = ["a", "value", "restrict", "_Bool_", "index", "y1"]
CHAR = next(kind for kind in INTEGERS if kind.name == "char")


class Writer:
    def __init__(self, seed: int) -> None:
        self.draws = random.Random(seed)
        self.arithmetic = Arithmetic(self.draws)
        self.declarations: list[str] = []
        self.body: list[str] = []

    def literal(self, kind: Type) -> str:
        return self.arithmetic.literal(kind).text

    def literals(self, kind: Type, count: int) -> str:
        return "{" + ", ".join(self.literal(kind) for _ in range(count)) + "}"

    def string(self) -> str:
        return '"' + "".join(self.draws.choices(CHARACTERS, k=self.draws.randint(2, 4))) + '"'

    def constant(self, declaration: str) -> None:
        """At namespace scope, or in the entry."""
        where, specifier = self.draws.choice([(self.declarations, "const"), (self.declarations, "constexpr"),
                                              (self.body, "const"), (self.body, "static const")])
        where.append(f"{specifier} {declaration};")

    def read(self, text: str, kind: Type) -> None:
        self.arithmetic.values.append(anything(text, kind))
        self.body.append(f"*out++ = {text};")

    def table(self) -> None:
        kind = self.draws.choice(TYPES)
        self.constant(self.draws.choice([f"{kind.name} @table[4] = {self.literals(kind, self.draws.randint(2, 4))}",
                                         f"std::array<{kind.name}, 4> @table = {self.literals(kind, 4)}"]))
        self.read("@table[p0 & 3]", kind)

    def grid(self) -> None:
        kind = self.draws.choice(TYPES)
        self.constant(f"{kind.name} @grid[2][2] = {{{self.literals(kind, 2)}, {self.literals(kind, 1)}}}")
        self.body.append(f"const {kind.name}* row = @grid[p0 & 1];")
        self.read("row[p0 >> 1 & 1]", kind)

    def records(self) -> None:
        first, second, field = self.draws.choice(TYPES), self.draws.choice(TYPES), self.draws.choice(FIELDS)
        self.declarations.append(f"struct @Row {{ {first.name} {field}; const char* name; {second.name} pair[2]; }};")
        rows = [f"{{{self.literal(first)}, {self.string()}, {self.literals(second, 2)}}}" for _ in range(2)]
        self.constant(f"@Row @rows[] = {{{', '.join(rows)}}}")
        self.body.append(f"const @Row{self.draws.choice(['', '&'])} record = @rows[p0 & 1];")
        self.read(f"record.{field}", first)
        self.read(*self.draws.choice([("record.pair[1]", second), ("record.name[1]", CHAR)]))

    def unions(self) -> None:
        first, second = self.draws.choice(TYPES), self.draws.choice(TYPES)
        self.declarations.append(f"union @Either {{ {first.name} a; {second.name} b; }};")
        if self.draws.random() < 0.6:
            self.declarations.append(f"const @Either @choices[] = {{{{.a = {self.literal(first)}}}, "
                                     f"{{.b = {self.literal(second)}}}}};")
            self.body.append("const @Either& either = @choices[p0 & 1];")
        else:
            self.body.append(f"@Either either; if (p0 & 1) either.b = {self.arithmetic.value_for(second, 1).text}; "
                             f"else either.a = {self.literal(first)};")
        self.body.append("if (p0 & 1) *out++ = either.b; else *out++ = either.a;")

    def text(self) -> None:
        literal = self.string()
        self.body.append(self.draws.choice([
            f"std::puts({literal});", f'std::printf("%s %d\\n", {literal}, int(p0));',
            f"*out++ = std::strlen(p0 & 1 ? {literal} : {self.string()});", f"*out++ = {literal}[p0 & 1];",
            f"char text[] = {literal}; text[p0 & 1] = 'x'; std::puts(text);"]))

    def static_local(self) -> None:
        kind = self.draws.choice(TYPES)
        is_array = self.draws.random() < 0.4
        first = self.draws.randint(0, min(kind.high, 100))
        self.body.append(f"static {kind.name} " + (f"kept[2] = {{{first}}};" if is_array else f"kept = {first};"))
        self.arithmetic.add_place(anything("kept[p0 & 1]" if is_array else "kept", kind))

    def local_array(self) -> None:
        kind = self.draws.choice(TYPES)
        self.body.append(f"{kind.name} cells[3] = {self.literals(kind, self.draws.randint(0, 3))};")
        self.arithmetic.add_place(anything("cells[p0 & 1]", kind))
        self.arithmetic.add_place(anything("cells[1]", kind))

    def local_struct(self) -> None:
        kind = self.draws.choice(TYPES)
        self.declarations.append(f"struct @Box {{ {kind.name} held; Level level; "
                                 f"{kind.name} get() const {{ return held; }} }};")
        self.body.append(f"@Box box = {{{self.literal(kind)}, Level::low}}, other = {{}}; if (p0 & 2) other = box;")
        self.arithmetic.add_place(anything("box.held", kind))
        self.read("other.get()", kind)

    def bit_fields(self) -> None:
        self.declarations.append("struct @Flags { int s : 5; unsigned u : 7; bool b : 1; };")
        self.body.append("@Flags flags = {-7, 100, true}; flags.u += p0 & 63;")
        self.arithmetic.add_bits("flags.", has_wide=False)

    def statement(self) -> str:
        form = self.draws.choice([
            "$a;", "*out++ = $v;", "*out++ = $v;", "if ($v) $a; else $a;", "for (int i = 0; i < 2; ++i) $a;",
            "for (int i = 0; i < (p0 & 3); ++i) { $a; if ($v) break; }",
            "switch (p0 & 3) { case 0: $a; [[fallthrough]]; case 2: $a; break; default: *out++ = $v; }"])
        while "$" in form:
            form = form.replace("$a", self.arithmetic.assignment(1), 1).replace("$v", self.arithmetic.value(2).text, 1)
        return form


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    writer = Writer(seed)
    draws, arithmetic = writer.draws, writer.arithmetic
    head = draws.choice(["", "", "static ", "static ", 'extern "C" STAGED ', "STAGED "])
    writer.declarations.append(arithmetic.define_function(head, "@helper"))
    parameters = [draws.choice(INTEGERS), draws.choice(TYPES)]
    arithmetic.values.append(anything("p0", parameters[0]))
    arithmetic.add_place(anything("p1", parameters[1]))
    for feature in draws.sample([writer.table, writer.grid, writer.records, writer.unions, writer.text,
                                 writer.static_local, writer.local_array, writer.local_struct, writer.bit_fields], 3):
        feature()
    writer.body += [writer.statement() for _ in range(2)]
    writer.body += [f"*out++ = {place.text};" for place in arithmetic.places]
    name, parameter, result = arithmetic.functions[0]
    return "\n".join([
        *writer.declarations,
        f'extern "C" STAGED {result.name} @entry({parameters[0].name} p0, {parameters[1].name} p1, ldouble* out) {{',
        *(f"  {line}" for line in writer.body), f"  return {name}({arithmetic.value_for(parameter, 1).text});", "}",
        "void run() {", "  for (int trial = 0; trial < 12; ++trial) {", "    ldouble out[16] = {};",
        f'    print("\\n=", @entry({arguments(parameters)}, out));',
        '    for (ldouble value : out) print("", value);', "  }", "}", ""]).replace("@", f"seed{seed}_")
