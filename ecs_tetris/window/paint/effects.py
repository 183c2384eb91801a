"""Paints the short animations over the running game. Each is a function of its age alone."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin
from random import Random

from components import Effect, View
from ecs_tetris.config.themes import Rgb
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.geometry import WHITE, Box, clamp, mix
from ecs_tetris.window.paint.layout import BoardLayout

Cells = Sequence[tuple[int, int]]
_Painters = dict[str, Callable[[Canvas, BoardLayout, Cells, Rgb, float], None]]

_MOST_SPARKS = 60


def paint_effects(canvas: Canvas, layout: BoardLayout, view: View, painters: _Painters) -> None:
    canvas.end_layer()
    for effect in view.effects:
        if effect.name not in painters:
            continue
        if cells := [cell for cell in effect.cells if cell[1] < view.height + view.headroom]:
            colour = canvas.theme.colour(effect.colour)
            painters[effect.name](canvas, layout, cells, colour, _progress(effect))
    canvas.end_layer()


def shake_offset(layout: BoardLayout, effects: Sequence[Effect]) -> int:
    """Returns how many pixels the playfield is pushed down: it dips, then springs back."""
    shakes = [_progress(effect) for effect in effects if effect.name == "shake"]
    depth = max((cos(t * 1.5 * pi) * (1 - t) for t in shakes), default=0)
    return round(depth * layout.unit * 0.16)


def _progress(effect: Effect) -> float:
    return clamp(effect.age / max(effect.life, 1))


def _by_row(cells: Cells) -> dict[int, list[int]]:
    rows: dict[int, list[int]] = {}
    for x, y in cells:
        rows.setdefault(y, []).append(x)
    return rows


def _flash(canvas: Canvas, layout: BoardLayout, cells: Cells, colour: Rgb, t: float) -> None:
    tint = WHITE if colour == canvas.theme.colour("white") else colour
    for x, y in cells:
        canvas.tint_square(layout.cell_box(x, y), tint, 0.6 * (1 - t) ** 2)


def _fade(canvas: Canvas, layout: BoardLayout, cells: Cells, colour: Rgb, t: float) -> None:
    for y, columns in _by_row(cells).items():
        span = max(columns) - min(columns) + 1
        runs = [(min(columns), span)] if span == len(columns) else [(x, 1) for x in columns]
        for x, width in runs:
            canvas.fill(layout.cell_box(x, y, width), colour, 0.22 * (1 - t))


def _clear(canvas: Canvas, layout: BoardLayout, cells: Cells, colour: Rgb, t: float) -> None:
    """The squares light up and dwindle, from the middle outward, along a fading beam."""
    if canvas.light and colour == canvas.theme.colour("white"):
        colour = mix(canvas.theme.accent, WHITE, 0.5)
    bright = mix(colour, WHITE, 0.15 if canvas.light else 0.6)
    for y, columns in _by_row(cells).items():
        first, span = min(columns), max(columns) - min(columns) + 1
        if span == len(columns):
            row = layout.cell_box(first, y, span)
            beam = row.inset(0, row.height * 0.5 * t**0.5)
            canvas.fill(beam, colour, 0.3 * (1 - t))
        for x in columns:
            outward = abs((x - first + 0.5) / span - 0.5) * 2
            gone = clamp((t - 0.4 * outward) / 0.6)
            box = layout.cell_box(x, y).inset(layout.cell * (0.04 + 0.46 * gone))
            canvas.fill(box, bright, 0.6 * (1 - gone))


def _trail(canvas: Canvas, layout: BoardLayout, cells: Cells, colour: Rgb, t: float) -> None:
    columns: dict[int, list[int]] = {}
    for x, y in cells:
        columns.setdefault(x, []).append(y)
    for x, rows in columns.items():
        length = (max(rows) - min(rows) + 1) * (1 - 0.6 * t)
        canvas.gradient(layout.cell_box(x, min(rows), 1, length), colour, colour, 0, 0.32 * (1 - t))


def _burst(canvas: Canvas, layout: BoardLayout, cells: Cells, colour: Rgb, t: float) -> None:
    # The same cells throw the same sparks in every frame, so the sparks need no state.
    chance = Random(hash(tuple(cells))).random
    flown = 1 - (1 - t) ** 3
    for _ in range(min(len(cells) * 6, _MOST_SPARKS)):
        x, y = cells[int(chance() * len(cells))]
        angle, reach = chance() * 2 * pi, layout.unit * (0.6 + 2.4 * chance())
        side = max(layout.unit * (0.12 + 0.16 * chance()) * (1 - 0.6 * t), 1)
        cell = layout.cell_box(x, y)
        across = cell.centre + cos(angle) * reach * flown
        down = cell.middle + sin(angle) * reach * flown + layout.unit * 1.5 * t * t
        canvas.fill(Box(across - side / 2, down - side / 2, side, side), colour, 1 - t * t)


UNDER_SQUARES: _Painters = {"trail": _trail}
OVER_SQUARES: _Painters = {"flash": _flash, "clear": _clear, "burst": _burst}
REDUCED_MOTION: _Painters = {"clear": _fade}
