"""Paints where each kind of particle starts and ends. The vertex shader does all in between.

The same cells always throw the same particles, so they need no state.
"""

from collections.abc import Iterable
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.window.paint import shapes
from ecs_tetris.window.paint.atlas import Region
from ecs_tetris.window.paint.canvas import QUAD, Canvas
from ecs_tetris.window.paint.geometry import WHITE, Box

Cells = tuple[tuple[int, int], ...]
Sources = tuple[tuple[Cells, str], ...]
"""Particles come from these cells, in these colours."""
Ends = tuple[bytes, bytes]

_MOST_SPARKS, _MOST_SHARDS = 24, 80
_FURTHEST = 16_000
"""A particle that is this many pixels from the playfield is out of sight, and left out."""


class _Particle(NamedTuple):
    """It starts at a point and flies `across` and `up`. All is measured in cells."""

    x: float
    y: float
    across: float
    up: float
    size: float
    colour: Rgb


def sparks(canvas: Canvas, field: Box, cell: int, sources: Sources) -> Ends:
    found = []
    for cells, colour in sources:
        chance = Random(hash(cells))
        for x, y in chance.choices(cells, k=min(len(cells) * 6, _MOST_SPARKS)):
            angle, reach = chance.uniform(0, 2 * pi), chance.uniform(0.8, 3.5)
            way, size = (cos(angle) * reach, sin(angle) * reach), chance.uniform(0.3, 0.7)
            found.append(_Particle(x + 0.5, y + 0.5, *way, size, canvas.theme.colour(colour)))
    return _ends(field, cell, canvas.atlas.sprite(shapes.sparkle), found)


def shards(
    canvas: Canvas, field: Box, cell: int, sources: Sources, force: float, each: int
) -> Ends:
    chance, middle = Random(hash(sources[0][0])).uniform, field.width / cell / 2
    found = (
        _Particle(
            x + chance(0.2, 0.8),
            y + chance(0.2, 0.8),
            ((x + 0.5) / middle - 1 + chance(-0.5, 0.5)) * 5.5 * force,
            chance(2.5, 12) * force,
            chance(0.35, 0.8),
            canvas.theme.colour(colour),
        )
        for cells, colour in sources
        for x, y in (cells * each)[:_MOST_SHARDS]
    )
    return _ends(field, cell, canvas.atlas.sprite(shapes.shard), found)


def rising(canvas: Canvas, field: Box, cell: int, colour: str) -> Ends:
    chance, width, height = Random(1).uniform, field.width / cell, field.height / cell
    bright = mix(canvas.theme.colour(colour), WHITE, 0 if canvas.light else 0.5)
    found = (
        _Particle(
            chance(0, width), chance(0, 2), chance(-2, 2), chance(0, height), chance(0.4, 1), bright
        )
        for _ in range(_MOST_SPARKS)
    )
    return _ends(field, cell, canvas.atlas.sprite(shapes.sparkle), found)


def _ends(field: Box, cell: int, sprite: Region, particles: Iterable[_Particle]) -> Ends:
    """Each particle starts at an angle of its own, and makes a quarter turn as it shrinks."""
    u0, v0 = 2 * sprite.x, 2 * sprite.y
    u1, v1 = u0 + 2 * sprite.width, v0 + 2 * sprite.height
    start, end = [], []

    def quad(x: float, y: float, dx: float, dy: float, tint: bytes) -> bytes:
        x, y = field.x + x * cell, field.bottom - y * cell
        return QUAD.pack(
            int(x - dx), int(y - dy), u0, v0, tint, int(x + dy), int(y - dx), u1, v0, tint,
            int(x + dx), int(y + dy), u1, v1, tint, int(x - dy), int(y + dx), u0, v1, tint,
        )  # fmt: skip

    for index, (x, y, across, up, size, colour) in enumerate(particles):
        if (abs(x + across) + abs(y + up) + abs(x) + abs(y)) * cell < _FURTHEST:
            reach, turn = size * cell * 0.7 + 1, 0.7 if across > 0 else -0.7
            dx, dy = reach * cos(index * 2.4), reach * sin(index * 2.4)
            tint = bytes((*colour, 255))
            start.append(quad(x, y, dx, dy, tint))
            end.append(quad(x + across, y + up, -dy * turn, dx * turn, tint))
    return b"".join(start), b"".join(end)
