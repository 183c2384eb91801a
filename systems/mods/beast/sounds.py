"""Which event sounds like what."""

from components import GameEnded
from ecs_tetris import Sound

from .events import Caught, Crushed, EggCracked, EggHatched, LevelCleared, Walked

SOUNDS = (
    Sound("step", Walked, lambda walked: not walked.pushed),
    Sound("push", Walked, lambda walked: walked.pushed > 0),
    Sound("crush", Crushed),
    Sound("crack", EggCracked),
    Sound("hatch", EggHatched),
    Sound("caught", Caught),
    Sound("level_done", LevelCleared),
    Sound("goal", GameEnded, lambda ended: ended.reason == "goal"),
    Sound("game_over", GameEnded, lambda ended: ended.reason != "goal"),
)
