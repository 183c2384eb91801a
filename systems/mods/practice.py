"""Lets the player paint squares, set the pieces, load a position and switch gravity.

Every change is a command in the input log, so a practice game replays like any other.
Undo and hints change no rule: `PracticeTools` asks the application to serve their keys.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import esper

from components import (
    Controls,
    Figure,
    Hold,
    KeyChanged,
    Owner,
    Piece,
    Player,
    Playfield,
    Queue,
    Speed,
)
from ecs_tetris import Action, Help, Meta, Mod, Phase, System, Tick, query, single
from ecs_tetris.stacking import (
    PracticeTools,
    Shape,
    add_square,
    cells_of,
    delete_piece,
    delete_square,
    make_piece,
    playfield,
    remove_rows,
    shapes,
    square_kinds,
    stack_height,
    take_out_of_play,
)

Letters = Annotated[str, Meta(max_length=4096)]


@dataclass(frozen=True, slots=True)
class SquarePainted:
    """Fills or empties a cell, unless a piece in play is over it."""

    x: int
    y: int
    kind: Letters
    """Anything that is no kind of square empties the cell."""


@dataclass(frozen=True, slots=True)
class BoardSet:
    """Replaces the stack. The pieces in play start again from the top."""

    rows: Annotated[tuple[Letters, ...], Meta(max_length=120)]
    """Top first."""


@dataclass(frozen=True, slots=True)
class PiecesSet:
    """Replaces the first seat's pieces. The randomizer goes on after them."""

    queue: Letters
    """The piece in play, then the next ones."""
    hold: Letters = ""


@dataclass(frozen=True, slots=True)
class KeysForgotten:
    """Lets go of every key. An undo would otherwise bring back those that were down then."""


@dataclass(slots=True)
class Falling:
    """On the playfield."""

    on: bool


class SwitchGravity(System):
    """The gravity key stops pieces falling and locking by themselves, or starts them again."""

    phase = Phase.INPUT
    after = ("speed",)
    before = ("input",)
    reads = (KeyChanged,)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Falling(self.rules.value("gravity.enabled")))

    def process(self, tick: Tick) -> None:
        falling = single(Falling)
        for key in self.read(KeyChanged):
            if key.down and key.action == "gravity":
                falling.on = not falling.on
        for _, speed in query(Speed):
            speed.falling = falling.on

    def report(self) -> dict[str, object]:
        return {"gravity": single(Falling).on}


class Edit(System):
    """Changes the board and the pieces as told. What the rules have no square for is left out."""

    phase = Phase.INPUT
    before = ("input",)
    reads = (SquarePainted, BoardSet, PiecesSet, KeysForgotten)
    reactive = True

    def process(self, tick: Tick) -> None:
        field = single(Playfield)
        for command in self.read():
            match command:
                case SquarePainted(x, y, kind) if (x, y) not in self._cells_in_play():
                    self._paint(field, x, y, kind)
                case BoardSet(rows):
                    self._set_board(field, rows)
                case PiecesSet(queue, hold):
                    set_pieces(self.rules.derive(shapes), queue, hold)
                case KeysForgotten():
                    for player, controls in query(Controls):
                        esper.add_component(player, Controls(presses=controls.presses))

    def _cells_in_play(self) -> set[tuple[int, int]]:
        pieces = [piece for _, (piece, _) in query(Piece, Owner)]
        known = self.rules.derive(shapes)
        return {cell for piece in pieces for cell in cells_of(known[piece.kind], piece)}

    def _paint(self, field: Playfield, x: int, y: int, kind: str) -> None:
        if 0 <= x < field.width and 0 <= y < len(field.rows):
            delete_square(field, x, y)
            if kind in self.rules.derive(square_kinds):
                add_square(field, kind, x, y)

    def _set_board(self, field: Playfield, rows: tuple[str, ...]) -> None:
        remove_rows(field, range(stack_height(field)))
        for y, row in enumerate(reversed(rows)):
            for x, kind in enumerate(row[: field.width]):
                self._paint(field, x, y, kind)
        for _, (player, queue) in query(Player, Queue):
            if player.piece is not None:
                queue.ready = player.piece
                take_out_of_play(player.piece)


def set_pieces(known: Mapping[str, Shape], kinds: str, held: str) -> None:
    _, (player, queue, hold) = query(Player, Queue, Hold)[0]
    for piece in (player.piece, queue.ready, hold.piece):
        if piece is not None:
            delete_piece(piece)
    queue.ready, queue.upcoming = None, [kind for kind in kinds if kind in known]
    hold.piece = make_piece(known[held]) if held in known else None
    hold.used = False


class RenderGravity(System):
    """Shows whether pieces fall."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        tick.view.figures.append(Figure("Gravity", "on" if single(Falling).on else "off"))


mod = Mod(
    "practice",
    systems=[SwitchGravity, Edit, RenderGravity],
    commands=[SquarePainted, BoardSet, PiecesSet, KeysForgotten],
    declares=[
        PracticeTools(
            "practice",
            SquarePainted,
            BoardSet,
            PiecesSet,
            KeysForgotten,
            switches=("gravity", "retry"),
        ),
        Action("undo", "Undo", ["U", "Backspace"], pad=["LT"]),
        Action("redo", "Redo", ["Y"], pad=["RT"]),
        Action("hint", "Hint", ["Tab"], pad=["X"]),
        Action("gravity", "Gravity", ["G"]),
        Action("type_queue", "Type the queue", ["N"]),
        Action("brush", "Paint colour", ["B"]),
        Action("wipe", "Wipe the board", ["Delete"]),
        Action("previous_page", "Previous page", ["PageUp", "BracketLeft"]),
        Action("next_page", "Next page", ["PageDown", "BracketRight"]),
        Help(
            "Practice",
            "Nothing here is ranked. Drag the mouse over the playfield to paint squares; start on "
            "a square, or use the right button, to erase. Ctrl-V pastes a fumen or a link to "
            "one (Cmd on a Mac). The pause menu copies the board as one; in the window, so does "
            "Ctrl-C.",
        ),
    ],
)
