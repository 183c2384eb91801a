"""The parts of a player's handling that go by what the piece has done."""

from components import (
    Controls,
    Handling,
    Hold,
    MoveRefused,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
)
from ecs_tetris import MILLITICKS, System, Tick, query


class FollowPiece(System):
    """Notes a shift that was blocked, and settles what held keys do to the next piece.

    That is DAS cut, a fresh soft drop, and initial rotation and hold by keeping the key down.
    """

    name = "input.follow"
    part_of = "input"
    reads = (PieceMoved, MoveRefused, PieceHeld, PieceLocked, PieceSpawned)
    emits = ()
    reactive = True

    def process(self, tick: Tick) -> None:
        events = self.read()
        for player, (controls, handling, hold) in query(Controls, Handling, Hold):
            for event in events:
                match event:
                    case PieceMoved():
                        if event.cause == "shift" and event.player == player:
                            controls.blocked = event.dx != controls.last_shift
                    case PieceSpawned() if event.player == player:
                        cut_das(tick, controls, handling)
                        press_held_keys(controls, handling, hold)
                    case MoveRefused(cause="shift") if event.player == player:
                        controls.blocked = True
                    case PieceHeld() | PieceLocked() if event.player == player:
                        if handling.fresh_soft_drop:
                            controls.soft_drop_since = None


def cut_das(tick: Tick, controls: Controls, handling: Handling) -> None:
    """Make a direction that was held against a wall wait before it moves the new piece."""
    if controls.blocked and handling.das_cut:
        until = (tick.number - 1) * MILLITICKS + handling.das_cut
        controls.shifts = {action: max(due, until) for action, due in controls.shifts.items()}
    controls.blocked = False


def press_held_keys(controls: Controls, handling: Handling, hold: Hold) -> None:
    """Hold or turn a piece that has just entered, for those who do so by keeping the key down."""
    if handling.ihs == "hold" and "hold" in controls.held and not hold.used:
        controls.waiting.insert(0, "hold")
    # A piece that is about to be held leaves the turn to the one that takes its place.
    if handling.irs == "hold" and (hold.used or controls.waiting[:1] != ["hold"]):
        controls.waiting[:0] = [action for action in controls.held if action != "hold"]
