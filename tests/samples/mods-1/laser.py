"""Three shots, each of which takes the top row off the stack."""

from dataclasses import dataclass

import esper

from components import KeyChanged, Meter, Playfield
from ecs_tetris import Action, Goal, Help, Mod, Phase, Sound, System, Tick
from ecs_tetris.stacking import players, remove_rows, stack_height

SHOTS = 3


@dataclass(slots=True)
class Laser:
    fired: int = 0


@dataclass(slots=True)
class Fired:
    row: int


class Fire(System):
    phase = Phase.CLEAR
    reads = (KeyChanged,)

    def start(self, tick: Tick) -> None:
        for entity, _ in players():
            esper.add_component(entity, Laser())

    def process(self, tick: Tick) -> None:
        for key in self.read(KeyChanged):
            entity, player = players()[key.seat]
            laser = esper.component_for_entity(entity, Laser)
            field = esper.component_for_entity(player.playfield, Playfield)
            top = stack_height(field) - 1
            if key.action == "fire" and key.down and laser.fired < SHOTS and top >= 0:
                laser.fired += 1
                remove_rows(field, [top])
                tick.emit(Fired(top))

    def report(self) -> dict[str, object]:
        return {"shots": shots_fired()}


class RenderLaser(System):
    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        for entity, _ in players():
            left = SHOTS - esper.component_for_entity(entity, Laser).fired
            tick.view.meters.append(Meter("Laser", left, SHOTS, "green", "right"))


def shots_fired() -> int:
    return sum(laser.fired for _, laser in esper.get_component(Laser))


mod = Mod(
    "laser",
    systems=[Fire, RenderLaser],
    declares=[
        Action("fire", "Fire the laser", ["T"]),
        Sound("blast", Fired),
        Goal("shots", "Shots", lambda tick: shots_fired()),
        Help("Laser", "Each of your three shots takes the top row off the stack."),
    ],
)
