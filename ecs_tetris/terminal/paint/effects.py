"""Paints overlays and animations as tints of whole cells, in few steps to spare a slow line."""

from math import ceil, floor

from components import Effect, Overlay, View
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.terminal.paint.grid import Grid, Style
from ecs_tetris.terminal.paint.squares import CellMap, Point

_STEPS = 4
_SPARKS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def paint_effects(grid: Grid, cell_map: CellMap, view: View, top: int) -> None:
    """`top` is the number of rows that show."""

    def tint(point: Point, colour: Rgb, share: float, sign: str = "") -> None:
        """`sign` goes on an empty cell, if there is no tint or none can be shown."""
        left, row = cell_map.corner(*point)
        if not (0 <= point[0] < view.width and 0 <= point[1] < top and grid.box.holds(left, row)):
            return
        has_shades = grid.capabilities.has_shades
        columns = range(left, min(left + (1 if cell_map.half else 2), grid.box.width))
        for index, column in enumerate(columns):
            text, style = grid.rows[row][column]
            if sign and point not in view.tiles and not (has_shades and share):
                grid.put(column, row, sign[index], Style(colour, style.background))
            elif has_shades:
                foreground, background = (
                    mix(style.foreground, colour, share / 2),
                    mix(style.background, colour, share),
                )
                foreground = background if style.foreground == style.background else foreground
                grid.rows[row][column] = (
                    text,
                    style._replace(foreground=foreground, background=background),
                )

    for overlay in view.overlays:
        share = overlay.opacity * (0.35 if overlay.shape == "frame" else 0.7)
        for point in _covered(overlay, view.width, top) if overlay.opacity >= 0.1 else ():
            tint(point, grid.theme.colour(overlay.colour), share, "++")
    for effect in () if grid.look.calm else view.effects:
        step = effect.age * _STEPS // max(effect.life, 1)
        colour, left = grid.theme.colour(effect.colour), 1 - step / _STEPS
        if effect.name == "burst":
            for point in _sparks(effect, step):
                tint(point, colour, 0, "* " if step < 2 else ". ")
        elif strength := {"flash": 0.45, "clear": 0.8, "trail": 0.2}.get(effect.name):
            for point in effect.cells:
                tint(point, colour, strength * left, "==" if effect.name == "clear" else "")


def _covered(overlay: Overlay, width: int, height: int) -> list[Point]:
    _, x, y, across, up, *_ = overlay
    left, right, low, high = floor(x), ceil(x + across) - 1, floor(y), ceil(y + up) - 1
    columns = range(max(left, 0), min(right + 1, width))
    points = [(cx, cy) for cy in range(max(low, 0), min(high + 1, height)) for cx in columns]
    if overlay.shape == "frame":
        return [(cx, cy) for cx, cy in points if cx in (left, right) or cy in (low, high)]
    if overlay.shape == "disc" and min(across, up) > 2:
        return [
            (cx, cy)
            for cx, cy in points
            if ((cx + 0.5 - x) / across - 0.5) ** 2 + ((cy + 0.5 - y) / up - 0.5) ** 2 <= 0.25
        ]
    return points


def _sparks(effect: Effect, step: int) -> list[Point]:
    reach = 1 + step // 2
    sources = effect.cells[:: 1 + len(effect.cells) // 6]
    return [(x + dx * reach, y + dy * reach) for x, y in sources for dx, dy in _SPARKS]
