"""Attacks, in and out. Whoever runs the match carries them between boards."""

from bisect import bisect_right
from typing import Annotated, Literal

from components import (
    Attack,
    AttackArrived,
    AttackSent,
    ClearScored,
    Garbage,
    Playfield,
    RiseWanted,
    TurnEnded,
)
from ecs_tetris import Meta, Phase, Settings, System, Tick, single, ticks
from ecs_tetris.stacking import Table, entry, rising_is_held

COMMANDS = (AttackArrived,)
Percent = Annotated[int, Meta(ge=0, le=1000)]
Steps = Annotated[tuple[Annotated[int, Meta(ge=1)], ...], Meta(max_length=32)]


class GarbageSettings(Settings):
    """Attacks. Each table goes by lines cleared, from 0; a larger clear uses its last entry."""

    table = "garbage"

    clears: Annotated[Table, Meta(description="Lines sent by a clear with no spin")] = (
        0, 0, 1, 2, 4,
    )  # fmt: skip
    minis: Annotated[Table, Meta(description="By a mini T-spin")] = (0, 0, 1)
    spins: Annotated[Table, Meta(description="By a T-spin")] = (0, 2, 4, 6)
    perfect: Annotated[int, Meta(ge=0, le=100, description="Added for a perfect clear")] = 10
    back_to_back: Annotated[
        Steps, Meta(description="A line is added for each of these that the chain has reached")
    ] = (1,)
    combo: Annotated[Table, Meta(description="Added, by the combo counter")] = (
        0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5,
    )  # fmt: skip
    combo_percent: Annotated[
        Percent, Meta(description="Each step of a combo makes the attack this much larger")
    ] = 0
    combo_floor: Annotated[
        Steps,
        Meta(description="At least a line is sent for each of these that a combo has reached"),
    ] = ()
    cancel: Annotated[bool, Meta(description="An attack first cancels pending garbage")] = True
    rises: Annotated[
        Literal["on_lock", "at_once"],
        Meta(description="After its wait: on a lock that clears nothing, or at once"),
    ] = "on_lock"
    wait_ms: Annotated[float, Meta(ge=0, le=60_000, description="Before garbage may rise")] = 500
    cap: Annotated[int, Meta(ge=1, le=120, description="Most lines that rise at a time")] = 8
    sent_percent: Annotated[Percent, Meta(description="Scales attacks made, as a handicap")] = 100
    taken_percent: Annotated[Percent, Meta(description="Scales attacks taken, as a handicap")] = 100

    def attack(self, clear: ClearScored) -> int:
        """Return the lines that a clear is worth, before handicaps and cancelling."""
        table = {"none": self.clears, "mini": self.minis, "full": self.spins}[clear.spin]
        lines = entry(table, clear.lines)
        lines += bisect_right(sorted(self.back_to_back), clear.back_to_back)
        lines = lines * (100 + self.combo_percent * clear.combo) // 100
        lines += entry(self.combo, clear.combo)
        lines = max(lines, bisect_right(sorted(self.combo_floor), clear.combo))
        return lines + self.perfect * clear.perfect


class NetworkGarbage(System[GarbageSettings]):
    """Queues attacks that arrive, cancels them with clears, sends the rest, and lets them rise."""

    phase = Phase.GARBAGE
    reads = (AttackArrived, ClearScored, TurnEnded)
    emits = (AttackSent, RiseWanted)

    def __init__(self) -> None:
        self.reactive = self.settings.rises == "on_lock"

    def process(self, tick: Tick) -> None:
        garbage = single(Garbage)
        may_rise = self.settings.rises == "at_once"
        for event in self.read():
            match event:
                case TurnEnded():
                    may_rise |= not event.lines
                case ClearScored():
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

    def _attack(self, tick: Tick, garbage: Garbage, clear: ClearScored) -> None:
        hundredths = garbage.spare_sent + self.settings.attack(clear) * self.settings.sent_percent
        lines, garbage.spare_sent = divmod(hundredths, 100)
        while lines and garbage.pending and self.settings.cancel:
            cancelled = take(garbage, lines)
            garbage.cancelled += cancelled
            lines -= cancelled
        if lines:
            garbage.sent += lines
            tick.emit(AttackSent(clear.player, lines))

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
        return {"sent": garbage.sent, "pending": arriving + sum(a.lines for a in garbage.pending)}


def take(garbage: Garbage, most: int) -> int:
    """Take up to `most` lines off the oldest attack."""
    oldest = garbage.pending[0]
    taken = min(most, oldest.lines)
    oldest.lines -= taken
    if not oldest.lines:
        del garbage.pending[0]
    return taken
