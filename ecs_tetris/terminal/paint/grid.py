"""A grid is a screenful of styled characters, with a few ways to draw on it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ecs_tetris.app.ui.scene import Hint, Target
from ecs_tetris.config.themes import Rgb, Theme, mix
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.terminal.paint.text import Capabilities

Align = Literal["<", "^", ">"]


class Box(NamedTuple):
    """A box is measured in columns and rows from the top left."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def trim(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.x + left, self.y + top, max(width, 0), max(height, 0))

    def centred(self, width: int, height: int) -> "Box":
        width, height = min(width, self.width), min(height, self.height)
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)

    def line(self, index: int) -> "Box":
        """Returns one row, counted from the bottom if negative. A missing row has no width."""
        index += self.height if index < 0 else 0
        return Box(self.x, self.y + index, self.width if 0 <= index < self.height else 0, 1)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Style(NamedTuple):
    foreground: Rgb
    background: Rgb
    bold: bool = False
    underline: bool = False
    reverse: bool = False


class Span(NamedTuple):
    """A span of text takes the background that is already there, unless it has its own."""

    text: str
    foreground: Rgb | None = None
    bold: bool = False
    background: Rgb | None = None
    underline: bool = False
    reverse: bool = False


Line = Sequence[Span]


class Grid:
    """Whatever is drawn outside the grid is dropped."""

    def __init__(
        self, size: tuple[int, int], theme: Theme, look: LookSettings, capabilities: Capabilities
    ) -> None:
        self.box = Box(0, 0, *size)
        self.theme, self.look, self.capabilities = theme, look, capabilities
        blank = " ", Style(theme.background, theme.background)
        self.rows = [[blank] * self.box.width for _ in range(self.box.height)]
        self.places: list[tuple[Box, Target]] = []
        """The mouse can point at these boxes. Later ones lie on top."""
        self.scroll_limit = 0
        """This many lines of the page's content do not show."""

    def put(self, x: int, y: int, cells: Sequence[str], style: Style) -> None:
        """Sets cells from `Capabilities.cells`, or from a string of the painter's own signs."""
        if not 0 <= y < self.box.height:
            return
        row = self.rows[y]
        start, end = max(x, 0), min(x + len(cells), len(row))
        if start >= end:
            return
        # Half of a wide character cannot be shown.
        if not row[start][0]:
            row[start - 1] = " ", row[start - 1][1]
        if end < len(row) and not row[end][0]:
            row[end] = " ", row[end][1]
        row[start:end] = [(cell, style) for cell in cells[start - x : end - x]]
        if not row[start][0]:
            row[start] = " ", style
        if end - x < len(cells) and not cells[end - x]:
            row[end - 1] = " ", style

    def fill(self, box: Box, background: Rgb) -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, " " * box.width, Style(background, background))

    def dim(self) -> None:
        """Fades all that has been drawn so far, where there are shades to do it with."""
        if self.capabilities.has_shades:
            to = self.theme.background
            faded = {
                style: Style(mix(style.foreground, to, 0.55), mix(style.background, to, 0.55))
                for style in {style for row in self.rows for _, style in row}
            }
            self.rows = [[(text, faded[style]) for text, style in row] for row in self.rows]

    def measure(self, line: Line) -> int:
        return sum(self.capabilities.width(span.text) for span in line)

    def write(self, box: Box, line: Line, align: Align = "<") -> None:
        """Writes one line on the first row of the box, and cuts it short at the right edge."""
        spare = max(box.width - self.measure(line), 0)
        x = box.x + {"<": 0, "^": spare // 2, ">": spare}[align]
        for span in line:
            if x >= box.right or not self.box.holds(max(x, 0), box.y):
                return
            cells = self.capabilities.cells(self.capabilities.shorten(span.text, box.right - x))
            background = span.background or self.rows[box.y][max(x, 0)][1].background
            foreground = span.foreground or self.theme.text
            self.put(
                x,
                box.y,
                cells,
                Style(foreground, background, span.bold, span.underline, span.reverse),
            )
            x += len(cells)

    def lines(self, box: Box, lines: Sequence[Line], align: Align = "<") -> None:
        for index, line in enumerate(lines[: box.height]):
            self.write(box.line(index), line, align)

    def paragraph(self, text: str, width: int, foreground: Rgb | None = None) -> list[Line]:
        return (
            [[Span(line, foreground)] for line in self.capabilities.wrap(text, width)]
            if text
            else []
        )

    def card(self, box: Box, frame: Rgb | None = None) -> None:
        """Paints a framed panel that hides what is under it."""
        top_left, top_right, left, right, across, down = self.capabilities.signs("╭╮╰╯─│", "++++-|")
        style, inner = Style(frame or self.theme.frame, self.theme.panel), box.width - 2
        self.put(box.x, box.y, top_left + across * inner + top_right, style)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, down + " " * inner + down, style)
        self.put(box.x, box.bottom - 1, left + across * inner + right, style)

    def hints(self, hints: Sequence[Hint], width: int) -> list[Line]:
        """Returns keys and their labels, as many to a line as fit."""
        phrases = (
            [Span(keys.replace(" / ", "/"), bold=True), Span(f" {label}", self.theme.muted)]
            for keys, label, _ in hints
        )
        return self.flow(phrases, width)

    def flow(self, phrases: Iterable[Line], width: int, gap: str = "  ") -> list[Line]:
        """Puts as many phrases on each line as fit."""
        lines: list[Line] = []
        for phrase in phrases:
            if lines and self.measure(joined := [*lines[-1], Span(gap), *phrase]) <= width:
                lines[-1] = joined
            else:
                lines.append(phrase)
        return lines

    def bar(self, fraction: float, width: int) -> list[Span]:
        full, empty = self.capabilities.signs("━─", "=-")
        done = round(min(max(fraction, 0), 1) * width)
        return [
            Span(full * done, self.theme.accent),
            Span(empty * (width - done), self.theme.frame),
        ]
