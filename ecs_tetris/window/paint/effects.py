"""Paints the short animations of a running game. Each is a function of its age alone.

Whatever is opaque goes under the squares, so that no effect hides one.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from components import Effect, View
from ecs_tetris.config.themes import Rgb
from ecs_tetris.window.paint import shapes
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.geometry import WHITE, Box, clamp, mix
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.transforms import faded, moved

Cells = tuple[tuple[int, int], ...]
_Painters = dict[str, Callable[[Canvas, BoardLayout, Effect, Rgb, float], None]]

_MOST_SPARKS, _MOST_SHARDS = 24, 80
_SHARD_TURNS = 8


class _Particle(NamedTuple):
    """It starts at a point and flies `across` and `up`. All is measured in cells."""

    x: float
    y: float
    across: float
    up: float
    size: float


def paint_effects(canvas: Canvas, layout: BoardLayout, view: View, painters: _Painters) -> None:
    canvas.end_layer()
    top = view.height + view.headroom
    for effect in view.effects:
        if effect.name not in painters:
            continue
        cells = tuple([(x, y) for x, y in effect.cells if y < top])
        if cells or effect.name == "shine":
            shown = effect if cells == effect.cells else effect._replace(cells=cells)
            colour, t = canvas.theme.colour(effect.colour), progress(canvas, effect)
            painters[effect.name](canvas, layout, shown, colour, t)
    canvas.end_layer()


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


@lru_cache(maxsize=32)
def _sparks_of(cells: Cells) -> list[_Particle]:
    # The same cells throw the same sparks in every frame, so the sparks need no state.
    chance, sparks = Random(hash(cells)), []
    for x, y in chance.choices(cells, k=min(len(cells) * 6, _MOST_SPARKS)):
        angle, reach = chance.uniform(0, 2 * pi), chance.uniform(0.8, 3.5)
        size = chance.uniform(0.25, 0.6)
        sparks.append(_Particle(x + 0.5, y + 0.5, cos(angle) * reach, sin(angle) * reach, size))
    return sparks


@lru_cache(maxsize=64)
def _shards_of(cells: Cells, middle: float, force: float, each: int) -> list[_Particle]:
    chance = Random(hash(cells)).uniform
    return [
        _Particle(
            x + chance(0.2, 0.8),
            y + chance(0.2, 0.8),
            ((x + 0.5) / middle - 1 + chance(-0.5, 0.5)) * 5.5 * force,
            chance(2.5, 12) * force,
            chance(0.35, 0.8),
        )
        for x, y in (cells * each)[:_MOST_SHARDS]
    ]


def _flown(
    layout: BoardLayout, particles: Sequence[_Particle], t: float, fall: float
) -> list[tuple[int, int, int]]:
    """Returns the middle and the radius of each particle, in pixels."""
    cell, left, floor = layout.cell, layout.field.x, layout.field.bottom
    flown, radius = 1 - (1 - t) ** 3, cell * (1 - 0.6 * t) / 2
    floor += fall * cell * t * t
    return [
        (
            int(left + (x + across * flown) * cell),
            int(floor - (y + up * flown) * cell),
            int(size * radius) + 1,
        )
        for x, y, across, up, size in particles
    ]


def _burst(canvas: Canvas, layout: BoardLayout, effect: Effect, colour: Rgb, t: float) -> None:
    sparks = _flown(layout, _sparks_of(effect.cells), t, 1.5)
    canvas.particles([canvas.atlas.sprite(shapes.sparkle)], sparks, colour, 1 - t * t)


def _shards(canvas: Canvas, layout: BoardLayout, effect: Effect, colour: Rgb, t: float) -> None:
    force, middle = clamp(effect.life / 52, 0.2, 1.5) ** 1.5, layout.field.width / layout.cell / 2
    # In software, a frame costs as much as the area that they cover.
    force, each = (force, 2) if canvas.lively else (force * 0.65, 1)
    shards = _shards_of(effect.cells, middle, force, each)
    turn = (int(t * effect.life / 3) + len(shards)) % _SHARD_TURNS
    turns = [
        canvas.atlas.sprite(shapes.shard, (turn + ahead) % _SHARD_TURNS / _SHARD_TURNS)
        for ahead in (0, 3)
    ]
    canvas.particles(turns, _flown(layout, shards, t, 7 * force), colour, 1 - t**3)


def _shine(canvas: Canvas, layout: BoardLayout, _: Effect, colour: Rgb, t: float) -> None:
    """Light wells up from the floor, and sparks rise through it."""
    field, strength = layout.field, _give(t) ** 0.5
    lit = field.trim(top=field.height * (1 - t) ** 4)
    canvas.gradient(lit, colour, colour, 0, 0.3 * strength)
    for x in (field.x, field.right):
        wall = Box(x, field.y, 0, field.height).inset(-layout.unit * 1.3, -layout.unit * 2)
        canvas.picture(canvas.atlas.sprite(shapes.glow), wall, colour, strength)
    sparks = _flown(layout, _rising(field.width / layout.cell, field.height / layout.cell), t, -2)
    bright = colour if canvas.light else mix(colour, WHITE, 0.5)
    canvas.particles([canvas.atlas.sprite(shapes.sparkle)], sparks, bright, strength)


@lru_cache(maxsize=4)
def _rising(width: float, height: float) -> list[_Particle]:
    chance = Random(1).uniform
    return [
        _Particle(chance(0, width), chance(0, 2), chance(-2, 2), chance(0, height), chance(0.4, 1))
        for _ in range(_MOST_SPARKS)
    ]


UNDER_SQUARES: _Painters = {"trail": _trail, "shards": _shards, "shine": _shine}
OVER_SQUARES: _Painters = {"flash": _flash, "clear": _clear, "burst": _burst}
CALM: _Painters = {"clear": _fade}
