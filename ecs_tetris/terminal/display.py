"""Brings the screen from one frame to the next, writing only the cells that differ."""

from colorsys import rgb_to_hsv
from functools import lru_cache

from blessed import Terminal

from ecs_tetris.config.themes import Rgb
from ecs_tetris.terminal.paint import Grid, Style

_BY_HUE = ("red", "yellow", "green", "cyan", "blue", "magenta")


class Display:
    def __init__(self, term: Terminal, colours: int) -> None:
        self._term, self._colours = term, colours
        self._shown: Grid | None = None
        self._codes = lru_cache(maxsize=2048)(self._codes_for)
        self._move = lru_cache(maxsize=8192)(term.move_xy)

    def forget(self) -> None:
        """Has the next frame written whole, because what is on screen cannot be trusted."""
        self._shown = None

    def changes(self, grid: Grid) -> str:
        before, self._shown = self._shown, grid
        out: list[str] = []
        if before is None or before.box != grid.box:
            before = None
            out.append(self._term.normal + self._term.clear)
        current_codes = None
        for y, row in enumerate(grid.rows):
            old = before.rows[y] if before else None
            if row == old:
                continue
            cursor = None
            for x, cell in enumerate(row):
                text, style = cell
                if not text or (old and old[x] == cell):
                    continue
                if cursor != x:
                    out.append(self._move(x, y))
                if (codes := self._codes(style)) != current_codes:
                    out.append(current_codes := codes)
                out.append(text)
                # Terminals disagree on the width of other scripts; the next cell must not drift.
                cursor = x + 1 if text < "\u0100" or "\u2500" <= text < "\u25a0" else None
        return "".join(out)

    def _codes_for(self, style: Style) -> str:
        term = self._term
        effects = {"bold": style.bold, "underline": style.underline, "reverse": style.reverse}
        codes = [term.normal, *(getattr(term, name) for name, on in effects.items() if on)]
        if self._colours >= 256:
            codes += [term.color_rgb(*style.foreground), term.on_color_rgb(*style.background)]
        elif self._colours >= 8:
            foreground, background = (
                _basic_colour(style.foreground),
                _basic_colour(style.background),
            )
            if (foreground == background and style.foreground != style.background) or (
                foreground,
                background,
            ) == ("black", "blue"):
                foreground = "white" if background in ("black", "blue") else "black"
            codes += [getattr(term, foreground), getattr(term, f"on_{background}")]
        return "".join(codes)


def _basic_colour(colour: Rgb) -> str:
    """Chooses by hue, because the nearest of eight colours is grey for most of a palette."""
    hue, saturation, value = rgb_to_hsv(*(part / 255 for part in colour))
    if value < 0.4:
        return "black"
    return "white" if saturation < 0.35 else _BY_HUE[round(hue * 6 + 0.1) % 6]
