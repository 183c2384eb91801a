"""Finds and reads packs of puzzles. A faulty puzzle costs only itself."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from components import Position
from ecs_tetris.config.mode_header import ModName
from ecs_tetris.engine import Meta, UserError, assets, suggest
from ecs_tetris.formats import fumen
from ecs_tetris.game import board_rows
from ecs_tetris.settings.files import Problem, plain, read_toml, toml_by_name
from ecs_tetris.settings.layers import Layer, from_document
from ecs_tetris.settings.paths import puzzles_folder
from ecs_tetris.settings.values import declared

KEYS = ("left", "right", "+left", "+right", "cw", "ccw", "flip", "hold", "soft_drop", "hard_drop")
"""`+left` and `+right` go to the wall, and `soft_drop` goes all the way down."""
MOST_KEYS = 1000
KEY_IN_TEXT = re.compile(r"\{(\w+)\}")
Kind = Literal["lesson", "puzzle", "opener"]
Title = Annotated[str, Meta(max_length=32)]
Sentence = Annotated[str, Meta(max_length=200)]
Rows = Annotated[str, Meta(max_length=8000)]


class PackHeader(msgspec.Struct, frozen=True):
    """These keys stand at the top of a pack's file."""

    title: Title = ""
    description: Sentence = ""
    kind: Kind = "puzzle"
    order: int = 100
    mode: ModName = "puzzle"


class PuzzleTable(msgspec.Struct, frozen=True):
    """These keys stand under each `[puzzles.NAME]`."""

    title: Title = ""
    teaches: Sentence = ""
    hint: Sentence = ""
    board: Rows = ""
    shape: Rows = ""
    queue: Annotated[str, Meta(max_length=200)] = ""
    hold: Annotated[
        bool | Annotated[str, Meta(min_length=1, max_length=1)],
        Meta(title='true, false or the held piece, such as "T"'),
    ] = False
    goal: dict[str, Annotated[int, Meta(ge=1, le=1_000_000)]] = {}
    solution: Annotated[
        tuple[Annotated[str, Meta(max_length=8000)], ...], Meta(max_length=MOST_KEYS)
    ] = ()
    finesse: bool = False
    mode: ModName = "puzzle"


class Step(NamedTuple):
    """A step is some of one piece's keys in a solution, with the words that go with them."""

    keys: tuple[str, ...]
    say: str = ""


@dataclass(frozen=True)
class Puzzle:
    name: str
    """This is its pack's name and its own, as in `kicks/wall`."""
    kind: Kind
    title: str
    teaches: str
    hint: str
    position: Position
    holds: bool
    shape: tuple[str, ...]
    goal: Mapping[str, int]
    steps: tuple[Step, ...]
    mode: str
    shipped: bool
    where: Callable[..., str] = field(repr=False, compare=False)
    """This returns the `file:line` of the puzzle, or of one of its keys."""
    finesse: bool = False
    """In a lesson, a piece misses if it takes more presses than in the solution."""
    later: frozenset[tuple[int, int]] = frozenset()
    """These cells of an opener's shape are for the bags after the first."""


@dataclass(frozen=True)
class Pack:
    name: str
    header: PackHeader
    puzzles: tuple[Puzzle, ...]
    problems: tuple[Problem, ...]

    @property
    def title(self) -> str:
        return self.header.title or _as_title(self.name)


def find_packs(user: bool = True) -> tuple[list[Pack], list[str]]:
    """Return the packs in order, and their faults. A user's hides a shipped one of its name."""
    folders = [assets() / "puzzles", *([puzzles_folder()] if user else [])]
    packs, faults = [], []
    for path in toml_by_name(*folders).values():
        try:
            pack = (_read_shipped if path.parent == folders[0] else read_pack)(path)
        except UserError as error:
            faults.append(str(error))
        else:
            packs += [pack] if pack.puzzles else []
            faults += map(str, pack.problems)
    return sorted(packs, key=lambda pack: (pack.header.order, pack.name)), faults


@cache
def _read_shipped(path: Path) -> Pack:
    return read_pack(path)


def find_puzzle(name: str) -> Puzzle:
    """Return the puzzle of that name. Its pack may be left out, if no other pack has the name."""
    packs, faults = find_packs()
    known = {puzzle.name: puzzle for pack in packs for puzzle in pack.puzzles}
    found = [each for each in known if plain(name) in (each, each.partition("/")[2])]
    if len(found) == 1:
        return known[found[0]]
    if found:
        raise UserError(f'more than one pack has "{name[:60]}"; choose from {", ".join(found)}')
    nearest = suggest(plain(name)[:60], [*known, *(each.partition("/")[2] for each in known)])
    remedy = nearest if nearest.endswith("?") else "`ecs-tetris puzzles` lists them all"
    raise UserError("\n".join([f'unknown puzzle "{name[:60]}"; {remedy}', *faults[:10]]))


