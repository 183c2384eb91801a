"""Lists, printed in columns."""

from collections.abc import Sequence

from wcwidth import wcswidth


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    """Each cell stays on its line, and none can steer the terminal: others wrote their text."""
    cells = [["".join(c if c.isprintable() else " " for c in cell) for cell in row] for row in rows]
    for row in zip(*map(padded, zip(*cells, strict=True)), strict=True):
        print("  ".join(row).rstrip())


def padded(column: Sequence[str], *, left: bool = True) -> list[str]:
    """Pad a column's texts to one width on screen, where some characters take two cells."""
    width = max(map(wcswidth, column))
    gaps = ((text, " " * (width - wcswidth(text))) for text in column)
    return [text + gap if left else gap + text for text, gap in gaps]
