"""Watching a round of a replay, and verifying a whole one."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Self

from ecs_tetris.config import ModChoice
from ecs_tetris.engine import ModError, Rules, World, clock
from ecs_tetris.storage.names import printable
from ecs_tetris.storage.replay import Replay, naming_file
from ecs_tetris.storage.rerun import PreparedBoard, Rerun, prepare_round

_KEYFRAME_INTERVAL = 240
_MAX_KEYFRAMES = 2000
"""All boards together keep this many, at some 20 kB each."""


class Playback:
    """Shows the boards of one round at any tick. Raises UserError only when it is made."""

    def __init__(
        self,
        replay: Replay,
        round: int = 0,
        mods: Sequence[ModChoice] = (),
        *,
        looks: Rules | None = None,
        any_version: bool = False,
    ) -> None:
        """`mods` are those given by path. `looks` lends its look-only mods and look settings."""
        self.replay = replay
        self.length = replay.rounds[round].ticks
        self.names = [board.name for board in replay.rounds[round].boards]
        self.tick = 0
        self._last = replay.rounds[round] is replay.rounds[-1]
        boards = prepare_round(replay, round, mods, looks, any_version)
        for board in boards:
            board.interval = max(_KEYFRAME_INTERVAL, self.length * len(boards) // _MAX_KEYFRAMES)
        self._reruns = _begin(replay, boards)
        self._indexers: list[Rerun] = []
        """A second run of each board goes ahead to take the keyframes."""
        self._indexed = False

    @property
    def games(self) -> list[World]:
        return [rerun.game for rerun in self._reruns]

    @property
    def problem(self) -> str | None:
        """Return what the viewer should be told at this point, if anything."""
        problems = _problems(self._reruns)
        if self.replay.cut_off and self._last and self.tick == self.length:
            problems.append(_cut_off(self.replay))
        return problems[0] if problems else None

    def step(self, ticks: int = 1, *, seen: bool = True) -> None:
        self.tick = min(self.tick + ticks, self.length)
        for rerun in self._reruns:
            rerun.run_to(self.tick, seen=seen)

    def seek(self, tick: int, seconds: float | None = None) -> bool:
        """Go to a tick. With `seconds` to spend, call it until it returns True."""
        deadline = perf_counter() + (math.inf if seconds is None else seconds)
        tick = max(0, min(tick, self.length))
        for rerun in self._reruns:
            rerun.jump_near(tick)
        arrived = all(rerun.run_until(tick, deadline) for rerun in self._reruns)
        self.tick = tick if arrived else max(game.tick for game in self.games)
        return arrived

    def index(self, seconds: float = 0.004) -> bool:
        """Spend that long on keyframes, which make seeking quick. Returns whether it is done."""
        deadline = perf_counter() + seconds
        if not self._indexed:
            for number, rerun in enumerate(self._reruns):
                if number == len(self._indexers):
                    self._indexers.append(Rerun(rerun.board))
                if not self._indexers[number].run_until(self.length, deadline):
                    return False
            self._indexed = True
            self._close_indexers()
        return True

    def close(self) -> None:
        self._close_indexers()
        for game in self.games:
            game.close()

    def _close_indexers(self) -> None:
        while self._indexers:
            self._indexers.pop().game.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@dataclass(frozen=True)
class Verification:
    problems: list[str]
    states: list[list[dict[str, Any] | None]]
    """Each board of each round has its final state here, or None after a mod's fault."""

    @property
    def ok(self) -> bool:
        return not self.problems


def verify(
    replay: Replay, mods: Sequence[ModChoice] = (), *, any_version: bool = False
) -> Verification:
    """Run it all again and compare it with the record. Raises UserError if it cannot be run."""
    verdict, faulted = Verification([], []), False
    for number in range(len(replay.rounds)):
        reruns = _begin(replay, prepare_round(replay, number, mods, any_version=any_version))
        verdict.states.append([_final_state(rerun) for rerun in reruns])
        where = f"round {number + 1}: " if len(replay.rounds) > 1 else ""
        verdict.problems.extend(where + problem for problem in _problems(reruns))
        faulted = any(rerun.fault for rerun in reruns)
    if replay.cut_off:
        verdict.problems.append(_cut_off(replay))
    elif replay.fault and not faulted:
        verdict.problems.append(f"the recorded fault did not occur again: {replay.fault}")
    return verdict


def _begin(replay: Replay, boards: list[PreparedBoard]) -> list[Rerun]:
    reruns = []
    with naming_file(replay.path), ExitStack() as on_failure:
        for board in boards:
            reruns.append(rerun := Rerun(board))
            on_failure.enter_context(rerun.game)
            rerun.run_to(0)
        on_failure.pop_all()
    return reruns


def _final_state(rerun: Rerun) -> dict[str, Any] | None:
    with rerun.game as game:
        rerun.run_to(rerun.length)
        try:
            if rerun.board.ends_in_fault and not rerun.fault:
                game.view()
            return game.state()
        except ModError as error:
            rerun.fault = rerun.fault or printable(str(error))
            return None


def _problems(reruns: list[Rerun]) -> list[str]:
    return [
        f"{rerun.board.record.name}: {problem}" if len(reruns) > 1 else problem
        for rerun in reruns
        for problem in (rerun.difference, rerun.fault)
        if problem
    ]


def _cut_off(replay: Replay) -> str:
    return f"the replay is cut off at {clock(replay.ticks)}: its game or its file is unfinished"
