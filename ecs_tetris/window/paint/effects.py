"""Paints the short animations of a running game. Each is a function of its age alone.

Whatever is opaque goes under the squares, so that no effect hides one.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import cos, pi

from components import Effect, View
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.window.paint import particles, shapes
from ecs_tetris.window.paint.canvas import Canvas, Flight
from ecs_tetris.window.paint.geometry import WHITE, Box, clamp
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.particles import Cells, Sources
from ecs_tetris.window.paint.transforms import faded, moved

_Painters = dict[str, Callable[[Canvas, BoardLayout, Effect, Rgb, float], None]]
_Throwers = dict[str, Callable[[Canvas, BoardLayout, Sources, int, float], Flight]]


def paint_effects(canvas: Canvas, layout: BoardLayout, view: View, painters: _Painters) -> None:
    canvas.end_layer()
    for effect in view.effects:
        if painter := painters.get(effect.name):
            cells = _below(effect.cells, view.height + view.headroom)
            if cells or effect.name == "shine":
                shown = effect if cells == effect.cells else effect._replace(cells=cells)
                colour, t = canvas.theme.colour(effect.colour), progress(canvas, effect)
                painter(canvas, layout, shown, colour, t)
    canvas.end_layer()


def paint_particles(canvas: Canvas, layout: BoardLayout, view: View, kinds: _Throwers) -> None:
    """Effects of one kind that began together fly as one."""
    groups: dict[tuple[str, int, int], list[Effect]] = {}
    for effect in view.effects:
        if effect.name in kinds:
            groups.setdefault((effect.name, effect.age, effect.life), []).append(effect)
    flights = []
    for (name, _, life), group in groups.items():
        top = view.height + view.headroom
        sources = tuple([(_below(effect.cells, top), effect.colour) for effect in group])
        flights.append(kinds[name](canvas, layout, sources, life, progress(canvas, group[0])))
    canvas.fly([flight for flight in flights if flight.start])


@lru_cache(maxsize=64)
def _below(cells: Cells, top: int) -> Cells:
    return tuple([(x, y) for x, y in cells if y < top])


def progress(canvas: Canvas, effect: Effect) -> float:
    return clamp((effect.age + canvas.since_tick) / max(effect.life, 1))


def board_offset(canvas: Canvas, layout: BoardLayout, effects: Sequence[Effect]) -> tuple[int, int]:
    """Returns how many pixels the playfield is pushed across and down. It then springs back."""
    across = down = 0.0
    for effect in (effect for effect in effects if effect.name in ("shake", "trail", "bump")):
        t = progress(canvas, effect)
        if effect.name == "shake":
            down += 0.16 * cos(t * 1.5 * pi) * (1 - t)
        # Moving the playfield redraws all of it, which only a graphics card can do for each piece.
        elif canvas.lively and effect.name == "trail":
            down += 0.13 * _give(t)
        elif canvas.lively and effect.name == "bump" and effect.cells:
            across += 0.1 * _give(t) * (1 if effect.cells[0][0] > 0 else -1)
    unit = layout.unit
    return round(clamp(across, -0.1, 0.1) * unit), round(clamp(down, -0.2, 0.2) * unit)


def crumbled(layout: BoardLayout, squares: Mapping[tuple[int, int], bytes], t: float) -> bytes:
    """Returns the painted squares on their way down. The lowest give way first."""
    rows, falling = layout.field.height / layout.cell, []
    for (x, y), quads in squares.items():
        luck = hash((x, y)) % 11 / 10
        fallen = clamp((t - 0.3 * y / rows - 0.15 * luck) / 0.55)
        across, down = (luck - 0.5) * 2.5 * fallen, 11 * fallen**2
        quads = moved(quads, round(across * layout.unit), round(down * layout.unit))
        falling.append(faded(quads, 1 - fallen**3))
    return b"".join(falling)


def _give(t: float) -> float:
    return t * 5 if t < 0.2 else ((1 - t) / 0.8) ** 2


@lru_cache(maxsize=32)
def _runs(cells: Cells) -> list[tuple[int, int, int]]:
    """Returns the cells as unbroken runs along their rows: column, row and length."""
    runs: list[tuple[int, int, int]] = []
    for y, x in sorted((y, x) for x, y in cells):
        if runs and (runs[-1][0] + runs[-1][2], runs[-1][1]) == (x, y):
            runs[-1] = (runs[-1][0], y, runs[-1][2] + 1)
        else:
            runs.append((x, y, 1))
    return runs


def _flash(canvas: Canvas, layout: BoardLayout, effect: Effect, colour: Rgb, t: float) -> None:
    tint = WHITE if effect.colour == "white" else colour
    for x, y in effect.cells:
        canvas.tint_square(layout.cell_box(x, y), tint, 0.6 * (1 - t) ** 2)


def _fade(canvas: Canvas, layout: BoardLayout, effect: Effect, colour: Rgb, t: float) -> None:
    for x, y, length in _runs(effect.cells):
        canvas.fill(layout.cell_box(x, y, length), colour, 0.22 * (1 - t))


def _clear(canvas: Canvas, layout: BoardLayout, effect: Effect, colour: Rgb, t: float) -> None:
    """Each row lights up, and closes to a line that shoots out past the walls."""
    if canvas.light and effect.colour == "white":
        colour = mix(canvas.theme.accent, WHITE, 0.45)
    runs, closed = _runs(effect.cells), 1 - (1 - t) ** 3
    for x, y, length in runs:
        row = layout.cell_box(x, y, length)
        canvas.fill(row.inset(0, row.height * 0.5 * closed), colour, 0.42 * (1 - t))
        if row.width == layout.field.width:
            reach = layout.unit * min(len(runs), 4) * closed
            beam = row.inset(-reach - layout.unit, row.height * 0.3)
            canvas.picture(canvas.atlas.sprite(shapes.glow), beam, colour, 0.7 * (1 - t))


def _trail(canvas: Canvas, layout: BoardLayout, effect: Effect, colour: Rgb, t: float) -> None:
    for y, x, length in _runs(tuple([(y, x) for x, y in effect.cells])):
        streak = layout.cell_box(x, y, 1, length * (1 - 0.6 * t))
        canvas.gradient(streak, colour, colour, 0, 0.32 * (1 - t))


def _shine(canvas: Canvas, layout: BoardLayout, _: Effect, colour: Rgb, t: float) -> None:
    """Light wells up from the floor."""
    field, strength = layout.field, _give(t) ** 0.5
    lit = field.trim(top=field.height * (1 - t) ** 4)
    canvas.gradient(lit, colour, colour, 0, 0.3 * strength)
    for x in (field.x, field.right):
        wall = Box(x, field.y, 0, field.height).inset(-layout.unit * 1.3, -layout.unit * 2)
        canvas.picture(canvas.atlas.sprite(shapes.glow), wall, colour, strength)


def _sparks(canvas: Canvas, layout: BoardLayout, sources: Sources, _: int, t: float) -> Flight:
    start, end = canvas.derive(particles.sparks, layout.field, layout.cell, sources)
    return Flight(start, end, 1 - (1 - t) ** 3, 1.5 * layout.cell * t * t, 1 - t * t)


def _shards(canvas: Canvas, layout: BoardLayout, sources: Sources, life: int, t: float) -> Flight:
    force = clamp(life / 52, 0.2, 1.5) ** 1.5
    # In software, a frame costs as much as the area that they cover.
    force, each = (force, 2) if canvas.lively else (force * 0.65, 1)
    start, end = canvas.derive(particles.shards, layout.field, layout.cell, sources, force, each)
    return Flight(start, end, 1 - (1 - t) ** 3, 7 * force * layout.cell * t * t, 1 - t**3)


def _rising(canvas: Canvas, layout: BoardLayout, sources: Sources, _: int, t: float) -> Flight:
    start, end = canvas.derive(particles.rising, layout.field, layout.cell, sources[0][1])
    return Flight(start, end, 1 - (1 - t) ** 3, -2 * layout.cell * t * t, _give(t) ** 0.5)


UNDER_SQUARES: _Painters = {"trail": _trail, "shine": _shine}
OVER_SQUARES: _Painters = {"flash": _flash, "clear": _clear}
CALM: _Painters = {"clear": _fade}
FLYING_UNDER: _Throwers = {"shards": _shards, "shine": _rising}
FLYING_OVER: _Throwers = {"burst": _sparks}
