"""Which pieces come, and when they may kick."""

from collections.abc import Sequence

from ecs_tetris import Stream
from ecs_tetris.stacking import Shape

MEMORY = 4
ROLLS = 4
NEVER_FIRST = "OSZ"
CENTRE = 1


def avoid_repeats(stream: Stream, kinds: Sequence[str], queue: Sequence[str], history: str) -> str:
    """Roll up to four times for a piece that is not among the last four, and keep the last roll."""
    if not history:
        return stream.choice([kind for kind in kinds if kind not in NEVER_FIRST] or kinds)
    recent = ("Z" * MEMORY + history)[-MEMORY:]
    for _ in range(ROLLS):
        if (kind := stream.choice(kinds)) not in recent:
            break
    return kind


def centre_column(shape: Shape, old: int, new: int, blocked: Sequence[tuple[int, int]]) -> bool:
    """A flat J, L or T cannot kick if the first blocked cell, read like text, is in the middle."""
    state = shape.states[old]
    if shape.kind not in "JLT" or state.right - state.left + 1 != 3:
        return True
    x, _ = min(blocked, key=lambda cell: (-cell[1], cell[0]))
    return x != CENTRE
