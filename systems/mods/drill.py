"""Short rounds, one after another, for mods that deal them and judge them.

Such a mod `needs` this one. It fills in each `DealWanted`, and emits `RoundEnded`.
"""

from dataclasses import dataclass
from typing import Annotated

import esper

from components import (
    Caption,
    Controls,
    Figure,
    Hold,
    Label,
    Player,
    Playfield,
    Queue,
    SpawnWanted,
    Streak,
)
from ecs_tetris import Meta, Mod, Phase, Settings, Sound, System, Tick, query, single
from ecs_tetris.stacking import (
    delete_piece,
    fill_board,
    remove_rows,
    square_kinds,
    stack_height,
)

PAUSE_TICKS = 45


class DrillSettings(Settings):
    """The rounds of a drill."""

    lives: Annotated[
        int, Meta(ge=0, le=99, description="Misses that end the game; with 0, none does")
    ] = 3


@dataclass(slots=True)
class Rounds:
    won: int = 0
    missed: int = 0
    pause: int = 0
    """The ticks until the next deal, while the end of the last round stays in view."""


@dataclass(slots=True)
class DealWanted:
    """A round is about to start from this board, top row first."""

    board: tuple[str, ...] = ()
    queue: str = ""
    """These take the place of the held and the coming pieces. If empty, those stay."""


@dataclass(slots=True)
class RoundEnded:
    won: bool
    caption: str = ""
    counts: bool = True
    """If not, it earns no point and costs no life."""


class RunRounds(System[DrillSettings]):
    """Counts each round as it ends, and after a pause sets up the next, while lives are left."""

    phase = Phase.GARBAGE
    reads = (RoundEnded,)
    amends = (SpawnWanted,)
    emits = (DealWanted,)

    def start(self, tick: Tick) -> None:
        esper.create_entity(Rounds())
        self._deal(tick)

    def process(self, tick: Tick) -> None:
        rounds = single(Rounds)
        for ended in self.read(RoundEnded):
            rounds.pause = PAUSE_TICKS
            if ended.counts and ended.won:
                rounds.won += 1
            elif ended.counts:
                rounds.missed += 1
                if rounds.missed == self.settings.lives:
                    tick.end("missed")
        if rounds.pause:
            rounds.pause -= 1
            if not rounds.pause:
                self._deal(tick)

    def amend(self, tick: Tick, event: SpawnWanted) -> None:
        if single(Rounds).pause:
            tick.refuse(event)

    def _deal(self, tick: Tick) -> None:
        field, deal = single(Playfield), DealWanted()
        tick.emit(deal)
        remove_rows(field, range(stack_height(field)))
        fill_board(field, deal.board, self.rules.derive(square_kinds))
        for _, (player, controls, streak, queue, hold) in query(
            Player, Controls, Streak, Queue, Hold
        ):
            # A key that was meant for the last round must not spoil this one.
            controls.waiting.clear()
            streak.combo = streak.back_to_back = -1
            if deal.queue:
                for piece in filter(None, (player.piece, queue.ready, hold.piece)):
                    delete_piece(piece)
                queue.upcoming, queue.ready, hold.piece = list(deal.queue), None, None

    def report(self) -> dict[str, object]:
        return {"won": single(Rounds).won, "missed": single(Rounds).missed}


class RenderRounds(System[DrillSettings]):
    """Shows the lives that are left, and says how a round has ended."""

    phase = Phase.RENDER
    reads = (RoundEnded,)

    def process(self, tick: Tick) -> None:
        view, lives, missed = tick.view, self.settings.lives, single(Rounds).missed
        if lives:
            view.figures.append(Figure(Label("Lives", "lives"), str(lives - missed)))
        for ended in self.read(RoundEnded):
            if ended.caption:
                colour = "green" if ended.won else "red"
                view.captions = [Caption(ended.caption, colour, True, "round", PAUSE_TICKS)]


MISS = Sound("fault", RoundEnded, lambda ended: not ended.won)

mod = Mod("drill", systems=[RunRounds, RenderRounds], declares=[MISS])
