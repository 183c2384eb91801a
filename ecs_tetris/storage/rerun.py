"""One board of a replay, run again from its log and held to its checksums."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import NamedTuple

import msgspec

from ecs_tetris.config import RulesRecord, restore_rules
from ecs_tetris.engine import Entry, LogRunner, ModError, Rules, Snapshot, clock
from ecs_tetris.game import Game, start
from ecs_tetris.mods import ModChoice
from ecs_tetris.storage.replay import Checkpoint, RecordedBoard, Replay, naming_file
from ecs_tetris.text import printable

_DRAWN_BEFORE_A_FAULT = 600
_SLICE = 20
"""A board runs this many ticks between two looks at the clock."""


class _Keyframe(NamedTuple):
    snapshot: Snapshot
    sent: int
    checked: int


@dataclass
class PreparedBoard:
    """Holds what all runs of one recorded board share."""

    record: RecordedBoard
    rules: Rules
    log: list[Entry]
    checks: list[Checkpoint]
    ends_in_fault: bool
    interval: int = 0
    keyframe_budget: int = 0
    """Its keyframes may take this many bytes. Past that, they are thinned out."""
    keyframe_bytes: int = 0
    keyframes: list[_Keyframe] = field(default_factory=list)
    """A snapshot is kept every `interval` ticks from tick 0, as far as any run has come."""


def prepare_round(
    replay: Replay,
    round: int,
    mods: Sequence[ModChoice] = (),
    looks: Rules | None = None,
    any_version: bool = False,
    only: int | None = None,
) -> list[PreparedBoard]:
    """Prepare every board, or `only` one. Raises UserError, as for a mod that is missing."""
    ending = replay.end if replay.fault and replay.rounds[round] is replay.rounds[-1] else None
    known: dict[bytes, Rules] = {}
    boards, recorded = [], replay.rounds[round].boards
    with naming_file(replay.path):
        for board in recorded if only is None else [recorded[only]]:
            record = _with_looks(board.rules, ending.looks if ending else None)
            if (key := msgspec.msgpack.encode(record)) not in known:
                known[key] = restore_rules(record, mods, looks=looks, any_version=any_version)
            boards.append(PreparedBoard(board, known[key], *board.unpack(known[key]), bool(ending)))
    return boards


def _with_looks(rules: RulesRecord, looks: RulesRecord | None) -> RulesRecord:
    """Add the look-only mods that were on when a game ended in a fault, which may be theirs."""
    if looks is None:
        return rules
    return msgspec.structs.replace(
        rules, mods=rules.mods + looks.mods, settings=rules.settings | looks.settings
    )


class Rerun:
    def __init__(self, board: PreparedBoard) -> None:
        self.board = board
        self.length = board.record.ticks
        self.difference = ""
        """It says where the game first differed from the record."""
        self._begin()

    def _begin(self) -> None:
        board = self.board
        self.game: Game = start(board.rules, board.record.seed, board.record.position)
        self.fault = ""
        self._runner = LogRunner(self.game, board.log)
        self._checked = 0

    def run_to(self, tick: int, *, seen: bool = False) -> None:
        """Go forward. A mod's fault stops the run, and is kept in `fault`."""
        if not self.fault:
            try:
                self._run_to(min(tick, self.length), seen)
            except ModError as error:
                self.fault = printable(str(error))

    def run_until(self, tick: int, deadline: float) -> bool:
        """Run towards a tick, at least a little, until the deadline. Returns whether it arrived."""
        while not self.reached(tick):
            self.run_to(min(tick, self.game.tick + _SLICE))
            if perf_counter() >= deadline:
                break
        return self.reached(tick)

    def jump_near(self, tick: int) -> None:
        """Go to the latest known moment that is not after `tick`."""
        tick = min(tick, self.length)
        keyframes, interval = self.board.keyframes, self.board.interval
        number = min(tick // interval, len(keyframes) - 1) if keyframes else 0
        if keyframes and not number * interval <= self.game.tick <= tick:
            snapshot, self._runner.sent, self._checked = keyframes[number]
            self.game.restore(snapshot)
            self.fault = ""
        elif tick < self.game.tick:
            self.game.close()
            self._begin()

    def reached(self, tick: int) -> bool:
        return bool(self.fault or self.game.over or self.game.tick >= min(tick, self.length))

    def _run_to(self, target: int, seen: bool) -> None:
        game = self.game
        # A fault may be in drawing, which only happens for ticks that are seen.
        drawn_from = self.length - _DRAWN_BEFORE_A_FAULT if self.board.ends_in_fault else target
        while True:
            now = game.tick
            stop = min(target, self._check(now), self._take_keyframe(now), max(drawn_from, now + 1))
            if now >= target or game.over:
                break
            self._runner.run_to(stop, seen=stop > drawn_from or (seen and stop == target))
        if now == self.length:
            self._runner.send_due()
        elif game.over:
            self._differ(f"the game ends ({game.over}) before the record does")

    def _check(self, now: int) -> int:
        """Compare this tick's checksums, and return the tick of the next."""
        checks = self.board.checks
        while self._checked < len(checks):
            check = checks[self._checked]
            if check.tick > now:
                return check.tick
            self._runner.send_due(check.entries)
            if self.game.state(check.summed)["checksum"] != check.checksum:
                self._differ("the game differs from the record")
            self._checked += 1
        return self.length

    def _take_keyframe(self, now: int) -> int:
        """Take a snapshot if one is due, and return the tick of the next."""
        board, keyframes = self.board, self.board.keyframes
        if board.interval and now == len(keyframes) * board.interval:
            try:
                keyframes.append(_Keyframe(self.game.snapshot(), self._runner.sent, self._checked))
            except ModError:
                # A mod keeps what cannot be copied. Seeking still works, from the start.
                board.interval = 0
                keyframes.clear()
            else:
                board.keyframe_bytes += len(keyframes[-1].snapshot.data)
            if board.keyframe_bytes > board.keyframe_budget and len(keyframes) > 1:
                del keyframes[1::2]
                board.interval *= 2
                board.keyframe_bytes = sum(len(each.snapshot.data) for each in keyframes)
        return len(keyframes) * board.interval or self.length

    def _differ(self, how: str) -> None:
        tick = self.game.tick
        self.difference = self.difference or printable(f"at {clock(tick)} (tick {tick}), {how}")
