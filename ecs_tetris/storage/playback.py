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
from ecs_tetris.storage.replay import Replay, blaming
from ecs_tetris.storage.rerun import Rerun, Script, scripts_of

_MARK_EVERY = 240
_MAX_MARKS = 2000
"""Of all boards together, at some 20 kB each."""
_SLICE = 20
"""Ticks of one board between two looks at the clock."""


class Playback:
    """The boards of one round at any tick. Raises UserError only when it is made."""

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
        scripts = scripts_of(replay, round, mods, looks, any_version)
        for script in scripts:
            script.mark_every = max(_MARK_EVERY, self.length * len(scripts) // _MAX_MARKS)
        self._reruns = _begin(replay, scripts)
        self._scouts: list[Rerun] = []
        """A second run of each board, which goes ahead to take snapshots."""
        self._indexed = False

    @property
    def games(self) -> list[World]:
        return [rerun.game for rerun in self._reruns]

    @property
    def problem(self) -> str | None:
        """What the viewer should be told at this point, if anything."""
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
            rerun.jump_near(min(tick, rerun.script.board.ticks))
        arrived = all(run_until(rerun, tick, deadline) for rerun in self._reruns)
        self.tick = tick if arrived else max(game.tick for game in self.games)
        return arrived

    def index(self, seconds: float = 0.004) -> bool:
        """Spend that long on the snapshots that make seeking quick. True once all are taken."""
        deadline = perf_counter() + seconds
        if not self._indexed:
            for number, rerun in enumerate(self._reruns):
                if number == len(self._scouts):
                    self._scouts.append(Rerun(rerun.script))
                if not run_until(self._scouts[number], self.length, deadline):
                    return False
            self._indexed = True
            self._dismiss_scouts()
        return True

    def close(self) -> None:
        self._dismiss_scouts()
        for game in self.games:
            game.close()

    def _dismiss_scouts(self) -> None:
        while self._scouts:
            self._scouts.pop().game.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def run_until(rerun: Rerun, tick: int, deadline: float) -> bool:
    """Run towards a tick, at least a little, until the deadline. True if it has arrived."""
    while not rerun.reached(tick):
        rerun.run_to(min(tick, rerun.game.tick + _SLICE))
        if perf_counter() >= deadline and not rerun.reached(tick):
            return False
    return True


@dataclass(frozen=True)
class Verdict:
    problems: list[str]
    states: list[list[dict[str, Any] | None]]
    """The final state of each board of each round; None where a mod's fault leaves none."""

    @property
    def ok(self) -> bool:
        return not self.problems


def verify(replay: Replay, mods: Sequence[ModChoice] = (), *, any_version: bool = False) -> Verdict:
    """Run it all again and compare it with the record. Raises UserError if it cannot be run."""
    verdict, faulted = Verdict([], []), False
    for number in range(len(replay.rounds)):
        reruns = _begin(replay, scripts_of(replay, number, mods, any_version=any_version))
        verdict.states.append([_final_state(rerun) for rerun in reruns])
        where = f"round {number + 1}: " if len(replay.rounds) > 1 else ""
        verdict.problems.extend(where + problem for problem in _problems(reruns))
        faulted = any(rerun.fault for rerun in reruns)
    if replay.cut_off:
        verdict.problems.append(_cut_off(replay))
    elif replay.fault and not faulted:
        verdict.problems.append(f"the recorded fault did not occur again: {replay.fault}")
    return verdict


def _begin(replay: Replay, scripts: list[Script]) -> list[Rerun]:
    reruns = []
    with blaming(replay.path), ExitStack() as on_failure:
        for script in scripts:
            reruns.append(rerun := Rerun(script))
            on_failure.enter_context(rerun.game)
            rerun.run_to(0)
        on_failure.pop_all()
    return reruns


def _final_state(rerun: Rerun) -> dict[str, Any] | None:
    with rerun.game as game:
        rerun.run_to(rerun.script.board.ticks)
        try:
            if rerun.script.faulty and not rerun.fault:
                game.view()
            return game.state()
        except ModError as error:
            rerun.fault = rerun.fault or printable(str(error))
            return None


def _problems(reruns: list[Rerun]) -> list[str]:
    return [
        f"{rerun.script.board.name}: {problem}" if len(reruns) > 1 else problem
        for rerun in reruns
        for problem in (rerun.difference, rerun.fault)
        if problem
    ]


def _cut_off(replay: Replay) -> str:
    return f"the replay is cut off at {clock(replay.ticks)}: its game or its file is unfinished"
