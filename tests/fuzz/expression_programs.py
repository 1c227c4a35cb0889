"""Operators, casts and braces on all arithmetic types, with operands of both stages. Prints each type and value."""

import random

from arithmetic import COLOUR, DECLARATIONS, INTEGERS, TYPES, Arithmetic, Type, anything

INCLUDES = "#include <algorithm>\n#include <cstdio>\n#include <stagecraft/stage.h>\n"
SHOWN = {kind.name: kind for kind in [*TYPES, COLOUR]}
INPUT_AND_OUTPUT = """\
// GCC folds `0.0 - x` to `-x` for an unsigned x, so there the sign of a zero is not shown.
#ifdef __clang__
const ldouble zero = -0.0L;
#else
const ldouble zero = 0.0L;
#endif
[[gnu::noinline]] void print(const char* type, ldouble value) { std::printf("%s %La ", type, value + zero); }
// An extreme or a scrambled value. Floating ones stay below a million.
template <class T> T input(int trial, int salt) {
  const ullong extremes[] = {~0ULL, 1ULL << (sizeof(T) > 8 ? 63 : sizeof(T) * 8 - 1), 0, 1};
  const ullong bits = trial < 4 ? extremes[(trial + salt) % 4] : (trial * 31 + salt) * 0x9E3779B97F4A7C15ULL >> salt;
  if constexpr (std::is_floating_point_v<T>) return T(short(bits)) / 7;
  else return T(bits);
}
"""
PRELUDE = INCLUDES + DECLARATIONS + INPUT_AND_OUTPUT + "".join(
    f'[[gnu::noinline]] void show({name} v) {{ print("{name}", v); }}\n' for name in SHOWN)


def arguments(parameters: list[Type]) -> str:
    return ", ".join(f"input<{kind.name}>(trial, {salt})" for salt, kind in enumerate(parameters))


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    draws = random.Random(seed)
    writer = Arithmetic(draws)
    helper = writer.define_function(draws.choice(["", "", "static ", "constexpr ", "[[gnu::noinline]] "]), "helper")
    parameters = [draws.choice(INTEGERS), draws.choice(TYPES), draws.choice([*TYPES, COLOUR])]
    body = [writer.declare("known", draws.choice(TYPES), 1)]
    for number, kind in enumerate(parameters):
        if kind == COLOUR:
            writer.values.append(anything(f"p{number}", kind))
        else:
            writer.add_place(anything(f"p{number}", kind))
    if draws.random() < 0.3:
        body.append(draws.choice(["Bits bits = {-7, 100, true, 1UL << 39};", "Bits bits = {}; bits.s = p0;"]))
        writer.add_bits("bits.")
    for number in range(6):
        roll = draws.random()
        if roll < 0.15:
            body.append(writer.declare(f"v{number}", draws.choice(TYPES), 2))
        elif roll < 0.45:
            form = draws.choice(["@;", "show(+(@));", "for (int i = 0; i < 2; ++i) @;", "if (p0 & 1) @;"])
            body.append(form.replace("@", writer.assignment(1)))
        else:
            body.append(f"show({writer.value(draws.randint(2, 3)).text});")
    body += [f"show({place.text});" for place in writer.places]
    result = draws.choice(TYPES)
    declared = ", ".join(f"{kind.name} p{number}" for number, kind in enumerate(parameters))
    return "\n".join([
        helper, f"STAGED {result.name} entry({declared}) {{", *(f"  {line}" for line in body),
        f"  return {writer.value_for(result, 2).text};", "}", "void run() {",
        f"  for (int trial = 0; trial < 12; ++trial) show(entry({arguments(parameters)})), std::puts(\"\");", "}", ""])
