"""The seven standard pieces as other programs describe them, whatever the rules in force."""

from ecs_tetris.stacking.shape import Cells

NORTH: dict[str, Cells] = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "J": ((-1, 0), (-1, 1), (0, 0), (1, 0)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
    "O": ((0, 0), (0, 1), (1, 0), (1, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (0, 1), (1, 0)),
    "Z": ((-1, 1), (0, 0), (0, 1), (1, 0)),
}
"""As each spawns, from the cell that it turns around."""


def turned(kind: str, turns: int) -> Cells:
    """Return a tetromino's cells after that many turns to the right."""
    cells = NORTH[kind]
    for _ in range(turns):
        cells = tuple((y, -x) for x, y in cells)
    return cells
