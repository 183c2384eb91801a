"""The canvas turns drawing calls into layers of packed rectangles."""

import struct
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from typing import Any, Literal, NamedTuple, TypeVar, TypeVarTuple

from components import Sprite, SquareKind, Tile
from ecs_tetris.config.themes import Rgb, Theme, mix
from ecs_tetris.settings.preferences import LookSettings
from ecs_tetris.window.paint import fonts, shapes, sprites, squares
from ecs_tetris.window.paint.atlas import Atlas, Region
from ecs_tetris.window.paint.fonts import Font
from ecs_tetris.window.paint.geometry import BLACK, WHITE, Box, clamp, contrast
from ecs_tetris.window.paint.transforms import moved

Arguments = TypeVarTuple("Arguments")
Made = TypeVar("Made")
Align = Literal["<", "^", ">"]

QUAD = struct.Struct("=" + "2h2H4s" * 4)
"""Each corner of a quad has a position in pixels, one in half texels, and a premultiplied tint."""

_MAX_COORDINATE = 16_000


class Flight(NamedTuple):
    """Particles that the vertex shader moves, so that Python pays only for their birth.

    Each corner is `share` of the way from its place in `start` to that in `end`, and has fallen
    so many pixels besides.
    """

    start: bytes
    end: bytes
    share: float
    fallen: float
    opacity: float


Layer = bytes | tuple[Flight, ...]


def _tint(colour: Rgb, opacity: float) -> bytes:
    if opacity >= 1:
        return bytes((*colour, 255))
    share = max(0.0, opacity)
    red, green, blue = colour
    return bytes((int(red * share), int(green * share), int(blue * share), int(255 * share)))


