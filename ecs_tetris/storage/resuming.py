"""Takes up a solo game where its replay stops."""

import math
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import BinaryIO

from components import KeyChanged
from ecs_tetris.engine import Rules, UserError, clock
from ecs_tetris.game import Game
from ecs_tetris.mods import ModChoice
from ecs_tetris.storage.files import claim, keep_damaged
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
        notify: Callable[[str], None],
    ) -> None:
        self._notify = notify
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
            self._drop_unreadable_end()
            self._held.pop_all()
        recorder = self._recorder_for(self._replay, self._file)
        recorder.resume(self._replay, game)
        down = {(key.action, key.seat): key.down for _, key in game.log if type(key) is KeyChanged}
        for (action, seat), held in down.items():
            if held:
                game.release(action, seat)
        return game, recorder

    def _drop_unreadable_end(self) -> None:
        file, replay = self._file, self._replay
        if file.seek(0, os.SEEK_END) > replay.size:
            file.seek(0)
            copy = keep_damaged(replay.path, file.read())
            self._notify(
                f"the replay is damaged after {clock(replay.ticks)}, so the game goes on from "
                f"there; the original is kept as {copy}"
            )
            file.truncate(file.seek(replay.size))

    def close(self) -> None:
        """Let go of a game that has not been taken."""
        self._held.close()
