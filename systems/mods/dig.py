"""Garbage to dig through, topped up from below until the goal is in sight."""

from typing import Annotated

import esper

from components import GARBAGE, Playfield, RiseWanted, Rising, Score, Square, ToppedOut, TurnEnded
from ecs_tetris import Help, Meta, Mod, Phase, Settings, System, Tick
from ecs_tetris.stacking import GoalSettings, playfield, raise_rows


class DigSettings(Settings):
    """Garbage to dig through."""

    depth: Annotated[
        int, Meta(ge=1, le=50, description="Rows kept on the playfield, up to half its height")
    ] = 10


class Dig(System[DigSettings]):
    """Replaces cleared garbage after each turn, but never with more than the goal still needs.

    Reads TurnEnded; emits RiseWanted.
    """

    phase = Phase.GARBAGE
    reads = (TurnEnded,)

    def start(self, tick: Tick) -> None:
        if not raise_rows(esper.component_for_entity(playfield(), Playfield), self._holes(tick)):
            tick.emit(ToppedOut("top_out"))

    def process(self, tick: Tick) -> None:
        if self.read():
            for hole in self._holes(tick):
                tick.emit(RiseWanted(1, hole))

    def _holes(self, tick: Tick) -> list[int]:
        """One for each missing row, none of them under the hole of the row before."""
        _, (field, score, rising) = esper.get_components(Playfield, Score, Rising)[0]
        goal = self.rules[GoalSettings]
        wanted = min(self.settings.depth, field.height // 2)
        if goal.garbage and not goal.endless:
            wanted = min(wanted, goal.garbage - score.garbage_lines)
        present = garbage_rows(field) + sum(rise.rows for rise in rising.wanted)
        above = next((x for x in range(field.width) if x not in field.squares[0]), 0)
        holes = []
        for _ in range(wanted - present):
            above = (above + 1 + tick.random("dig").below(field.width - 1)) % field.width
            holes.append(above)
        return holes


def garbage_rows(field: Playfield) -> int:
    return sum(
        any(esper.component_for_entity(square, Square).kind == GARBAGE for square in row.values())
        for row in field.squares
    )


HELP = Help("Dig", "Only rows with grey squares in them count. More rise as you clear them.")

mod = Mod("dig", systems=[Dig], declares=[HELP])
