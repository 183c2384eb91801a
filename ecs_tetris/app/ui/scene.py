"""The scene: everything on screen as plain data, which the window and the terminal both paint.

Every page is made of the same few parts: rows, tiles, cards and chips to choose from, and a lead,
figures, tables and graphs to read. `grid.py` says which of them stand side by side.

Scenes compare by value, so a front end paints only when the new one differs from the last.
All text is literal: a front end never reads markup or escape codes in it.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecs_tetris.play.board import Board as Board
from ecs_tetris.play.board import Coach as Coach
from ecs_tetris.play.board import Hint as Hint
from ecs_tetris.play.standings import Scoreboard

Form = Literal["row", "corner", "banner", "tile", "card", "entry", "chip", "seat"]
"""A tile is a large way in, and a chip a small button. A card is one of many things with a
picture, and an entry one of many with `cells`. A corner names who is playing, on the title.
A banner leads a page of tiles from above. A seat is a person in a lobby."""
CHOOSABLE = ("card", "entry")
"""One row of these forms is the chosen one, which the rest of its page is about."""

PICTURE_COLOURS = {
    "I": "cyan",
    "J": "blue",
    "L": "orange",
    "O": "yellow",
    "S": "green",
    "T": "purple",
    "Z": "red",
    "G": "grey",
    "W": "white",
}
"""A picture is rows of these letters, from the top, with `/` between. Small letters are hollow."""

MEDAL_COLOURS = ((205, 127, 66), (186, 194, 206), (250, 196, 44), (132, 226, 204), (128, 190, 255))


class Medal(NamedTuple):
    """A medal has a rank from 1 for bronze to 5 for diamond. With 0 it is a place for one."""

    rank: int
    label: str
    detail: str = ""
    won: bool = True
    new: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    """A row is one entry of a menu."""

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
    form: Form = "row"
    picture: str = ""
    colour: str = ""
    """This name in the palette tints a tile."""
    detail: str = ""
    """These small words go with the label."""
    options: tuple[str, ...] = ()
    """A choice with these shows them all as chips, of which `value` is on."""
    cells: tuple[str, ...] = ()
    """An entry shows these under its page's `columns`, in place of its label."""
    chosen: bool = False
    """The rest of the page is about this row, even while another is selected."""
    record: bool = False
    """Its value is a personal best, and gets a star."""
    medal: int = 0
    """A card has the medal of this rank."""
    ticked: bool = False
    """The person on a seat is ready."""
    key: str = ""
    """This letter picks the row though its label lacks it, so it is shown after the label."""

    @property
    def place(self) -> str:
        """Return what `grid.lines_of` needs to know of this row."""
        return "heading" if self.kind == "heading" else self.form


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
    across: str = ""
    """This names the steps, which are numbered from 1 along the bottom."""
    colours: tuple[str, ...] = ()
    """The series have these colours of the palette, in place of the usual ones."""
    ends: tuple[str, str] | None = None
    """These dates stand in place of the numbers. Each series then spans the whole width, on a
    scale that need not start at 0."""
    empty: str = ""
    """This is said in place of a graph that has no series."""


class Lead(NamedTuple):
    """A lead is the one thing that a page shows far larger than the rest."""

    text: str
    label: str = ""
    gap: str = ""
    """This says how far it is from the best before it, with a sign. A lobby's link goes here."""
    better: bool = False
    record: bool = False
    medal: Medal | None = None
    won: bool = False


class Diagram(NamedTuple):
    """A diagram is a picture of a board with one placement marked, and of the pieces to come."""

    title: str
    detail: str
    colour: str
    picture: str
    marked: tuple[tuple[int, int], ...]
    """These cells count from the bottom left."""
    hold: str
    queue: tuple[str, ...]


class Bar(NamedTuple):
    """A bar has the stack's height and the loss, from 0 to 1. It has a colour once it is judged."""

    stack: float
    loss: float
    colour: str


class Chart(NamedTuple):
    """A chart shows a reviewed game. Its cursor and its numbered flags are fractions of that."""

    bars: tuple[Bar, ...]
    cursor: float
    flags: tuple[float, ...]
    tally: tuple[tuple[str, int, str], ...]
    """Each verdict has its name, count and colour here."""
    progress: tuple[float, str] | None = None


class Study(NamedTuple):
    """A study sets diagrams side by side, under the verdict on one placement."""

    heading: str
    verdict: str
    colour: str
    reason: str
    diagrams: tuple[Diagram, ...] = ()
    chart: Chart | None = None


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
    style: Literal[
        "home", "tiles", "cards", "list", "progress", "lobby", "study", "page", "dialog"
    ] = "page"
    """`tiles` has tiles over chips, and `home` the logo too. `cards` and a `list` have a panel
    about the chosen row. A `page` has the boards beside it. A `dialog` lies over them, and with a
    lead fills the screen."""
    scroll: int = 0
    """This many lines of `content` are skipped, where it does not all fit."""
    headline: str = ""
    """These few words stand large over the content of a plain page, if there is room."""
    lead: Lead | None = None
    figures: tuple[tuple[str, str], ...] = ()
    """These few labels and values go with the lead, each in a box of its own."""
    ladder: tuple[Medal, ...] = ()
    """A page of `progress` shows these medals with its lead."""
    medals: tuple[Medal, ...] = ()
    """It shows these on their own, each over the name of its mode."""
    columns: Table = Table(())
    """This has the headings and alignment of a list. The last columns give way if room is short."""
    picture: str = ""
    """Results show the board as the game left it. A plain page shows this where it has room."""
    study: Study | None = None
    """A page in that style has this. Its entries are the flags of the chart."""
    slide: float = 0.0
    """This goes from 1 to 0 as the page slides in."""
    confetti: float | None = None
    """This goes from 0 to 1 while confetti falls."""
    vacant: tuple[str, ...] = ()
    """A `lobby` has these empty seats after its people. Its content is a status and the chat."""


class Mark(NamedTuple):
    """A mark stands on a timeline: above it for a clear, and below it for an attack."""

    fraction: float
    kind: Literal["clear", "attack"]
    lines: int


class Timeline(NamedTuple):
    """A timeline shows the position in a replay, or the progress of loading."""

    fraction: float
    label: str
    marks: tuple[Mark, ...] = ()
    keys: tuple[tuple[str, bool], ...] = ()
    """Each action that the player used has its name here, and whether its key is down."""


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
    coach: Coach | None = None
    scoreboard: Scoreboard | None = None
    """The window paints this in place of a match's `status`."""


@dataclass(frozen=True, slots=True)
class OnRow:
    """The pointer is on a row of the page: on its left arrow (-1), its right one (1) or neither.

    On one of its `options`, the step is the number of places from the one that is on.
    """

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
