"""Counts what is left in a second stage, from Clang's syntax tree. tests/README.md names the counts."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from support.commands import Failure, Words, output_of

Node = dict[str, Any]

COUNTS_OF_KIND = {
    "ForStmt": ["loops"], "WhileStmt": ["loops"], "CXXForRangeStmt": ["loops"], "DoStmt": ["loops", "dowhiles"],
    "IfStmt": ["branches"], "SwitchStmt": ["branches"], "ConditionalOperator": ["branches"],
    "GotoStmt": ["gotos"], "IndirectGotoStmt": ["gotos"], "ContinueStmt": ["continues"], "ReturnStmt": ["returns"],
    "VarDecl": ["vars"], "FloatingLiteral": ["fliterals"], "CXXNewExpr": ["calls"], "LambdaExpr": ["calls"],
}
COUNT_OF_OPERATOR = {"+": "add", "-": "add", "*": "mul", "/": "div", "%": "div"}


@dataclass(frozen=True)
class Surroundings:
    loops: int = 0
    break_leaves_loop: bool = True


def called_name(call: Node) -> str:
    node = call
    while node.get("inner"):
        node = node["inner"][0]
        if node["kind"] == "MemberExpr" or "referencedDecl" in node:
            return str(node.get("referencedDecl", node).get("name", "")).removeprefix("__builtin_")
    return ""


def operator_counts(node: Node) -> list[str]:
    if node["kind"] == "UnaryOperator":
        return [] if node["inner"][0]["kind"].endswith("Literal") else ["ops"]
    if node["opcode"] in ("&&", "||"):
        return ["ops", "branches"]
    name = COUNT_OF_OPERATOR.get(node["opcode"].removesuffix("="))
    if name is None:
        return ["ops"]
    result = node["type"].get("desugaredQualType", node["type"]["qualType"])
    return ["ops", name] + (["f" + name] if result.split()[-1] in ("float", "double") else [])


def is_under_openmp(loop: Node, text: bytes) -> bool:
    begin = loop["range"]["begin"]
    before = text[: begin.get("expansionLoc", begin).get("offset", 0)]
    return before.rstrip().rpartition(b"\n")[2].lstrip().startswith(b"#pragma omp")


def count_body(body: Node, text: bytes) -> Counter[str]:
    counts: Counter[str] = Counter()
    pending = [(body, Surroundings())]
    while pending:
        node, around = pending.pop()
        kind = node.get("kind", "")
        counts.update(COUNTS_OF_KIND.get(kind, []))
        if "loops" in COUNTS_OF_KIND.get(kind, []):
            counts.update(["omp", f"omp.{around.loops}"] if is_under_openmp(node, text) else [])
            around = Surroundings(around.loops + 1)
        elif kind == "SwitchStmt":
            around = replace(around, break_leaves_loop=False)
        elif kind == "BreakStmt":
            counts["breaks"] += around.break_leaves_loop
        elif kind.endswith("CallExpr"):
            counts.update(["ops", "calls", f"calls.{called_name(node)}"])
        elif "opcode" in node:
            counts.update(operator_counts(node))
        pending += [(child, around) for child in node.get("inner", [])]
    return counts


def body_of(file: Path, name: str, flags: Words, directory: Path | None) -> Node:
    dump = output_of(["clang++-19", *flags, "-Qunused-arguments", "-fsyntax-only", "-Xclang", "-ast-dump=json",
                      "-Xclang", f"-ast-dump-filter={name}", file], directory)
    declarations = [json.loads(text) for text in re.findall(r"^\{$.*?^\}$", dump, re.MULTILINE | re.DOTALL)]
    bodies = [part for declaration in declarations if declaration.get("name") == name
              and "includedFrom" not in declaration["loc"].get("expansionLoc", declaration["loc"])
              for part in declaration.get("inner", []) if part.get("kind") == "CompoundStmt"]
    if len(bodies) != 1:
        raise Failure(f"the second stage defines {name} {len(bodies)} times")
    body: Node = bodies[0]
    return body


def count_function(file: Path, name: str, flags: Words, directory: Path | None = None) -> Counter[str]:
    return count_body(body_of(file, name, flags, directory), file.read_bytes())


def text_of_function(file: Path, name: str, flags: Words, directory: Path) -> str:
    ends = body_of(file, name, flags, directory)["range"]
    return file.read_bytes()[ends["begin"]["offset"]:ends["end"]["offset"]].decode(errors="replace")


def check_counts(name: str, counts: Counter[str], terms: list[str]) -> None:
    for term in terms:
        count, relation, bound = re.split(r"([<>]?=)", term)
        excess = counts[count] - int(bound)
        if (excess > 0 and relation != ">=") or (excess < 0 and relation != "<="):
            raise Failure(f"{name}: expected {term}, but there are {counts[count]}")
