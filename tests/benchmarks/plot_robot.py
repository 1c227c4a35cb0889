#!/usr/bin/env python3
"""Draws docs/images/robot.svg from the RNEA rows of docs/performance.md."""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
SERIES = {"Pinocchio": "#999999", "CasADi": "#e69f00", "Staged": "#56b4e9", "CasADi, batch": "#d55e00",
          "Staged, batch": "#0072b2"}
WIDTH, LEFT, TOP, LONGEST_BAR, BAR, GROUP = 640, 70, 60, 520, 16, 100


def gains() -> dict[str, list[float]]:
    """For each robot, in the order of SERIES."""
    rows = re.findall(r"^\| (\w+) \| RNEA \| (\d+) \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$",
                      (DOCS / "performance.md").read_text(), re.MULTILINE)
    return {robot: [int(pinocchio) / int(time) for time in (pinocchio, casadi, staged, casadi_batch, batch)]
            for robot, staged, casadi, pinocchio, batch, casadi_batch in rows}


def bar(x: int, y: int, length: float, colour: str, label: str) -> str:
    return (f'<rect x="{x}" y="{y}" width="{length:.0f}" height="{BAR - 2}" fill="{colour}"/>'
            f'<text x="{x + length + 5:.0f}" y="{y + 12}">{label}</text>')


def main() -> None:
    robots = gains()
    scale = LONGEST_BAR / max(speed for speeds in robots.values() for speed in speeds)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{TOP + GROUP * len(robots)}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="{LEFT}" y="18" font-size="14">Inverse dynamics (RNEA): times as fast as Pinocchio</text>']
    parts += [bar(LEFT + 110 * place, 30, BAR, colour, name) for place, (name, colour) in enumerate(SERIES.items())]
    for group, (robot, speeds) in enumerate(robots.items()):
        top = TOP + GROUP * group
        parts.append(f'<text x="{LEFT - 8}" y="{top + 2 * BAR + 12}" text-anchor="end">{robot}</text>')
        parts += [bar(LEFT, top + BAR * place, speed * scale, colour, f"{speed:.1f}")
                  for place, (speed, colour) in enumerate(zip(speeds, SERIES.values(), strict=True))]
    (DOCS / "images/robot.svg").write_text("\n".join([*parts, "</svg>\n"]))


if __name__ == "__main__":
    main()
