"""Eighteen pieces of five squares each."""

from ecs_tetris import Help, Mod
from ecs_tetris.stacking import PieceSet

mod = Mod(
    "pentomino",
    sets={"pieces.set": "pentomino"},
    declares=[
        PieceSet("pentomino"),
        Help("Pentominoes", "Eighteen pieces of five squares. The long one can clear five rows."),
    ],
)
