"""Which event sounds like what."""

from components import (
    AttackArrived,
    AttackSent,
    CancelWanted,
    ClearScored,
    GameEnded,
    LevelReached,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    RowsRisen,
)
from ecs_tetris import Sound

_TOP_OF_SCALE = 8


def _combo(step: int) -> Sound:
    """Each clear of a combo sounds the next note of a scale, and a long one stays at the top."""
    return Sound(f"combo{step}", ClearScored, lambda clear: min(clear.combo, _TOP_OF_SCALE) == step)


SOUNDS = (
    Sound("move", PieceMoved, lambda moved: moved.cause == "shift"),
    Sound("turn", PieceMoved, lambda moved: moved.cause == "turn"),
    Sound("drop", PieceLocked, lambda locked: locked.dropped),
    Sound("lock", PieceLocked, lambda locked: not locked.dropped),
    Sound("hold", PieceHeld),
    Sound("clear1", ClearScored, lambda clear: clear.lines == 1),
    Sound("clear2", ClearScored, lambda clear: clear.lines == 2),
    Sound("clear3", ClearScored, lambda clear: clear.lines == 3),
    Sound("clear4", ClearScored, lambda clear: clear.lines >= 4),
    Sound("spin", ClearScored, lambda clear: clear.spin != "none"),
    Sound("perfect", ClearScored, lambda clear: clear.perfect),
    *map(_combo, range(1, _TOP_OF_SCALE + 1)),
    Sound("back_to_back", ClearScored, lambda clear: clear.back_to_back > 0),
    Sound("back_to_back_broken", ClearScored, lambda clear: clear.broken_chain > 0),
    Sound("level", LevelReached),
    Sound("attack", AttackSent),
    Sound("warning", AttackArrived, lambda arrived: arrived.lines > 0),
    Sound("cancel", CancelWanted, lambda wanted: wanted.lines > 0),
    Sound("garbage", RowsRisen),
    Sound("goal", GameEnded, lambda ended: ended.reason == "goal"),
    Sound("game_over", GameEnded, lambda ended: ended.reason != "goal"),
)
