"""What scoring, attack and captions share about clears: their tables and their names."""

from collections.abc import Sequence
from typing import Annotated

from ecs_tetris.engine import Meta

Table = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=1_000_000)], ...], Meta(min_length=1, max_length=128)
]
_SIZES = ("", "single", "double", "triple", "quad")
_SPINS = {"none": "", "mini": "Mini T-spin", "full": "T-spin"}


def entry(table: Sequence[int], index: int) -> int:
    """Return a table's entry. Past its end, a table repeats its last one."""
    return table[min(index, len(table) - 1)]


def clear_name(spin: str, lines: int) -> str:
    """Return a clear's name, such as "Double" or "T-spin single"."""
    size = _SIZES[lines] if lines < len(_SIZES) else f"{lines} lines"
    return f"{_SPINS[spin]} {size}".strip() if _SPINS[spin] else size.capitalize()
