"""One board of a replay, run again from its log and held to its checksums."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from ecs_tetris.config import ModChoice, RulesRecord, restore_rules
from ecs_tetris.engine import ModError, Rules, Snapshot, clock
from ecs_tetris.game import Game, start
from ecs_tetris.storage.log import Entry
from ecs_tetris.storage.names import printable
from ecs_tetris.storage.replay import Board, Check, Replay, blaming

_DRAWN_BEFORE_A_FAULT = 600


class _Mark(NamedTuple):
    snapshot: Snapshot
    sent: int
    checked: int


@dataclass
class Script:
    """What all runs of one board share."""

    board: Board
    rules: Rules
    log: list[Entry]
    checks: list[Check]
    faulty: bool
    """The record ends in a mod's fault."""
    mark_every: int = 0
    marks: list[_Mark] = field(default_factory=list)
    """Snapshots at tick 0 and every `mark_every` ticks, as far as any run has come."""


def scripts_of(
    replay: Replay,
    round: int,
    mods: Sequence[ModChoice] = (),
    looks: Rules | None = None,
    any_version: bool = False,
) -> list[Script]:
    """Raises UserError, for instance to name a mod that is missing."""
    ending = replay.end if replay.fault and replay.rounds[round] is replay.rounds[-1] else None
    known: dict[bytes, Rules] = {}
    scripts = []
    with blaming(replay.path):
        for board in replay.rounds[round].boards:
            record = (
                _with_looks(board.rules, ending.looks) if ending and ending.looks else board.rules
            )
            if (key := msgspec.msgpack.encode(record)) not in known:
                known[key] = restore_rules(record, mods, looks=looks, any_version=any_version)
            scripts.append(Script(board, known[key], *board.unpack(known[key]), bool(ending)))
    return scripts


def _with_looks(rules: RulesRecord, looks: RulesRecord) -> RulesRecord:
    return msgspec.structs.replace(
        rules, mods=rules.mods + looks.mods, settings=rules.settings | looks.settings
    )


class Rerun:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.difference = ""
        """Where it first went another way than the record."""
        self._begin()

    def _begin(self) -> None:
        board = self.script.board
        self.game: Game = start(self.script.rules, board.seed, board.position)
        self.fault = ""
        self._sent = self._checked = 0

    def reached(self, tick: int) -> bool:
        """Whether it is at that tick, or can go no further."""
        return bool(
            self.fault or self.game.over or self.game.tick >= min(tick, self.script.board.ticks)
        )

    def run_to(self, tick: int, *, seen: bool = False) -> None:
        """Go forward. A mod's fault stops the run, and is kept in `fault`."""
        if not self.fault:
            try:
                self._run_to(min(tick, self.script.board.ticks), seen)
            except ModError as error:
                self.fault = printable(str(error))

    def jump_near(self, tick: int) -> None:
        """Go to the latest known moment that is not after `tick`."""
        marks, every = self.script.marks, self.script.mark_every
        number = min(tick // every, len(marks) - 1) if every else len(marks) - 1
        if marks and not number * every <= self.game.tick <= tick:
            snapshot, self._sent, self._checked = marks[number]
            self.game.restore(snapshot)
            self.fault = ""
        elif tick < self.game.tick:
            self.game.close()
            self._begin()

    def _run_to(self, target: int, seen: bool) -> None:
        game, script = self.game, self.script
        # A fault may be in drawing, which only happens for ticks that are seen.
        drawn_from = script.board.ticks - _DRAWN_BEFORE_A_FAULT if script.faulty else target
        while True:
            now = game.tick
            stop = min(target, self._check(now), self._mark(now), max(drawn_from, now + 1))
            if now >= target or game.over:
                break
            stop = min(stop, self._send(now, len(script.log)))
            game.step(stop - now, seen=stop > drawn_from or (seen and stop == target))
        if now == script.board.ticks:
            self._send(now, len(script.log))
        elif game.over:
            self._differ(f"the game ends ({game.over}) before the record does")

    def _send(self, now: int, up_to: int) -> int:
        """Send this tick's entries, and return the tick of the next."""
        log = self.script.log
        while self._sent < up_to:
            tick, command = log[self._sent]
            if tick > now:
                return tick
            self.game.send(command)
            self._sent += 1
        return self.script.board.ticks

    def _check(self, now: int) -> int:
        """Compare this tick's checksums, and return the tick of the next."""
        checks = self.script.checks
        while self._checked < len(checks):
            check = checks[self._checked]
            if check.tick > now:
                return check.tick
            self._send(now, check.entries)
            if self.game.state(check.summed)["checksum"] != check.checksum:
                self._differ("the game differs from the record")
            self._checked += 1
        return self.script.board.ticks

    def _mark(self, now: int) -> int:
        """Take a snapshot if one is due, and return the tick of the next."""
        script = self.script
        if script.mark_every and now == len(script.marks) * script.mark_every:
            try:
                script.marks.append(_Mark(self.game.snapshot(), self._sent, self._checked))
            except ModError:
                # A mod keeps what cannot be copied. Seeking still works, from the start.
                script.mark_every = 0
                script.marks.clear()
        return len(script.marks) * script.mark_every or script.board.ticks

    def _differ(self, how: str) -> None:
        tick = self.game.tick
        self.difference = self.difference or printable(f"at {clock(tick)} (tick {tick}), {how}")
