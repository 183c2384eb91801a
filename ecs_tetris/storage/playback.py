"""Watching a round of a replay, and verifying a whole one."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Self

import esper

from ecs_tetris.engine import ModError, Rules, World, clock
from ecs_tetris.formats.frames import MAX_ROUND_CELLS, past_limit
from ecs_tetris.mods import ModChoice
from ecs_tetris.stacking import PlayfieldSettings
from ecs_tetris.storage.replay import Replay, naming_file
from ecs_tetris.storage.rerun import PreparedBoard, Rerun, prepare_round
from ecs_tetris.text import printable

_KEYFRAME_INTERVAL = 240
_KEYFRAME_BYTES = 60_000_000
"""All boards together keep this much. A keyframe of a stock board is some 20 kB."""
_REPORT_SECONDS = 0.05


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
        noting: Sequence[type] = (),
    ) -> None:
        """`mods` are those given by path. `looks` lends its look-only mods and look settings.

        `index` lists the events of the types in `noting`.
        """
        self.replay = replay
        self.length = replay.rounds[round].ticks
        self.names = [board.name for board in replay.rounds[round].boards]
        self.tick = 0
        self._last = replay.rounds[round] is replay.rounds[-1]
        boards = prepare_round(replay, round, mods, looks, any_version)
        for board in boards:
            board.interval = _KEYFRAME_INTERVAL
            board.keyframe_budget = _KEYFRAME_BYTES // len(boards)
        self._reruns = _begin(replay, boards)
        self._indexers: list[Rerun] = []
        """A second run of each board goes ahead to take the keyframes."""
        self._indexed = False
        self._noting = noting
        self._inbox: list[object] = []
        self.logs = [board.log for board in boards]
        self.noted: list[list[tuple[int, object]]] = [[] for _ in boards]
        """Each board has its noted events here with their ticks, as far as `index` has come."""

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

    def share_at(self, tick: int) -> float:
        """Return the share of the boards that a seek has brought to that tick."""
        there = (each.reached(tick) and each.game.tick <= tick for each in self._reruns)
        return sum(there) / len(self._reruns)

    def index(self, seconds: float = 0.004) -> bool:
        """Spend that long on keyframes, which make seeking quick. Returns whether it is done."""
        deadline = perf_counter() + seconds
        if not self._indexed:
            for number, rerun in enumerate(self._reruns):
                if number == len(self._indexers):
                    self._indexers.append(Rerun(rerun.board))
                    self._inbox = self._indexers[number].game.listen(*self._noting)
                if not self._run_indexer(number, deadline):
                    return False
            self._indexed = True
            self._close_indexers()
        return True

    def _run_indexer(self, number: int, deadline: float) -> bool:
        indexer = self._indexers[number]
        # An event does not say when it happened, so noting goes a tick at a time.
        while self._noting and not indexer.reached(self.length):
            indexer.run_to(indexer.game.tick + 1)
            self.noted[number] += [(indexer.game.tick, event) for event in self._inbox]
            self._inbox.clear()
            if perf_counter() >= deadline:
                return False
        return indexer.run_until(self.length, deadline)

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
    replay: Replay,
    mods: Sequence[ModChoice] = (),
    *,
    any_version: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Verification:
    """Run it all again and compare it with the record. Raises UserError if it cannot be run.

    `progress` is called now and then with the share of the work that is done.
    """
    verdict, faulted = Verification([], []), False
    # Starting a board counts as one tick, so that boards of no length show progress too.
    done, total = 0, sum(board.ticks + 1 for each in replay.rounds for board in each.boards)
    for number in range(len(replay.rounds)):
        reruns = _begin(replay, prepare_round(replay, number, mods, any_version=any_version))
        verdict.states.append([])
        for rerun in reruns:
            while not rerun.run_until(rerun.length, perf_counter() + _REPORT_SECONDS):
                progress((done + rerun.game.tick) / total)
            verdict.states[-1].append(_final_state(rerun))
            progress((done := done + rerun.length + 1) / total)
        where = f"round {number + 1}: " if len(replay.rounds) > 1 else ""
        verdict.problems.extend(where + problem for problem in _problems(reruns))
        faulted = any(rerun.fault for rerun in reruns)
    if replay.cut_off:
        verdict.problems.append(_cut_off(replay))
    elif replay.fault and not faulted:
        verdict.problems.append(f"the recorded fault did not occur again: {replay.fault}")
    return verdict


def _begin(replay: Replay, boards: list[PreparedBoard]) -> list[Rerun]:
    reruns, cells = [], 0
    with naming_file(replay.path), ExitStack() as on_failure:
        for board in boards:
            reruns.append(rerun := Rerun(board))
            on_failure.enter_context(rerun.game)
            if (cells := cells + _cells(rerun.game)) > MAX_ROUND_CELLS:
                raise past_limit(f"{MAX_ROUND_CELLS:,} cells on the boards of a round")
            rerun.run_to(0)
        on_failure.pop_all()
    return reruns


def _cells(game: World) -> int:
    """Measure a board by its playfield, or by its entities if its kind of game has none."""
    if playfield := game.rules.get(PlayfieldSettings):
        return playfield.width * playfield.height
    game.enter()
    return sum(1 for _ in esper.get_entities())


def _final_state(rerun: Rerun) -> dict[str, Any] | None:
    with rerun.game as game:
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
