"""Undo and redo, by piece or by edit, through snapshots of the whole game."""

from typing import NamedTuple

from components import PieceHeld, PieceLocked, PieceSpawned
from ecs_tetris.engine import Snapshot, World
from ecs_tetris.play.practice.book import Book

MOST_STEPS = 500


class Step(NamedTuple):
    snapshot: Snapshot
    book: Book


class History:
    """Keeps the moments that a game can go back to, starting with the present one."""

    def __init__(self, game: World, book: Book | None = None) -> None:
        self.game = game
        self.book = book or Book()
        """This is the open fumen, whose pages undo turns back too."""
        self._events = game.listen(PieceHeld, PieceLocked, PieceSpawned)
        self._steps: list[Step] = []
        self._at = -1
        self.mark()

    def watch(self) -> bool:
        """Follow one tick, and return whether a piece has been placed, which starts a new step."""
        for event in self._events:
            if type(event) is PieceHeld:
                self._held = True
            elif type(event) is PieceLocked:
                self._locked = True
        spawned = any(type(event) is PieceSpawned for event in self._events)
        self._events.clear()
        if not (self.game.over or (self._locked and spawned)):
            return False
        if self.book.pages:
            self.book = self.book.after_a_piece(self.game.state()["board"])
        self.mark()
        return True

    def mark(self, *, amend: bool = False) -> None:
        """Make this moment a step, or with `amend` the end of the last. What was undone is lost."""
        del self._steps[self._at + (not amend) :]
        self._steps.append(Step(self.game.snapshot(), self.book))
        del self._steps[: -MOST_STEPS - 1]
        self._arrive(len(self._steps) - 1)

    def undo(self) -> bool:
        """Take back the last piece or edit; or only the hold, if there has been one since."""
        return self._go(self._at if self._held or self._locked else self._at - 1)

    def redo(self) -> bool:
        return self._go(self._at + 1)

    def _go(self, at: int) -> bool:
        if not 0 <= at < len(self._steps):
            return False
        snapshot, self.book = self._steps[at]
        self.game.restore(snapshot)
        self._arrive(at)
        return True

    def _arrive(self, at: int) -> None:
        self._at, self._held, self._locked = at, False, False
        self._events.clear()
