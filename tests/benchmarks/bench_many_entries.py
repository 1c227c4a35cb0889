"""One file of 5,000 lines with 200 entries."""

import tempfile
from pathlib import Path

from support.commands import TOOL
from support.measure import at_most, cost_of
from support.program import Program

ENTRIES = 200
PART = """\
struct Filter@ {
  double taps[4];
  int shift;
};

double weigh@(const Filter@& filter, const double* window) {
  double sum = 0;
  for (int i = 0; i < 4; ++i)
    if (filter.taps[i] != 0) sum += filter.taps[i] * window[i];
  return sum + filter.shift;
}

STAGED double entry@(const double* samples, int count) {
  const stage::static_<Filter@> filter{{0.5, @ % 3, 0, @.25}, @};
  double best = 0;
  for (int at = 0; at + 4 <= count; ++at) {
    const double value = weigh@(filter, samples + at);
    if (value < 0) continue;
    if (value > 1000) break;
    best = value > best ? value : best;
  }
  return best;
}

"""


def source_text() -> str:
    parts = "".join(PART.replace("@", str(number)) for number in range(ENTRIES))
    calls = "".join(f'  std::printf("%a\\n", entry{number}(samples, 6));\n' for number in range(ENTRIES))
    return ("#include <cstdio>\n#include <stagecraft/stage.h>\n" + parts +
            "int main() {\n  const double samples[] = {1, -2, 3, 4, -5, 6};\n" + calls + "}\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, staged = Path(scratch, "entries.cpp"), Path(scratch, "staged.cpp")
        source.write_text(source_text())
        cost = cost_of([TOOL, source, "--time", "-o", staged])
        program = Program(source, Path(scratch))
        program.check_staged(staged, program.plain_output())
    print(f"  {cost}")
    at_most(f"{len(source_text().splitlines()):,} lines with {ENTRIES} entries", cost.seconds, 20, "s")


if __name__ == "__main__":
    main()
