"""A fixed handful of pieces, a shape to build, and the goals that puzzles set.

Undo, hints and solutions change no rule: the puzzle screen serves their keys.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import esper

from components import (
    GARBAGE,
    Garbage,
    Hold,
    HoldWanted,
    LinesCleared,
    PieceLocked,
    Player,
    Playfield,
    Queue,
    Score,
    SpawnWanted,
    Tally,
    Tile,
)
from ecs_tetris import Action, Goal, Meta, Mod, Phase, Settings, System, Tick, single
from ecs_tetris.stacking import PieceSettings, playfield, square_at


class PuzzleSettings(Settings):
    """What a puzzle deals and asks for. Its own file sets these."""

    limited: Annotated[bool, Meta(description="No piece comes after the starting queue")] = False
    shape: Annotated[
        tuple[Annotated[str, Meta(max_length=64)], ...],
        Meta(max_length=100, description="Rows to build, top first. G takes any kind of piece"),
    ] = ()
    outline: Annotated[bool, Meta(description="Show what is left of the shape")] = True


@dataclass(slots=True)
class Blueprint:
    """On the playfield."""

    rows: list[dict[int, str]]
    """The kind that each column still wants, from the floor up."""
    built: int = 0
    """This many of its squares are in place."""


@dataclass(slots=True)
class Handful:
    """On the playfield."""

    size: int
    """The starting queue had this many pieces."""


def pieces_to_come() -> int:
    return max(single(Handful).size - len(single(Queue).taken), 0)


class EndQueue(System[PuzzleSettings]):
    """Deals nothing beyond the starting queue. The held piece comes last, and then it is over."""

    phase = Phase.OUTCOME
    after = ("goal",)
    amends = (SpawnWanted, HoldWanted)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Handful(len(tick.position.queue)))

    def amend(self, tick: Tick, event: SpawnWanted | HoldWanted) -> None:
        if self.settings.limited and tick.number and not pieces_to_come():
            # With the queue spent, only a piece from hold can come into play.
            held = single(Queue).ready if isinstance(event, SpawnWanted) else single(Hold).piece
            if held is None:
                tick.refuse(event)

    def process(self, tick: Tick) -> None:
        queue, hold = single(Queue), single(Hold)
        waiting = single(Player).piece is None and queue.ready is None
        if self.settings.limited and waiting and not pieces_to_come():
            queue.ready, hold.piece = hold.piece, None
            if queue.ready is None:
                tick.end("out_of_pieces")

    def report(self) -> dict[str, object]:
        shown = min(self.rules[PieceSettings].previews, pieces_to_come())
        return {"next": "".join(single(Queue).upcoming[:shown])} if self.settings.limited else {}


class Build(System[PuzzleSettings]):
    """Until the shape is built, a piece that locks outside it ends the game."""

    phase = Phase.SCORE
    reads = (PieceLocked, LinesCleared)
    reactive = True

    def start(self, tick: Tick) -> None:
        field = single(Playfield)
        rows = [
            {
                x: kind
                for x, kind in enumerate(row[: field.width])
                if kind != "." and square_at(field, x, y) is None
            }
            for y, row in enumerate(self.settings.shape[::-1][: field.height])
        ]
        esper.add_component(playfield(), Blueprint(rows))

    def process(self, tick: Tick) -> None:
        blueprint = single(Blueprint)
        rows = blueprint.rows
        for event in self.read():
            match event:
                case PieceLocked(kind=kind, cells=cells) if any(rows):
                    if all(y < len(rows) and rows[y].get(x) in (kind, GARBAGE) for x, y in cells):
                        blueprint.built += len(cells)
                        for x, y in cells:
                            del rows[y][x]
                    else:
                        tick.end("missed")
                case LinesCleared(rows=cleared):
                    rows[:] = [row for y, row in enumerate(rows) if y not in cleared]


class RenderPuzzle(System[PuzzleSettings]):
    """Outlines the shape, previews only the pieces that will come, and lets a failed try stand."""

    phase = Phase.RENDER
    after = ("render_panels",)
    before = ("render_effects",)

    def process(self, tick: Tick) -> None:
        view = tick.view
        view.lost = view.danger = False
        if self.settings.outline:
            for y, row in enumerate(single(Blueprint).rows):
                for x, kind in row.items():
                    view.tiles.setdefault((x, y), Tile(kind, opacity=0.35))
        for index, panel in enumerate(view.panels):
            if self.settings.limited and panel.id == "next":
                view.panels[index] = panel._replace(pieces=panel.pieces[: pieces_to_come()])


def clears(spin: str, *lines: int) -> Callable[[Tick], int]:
    """Return a measure of the clears with that spin and any of those numbers of lines."""
    return lambda tick: sum(single(Tally).clears.get((spin, count), 0) for count in lines)


def longest_run(tick: Tick) -> int:
    """Return the most clears in a row, which is one more than the combo that they make."""
    return single(Tally).longest_combo + (single(Score).lines > 0)


GOALS = (
    Goal("quads", "Quads", clears("none", 4)),
    Goal("t_spins", "T-spins", clears("full", 1, 2, 3)),
    Goal("t_spin_singles", "T-spin singles", clears("full", 1)),
    Goal("t_spin_doubles", "T-spin doubles", clears("full", 2)),
    Goal("t_spin_triples", "T-spin triples", clears("full", 3)),
    Goal("minis", "Minis", clears("mini", 1, 2)),
    Goal("perfect_clears", "Perfect clears", lambda tick: single(Tally).perfect_clears),
    Goal("in_a_row", "Clears in a row", longest_run),
    Goal("back_to_back", "Back-to-back", lambda tick: single(Tally).longest_back_to_back),
    Goal("attack", "Attack", lambda tick: single(Garbage).sent + single(Garbage).cancelled),
    Goal("shape", "Squares built", lambda tick: single(Blueprint).built),
)

mod = Mod(
    "puzzle",
    systems=[EndQueue, Build, RenderPuzzle],
    declares=[
        *GOALS,
        Action("undo", "Undo", ["U", "Backspace"], pad=["LT"]),
        Action("hint", "Hint", ["Tab"], pad=["X"]),
        Action("mirror", "Mirror an opener", ["F"]),
        Action("solution", "Watch the solution", ["G"], pad=["RT"]),
    ],
)
