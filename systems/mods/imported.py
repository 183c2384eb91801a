"""Plays a game that was imported from another program, whose log holds moves in place of keys."""

from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from components import FAR, Controls, Garbage, HoldWanted, MoveWanted, TurnWanted
from ecs_tetris import Meta, Mod, Phase, System, Tick, query, single

SHIFTS = {"<": -1, ">": 1}
TURNS = {"R": 1, "F": 2, "L": 3}


@dataclass(frozen=True, slots=True)
class Steered:
    """The first seat's piece makes these moves in one tick, for that many presses of keys."""

    moves: Annotated[str, Meta(max_length=1000, pattern=r"^[<>RFLgs]*[DH]?\Z")]
    """`<` and `>` shift; `R`, `F` and `L` turn; `g` and `s` fall a row by gravity or soft drop.

    The last may be `D` to hard drop, or `H` to hold.
    """
    presses: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


@dataclass(frozen=True, slots=True)
class GarbageTimed:
    """A pending attack is ready on that tick, and has that hole."""

    place: Annotated[int, Meta(ge=0)]
    """The oldest is in place 0."""
    ready: int
    hole: Annotated[int, Meta(ge=0, le=63)]


class Steer(System):
    """Asks for each move, as the input system does for keys. Collision still grants or refuses."""

    phase = Phase.INPUT
    reads = (Steered,)
    emits = (MoveWanted, TurnWanted, HoldWanted)
    reactive = True

    def process(self, tick: Tick) -> None:
        player, controls = query(Controls)[0]
        for steered in self.read(Steered):
            controls.presses += steered.presses
            for move, run in groupby(steered.moves):
                count = len(list(run))
                if move in SHIFTS:
                    tick.emit(MoveWanted(player, SHIFTS[move] * count, 0, "shift"))
                elif move in TURNS:
                    for _ in range(count):
                        tick.emit(TurnWanted(player, TURNS[move]))
                elif move == "g":
                    tick.emit(MoveWanted(player, 0, -count, "gravity"))
                elif move == "s":
                    tick.emit(MoveWanted(player, 0, -count, "soft_drop"))
                elif move == "D":
                    tick.emit(MoveWanted(player, 0, -FAR, "hard_drop"))
                else:
                    tick.emit(HoldWanted(player))


class TimeGarbage(System):
    """Gives pending attacks the waits and the holes that they had in the other program."""

    phase = Phase.INPUT
    reads = (GarbageTimed,)
    reactive = True

    def process(self, tick: Tick) -> None:
        pending = single(Garbage).pending
        for timed in self.read(GarbageTimed):
            if timed.place < len(pending):
                pending[timed.place].ready, pending[timed.place].hole = timed.ready, timed.hole


mod = Mod("imported", systems=[Steer, TimeGarbage], commands=[Steered, GarbageTimed])
