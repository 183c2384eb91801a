"""Locked squares fade away, and show again when the game ends."""

from dataclasses import dataclass
from typing import Annotated

import esper

from components import Cell, PieceLocked, RowsRisen
from ecs_tetris import Help, Meta, Mod, Phase, Scope, Settings, System, Tick, query, ticks

STEPS = 8
"""A fade goes in so few steps, to spare redraws."""


class InvisibleSettings(Settings):
    """Squares that fade."""

    scope = Scope.LOOK

    shown_ms: Annotated[
        int, Meta(ge=0, le=60_000, description="How long a square stays as it is")
    ] = 1000
    fade_ms: Annotated[int, Meta(ge=0, le=60_000, description="How long it then fades")] = 1000
    ghost: Annotated[bool, Meta(description="Keep the ghost, which gives the stack away")] = False


@dataclass(slots=True)
class Fading:
    since: int


class StartFading(System):
    """Notes when each square came onto the playfield."""

    reads = (PieceLocked, RowsRisen)
    reactive = True

    def start(self, tick: Tick) -> None:
        self.process(tick)

    def process(self, tick: Tick) -> None:
        self.read()
        for square, _ in query(Cell):
            if not esper.has_component(square, Fading):
                esper.add_component(square, Fading(tick.number))


class RenderFading(System[InvisibleSettings]):
    """Thins out the tiles that the stock render system has drawn."""

    phase = Phase.RENDER
    after = ("render",)

    def process(self, tick: Tick) -> None:
        if tick.over:
            return
        view = tick.view
        fade = max(ticks(self.settings.fade_ms), 1)
        hidden_after = ticks(self.settings.shown_ms) + fade
        for _, (cell, fading) in query(Cell, Fading):
            left = (fading.since + hidden_after - tick.number) * STEPS // fade
            if left <= 0:
                view.tiles.pop((cell.x, cell.y), None)
            elif left < STEPS and (tile := view.tiles.get((cell.x, cell.y))):
                view.tiles[cell.x, cell.y] = tile._replace(opacity=left / STEPS)
        if not self.settings.ghost:
            view.tiles = {cell: tile for cell, tile in view.tiles.items() if not tile.ghost}


mod = Mod(
    "invisible",
    systems=[StartFading, RenderFading],
    look_only=True,
    declares=[Help("Invisible", "Squares fade once they have locked. Remember where they are.")],
)
