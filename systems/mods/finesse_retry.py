"""A piece that is hard-dropped with a finesse fault goes back to the top, to be placed again."""

from dataclasses import dataclass
from typing import Annotated

import esper

from components import Figure, FinesseFault, KeyChanged, PieceMoved, Player, Queue, Score
from ecs_tetris import Action, Meta, Mod, Phase, Settings, System, Tick
from ecs_tetris.stacking import playfield, take_out_of_play


class RetrySettings(Settings):
    """Placing a piece again after a finesse fault."""

    enabled: Annotated[bool, Meta(description="On from the start; its key switches it")] = True


@dataclass(slots=True)
class Retrying:
    """On the playfield."""

    on: bool


class Retry(System[RetrySettings]):
    """Takes a faulty drop back before it locks, with its points. Spawn brings it in again.

    Reads KeyChanged, PieceMoved and FinesseFault.
    """

    phase = Phase.LOCK
    after = ("judge_drop",)
    before = ("lock",)
    reads = (KeyChanged, PieceMoved, FinesseFault)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Retrying(self.settings.enabled))

    def process(self, tick: Tick) -> None:
        dropped: dict[int, int] = {}
        for event in self.read():
            match event:
                case KeyChanged("retry", down=True):
                    retrying().on = not retrying().on
                case PieceMoved(player, cause="hard_drop", dy=dy):
                    dropped[player] = -dy
                case FinesseFault(player) if retrying().on and player in dropped:
                    self._take_back(player, dropped[player])

    def _take_back(self, player: int, rows: int) -> None:
        piece = esper.component_for_entity(player, Player).piece
        if piece is not None:
            take_out_of_play(piece)
            esper.component_for_entity(player, Queue).ready = piece
            score = esper.component_for_entity(playfield(), Score)
            score.points -= rows * self.rules.value("scoring.hard_drop")

    def report(self) -> dict[str, object]:
        return {"retry": retrying().on}


class RenderRetry(System):
    """Shows whether faults are taken back."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        tick.view.figures.append(Figure("Retry", "on" if retrying().on else "off"))


def retrying() -> Retrying:
    return esper.component_for_entity(playfield(), Retrying)


mod = Mod(
    "finesse_retry",
    systems=[Retry, RenderRetry],
    needs=["finesse"],
    sets={"finesse.warn": "sound"},
    declares=[Action("retry", "Retry on a fault", ["F"])],
)
