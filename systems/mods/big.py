"""Every square is 2 × 2 cells, garbage included.

The rules count in squares, on a playfield of half as many each way, so kicks, spins, lines, garbage
and bots need to know nothing of it. Only the screen and boards written as text count in cells.
"""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from components import AttackWanted, Owner, Piece, Placed, Player, Playfield, PositionWanted, Speed
from ecs_tetris import Adjustment, Help, Mod, Phase, Rules, System, Tick, UserError, query, single
from ecs_tetris.stacking import (
    GarbageSettings,
    PlayfieldSettings,
    board_text,
    by_seat,
    cells_of,
    describe_piece,
    shapes,
)

SIZE = 2
SMALLEST_PLAYFIELD = 4

Cells = Sequence[tuple[int, int]]


def halve_playfield(rules: Rules) -> PlayfieldSettings:
    """Return the playfield in squares. It stays wide enough for every seat's widest piece."""
    playfield = rules[PlayfieldSettings]
    states = [shape.states[0] for shape in rules.derive(shapes).values()]
    needed = max(state.right - state.left + 1 for state in states) * playfield.seats
    return msgspec.structs.replace(
        playfield,
        width=max(playfield.width // SIZE, needed, SMALLEST_PLAYFIELD),
        height=max(playfield.height // SIZE, SMALLEST_PLAYFIELD),
    )


def halve_garbage_cap(rules: Rules) -> GarbageSettings:
    garbage = rules[GarbageSettings]
    return msgspec.structs.replace(garbage, cap=half(garbage.cap))


def half(count: int) -> int:
    """Round up, so that one never becomes none."""
    return -(-count // SIZE)


class HalveAttacks(System):
    """Halves each attack, so that it fills as much of the playfield as it otherwise would."""

    name = "big_attacks"
    amends = (AttackWanted,)

    def amend(self, tick: Tick, event: AttackWanted) -> None:
        event.lines = half(event.lines)


class SlowFall(System):
    """Gives each row twice the time, so that pieces cross the screen at the mode's own speed."""

    name = "big_speed"
    phase = Phase.INPUT
    after = ("speed",)

    def start(self, tick: Tick) -> None:
        self.process(tick)

    def process(self, tick: Tick) -> None:
        for _, speed in query(Speed):
            speed.micros_per_row *= SIZE


class TextInCells(System[PlayfieldSettings]):
    """Reads a starting position that is written in cells, and reports the board and pieces so."""

    name = "big_text"
    amends = (PositionWanted,)

    def amend(self, tick: Tick, event: PositionWanted) -> None:
        board, piece = event.position.board, event.position.piece
        if board and any(len(row) != self.settings.width for row in board):
            event.position = replace(event.position, board=self._shrink_board(board))
        if piece:
            squares = tuple(sorted({(x // SIZE, y // SIZE) for x, y in piece.cells}))
            if sorted(enlarge_cells(squares)) == sorted(piece.cells):
                placed = Placed(piece.kind, piece.rotation, squares)
                event.position = replace(event.position, piece=placed)

    def _shrink_board(self, rows: Sequence[str]) -> tuple[str, ...]:
        width, squares = self.settings.width, tuple(row[::SIZE] for row in rows[::SIZE])
        if enlarge_board(squares) != list(rows) or any(len(row) != width for row in squares):
            raise UserError(
                f"the board is not made of big squares; write each as {SIZE} × {SIZE} equal "
                f"letters in rows of {width * SIZE}, or as one letter in rows of {width}"
            )
        return squares

    def report(self) -> dict[str, object]:
        known, in_play = self.rules.derive(shapes), {}
        for _, (piece, owner) in query(Piece, Owner):
            shape = known[piece.kind]
            cells = sorted(map(list, enlarge_cells(cells_of(shape, piece))))
            in_play[owner.player] = describe_piece(shape, piece) | {"cells": cells}
        pieces = [in_play.get(player) for player, _ in query(Player)]
        return {"board": enlarge_board(board_text(single(Playfield))), **by_seat("piece", pieces)}


def enlarge_board(rows: Sequence[str]) -> list[str]:
    return ["".join(kind * SIZE for kind in row) for row in rows for _ in range(SIZE)]


def enlarge_cells(squares: Cells) -> Cells:
    within = [(dx, dy) for dx in range(SIZE) for dy in range(SIZE)]
    return [(x * SIZE + dx, y * SIZE + dy) for x, y in squares for dx, dy in within]


class RenderBig(System):
    """Has every square drawn at twice the size."""

    phase = Phase.RENDER
    after = ("render",)

    def process(self, tick: Tick) -> None:
        tick.view.scale = SIZE
        tick.view.headroom = half(tick.view.headroom)


HELP = Help(
    "Big",
    "Every square is twice as wide and twice as high, and pieces move a whole square at a time. "
    "A row of big squares is one line. Attacks send half as many lines, rounded up.",
)

mod = Mod(
    "big",
    systems=[SlowFall, HalveAttacks, TextInCells, RenderBig],
    declares=[
        Adjustment("big_playfield", halve_playfield),
        Adjustment("big_garbage", halve_garbage_cap),
        HELP,
    ],
)
