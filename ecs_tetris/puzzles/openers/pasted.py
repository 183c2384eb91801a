"""Turns a pasted fumen into openers, and keeps them in a pack in the user's folder."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import groupby, islice

import tomlkit

from components import GARBAGE, Position
from ecs_tetris.config.saving import write_atomically
from ecs_tetris.engine import Stream, UserError
from ecs_tetris.formats import fumen
from ecs_tetris.puzzles.openers.builder import Builder
from ecs_tetris.puzzles.openers.dealer import Dealer
from ecs_tetris.puzzles.packs import Puzzle
from ecs_tetris.settings.files import read_text
from ecs_tetris.settings.paths import puzzles_folder
from ecs_tetris.stacking.tetrominoes import turned
from ecs_tetris.text import visible
from ecs_tetris.work import Work

PACK = "pasted"
MOST_PICTURES = 6
_HIGHEST = 18
"""A higher picture would be in the way of new pieces."""
_ROOM = 50
"""Pieces may be placed in this many rows above a picture, which is twice a fumen's height."""
_BLANK = "." * fumen.WIDTH
_HEADER = 'version = 1\ntitle = "Pasted"\nkind = "opener"\norder = 1000\n'

Rows = tuple[str, ...]


def openers_in(text: str) -> Work[tuple[list[Puzzle], list[str]]]:
    """Return an opener for each picture that can be built, and why the others cannot."""
    openers, reasons = {}, []
    pages = fumen.decode(text)
    pictures = [*islice(_pictures(pages), MOST_PICTURES + 1)]
    if not pictures:
        raise UserError("this fumen has nothing to build; colour the pieces, since grey is ground")
    for number, readings in pictures[:MOST_PICTURES]:
        faults = []
        for rows in readings:
            try:
                opener = yield from _opener(rows, pages[number].comment)
            except UserError as error:
                faults.append(f"page {number + 1} of the fumen cannot be built: {error}")
            else:
                openers[opener.name] = opener
                break
        else:
            reasons.append(faults[-1])
    if pictures[MOST_PICTURES:]:
        reasons.append(f"only the first {MOST_PICTURES} pictures of a fumen are taken")
    return [*openers.values()], reasons


def _pictures(pages: Sequence[fumen.Page]) -> Iterator[tuple[int, list[Rows]]]:
    """Yield each picture's page, and the ways to read it. Grey in it is the ground.

    Pages that place one piece after another make one picture. The colours on the first of them
    are more to build if they can be, and otherwise ground.
    """
    number = 0
    while number < len(pages):
        first = number
        drawn = [[*row] for row in reversed(pages[first].board)]
        drawn += [[*_BLANK] for _ in range(_ROOM)]
        placed: dict[tuple[int, int], str] = {}
        standing = [*range(len(drawn))]
        while number < len(pages) and _text(drawn[y] for y in standing) == pages[number].board:
            page, number = pages[number], number + 1
            if page.piece and len(standing) >= _ROOM // 2:
                for x, y in page.piece.cells:
                    drawn[standing[y]][x] = placed[x, standing[y]] = page.piece.kind
            if page.lock:
                standing = [y for y in standing if "." in drawn[y]]
        grey = (
            [placed.get((x, y), "." if cell == "." else GARBAGE) for x, cell in enumerate(row)]
            for y, row in enumerate(drawn)
        )
        readings = dict.fromkeys((_text(drawn), _text(grey)))
        if coloured := [rows for rows in readings if {*"".join(rows)} - {".", GARBAGE}]:
            yield first, coloured
        number = max(number, first + 1)


def _text(upward: Iterable[list[str]]) -> Rows:
    rows = ["".join(row) for row in upward]
    while rows and rows[-1] == _BLANK:
        rows.pop()
    return tuple(reversed(rows))


