"""Keeps the logs of boards that have differed, for a report."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from ecs_tetris.engine import UserError
from ecs_tetris.storage import Store
from ecs_tetris.versus import limits
from ecs_tetris.versus.match import Match


class Evidence:
    """Only the latest few are kept, since a guest can send a wrong checksum at will."""

    def __init__(self, store: Store | None) -> None:
        self._store = store
        self._kept: deque[Path] = deque()

    def save(self, match: Match) -> str:
        """Keep this round's logs as this machine has them, and say where."""
        if not (self._store and match.round):
            return "its log is not saved"
        recorder = self._store.record_match("Boards that differ")
        for seat, board in match.round.boards.items():
            recorder.add(match.names[seat], board.game)
        if (path := recorder.finish()) is None:
            return "its log could not be saved"
        with suppress(UserError):
            path = self._store.replays.keep(path)
        self._kept.append(path)
        if len(self._kept) > limits.EVIDENCE:
            with suppress(UserError):
                self._store.replays.delete(self._kept.popleft())
        return f"check that both have the same mods, or report it with both sides' logs: {path}"
