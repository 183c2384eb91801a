"""Plays a TETR.IO game's keys again, into a game of ours.

TETR.IO times keys to a tenth of a frame, so our own input and gravity would not repeat its moves.
They are worked out here, and sent as commands. The rest is left to the game: spins, clears,
attacks, garbage and new pieces.
"""

from collections.abc import Iterator

import esper

from components import Hold, Piece, Player, Playfield
from ecs_tetris.engine import TICKS_PER_SECOND, World, single
from ecs_tetris.formats.tetrio.garbage import Incoming
from ecs_tetris.formats.tetrio.piece import FallingPiece
from ecs_tetris.formats.tetrio.recording import INSTANT_SDF, Key, RecordedGame
from ecs_tetris.formats.tetrio.shifts import Shifts
from ecs_tetris.stacking import shapes

_SHIFTS = {"moveLeft": -1, "moveRight": 1}
_TURNS = {"rotateCW": 1, "rotate180": 2, "rotateCCW": 3}
_INSTANT_ROWS = 400
_LEAST_SOFT_GRAVITY = 0.05
_HEIGHT = 20
_SAFE_SLICES = 7
_MOVES_A_TICK = 500


class _Ended(Exception):
    """The game is over, so the rest of the recording has no piece to act on."""


class Replayer:
    """A frame becomes a tick. One with two pieces takes two, and later frames make up for it."""

    def __init__(self, game: World, recorded: RecordedGame) -> None:
        self._game, self._recorded = game, recorded
        self._options, self._handling = recorded.options, recorded.options.handling
        self._incoming = Incoming(game, recorded)
        self._shifts = Shifts(self._handling)
        self._held: set[str] = set()
        self._moves: list[str] = []
        self._presses = 0
        self._frame, self._subframe = 0, 0.0
        self._gravity = self._options.g
        self._safe_slices = 0
        self._piece = self._piece_in_play()

    def run(self) -> Iterator[int]:
        """Play it all, and yield the number of each frame. Raises UserError past a limit."""
        events, options = self._recorded.events[::-1], self._options
        try:
            for frame in range(self._recorded.frames + 1):
                self._frame, self._subframe = frame, 0
                while events and events[-1][0] == frame:
                    _, kind, data = events.pop()
                    if isinstance(data, Key):
                        self._key(data, kind == "keydown")
                    elif kind == "interaction":
                        self._incoming.receive(data)
                if frame == self._recorded.frames:
                    break
                self._pass(1 - self._subframe)
                if self._game.tick <= frame:
                    self._tick()
                if frame >= options.gmargin:
                    self._gravity += options.gincrease / TICKS_PER_SECOND
                yield frame
        except _Ended:
            return

    def _key(self, key: Key, down: bool) -> None:
        if key.subframe > self._subframe:
            self._pass(key.subframe - self._subframe)
            self._subframe = key.subframe
        name = key.key
        if not down:
            self._held.discard(name)
            if name in _SHIFTS:
                self._shifts.release(_SHIFTS[name])
            return
        self._held.add(name)
        self._presses += 1
        if name in _SHIFTS:
            self._shifts.press(_SHIFTS[name], key.hoisted)
            self._shift()
        elif name in _TURNS:
            self._turn(_TURNS[name])
        elif name == "hardDrop" and not self._safe_slices:
            self._next_piece("D")
        elif name == "hold":
            self._hold()
        if len(self._moves) > _MOVES_A_TICK:
            self._tick()

    def _pass(self, frames: float) -> None:
        """Let a slice of time pass: first the piece shifts, then it falls or locks."""
        for _ in range(self._shifts.repeats(frames)):
            if not self._shift():
                break
        self._safe_slices = max(self._safe_slices - 1, 0)
        piece, sdf, soft = self._piece, self._handling.sdf, "softDrop" in self._held
        rows = self._gravity * frames
        if soft and sdf == INSTANT_SDF:
            rows = _INSTANT_ROWS * frames
        elif soft:
            rows = max(rows * sdf, _LEAST_SOFT_GRAVITY * sdf)
        if piece.fall(rows + piece.extra_gravity * frames, soft) or (piece.spent and piece.resting):
            piece.rested += frames
            if piece.spent or piece.rested > self._options.locktime:
                self._safe_slices = _SAFE_SLICES if self._handling.safelock else 0
                self._next_piece("D")

    def _shift(self) -> bool:
        if moved := self._piece.shift(self._shifts.direction):
            self._drop_at_top_speed()
        return moved

    def _turn(self, quarters: int) -> None:
        allowed = quarters != 2 or self._options.allow180
        if allowed and self._piece.turn(quarters) and self._piece.blocked:
            self._shifts.cut()

    def _hold(self) -> bool:
        self._game.enter()
        if allowed := self._options.display_hold and not single(Hold).used:
            self._next_piece("H")
        return allowed

    def _drop_at_top_speed(self) -> None:
        """A piece that falls a whole playfield in a frame lands before it can move again."""
        sdf, soft = self._handling.sdf, "softDrop" in self._held
        instant = sdf == INSTANT_SDF or self._gravity * sdf > _HEIGHT
        if self._gravity > _HEIGHT or (soft and instant and self._handling.may20g):
            self._piece.fall(_INSTANT_ROWS, soft)

    def _next_piece(self, move: str) -> None:
        """Lock or hold the piece. The next is there at once, for the rest of this frame."""
        if self._piece.blocked:
            self._shifts.cut()
        self._moves.append(move)
        self._tick()
        self._piece = self._piece_in_play()
        if self._handling.ihs == "hold" and "hold" in self._held and self._hold():
            return
        quarters = sum(_TURNS[name] for name in _TURNS if name in self._held) % 4
        if self._handling.irs == "hold" and quarters:
            self._turn(quarters)
        self._drop_at_top_speed()

    def _piece_in_play(self) -> FallingPiece:
        self._game.enter()
        entity = single(Player).piece
        assert entity is not None, "these rules have no delay between pieces"
        piece = esper.component_for_entity(entity, Piece)
        shape, rows = self._game.rules.derive(shapes)[piece.kind], single(Playfield).rows.copy()
        return FallingPiece(shape, piece.x, piece.y, rows, self._options.lockresets, self._moves)

    def _tick(self) -> None:
        game = self._game
        if self._moves or self._presses:
            game.send(game.rules.commands["Steered"]("".join(self._moves), self._presses))
            self._moves.clear()
            self._presses = 0
        self._incoming.before_tick(self._frame)
        game.step()
        self._incoming.after_tick()
        if game.over:
            raise _Ended
