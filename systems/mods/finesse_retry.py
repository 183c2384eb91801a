"""A piece that is hard-dropped with a finesse fault goes back to the top, to be placed again."""

from dataclasses import dataclass
from typing import Annotated

import esper

from components import Figure, FinesseFault, KeyChanged, PieceMoved, Player, Queue, Score
from ecs_tetris import Action, Meta, Mod, Phase, Settings, System, Tick, components_of, single
from ecs_tetris.stacking import ScoringSettings, playfield, take_out_of_play


class RetrySettings(Settings):
    """Placing a piece again after a finesse fault."""

    enabled: Annotated[bool, Meta(description="On from the start; its key switches it")] = True


@dataclass(slots=True)
class Retrying:
    """On the playfield."""

    on: bool


class Retry(System[RetrySettings]):
    """Takes a faulty drop back before it locks, with its points. Spawn brings it in again."""

    phase = Phase.LOCK
    after = ("judge_drop",)
    before = ("lock",)
    reads = (KeyChanged, PieceMoved, FinesseFault)
    reactive = True

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Retrying(self.settings.enabled))

    def process(self, tick: Tick) -> None:
        retrying = single(Retrying)
        dropped: dict[int, int] = {}
        for event in self.read():
            match event:
                case KeyChanged("retry", down=True):
                    retrying.on = not retrying.on
                case PieceMoved(player, cause="hard_drop", dy=dy):
                    dropped[player] = -dy
                case FinesseFault(player) if retrying.on and player in dropped:
                    self._take_back(player, dropped[player])

    def _take_back(self, player: int, rows: int) -> None:
        owner, queue = components_of(player, Player, Queue)
        if (piece := owner.piece) is not None:
            take_out_of_play(piece)
            queue.ready = piece
            single(Score).points -= rows * self.rules[ScoringSettings].hard_drop

    def report(self) -> dict[str, object]:
        return {"retry": single(Retrying).on}


class RenderRetry(System):
    """Shows whether faults are taken back."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        tick.view.figures.append(Figure("Retry", "on" if single(Retrying).on else "off"))


mod = Mod(
    "finesse_retry",
    systems=[Retry, RenderRetry],
    needs=["finesse"],
    sets={"finesse.warn": "sound"},
    declares=[Action("retry", "Retry on a fault", ["F"])],
)
