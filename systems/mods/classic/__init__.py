"""The timing, levels and randomizer of the NES game, with one tick for each of its frames."""

from ecs_tetris import Help, Mod
from ecs_tetris.stacking import PieceSet, Randomizer

from .controls import Joypad, SoftDrop, SoftDropPoints
from .looks import STATS, RenderClassic
from .pace import EntryDelay, LevelUp, reroll

HELP = Help(
    "Classic",
    "A piece locks as soon as it fails to fall. Soft drop needs a new press for each piece, and "
    "scores about a point a row if you hold it until the lock. Hold a direction between pieces "
    "to keep its charge. The tetris rate is the share of lines cleared four at a time, and the "
    "drought counts the pieces since the last I.",
)

mod = Mod(
    "classic",
    systems=[Joypad, SoftDrop, SoftDropPoints, EntryDelay, LevelUp, RenderClassic],
    declares=[PieceSet("nes"), Randomizer("nes", reroll), *STATS, HELP],
)
