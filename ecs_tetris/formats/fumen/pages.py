"""Fumen v115, the text in which players share positions: pages of a board, a piece and a comment.

Each page stores only how its field differs from what the page before it left behind.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from components import GARBAGE, Placed, Position
from ecs_tetris.engine import UserError
from ecs_tetris.formats.fumen.digits import (
    Reader,
    as_text,
    damaged,
    spell,
    spell_comment,
)
from ecs_tetris.formats.fumen.quiz import Quiz, carried_over, read_quiz
from ecs_tetris.stacking.shape import Cells
from ecs_tetris.stacking.tetrominoes import turned
from ecs_tetris.stacking.text import EMPTY

WIDTH, HEIGHT = 10, 23
MAX_PAGES = 2000

_KINDS = f"{EMPTY}ILOZTJS{GARBAGE}"
_BLANK = EMPTY * WIDTH
_CELLS = WIDTH * (HEIGHT + 1)
"""A field is one string, top row first. Its last row is garbage that waits below the floor."""
_UNCHANGED = [(0, _CELLS)]
_MAX_REPEATS = 63
_ROTATIONS = (2, 1, 0, 3)
"""This maps a fumen's number for a rotation to ours, and ours to a fumen's."""
_CORRECTIONS = {
    ("O", 0): (0, -1), ("O", 2): (1, 0), ("O", 3): (1, -1), ("I", 2): (1, 0), ("I", 3): (0, -1),
    ("S", 0): (0, -1), ("S", 1): (-1, 0), ("Z", 0): (0, -1), ("Z", 3): (1, 0),
}  # fmt: skip
"""These lead from the cell that a fumen names to the one that the piece turns around."""
_RISE, _MIRROR, _COLOURS, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16


@dataclass(frozen=True, slots=True)
class Page:
    board: tuple[str, ...] = ()
    """Rows of text, top first, without the piece and without empty rows at the top."""
    piece: Placed | None = None
    comment: str = ""
    garbage: str = _BLANK
    """The row that waits below the floor."""
    lock: bool = True
    """The piece locks and full rows clear before the next page. So do `rise` and `mirror`."""
    rise: bool = False
    mirror: bool = False

    def position(self) -> Position:
        """Return where to play from. The pieces are those of its quiz, or else its own piece."""
        quiz = read_quiz(self.comment)
        if quiz and (quiz.queue or quiz.hold):
            return Position(self.board, quiz.queue, quiz.hold or None)
        return Position(self.board, self.piece.kind if self.piece else "")


def page_of(board: Sequence[str], width: int, queue: str = "", hold: str | None = None) -> Page:
    """Return a board as a page, with its pieces as a quiz. Other kinds of square turn grey."""
    if width != WIDTH or len(board) > HEIGHT:
        raise UserError(
            f"a fumen holds a stack {WIDTH} wide and up to {HEIGHT} high, but this one is "
            f"{width} wide and {len(board)} high; share it as rows of text or as a replay"
        )
    rows = tuple("".join(kind if kind in _KINDS else GARBAGE for kind in row) for row in board)
    quiz = Quiz(hold or "", queue)
    return Page(rows, comment=str(quiz) if queue and read_quiz(str(quiz)) == quiz else "")


def decode(text: str) -> list[Page]:
    """Read the fumen in a text or link. It has one page at least. Raises UserError."""
    digits = Reader(text)
    pages: list[Page] = []
    may_end = False
    try:
        for page, at_a_break in islice(_read_pages(digits), MAX_PAGES + 1):
            pages.append(page)
            may_end = at_a_break
    except UserError:
        if not may_end:
            raise
    if len(pages) > MAX_PAGES:
        raise UserError(f"this fumen is too long: over {MAX_PAGES:,} pages; split it")
    return pages


def _read_pages(digits: Reader) -> Iterator[tuple[Page, bool]]:
    """Yield each page, and whether what follows it could be other text."""
    # Version 110 differs only in lacking the top two rows.
    stored = _CELLS - 2 * WIDTH if digits.version == "110" else _CELLS
    field, comment, repeats = EMPTY * _CELLS, "", 0
    while True:
        if repeats:
            repeats -= 1
        else:
            changed, repeats = _read_field(digits, field[-stored:])
            field = changed.rjust(_CELLS, EMPTY)
        action, kind = divmod(digits.number(3), 8)
        action, state = divmod(action, 4)
        flags, cell = divmod(action, stored)
        cell += _CELLS - stored
        rows = [field[start : start + WIDTH] for start in range(0, _CELLS, WIDTH)]
        garbage = rows.pop()
        while rows and rows[0] == _BLANK:
            del rows[0]
        page = Page(
            tuple(rows),
            _read_piece(_KINDS[kind], _ROTATIONS[state], cell) if kind else None,
            digits.comment() if flags & _COMMENT else comment,
            garbage,
            not flags & _NO_LOCK,
            bool(flags & _RISE),
            bool(flags & _MIRROR),
        )
        yield page, digits.may_end and not repeats
        if digits.finished:
            return
        field, comment = _left_behind(page)


def encode(pages: Sequence[Page]) -> str:
    digits: list[str] = []
    field, comment = EMPTY * _CELLS, ""
    counter, repeats = 0, _MAX_REPEATS
    for number, page in enumerate(pages):
        runs = _changes(field, _field_of(page))
        if runs == _UNCHANGED and repeats < _MAX_REPEATS:
            repeats += 1
            digits[counter] = spell(repeats, 1)
        else:
            digits += [spell((change + 8) * _CELLS + length - 1, 2) for change, length in runs]
            counter, repeats = len(digits), 0 if runs == _UNCHANGED else _MAX_REPEATS
            digits.append(spell(0, 1) if runs == _UNCHANGED else "")
        flags = page.rise * _RISE | page.mirror * _MIRROR | (not page.lock) * _NO_LOCK
        flags |= (number == 0) * _COLOURS | (page.comment != comment) * _COMMENT
        digits.append(spell(flags * _CELLS * 32 + _piece_number(page.piece), 3))
        if flags & _COMMENT:
            digits.append(spell_comment(page.comment))
        field, comment = _left_behind(page)
    return as_text("".join(digits))


def _read_field(digits: Reader, before: str) -> tuple[str, int]:
    """Return the field, and the number of further pages that store none."""
    cells: list[int] = []
    size = len(before)
    while (done := len(cells)) < size:
        change, last = divmod(digits.number(2), size)
        if (change - 8, last + 1) == (0, size) and not done:
            return before, digits.number(1)
        if done + last >= size:
            raise damaged("a page has too many cells")
        cells += [_KINDS.index(kind) + change - 8 for kind in before[done : done + last + 1]]
    if min(cells) < 0 or max(cells) >= len(_KINDS):
        raise damaged("a square has no colour")
    return "".join(_KINDS[cell] for cell in cells), 0


def _changes(before: str, after: str) -> list[tuple[int, int]]:
    """Return the amount and the length of each run of cells that change by the same amount."""
    steps = (_KINDS.index(new) - _KINDS.index(old) for old, new in zip(before, after, strict=True))
    return [(change, len(list(run))) for change, run in groupby(steps)]


def _field_of(page: Page) -> str:
    return "".join((*page.board, page.garbage)).rjust(_CELLS, EMPTY)


def _index(x: int, y: int) -> int:
    return (HEIGHT - 1 - y) * WIDTH + x


def _offsets(kind: str, rotation: int) -> Cells:
    """Return a piece's cells, sorted, from the cell that a fumen names."""
    dx, dy = _CORRECTIONS.get((kind, rotation), (0, 0))
    return tuple(sorted((x + dx, y + dy) for x, y in turned(kind, rotation)))


