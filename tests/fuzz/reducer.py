"""Shrinks a failing program, a statement a line, for as long as it fails in the same way."""

import re
import time
from collections.abc import Callable, Iterator

from harness import Case, Harness, Outcome

Span = tuple[int, int]
Edit = tuple[int, int, str]  # Replaces the text from one offset to another.


def signature(outcome: Outcome) -> tuple[str, str]:
    """What must stay the same: the verdict, and the message without its place, names and numbers."""
    return outcome.verdict.value, re.sub(r"'[^']*'|\d+", "", outcome.detail.split("error:")[-1])[:60]


def bracketed(text: str, opening: str, closing: str) -> Iterator[Span]:
    open_at: list[int] = []
    for at, character in enumerate(text):
        if character == opening:
            open_at.append(at)
        elif character == closing and open_at:
            yield open_at.pop(), at + 1


def whole_lines(text: str, start: int, end: int) -> Span:
    return text.rfind("\n", 0, start) + 1, text.index("\n", end - 1) + 1


def emptied_blocks(text: str) -> Iterator[Edit]:
    for start, end in bracketed(text, "{", "}"):
        if "\n" in text[start:end]:
            yield *whole_lines(text, start, end), ""
            yield start, end, "{ return {}; }"
            yield start, end, "{}"


def deleted_lines(text: str) -> Iterator[Edit]:
    for line in re.finditer(r"^(?!//).*;.*\n", text, re.MULTILINE):
        yield line.start(), line.end(), ""


def unwrapped_blocks(text: str) -> Iterator[Edit]:
    for start, end in bracketed(text, "{", "}"):
        if "\n" in text[start:end]:
            yield *whole_lines(text, start, end), text[start + 1:end - 1].strip("\n") + "\n"


def constant_expressions(text: str) -> Iterator[Edit]:
    for start, end in bracketed(text, "(", ")"):
        if end - start > 8 and not re.search(r'[;"\n]', text[start:end]):
            yield start, end, "(1)"


def reduce(harness: Harness, case: Case, seconds: float) -> Case:
    (seed, source), = case.programs.items()

    def failure_of(text: str) -> tuple[str, str]:
        return signature(harness.judge(Case(case.prelude, {seed: text}))[seed])

    wanted = failure_of(source)
    deadline = time.monotonic() + seconds

    def sweep(text: str, edits: Callable[[str], Iterator[Edit]]) -> str:
        """Tries the largest edits first, and each only once."""
        tried: set[tuple[str, str]] = set()
        while time.monotonic() < deadline:
            fresh = [edit for edit in edits(text) if (text[edit[0]:edit[1]], edit[2]) not in tried]
            if not fresh:
                break
            start, end, replacement = max(fresh, key=lambda edit: (edit[1] - edit[0], edit[0]))
            tried.add((text[start:end], replacement))
            smaller = text[:start] + replacement + text[end:]
            if failure_of(smaller) == wanted:
                text = smaller
        return text

    while True:
        before = source
        for edits in (emptied_blocks, deleted_lines, unwrapped_blocks, constant_expressions):
            source = sweep(source, edits)
        if len(source) >= len(before):
            return Case(case.prelude, {seed: source})
