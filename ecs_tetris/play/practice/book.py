"""A fumen that is open at one of its pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from components import Placed, Position
from ecs_tetris.formats.fumen import Page, read_quiz
from ecs_tetris.text import one_line

LONGEST_NOTE = 120
LONGEST_QUEUE = 200


@dataclass(frozen=True, slots=True)
class Book:
    pages: Sequence[Page] = ()
    number: int = 0
    opened: int = 0
    """The player last turned to this page."""
    strayed: bool = False
    """The player has placed a piece that does not lead to the next page."""

    @classmethod
    def open(cls, pages: Sequence[Page], number: int) -> "Book":
        return cls(pages, number, number)

    @property
    def target(self) -> Placed | None:
        """Return where the page puts its piece."""
        return self.pages[self.number].piece if self.pages and not self.strayed else None

    @property
    def label(self) -> str:
        return f"Page {self.number + 1} of {len(self.pages)}" if len(self.pages) > 1 else ""

    @property
    def note(self) -> str:
        """Return the page's comment on one line, without its quiz."""
        comment = self.pages[self.number].comment if self.pages else ""
        while quiz := read_quiz(comment):
            comment = quiz.rest[1:]
        line = one_line(comment)
        return line if len(line) <= LONGEST_NOTE else f"{line[: LONGEST_NOTE - 1]}…"

    def position(self) -> Position:
        """Return the page's position. With no quiz, the queue is what the coming pages place."""
        page = self.pages[self.number]
        if read_quiz(page.comment) or not page.lock:
            return page.position()
        ahead = self.pages[self.number : self.number + LONGEST_QUEUE]
        placing = takewhile(lambda page: page.piece and page.lock, ahead)
        return Position(page.board, "".join(page.piece.kind for page in placing if page.piece))

    def after_a_piece(self, board: Sequence[str]) -> "Book":
        """Return the book at its next page if the player has built that, or else as strayed."""
        following = self.number + 1
        if following < len(self.pages) and self.pages[following].board == tuple(board):
            return Book(self.pages, following, self.opened)
        return replace(self, strayed=True)