def read_pack(path: Path) -> Pack:
    """Raises UserError if nothing of the file can be used."""
    layer = from_document(read_toml(path))
    name, header = plain(path.stem), PackHeader(**layer.take(PackHeader))
    tables: dict[str, Any] = {}
    for key, value in layer.data.items():
        if plain(key) == "puzzles" and isinstance(value, dict):
            tables |= value
        elif plain(key) == "puzzles":
            layer.fault("each puzzle needs a name; start it with [puzzles.NAME]", key)
        elif isinstance(value, dict | list) or plain(key) in declared(PuzzleTable):
            layer.fault(f'unknown "{key[:60]}"; start each puzzle with [puzzles.NAME]', key)
        else:
            layer.unknown(key, declared(PackHeader))
    if not (tables or layer.problems):
        layer.fault("it has no puzzles; start each with [puzzles.NAME]")
    puzzles: dict[str, Puzzle] = {}
    for key, table in tables.items():
        own = Layer(table, partial(layer.where, "puzzles", key))
        if not (isinstance(table, dict) and re.fullmatch(r"[\w-]{1,64}", key)):
            own.fault("start each puzzle with [puzzles.NAME], named in letters, digits and _")
        elif plain(key) in puzzles:
            own.fault(f'"{key}" is given twice, in two spellings; rename one')
        else:
            shipped = path.parent == assets() / "puzzles"
            puzzle = _read_puzzle(f"{name}/{plain(key)}", own, header, shipped)
            puzzles |= {} if own.problems else {plain(key): puzzle}
        layer.problems += [] if layer.full else own.problems
    return Pack(name, header, tuple(puzzles.values()), tuple(layer.problems))


def _read_puzzle(name: str, layer: Layer, pack: PackHeader, shipped: bool) -> Puzzle:
    table = PuzzleTable(**{"mode": pack.mode, **layer.take(PuzzleTable)})
    for key in layer.data:
        layer.unknown(key, declared(PuzzleTable))
    for value, lack in [] if layer.problems else _essentials(table):
        if not value:
            layer.fault(f'"{name}" lacks {lack}')
    held = table.hold.upper() if isinstance(table.hold, str) else None
    queue = "".join(table.queue.replace(",", " ").upper().split())
    return Puzzle(
        name,
        pack.kind,
        table.title or _as_title(name.partition("/")[2]),
        table.teaches,
        table.hint,
        Position(_rows(table.board, layer, "board"), queue, held),
        bool(table.hold),
        _rows(table.shape, layer, "shape"),
        {plain(goal): count for goal, count in table.goal.items()},
        tuple(_steps(table.solution, layer)),
        table.mode,
        shipped,
        layer.where,
        table.finesse,
        _small_letters(table.shape),
    )


def _essentials(table: PuzzleTable) -> Sequence[tuple[object, str]]:
    return (
        (table.queue.strip(), 'its pieces; add a line such as queue = "TIO"'),
        (table.goal or table.shape, "a goal; add a line such as goal.lines = 2"),
        (table.solution, 'a solution; add a line such as solution = "cw left hard_drop"'),
    )


def _rows(text: str, layer: Layer, key: str) -> tuple[str, ...]:
    if not fumen.is_fumen(text):
        return board_rows(text.upper())
    try:
        return fumen.decode(text)[0].position().board or ()
    except UserError as error:
        layer.fault(str(error), key)
        return ()


def _small_letters(shape: str) -> frozenset[tuple[int, int]]:
    rows = () if fumen.is_fumen(shape) or shape.islower() else board_rows(shape)[::-1]
    cells = ((x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
    return frozenset((x, y) for x, y, cell in cells if cell.islower() and cell != "g")


def _steps(solution: Sequence[str], layer: Layer) -> Iterator[Step]:
    """Yield the steps, and start a new one after each hard drop."""
    count = 0
    for entry in solution:
        words, _, say = entry.partition("|")
        keys: list[str] = []
        for key in map(plain, words.replace(",", " ").split()):
            if (count := count + 1) > MOST_KEYS:
                layer.fault(f"a solution has {MOST_KEYS} keys at most; shorten it", "solution")
                return
            if key not in KEYS:
                layer.fault(f'unknown key "{key[:40]}"; {suggest(key[:40], KEYS)}', "solution")
            keys.append(key)
            if key == "hard_drop":
                yield Step(tuple(keys), say.strip()[:200])
                keys = []
        if keys:
            yield Step(tuple(keys), say.strip()[:200])


def _as_title(name: str) -> str:
    return name.replace("_", " ").capitalize()
