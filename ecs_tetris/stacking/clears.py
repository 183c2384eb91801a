"""What scoring, attack and captions share about clears: their tables and their names."""

from collections.abc import Sequence
from typing import Annotated

from ecs_tetris.engine import Meta

Table = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=1_000_000)], ...], Meta(min_length=1, max_length=128)
]
_SIZES = ("", "single", "double", "triple", "quad")


def entry(table: Sequence[int], index: int) -> int:
    """Return a table's entry. Past its end, a table repeats its last one."""
    return table[min(index, len(table) - 1)]


def clear_name(spin: str, lines: int, piece: str = "T") -> str:
    """Return a name such as "Double", "T-spin single" or "S-spin double".

    With no `piece`, a mini may be of any piece, as in "Mini spin double".
    """
    size = _SIZES[lines] if lines < len(_SIZES) else f"{lines} lines"
    if spin == "none":
        return size.capitalize()
    mini = {"T": "Mini T-spin", "": "Mini spin"}.get(piece, f"{piece}-spin")
    return f"{mini if spin == 'mini' else 'T-spin'} {size}".strip()
