"""The kinds of thing on the board: each one's character as text, and what it is made of."""

from collections.abc import Callable, Mapping

from .components import Block, Deadly, Foe, Shover, Stalker, Tracker

EMPTY = "."
PLAYER = "@"
BLOCK = "#"
STATIC = "X"
COMMON = "H"
SUPER = "S"
EGG = "o"
HATCHED = "W"

POINTS = {EGG: 1, COMMON: 2, HATCHED: 2, SUPER: 6}
NAMES = {COMMON: "Common beast", SUPER: "Super beast", EGG: "Egg", HATCHED: "Hatched beast"}
PARTS: Mapping[str, Callable[[], tuple[object, ...]]] = {
    BLOCK: lambda: (Block(),),
    STATIC: lambda: (Block(static=True),),
    COMMON: lambda: (Foe(POINTS[COMMON]), Deadly(), Stalker()),
    SUPER: lambda: (Foe(POINTS[SUPER], tough=True), Deadly(), Tracker()),
    EGG: lambda: (Foe(POINTS[EGG]),),
    HATCHED: lambda: (Foe(POINTS[HATCHED]), Deadly(), Shover()),
}
