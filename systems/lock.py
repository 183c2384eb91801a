"""Pieces come to rest."""

import esper

from components import (
    LockTimer,
    MoveRefused,
    Piece,
    PieceLocked,
    PieceMoved,
    Player,
    Playfield,
    Speed,
    SquaresSettled,
    ToppedOut,
)
from ecs_tetris import Phase, System, Tick, components_of, query, single
from ecs_tetris.stacking import (
    LockSettings,
    PieceSettings,
    cells_of,
    delete_piece,
    fits,
    judge_spin,
    place_square,
    shapes,
)

FALLS = ("gravity", "soft_drop")


class Lock(System[LockSettings]):
    """Locks a resting piece on a hard drop, or once its delay or its resets have run out."""

    phase = Phase.LOCK
    reads = (PieceMoved, MoveRefused)
    emits = (PieceLocked, SquaresSettled, ToppedOut)

    def __init__(self) -> None:
        self.shapes = self.rules.derive(shapes)
        self.spins = self.rules[PieceSettings].spins

    def process(self, tick: Tick) -> None:
        events, field = self.read(), single(Playfield)
        for entity, (player, speed) in query(Player, Speed):
            if player.piece is None:
                continue
            piece, timer = components_of(player.piece, Piece, LockTimer)
            dropped = blocked = False
            for event in events:
                match event:
                    case PieceMoved() if event.player == entity:
                        self._note_move(timer, event)
                        dropped |= event.cause == "hard_drop"
                    case MoveRefused() if event.player == entity:
                        blocked |= event.cause in FALLS
                        timer.held_up |= event.by_rule and (event.cause == "gravity" or dropped)

            state = self.shapes[piece.kind].states[piece.rotation]
            if fits(field.rows, field.width, state, piece.x, piece.y - 1) and not timer.held_up:
                timer.since = None
            elif dropped or self._is_due(tick, speed, timer, blocked):
                # Without `block_out`, a piece may have entered inside the stack.
                if fits(field.rows, field.width, state, piece.x, piece.y):
                    esper.delete_entity(player.piece, immediate=True)
                    player.piece = None
                    self._lock(tick, entity, piece, field, dropped)
                else:
                    delete_piece(player.piece)
                    tick.emit(ToppedOut("block_out"))

    def _note_move(self, timer: LockTimer, moved: PieceMoved) -> None:
        if moved.bottom < timer.lowest:
            timer.lowest, timer.landed, timer.resets, timer.since = moved.bottom, False, 0, None
        elif moved.cause in FALLS:
            timer.since = None
        elif timer.landed and self.settings.rule != "step_reset":
            timer.resets += 1
            timer.since = None
        timer.landed |= moved.resting
        timer.held_up = False

    def _is_due(self, tick: Tick, speed: Speed, timer: LockTimer, blocked: bool) -> bool:
        settings = self.settings
        timer.landed = True
        if timer.since is None or not speed.falling:
            timer.since = tick.number
        if settings.rule == "next_fall":
            return blocked
        if not speed.falling:
            return False
        spent = settings.rule == "move_reset" and timer.resets >= settings.resets
        return spent or tick.number - timer.since >= speed.lock_ticks

    def _lock(self, tick: Tick, player: int, piece: Piece, field: Playfield, dropped: bool) -> None:
        shape = self.shapes[piece.kind]
        spin = judge_spin(field.rows, field.width, shape, piece) if self.spins else "none"
        cells = cells_of(shape, piece)
        for square, (x, y) in zip(piece.squares, cells, strict=True):
            place_square(field, square, x, y)
        tick.emit(
            PieceLocked(player, piece.kind, piece.rotation, cells, piece.squares, spin, dropped)
        )
        if self.settings.lock_out and piece.y + shape.states[piece.rotation].bottom >= field.height:
            tick.emit(ToppedOut("lock_out"))
        else:
            tick.emit(SquaresSettled(player, cells))
