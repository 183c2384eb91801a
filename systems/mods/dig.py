"""Garbage to dig through, topped up from below until the goal is in sight."""

from typing import Annotated

from components import (
    GARBAGE,
    Cell,
    Playfield,
    RiseWanted,
    Rising,
    Score,
    Square,
    ToppedOut,
    TurnEnded,
)
from ecs_tetris import Help, Meta, Mod, Phase, Settings, System, Tick, query, single
from ecs_tetris.stacking import GoalSettings, raise_rows


class DigSettings(Settings):
    """Garbage to dig through."""

    depth: Annotated[
        int, Meta(ge=1, le=50, description="Rows kept on the playfield, up to half its height")
    ] = 10


class Dig(System[DigSettings]):
    """Replaces cleared garbage after each turn, but never with more than the goal still needs."""

    phase = Phase.GARBAGE
    reads = (TurnEnded,)
    emits = (RiseWanted,)
    reactive = True

    def start(self, tick: Tick) -> None:
        if not raise_rows(single(Playfield), self._holes(tick)):
            tick.emit(ToppedOut("top_out"))

    def process(self, tick: Tick) -> None:
        self.read()
        for hole in self._holes(tick):
            tick.emit(RiseWanted(1, hole))

    def _holes(self, tick: Tick) -> list[int]:
        """Return a hole for each missing row. None lies under the hole of the row before."""
        field, score, rising = single(Playfield), single(Score), single(Rising)
        goal = self.rules[GoalSettings]
        wanted = min(self.settings.depth, field.height // 2)
        if goal.garbage and not goal.endless:
            wanted = min(wanted, goal.garbage - score.garbage_lines)
        present = garbage_rows() + sum(rise.rows for rise in rising.wanted)
        above = next((x for x in range(field.width) if x not in field.squares[0]), 0)
        holes = []
        for _ in range(wanted - present):
            above = (above + 1 + tick.random("dig").below(field.width - 1)) % field.width
            holes.append(above)
        return holes


def garbage_rows() -> int:
    return len({cell.y for _, (square, cell) in query(Square, Cell) if square.kind == GARBAGE})


HELP = Help("Dig", "Only rows with grey squares in them count. More rise as you clear them.")

mod = Mod("dig", systems=[Dig], declares=[HELP])
