"""Lets the player paint squares, set the pieces, load a position and switch gravity.

Every change is a command in the input log, so a practice game replays like any other.
Undo and hints change no rule: their keys are declared here, and the practice screen serves them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import esper

from components import Controls, Figure, Hold, KeyChanged, Piece, Playfield, Queue, Speed
from ecs_tetris import Action, Help, Meta, Mod, Phase, System, Tick
from ecs_tetris.stacking import (
    Shape,
    add_square,
    cells_of,
    delete_piece,
    delete_square,
    make_piece,
    players,
    playfield,
    shapes,
    square_kinds,
    take_out_of_play,
)

Text = Annotated[str, Meta(max_length=4096)]


@dataclass(frozen=True, slots=True)
class SquarePainted:
    """Ignored under a piece in play."""

    x: int
    y: int
    kind: Text
    """Anything that is no kind of square empties the cell."""


@dataclass(frozen=True, slots=True)
class BoardSet:
    """Replaces the stack. The pieces in play start again from the top."""

    rows: Annotated[tuple[Text, ...], Meta(max_length=120)]
    """Top first."""


@dataclass(frozen=True, slots=True)
class PiecesSet:
    """Replaces the first seat's pieces. The randomizer goes on after them."""

    queue: Text
    """The piece in play, then the next ones."""
    hold: Text = ""


@dataclass(frozen=True, slots=True)
class KeysForgotten:
    """No key is down or waiting: those of a moment that was undone to have long been let go."""


@dataclass(slots=True)
class Falling:
    """On the playfield."""

    on: bool


class SwitchGravity(System):
    """The gravity key stops pieces falling and locking by themselves, or starts them again.

    Reads KeyChanged.
    """

    phase = Phase.INPUT
    after = ("speed",)
    before = ("input",)
    reads = (KeyChanged,)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Falling(self.rules.value("gravity.enabled")))

    def process(self, tick: Tick) -> None:
        falling = esper.component_for_entity(playfield(), Falling)
        for key in self.read(KeyChanged):
            falling.on ^= key.down and key.action == "gravity"
        for _, speed in esper.get_component(Speed):
            speed.falling = falling.on

    def report(self) -> dict[str, object]:
        return {"gravity": esper.component_for_entity(playfield(), Falling).on}


class Edit(System):
    """Changes the board and the pieces as told. What the rules have no square for is left out.

    Reads SquarePainted, BoardSet, PiecesSet and KeysForgotten.
    """

    phase = Phase.INPUT
    before = ("input",)
    reads = (SquarePainted, BoardSet, PiecesSet, KeysForgotten)

    def process(self, tick: Tick) -> None:
        for command in self.read():
            field = esper.component_for_entity(playfield(), Playfield)
            match command:
                case SquarePainted(x, y, kind) if (x, y) not in self._cells_in_play():
                    self._paint(field, x, y, kind)
                case BoardSet(rows):
                    self._set_board(field, rows)
                case PiecesSet(queue, hold):
                    set_pieces(self.rules.derive(shapes), queue, hold)
                case KeysForgotten():
                    for entity, _ in players():
                        presses = esper.component_for_entity(entity, Controls).presses
                        esper.add_component(entity, Controls(presses=presses))

    def _cells_in_play(self) -> set[tuple[int, int]]:
        pieces = [esper.component_for_entity(p.piece, Piece) for _, p in players() if p.piece]
        known = self.rules.derive(shapes)
        return {cell for piece in pieces for cell in cells_of(known[piece.kind], piece)}

    def _paint(self, field: Playfield, x: int, y: int, kind: str) -> None:
        if 0 <= x < field.width and 0 <= y < len(field.rows):
            delete_square(field, x, y)
            if kind in self.rules.derive(square_kinds):
                add_square(field, kind, x, y)

    def _set_board(self, field: Playfield, rows: tuple[str, ...]) -> None:
        for y, squares in enumerate(field.squares):
            for x in list(squares):
                delete_square(field, x, y)
        for y, row in enumerate(reversed(rows)):
            for x, kind in enumerate(row[: field.width]):
                self._paint(field, x, y, kind)
        for entity, player in players():
            if (piece := player.piece) is not None:
                take_out_of_play(piece)
                esper.component_for_entity(entity, Queue).ready = piece


def set_pieces(known: Mapping[str, Shape], kinds: str, held: str) -> None:
    entity, player = players()[0]
    queue = esper.component_for_entity(entity, Queue)
    hold = esper.component_for_entity(entity, Hold)
    for piece in (player.piece, queue.ready, hold.piece):
        if piece is not None:
            delete_piece(piece)
    queue.ready, queue.upcoming = None, [kind for kind in kinds if kind in known]
    hold.piece, hold.used = make_piece(known[held]) if held in known else None, False


class RenderGravity(System):
    """Shows whether pieces fall."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        falling = esper.component_for_entity(playfield(), Falling)
        tick.view.figures.append(Figure("Gravity", "on" if falling.on else "off"))


mod = Mod(
    "practice",
    systems=[SwitchGravity, Edit, RenderGravity],
    commands=[SquarePainted, BoardSet, PiecesSet, KeysForgotten],
    declares=[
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
