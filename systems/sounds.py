"""Which event sounds like what."""

from components import (
    AttackSent,
    ClearScored,
    GameEnded,
    LevelReached,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    RowsRisen,
)
from ecs_tetris import Sound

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
    Sound("level", LevelReached),
    Sound("attack", AttackSent),
    Sound("garbage", RowsRisen),
    Sound("goal", GameEnded, lambda ended: ended.reason == "goal"),
    Sound("game_over", GameEnded, lambda ended: ended.reason != "goal"),
)
