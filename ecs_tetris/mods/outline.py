"""Reads what a mod's source declares from its syntax tree, without running any of it."""

import ast
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple


class Outline(NamedTuple):
    summary: str = ""
    """This is the first line of the docstring."""
    lines: Mapping[tuple[str, str], int] = {}
    """This has the line of each thing that is made with a name, such as `("Action", "zone")`."""
    modes: Mapping[str, str] = {}
    """This has the TOML of each `Mode`, after enough empty lines to number it as the file does."""


def outline(file: Path, containing: bytes = b"") -> Outline:
    """Read a file. One that is not Python declares nothing, and loading it reports why.

    Parsing takes time, so a file without the bytes `containing` is passed over.
    """
    try:
        source = file.read_bytes()
        return _parse(source) if containing in source else Outline()
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return Outline()


@lru_cache(maxsize=256)
def _parse(source: bytes) -> Outline:
    tree = ast.parse(source)
    assigned: list[tuple[str, ast.expr]] = []
    calls: list[tuple[str, ast.Call]] = []
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                assigned += [(name, value)] if value else []
            case ast.Call(ast.Name(kind) | ast.Attribute(_, kind)) if kind[0].isupper():
                calls.append((kind, node))
    constants = dict(assigned)

    def text(written: ast.expr | None) -> tuple[str, int] | None:
        value = constants.get(written.id) if isinstance(written, ast.Name) else written
        if isinstance(value, ast.Constant) and isinstance(value.value, str):
            return value.value, value.lineno
        return None

    lines = {("table", t[0]): t[1] for name, v in assigned if name == "table" and (t := text(v))}
    modes = {}
    for kind, call in calls:
        label_id = _argument(call, 1, "id") if kind == "Label" else None
        if named := text(label_id or _argument(call, 0, "name")):
            lines[kind, named[0]] = call.lineno
            if kind == "Mode" and (toml := text(_argument(call, 1, "toml"))):
                modes[named[0]] = "\n" * (toml[1] - 1) + toml[0]
    return Outline((ast.get_docstring(tree) or "").partition("\n")[0], lines, modes)


def _argument(call: ast.Call, place: int, name: str) -> ast.expr | None:
    by_keyword = (each.value for each in call.keywords if each.arg == name)
    return call.args[place] if place < len(call.args) else next(by_keyword, None)
