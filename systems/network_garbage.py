"""Attacks, in and out. Whoever runs the match carries them between boards."""

from components import (
    Attack,
    AttackArrived,
    AttackSent,
    AttackWanted,
    CancelWanted,
    ClearScored,
    Garbage,
    Playfield,
    RiseWanted,
    TurnEnded,
)
from ecs_tetris import Phase, System, Tick, single, ticks
from ecs_tetris.stacking import GarbageSettings, rising_is_held

COMMANDS = (AttackArrived,)


class NetworkGarbage(System[GarbageSettings]):
    """Queues attacks that arrive, cancels them with clears, sends the rest, and lets them rise."""

    phase = Phase.GARBAGE
    reads = (AttackArrived, AttackWanted, ClearScored, TurnEnded)
    emits = (AttackWanted, CancelWanted, AttackSent, RiseWanted)
    derived = ("attack",)

    def __init__(self) -> None:
        self.reactive = self.settings.rises == "on_lock"

    def process(self, tick: Tick) -> None:
        garbage = single(Garbage)
        may_rise = self.settings.rises == "at_once"
        # The attacks that clears ask for come back to this inbox, as other systems amended them.
        while events := self.read():
            for event in events:
                match event:
                    case TurnEnded():
                        may_rise |= not event.lines
                    case ClearScored():
                        lines = self.settings.attack(event, revised=self.rules.revision > 1)
                        tick.emit(AttackWanted(event.player, lines, event))
                    case AttackWanted():
                        self._attack(tick, garbage, event)
                    case AttackArrived():
                        self._receive(tick, garbage, event)
        if may_rise and garbage.pending and not rising_is_held():
            self._release(tick, garbage)

    def _receive(self, tick: Tick, garbage: Garbage, arrived: AttackArrived) -> None:
        hundredths = garbage.spare_taken + arrived.lines * self.settings.taken_percent
        lines, garbage.spare_taken = divmod(hundredths, 100)
        width = single(Playfield).width
        hole = tick.random("garbage").below(width) if arrived.hole is None else arrived.hole % width
        if lines:
            # It arrived before this tick began, so the tick counts toward its wait.
            ready = tick.number - 1 + ticks(self.settings.wait_ms)
            garbage.pending.append(Attack(lines, hole, ready))

    def _attack(self, tick: Tick, garbage: Garbage, wanted: AttackWanted) -> None:
        if not isinstance(wanted.lines, int):
            raise TypeError(f"an attack must be whole lines, not {wanted.lines!r}; use // or round")
        hundredths = garbage.spare_sent + max(wanted.lines, 0) * self.settings.sent_percent
        lines, garbage.spare_sent = divmod(hundredths, 100)
        if lines and garbage.pending and self.settings.cancel:
            cancelled = min(cancel(tick, garbage, CancelWanted(wanted.player, lines)), lines)
            garbage.cancelled += cancelled
            lines -= cancelled
        if lines:
            garbage.sent += lines
            tick.emit(AttackSent(wanted.player, lines))

    def _release(self, tick: Tick, garbage: Garbage) -> None:
        room = self.settings.cap
        while room and garbage.pending and garbage.pending[0].ready <= tick.number:
            hole = garbage.pending[0].hole
            rows = take(garbage, room)
            room -= rows
            tick.emit(RiseWanted(rows, hole))

    def report(self) -> dict[str, object]:
        garbage = single(Garbage)
        unread = sum(event.lines for event in self.inbox if type(event) is AttackArrived)
        arriving = (garbage.spare_taken + unread * self.settings.taken_percent) // 100
        return {
            "attack": garbage.sent + garbage.cancelled,
            "sent": garbage.sent,
            "pending": arriving + sum(attack.lines for attack in garbage.pending),
        }


def cancel(tick: Tick, garbage: Garbage, wanted: CancelWanted) -> int:
    """Cancel pending lines, oldest first, as other systems allow. Return how many."""
    cancelled = 0
    if tick.emit(wanted):
        while cancelled < wanted.lines and garbage.pending:
            cancelled += take(garbage, wanted.lines - cancelled)
    return cancelled


def take(garbage: Garbage, most: int) -> int:
    """Take up to `most` lines off the oldest attack."""
    oldest = garbage.pending[0]
    taken = min(most, oldest.lines)
    oldest.lines -= taken
    if not oldest.lines:
        del garbage.pending[0]
    return taken
