"""The scene: everything on screen as plain data, which the window and the terminal both paint.

Scenes compare by value, so a front end paints only when the new one differs from the last.
All text is literal: a front end never reads markup or escape codes in it.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecs_tetris.play.board import Board as Board
from ecs_tetris.play.board import Hint as Hint


@dataclass(frozen=True, slots=True)
class Row:
    """A row is one line of a menu."""

    label: str
    value: str = ""
    kind: Literal["button", "choice", "toggle", "text", "heading"] = "button"
    """A choice has arrows on each side of its value; a toggle's value is "on" or "off"."""
    mark: int | None = None
    """This is the index in `label` of the letter that picks this row."""
    cursor: int | None = None
    """This is the index in `value` of the cursor, while text is being typed."""
    fraction: float | None = None
    """A fraction from 0 to 1 draws a bar with the value, as for a volume."""
    warning: str = ""
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Table:
    """A table has columns of text. With no headings, it is a list of labels and values."""

    rows: tuple[tuple[str, ...], ...]
    headings: tuple[str, ...] = ()
    align: str = ""
    """This has a `<` or `>` for each column. A column without one is aligned left."""
    highlight: int | None = None
    title: str = ""


@dataclass(frozen=True, slots=True)
class Graph:
    """A graph charts named series over the same steps. The first series stands out."""

    title: str
    series: tuple[tuple[str, tuple[float, ...]], ...]
    unit: str = ""


@dataclass(frozen=True, slots=True)
class Page:
    """A page is a menu, with paragraphs, tables and graphs beside it or above it.

    The front end scrolls the rows so that the selected one shows.
    """

    title: str
    rows: tuple[Row, ...] = ()
    selected: int | None = None
    content: tuple[str | Table | Graph, ...] = ()
    subtitle: str = ""
    note: str = ""
    """This explains the selected row."""
    hints: tuple[Hint, ...] = ()
    style: Literal["home", "page", "dialog"] = "page"
    """`home` carries the logo. A `dialog` lies over the boards; a `page` has them beside it."""
    scroll: int = 0
    """This many lines of `content` are skipped, where it does not all fit."""


class Timeline(NamedTuple):
    """A timeline shows the position in a replay, or the progress of loading."""

    fraction: float
    label: str


@dataclass(frozen=True, slots=True)
class Scene:
    title: str
    """This is the window's title."""
    boards: tuple[Board, ...] = ()
    page: Page | None = None
    status: str = ""
    """This line goes above the boards. It may be a match's tally, for example."""
    notices: tuple[str, ...] = ()
    timeline: Timeline | None = None
    inspector: tuple[Table, ...] = ()
    """These tables go in small print along the edges, over everything else."""


@dataclass(frozen=True, slots=True)
class OnRow:
    """The pointer is on a row of the page: on its left arrow (-1), its right one (1) or neither."""

    index: int
    step: int = 0


@dataclass(frozen=True, slots=True)
class OnCell:
    """The pointer is on a cell of one of the boards."""

    board: int
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class OnTimeline:
    fraction: float


Target = OnRow | OnCell | OnTimeline | None