def _read_piece(kind: str, rotation: int, cell: int) -> Placed:
    row, column = divmod(cell, WIDTH)
    cells = tuple((column + dx, HEIGHT - 1 - row + dy) for dx, dy in _offsets(kind, rotation))
    if not all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in cells):
        raise damaged("a piece lies outside the board")
    return Placed(kind, rotation, cells)


def _piece_number(piece: Placed | None) -> int:
    if piece is None:
        return 0
    (x, y), (dx, dy) = min(piece.cells), _offsets(piece.kind, piece.rotation)[0]
    return (_index(x - dx, y - dy) * 4 + _ROTATIONS[piece.rotation]) * 8 + _KINDS.index(piece.kind)


def _left_behind(page: Page) -> tuple[str, str]:
    """Return the field and the comment that the next page starts from."""
    field = _field_of(page)
    if not page.lock:
        return field, carried_over(page.comment, None)
    cells = list(field)
    if page.piece:
        for x, y in page.piece.cells:
            cells[_index(x, y)] = page.piece.kind
    *rows, garbage = ("".join(cells[start : start + WIDTH]) for start in range(0, _CELLS, WIDTH))
    rows = [row for row in rows if EMPTY in row]
    if page.rise:
        rows, garbage = [*rows, garbage][-HEIGHT:], _BLANK
    if page.mirror:
        rows = [row[::-1] for row in rows]
    comment = carried_over(page.comment, page.piece.kind if page.piece else None)
    return _field_of(Page(tuple(rows), garbage=garbage)), comment
