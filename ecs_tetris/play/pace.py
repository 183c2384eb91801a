"""How a timed run stands against the player's best."""

from collections.abc import Sequence

from components import Badge, Label
from ecs_tetris.engine import TICKS_PER_SECOND

_BEST = Label("PB", "gap")
_TENTH = TICKS_PER_SECOND // 10


def gap_to_best(splits: Sequence[int], best: Sequence[int], tick: int) -> Badge | None:
    """Return the gap at the last split, which grows once the best run's next split has gone by.

    Its sign says the same as its colour.
    """
    passed = min(len(splits), len(best))
    gaps = [splits[passed - 1] - best[passed - 1]] if passed else []
    if passed < len(best) and tick > best[passed]:
        gaps.append((tick - best[passed]) // _TENTH * _TENTH)
    if not gaps:
        return None
    gap = max(gaps)
    return Badge(_BEST, f"{gap / TICKS_PER_SECOND:+.2f}", "red" if gap > 0 else "green")
