"""Limits on files that people pass around, so that reading one takes little time and memory."""

import re
import tomllib
from typing import Any

MAX_BYTES = 1_000_000
MAX_DEPTH = 16
"""Tables, lists and the parts of a dotted key nest this deep at most."""
MAX_VALUES = 50_000
MAX_FAULTS = 50
MAX_NUMBER = 2**63 - 1
MAX_MODE_FILES = 32
"""A mode is built from this many files at most, which share the limit of twice `MAX_BYTES`."""
MAX_MODE_TABLES = 500
"""A config file has this many `[modes.NAME]` tables at most."""

# A string that is never closed matches too, so that no part of the text is searched twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)|"(?:[^"\\\n]|\\[^\n])*+"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*""",
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{MAX_DEPTH}}}")


class TooDeep(ValueError):
    """The text nests deeper than `MAX_DEPTH`."""


def count_values(text: str) -> int:
    """Count keys, tables and list items by their punctuation, without building any of them."""
    return sum(map(_STRING_OR_COMMENT.sub("", text).count, "=,.[{"))


def comments_in(text: str) -> list[str]:
    return [found for found in _STRING_OR_COMMENT.findall(text) if found.startswith("#")]


def parse_shallow(text: str) -> dict[str, Any]:
    """Parse TOML. Text that is not TOML, or that nests too deeply, raises ValueError."""
    # The parser's time and memory grow with the square of the number of a key's parts.
    if _LONG_DOTTED_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise TooDeep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise TooDeep from None
    if nests_deeper(data, MAX_DEPTH):
        raise TooDeep
    return data


def nests_deeper(data: object, depth: int) -> bool:
    """Tell whether tables and lists lie within each other more than that deep."""
    level: list[Any] = [data] if isinstance(data, dict | list) else []
    for _ in range(depth):
        groups = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for group in groups for item in group if isinstance(item, dict | list)]
    return bool(level)