class Canvas:
    """A canvas lives as long as its look and atlas do, and caches the last frame's layers."""

    def __init__(self, theme: Theme, look: LookSettings, atlas: Atlas) -> None:
        self.theme, self.look, self.atlas = theme, look, atlas
        self.light = contrast(theme.background, BLACK) > contrast(theme.background, WHITE)
        self.lively = False
        """The effects are `full`: the whole window may be drawn again at the screen's rate."""
        self.now, self.due = 0.0, inf
        """These are the times of this frame and of the next that is wanted, in seconds."""
        self.since_tick = 0.0
        """The board being painted is this share of a tick older than its view says."""
        self._solid = atlas.sprite(shapes.solid)
        self._quads: list[bytes] = []
        self._layers: list[Layer] = []
        self._cache: dict[Hashable, Any] = {}
        self._previous_cache: dict[Hashable, Any] = {}
        self._rehearsed: dict[Hashable, Any] = {}

    def keep_layers_of(self, rehearsal: "Canvas") -> None:
        """Keeps for good what a canvas with the same look and atlas has painted this frame."""
        self._rehearsed |= rehearsal._cache

    def finish(self) -> list[Layer]:
        """Ends the frame and returns its layers, the lowest first."""
        self.end_layer()
        layers, self._layers = self._layers, []
        self._previous_cache, self._cache = self._cache, {}
        return layers

    def layer(self, paint: Callable[["Canvas", *Arguments], None], *arguments: *Arguments) -> None:
        """Paints a layer, or reuses it if the last frame painted it with equal arguments."""
        self.end_layer()
        self._layers.append(self.recall(paint, *arguments))

    def recall(
        self, paint: Callable[["Canvas", *Arguments], None], *arguments: *Arguments
    ) -> bytes:
        """Returns what `record` would, from the last frame or a rehearsal with equal arguments."""
        key = (paint, arguments)
        quads = self._previous_cache.get(key)
        if quads is None:
            quads = self._rehearsed.get(key) or self.record(paint, *arguments)
        self._cache[key] = quads
        return quads

    def derive(self, make: Callable[["Canvas", *Arguments], Made], *arguments: *Arguments) -> Made:
        """Returns what `make` does, from the last frame if that had equal arguments."""
        key = (make, arguments)
        made: Made = self._previous_cache.get(key) or make(self, *arguments)
        self._cache[key] = made
        return made

    def fly(self, flights: Sequence[Flight]) -> None:
        """Adds a layer of particles."""
        self.end_layer()
        self._layers.append(tuple(flights) or b"")

    def wake(self, seconds: float = 0.0) -> None:
        """Asks for another frame within that time, even if the scene stays the same."""
        self.due = min(self.due, self.now + seconds)

    def record(
        self, paint: Callable[["Canvas", *Arguments], None], *arguments: *Arguments
    ) -> bytes:
        """Returns what `paint` would draw, for `replay` to draw later."""
        outer, self._quads = self._quads, []
        paint(self, *arguments)
        recorded, self._quads = b"".join(self._quads), outer
        return recorded

    def replay(self, recorded: bytes) -> None:
        self._quads.append(recorded)

    @contextmanager
    def shifted(self, across: int, down: int) -> Iterator[None]:
        """Moves all that is painted within but particles, without the cost of painting it anew."""
        self.end_layer()
        first = len(self._layers)
        yield
        self.end_layer()
        if across or down:
            self._layers[first:] = [
                moved(layer, across, down) if isinstance(layer, bytes) else layer
                for layer in self._layers[first:]
            ]

    def end_layer(self) -> None:
        # Even an empty one, so that a layer has the same place in one frame as in the next.
        self._layers.append(b"".join(self._quads))
        self._quads = []

    def readable_colour(self, name: str) -> Rgb:
        """Returns a palette colour, moved toward the text's until it can be read."""
        colour = self.theme.colour(name)
        for _ in range(8):
            if contrast(colour, self.theme.horizon) >= 3.5:
                break
            colour = mix(colour, self.theme.text, 0.12)
        return colour

    def fill(self, box: Box, colour: Rgb, opacity: float = 1.0, radius: float = 0) -> None:
        corner = int(min(radius, box.width / 2, box.height / 2, 128))
        if corner < 1:
            self.gradient(box, colour, colour, opacity, opacity)
        else:
            self._stretch(self.atlas.sprite(shapes.rounded, corner, 0), box, colour, opacity)

    def gradient(
        self, box: Box, top: Rgb, bottom: Rgb, top_opacity: float = 1, bottom_opacity: float = 1
    ) -> None:
        u, v = 2 * self._solid.x + 3, 2 * self._solid.y + 3
        above, below = _tint(top, top_opacity), _tint(bottom, bottom_opacity)
        self._quad(*box.edges, u, v, u, v, above, below)

    def outline(
        self, box: Box, colour: Rgb, line: float, opacity: float = 1.0, radius: float = 0
    ) -> None:
        corner = max(int(min(radius, box.width / 2, box.height / 2, 128)), 0)
        sprite = self.atlas.sprite(shapes.rounded, corner, max(round(line), 1))
        self._stretch(sprite, box, colour, opacity, hollow=True)

    def halo(self, box: Box, colour: Rgb, reach: float, opacity: float) -> None:
        """Paints a glow or shadow around a box that is about to be filled."""
        pixels = int(clamp(min(reach, box.width / 2, box.height / 2), 1, 64))
        sprite = self.atlas.sprite(shapes.halo, pixels)
        self._stretch(sprite, box.inset(-pixels), colour, opacity, hollow=True)

    def card(self, box: Box, radius: float, opacity: float = 1.0) -> None:
        self.fill(box, self.theme.panel, opacity, radius)
        self.outline(box, self.theme.frame, 1, 0.3, radius)

    def disc(self, box: Box, colour: Rgb, opacity: float = 1.0) -> None:
        side = int(clamp(round(max(box.width, box.height)), 1, 128))
        self.picture(self.atlas.sprite(shapes.disc, side), box, colour, opacity)

    def stroke(
        self, box: Box, points: shapes.Points, colour: Rgb, line: float, opacity: float = 1.0
    ) -> None:
        width, height = max(round(box.width), 1), max(round(box.height), 1)
        sprite = self.atlas.sprite(shapes.stroke, width, height, points, line)
        self.picture(sprite, Box(round(box.x), round(box.y), width, height), colour, opacity)

    def picture(
        self,
        sprite: Region,
        box: Box,
        colour: Rgb = WHITE,
        opacity: float = 1.0,
        bottom: Rgb | None = None,
    ) -> None:
        """Paints a sprite in a colour, which may turn into another toward the `bottom`."""
        above = _tint(colour, opacity)
        below = _tint(bottom, opacity) if bottom else above
        u, v, width, height = sprite
        self._quad(*box.edges, 2 * u, 2 * v, 2 * (u + width), 2 * (v + height), above, below)

    def image(self, sprite: Sprite, box: Box, opacity: float) -> None:
        width, height = (int(clamp(round(side), 1, sprites.LARGEST)) for side in box[2:])
        self.picture(
            self.atlas.sprite(sprites.scaled, sprite.file, width, height), box, WHITE, opacity
        )

    def square(
        self, x: int, y: int, side: int, tile: Tile, kind: SquareKind | None, links: int = 0
    ) -> None:
        """`links` has a bit for each of `squares.NEIGHBOURS` that the square is joined to."""
        theme, sprite = self.theme, self.atlas.sprite
        name = tile.colour or (kind.colour if kind else "grey")
        colour, box = theme.colour(name), Box(x, y, side, side)
        pattern, links = tile.kind if self.look.patterns else "", squares.essential(links)
        if tile.ghost:
            ghost = sprite(squares.hollow, side, theme.rounding, 56, 0, links)
            self.picture(ghost, box, colour, tile.opacity * self.look.ghost_opacity / 100)
        elif kind and kind.sprite:
            self.image(kind.sprite, box, tile.opacity)
        elif kind and any(kind.picture):
            art = sprite(squares.pixel_art, side, colour, tuple(kind.picture))
            self.picture(art, box, WHITE, tile.opacity)
        elif theme.skin:
            skinned = sprite(squares.skinned, side, theme.skin, name, colour, pattern)
            self.picture(skinned, box, WHITE, tile.opacity)
        else:
            block = sprite(
                squares.block, side, colour, theme.finish, theme.rounding, pattern, links
            )
            self.picture(block, box, WHITE, tile.opacity)
        if tile.glow > 0 and kind and kind.sprite:
            shape = sprite(sprites.silhouette, kind.sprite.file, min(side, sprites.LARGEST))
            self.picture(shape, box, WHITE, tile.glow * tile.opacity)
        elif tile.glow > 0:
            shape = sprite(squares.silhouette, side, theme.rounding, links)
            self.picture(shape, box, WHITE, tile.glow * tile.opacity)
        if tile.outline:
            # A gap inside the line keeps it apart from a square of the same colour.
            gap = sprite(squares.hollow, side, theme.rounding, 0, max(side // 16, 1))
            self.picture(gap, box, theme.well, tile.opacity)
            ring = sprite(squares.hollow, side, theme.rounding, 0)
            self.picture(ring, box, theme.colour(tile.outline), (1 + tile.opacity) / 2)

    def tint_square(self, cell: Box, colour: Rgb, opacity: float) -> None:
        """Paints plain colour in the shape of a square."""
        shape = self.atlas.sprite(squares.silhouette, int(cell.width), self.theme.rounding)
        self.picture(shape, cell, colour, opacity)

    def text(
        self, box: Box, text: str, font: Font, colour: Rgb, align: Align = "<", opacity: float = 1
    ) -> int:
        """Paints one line across the middle of the box, cut to fit. Returns its width."""
        runs, width = fonts.split_runs(font, font.shorten(text, box.width + 1))
        left, baseline = fonts.origin(font.size)
        start = round(box.x + (box.width - width) * "<^>".index(align) / 2) - left
        y = round(box.middle + font.size * fonts.CAP_HEIGHT / 2) - baseline
        tint = _tint(colour, opacity)
        for run in runs:
            u, v, w, h = self.atlas.sprite(fonts.render_run, run.file, font.size, run.text)
            x = start + run.x
            self._quad(x, y, x + w, y + h, 2 * u, 2 * v, 2 * (u + w), 2 * (v + h), tint, tint)
        return width

    def _stretch(
        self, sprite: Region, box: Box, colour: Rgb, opacity: float, hollow: bool = False
    ) -> None:
        """Draws a sprite's corners as they are, and its middle pixel over all between them."""
        tint = _tint(colour, opacity)
        left, top, right, bottom = box.edges
        columns = _thirds(left, right, sprite.x, sprite.width)
        for y0, y1, v0, v1 in _thirds(top, bottom, sprite.y, sprite.height):
            for x0, x1, u0, u1 in columns:
                if not (hollow and u0 == u1 and v0 == v1):
                    self._quad(x0, y0, x1, y1, u0, v0, u1, v1, tint, tint)

    def _quad(
        self,
        *corners_and_tints: *tuple[int, int, int, int, int, int, int, int, bytes, bytes],
    ) -> None:
        x0, y0, x1, y1, u0, v0, u1, v1, above, below = corners_and_tints
        if (
            -_MAX_COORDINATE < x0 < x1 < _MAX_COORDINATE
            and -_MAX_COORDINATE < y0 < y1 < _MAX_COORDINATE
        ):
            quad = QUAD.pack(
                x0, y0, u0, v0, above, x1, y0, u1, v0, above,
                x1, y1, u1, v1, below, x0, y1, u0, v1, below,
            )  # fmt: skip
            self._quads.append(quad)


def _thirds(start: int, end: int, first: int, span: int) -> tuple[tuple[int, int, int, int], ...]:
    corner = min(span // 2, (end - start) // 2)
    near, middle, far = 2 * first, 2 * first + span, 2 * (first + span)
    return (
        (start, start + corner, near, near + 2 * corner),
        (start + corner, end - corner, middle, middle),
        (end - corner, end, far - 2 * corner, far),
    )