def _opener(rows: Rows, comment: str) -> Work[Puzzle]:
    if len(rows) > _HIGHEST:
        raise UserError(f"it is {len(rows)} rows high; paste one of up to {_HIGHEST}")
    _check_colours(rows)
    ground = _text([[c if c == GARBAGE else "." for c in row] for row in reversed(rows)])
    key = blake2b("".join(rows).encode(), digest_size=3).hexdigest()
    words = "" if fumen.read_quiz(comment) else visible(comment).strip()
    puzzle = Puzzle(
        name=f"{PACK}/{key}",
        kind="opener",
        title=words[:32] or f"Fumen {key[:3].upper()}",
        teaches="",
        hint="",
        position=Position(ground, "T"),
        holds=True,
        shape=rows,
        goal={},
        steps=(),
        mode="puzzle",
        shipped=False,
        where=lambda *_: "the fumen",
    )
    for flips in (False, True):
        dealer = Dealer(puzzle, flips=flips)
        moves = yield from dealer.builder.from_any_pieces()
        if moves or dealer.builder.exhausted:
            break
    if not moves:
        raise UserError(_why_not(dealer.builder))
    order = "".join(move.kind for move in moves)
    # Some pictures take pieces that no bags would bring, and they come in an order that works.
    dealt = yield from dealer.dealing(Stream(0, key))
    if dealt := dealt or dealer.with_queue(order + order[0]):
        return dealt
    raise UserError("its pieces leave no room at the top; paste a lower picture")


def _check_colours(rows: Rows) -> None:
    """Refuse a colour that makes no whole pieces. A piece may be split by a row that clears."""
    cells = {(x, y): kind for y, row in enumerate(reversed(rows)) for x, kind in enumerate(row)}
    splits = any("." not in row for row in rows)
    for kind, run in groupby(sorted(cells, key=lambda cell: cells[cell]), cells.get):
        if kind is None or kind in (".", GARBAGE):
            continue
        own = {*run}
        if len(own) % 4:
            raise UserError(
                f"its {kind} squares come to {len(own)}, and a piece has four; "
                "mend them, or make them grey"
            )
        forms = [turned(kind, rotation) for rotation in range(4)]
        pieces = (
            {(x - ax + dx, y - ay + dy) for dx, dy in form}
            for x, y in own
            for form in forms
            for ax, ay in form[:1]
        )
        if (stray := own.difference(*(p for p in pieces if p <= own))) and not splits:
            raise UserError(f"{_square(min(stray), kind)} is not part of a whole {kind}; mend it")


def _why_not(builder: Builder) -> str:
    if builder.exhausted:
        return "no order of its pieces was found in time; make the lower ones grey"
    site = builder.nearest
    x, y = site.wanted[0]
    cleared = len(builder.start.rows) - len(site.rows)
    after = f" once {cleared} of its rows have cleared" if cleared else ""
    return (
        f"no piece can come to rest on {_square((x, y), site.rows[y][x])}{after}; "
        "give it something to stand on and a way in, or make it grey"
    )


def _square(cell: tuple[int, int], kind: str) -> str:
    return f"the {kind} square in column {cell[0] + 1}, row {cell[1] + 1} from the floor"


def table_of(opener: Puzzle) -> dict[str, object]:
    """Return the keys of an opener's table in a pack."""
    keys = " ".join(key for step in opener.steps for key in step.keys)
    pictures = {"board": opener.position.board, "shape": opener.shape}
    return {
        "title": opener.title,
        **{
            name: tomlkit.string("\n".join(("", *rows, "")), multiline=True)
            for name, rows in pictures.items()
            if rows
        },
        "queue": opener.position.queue,
        "hold": True,
        "solution": keys,
    }


def save(add: Sequence[Puzzle] = (), remove: Sequence[Puzzle] = ()) -> None:
    """Change the pack of pasted openers. One that is there already keeps its edits."""
    path = puzzles_folder() / f"{PACK}.toml"
    try:
        document = tomlkit.parse(read_text(path) if path.exists() else _HEADER)
        tables = document.setdefault("puzzles", tomlkit.table(is_super_table=True))
        for opener in add:
            tables.setdefault(opener.name.partition("/")[2], table_of(opener))
        for opener in remove:
            tables.pop(opener.name.partition("/")[2], None)
        if tables:
            write_atomically(path, tomlkit.dumps(document).encode())
        else:
            path.unlink(missing_ok=True)
    except (OSError, ValueError, AttributeError, TypeError) as error:
        raise UserError(f"{path} cannot be changed ({error}); mend it, or move it away") from None
