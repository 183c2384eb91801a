"""One perfect clear after another, each from a deal that can be solved."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated

import esper

from components import Hold, Owner, Piece, PieceLocked, Playfield, Text, Tile, TurnEnded
from ecs_tetris import (
    Help,
    Meta,
    Mod,
    Phase,
    Rules,
    SettingError,
    Settings,
    Stat,
    System,
    Tick,
    assets,
    query,
    single,
)
from ecs_tetris.stacking import stack_height
from systems.mods.drill import DealWanted, RoundEnded, Rounds

PIECES = 10
SOLVED_UNDER = {
    "playfield.width": 10,
    "playfield.seats": 1,
    "pieces.set": "tetromino",
    "pieces.shapes": {},
    "pieces.kicks": "srs",
    "pieces.hold": True,
}

Cells = tuple[tuple[int, int], ...]


class PerfectClearSettings(Settings):
    """The perfect-clear drill."""

    pieces: Annotated[
        int, Meta(ge=1, le=PIECES, description="Pieces left to place; 10 is an empty board")
    ] = 3


@dataclass(slots=True)
class Deal:
    line: str = ""
    """Its line of the file of deals."""
    rows: int = 0
    """The rows that are yet to be cleared."""
    left: int = 0
    """The pieces that are yet to be placed."""
    second_try: bool = False
    answer: list[tuple[str, Cells]] = field(default_factory=list)
    """On a second try, the placements to come, for as long as the player follows them."""


@cache
def deals() -> list[str]:
    """Return the deals: each a queue, an order that solves it, and each cell's turn in that."""
    lines = (assets() / "drills" / "perfect_clears.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def standing(rows: list[str], turn: int) -> list[str]:
    """Return the rows of a solution that have not been cleared before that turn."""
    return [row for row in rows if int(max(row)) >= turn]


def cells_at(rows: list[str], turn: int) -> Cells:
    """Return the cells that a solution fills on that turn, as the board then stands."""
    upward = enumerate(reversed(standing(rows, turn)))
    return tuple(sorted((x, y) for y, row in upward for x, at in enumerate(row) if int(at) == turn))


class DealPerfectClear(System[PerfectClearSettings]):
    """Deals the last few pieces of a solution, and after a miss the same ones with the answer."""

    phase = Phase.INPUT
    amends = (DealWanted,)

    @classmethod
    def check(cls, rules: Rules) -> None:
        for key, value in SOLVED_UNDER.items():
            if rules.value(key) != value:
                raise SettingError(f"the perfect clears need the usual {key}; leave it out", key)

    def start(self, tick: Tick) -> None:
        esper.create_entity(Deal())

    def amend(self, tick: Tick, event: DealWanted) -> None:
        deal, placed = single(Deal), PIECES - self.settings.pieces
        if not deal.second_try:
            deal.line = tick.random("deals").choice(deals())
        queue, order, *rows = deal.line.split()
        event.queue = queue
        for kind in order[:placed]:
            event.queue = event.queue.replace(kind, "", 1)
        event.board = tuple(
            "".join(order[int(at)] if int(at) < placed else "." for at in row)
            for row in standing(rows, placed)
        )
        deal.rows, deal.left = len(event.board), self.settings.pieces
        turns = range(placed, PIECES) if deal.second_try else ()
        deal.answer = [(order[turn], cells_at(rows, turn)) for turn in turns]


class JudgePerfectClear(System):
    """An empty board wins the round, and a square above the rows to be cleared loses it."""

    phase = Phase.SCORE
    after = ("end_turn",)
    reads = (PieceLocked, TurnEnded)
    emits = (RoundEnded,)
    reactive = True

    def process(self, tick: Tick) -> None:
        deal = single(Deal)
        for event in self.read():
            match event:
                case PieceLocked(kind=kind, cells=cells):
                    deal.left -= 1
                    followed = deal.answer[:1] == [(kind, tuple(sorted(cells)))]
                    deal.answer = deal.answer[1:] if followed else []
                case TurnEnded(lines=lines):
                    deal.rows -= lines
                    height = stack_height(single(Playfield))
                    if not height:
                        tick.emit(RoundEnded(True, counts=not deal.second_try))
                        deal.second_try = False
                    elif height > deal.rows:
                        tick.emit(RoundEnded(False, "Too high", counts=not deal.second_try))
                        deal.second_try = not deal.second_try


class RenderPerfectClear(System):
    """Previews only the pieces that can be used, says what to do, and outlines any answer."""

    phase = Phase.RENDER
    after = ("render_panels",)

    def process(self, tick: Tick) -> None:
        view, deal = tick.view, single(Deal)
        if tick.over or single(Rounds).pause:
            return
        usable = deal.left - (single(Hold).piece is not None)
        for index, panel in enumerate(view.panels):
            if panel.id == "next":
                view.panels[index] = panel._replace(pieces=panel.pieces[:usable])
        lines = ["Empty the board", f"with {deal.left} piece{'s' if deal.left > 1 else ''}"]
        if deal.answer:
            kind, cells = deal.answer[0]
            in_play = any(piece.kind == kind for _, (piece, _) in query(Piece, Owner))
            lines = ["Here is one way" if in_play else f"Hold, to get the {kind}"]
            for cell in set(cells) - view.in_play:
                view.tiles[cell] = Tile(kind, 0.4, outline="white")
        for down, line in enumerate(lines):
            view.texts.append(Text(line, view.width / 2, 9 - down, 0.7))


mod = Mod(
    "perfect_clears",
    systems=[DealPerfectClear, JudgePerfectClear, RenderPerfectClear],
    needs=["drill"],
    declares=[
        Stat("perfect_clears", "Solved", lambda tick: single(Rounds).won),
        Help(
            "Perfect clears",
            "Every deal can be solved, often only with hold. A miss costs a life, and the deal "
            "comes back once with its answer.",
        ),
    ],
)
