"""The way to give points that other mods can amend."""

from components import ClearScored, PointsEarned, Score
from ecs_tetris.engine import Tick, single


def award(
    tick: Tick, player: int, points: int, cause: str, clear: ClearScored | None = None
) -> int:
    """Add points to the score. Return how many it came to, once every mod has had its say."""
    if not (points or clear):
        return 0
    earned = PointsEarned(player, points, cause, clear)
    if not tick.emit(earned):
        return 0
    if not isinstance(earned.points, int):
        raise TypeError(f"points must be a whole number, not {earned.points!r}; use // or round")
    single(Score).points += earned.points
    return earned.points
