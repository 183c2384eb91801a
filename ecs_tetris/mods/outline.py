"""Reads what a mod's source declares from its syntax tree, without running any of it."""

import ast
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

NameKind = Literal["Mod", "Action", "table"]


class Outline(NamedTuple):
    summary: str = ""
    """This is the first line of the docstring."""
    names: frozenset[tuple[NameKind, str]] = frozenset()


def outline(file: Path) -> Outline:
    """A file that is not Python declares nothing; loading the mod is what reports that."""
    try:
        return _parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return Outline()


@lru_cache(maxsize=256)
def _parse(source: bytes) -> Outline:
    tree = ast.parse(source)
    assigned: list[tuple[str, ast.expr]] = []
    found: list[tuple[NameKind, ast.expr]] = []
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                assigned += [(name, value)] if value else []
            case ast.Call(
                ast.Name("Mod" | "Action" as kind) | ast.Attribute(_, "Mod" | "Action" as kind)
            ):
                by_keyword = [each.value for each in node.keywords if each.arg == "name"]
                found += [(kind, value) for value in node.args[:1] or by_keyword]
    found += [("table", value) for name, value in assigned if name == "table"]
    constants = dict(assigned)
    names = set()
    for what, written in found:
        text = constants.get(written.id) if isinstance(written, ast.Name) else written
        if isinstance(text, ast.Constant) and isinstance(text.value, str):
            names.add((what, text.value))
    return Outline((ast.get_docstring(tree) or "").partition("\n")[0], frozenset(names))
