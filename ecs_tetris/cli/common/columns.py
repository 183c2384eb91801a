"""Lists, printed in columns."""

from collections.abc import Sequence

from ecs_tetris.text import printable


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    """Each cell stays on its line, and none can steer the terminal: others wrote their text."""
    cells = [[printable(cell, " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
