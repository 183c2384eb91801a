"""Takes up a solo game where its replay stops."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import BinaryIO

from components import KeyChanged
from ecs_tetris.config import ModChoice
from ecs_tetris.engine import Rules, UserError
from ecs_tetris.game import Game
from ecs_tetris.storage.locks import claim
from ecs_tetris.storage.recorder import Recorder
from ecs_tetris.storage.replay import Replay, naming_file, parse_replay
from ecs_tetris.storage.rerun import Rerun, prepare_round


class Resuming:
    """Holds the file from the start, and changes it only in `take`. Raises UserError."""

    def __init__(
        self,
        path: Path,
        mods: Sequence[ModChoice],
        looks: Rules | None,
        recorder_for: Callable[[Replay, BinaryIO], Recorder],
    ) -> None:
        self._recorder_for = recorder_for
        with ExitStack() as held:
            with naming_file(path):
                self._file = held.enter_context(path.open("r+b", buffering=0))
                if not claim(self._file):
                    raise UserError("another copy of the game is playing it; quit that one first")
                self._replay = replay = parse_replay(self._file, path)
                if replay.end or not replay.table or [len(r.boards) for r in replay.rounds] != [1]:
                    raise UserError("not an unfinished solo game; it can only be watched")
            (board,) = prepare_round(replay, 0, mods, looks)
            with naming_file(path):
                self._rerun = Rerun(board)
            held.enter_context(self._rerun.game)
            self._rerun.run_to(0)
            self._held = held.pop_all()

    @property
    def progress(self) -> float:
        """Progress runs from 0 to 1."""
        return self._rerun.game.tick / max(self._replay.ticks, 1)

    def advance(self, seconds: float) -> bool:
        """Spend that long running the game again. Returns True once it is ready to take."""
        return self._rerun.run_until(self._replay.ticks, perf_counter() + seconds)

    def take(self) -> tuple[Game, Recorder]:
        """Return the game, with every key released, and its recorder. The game may be over."""
        self.advance(math.inf)
        game = self._rerun.game
        with self._held, naming_file(self._replay.path):
            if problem := self._rerun.difference or self._rerun.fault:
                raise UserError(f"cannot be continued: {problem}; has one of its mods changed?")
            self._file.truncate(self._file.seek(self._replay.size))
            self._held.pop_all()
        recorder = self._recorder_for(self._replay, self._file)
        recorder.resume(self._replay, game)
        down = {(key.action, key.seat): key.down for _, key in game.log if type(key) is KeyChanged}
        for (action, seat), held in down.items():
            if held:
                game.release(action, seat)
        return game, recorder

    def close(self) -> None:
        """Let go of a game that has not been taken."""
        self._held.close()
