"""The floor rises on a timer."""

from typing import Annotated

from components import RiseWanted
from ecs_tetris import Meta, Mod, Phase, Settings, System, Tick


class TideSettings(Settings):
    every: Annotated[int, Meta(ge=1, description="Ticks between two rises")] = 300


class Tide(System[TideSettings]):
    phase = Phase.GARBAGE

    def process(self, tick: Tick) -> None:
        if tick.number % self.settings.every == 0:
            tick.emit(RiseWanted(rows=1))


mod = Mod("tide", systems=[Tide])
